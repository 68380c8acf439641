"""A made-up club, played out through the real services from seeded dice."""

from dataclasses import replace
from datetime import timedelta
from random import Random

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone

from campaigns.services import create_campaign, join_campaign
from common.dice import Throw
from common.editions import DEFAULT_EDITION
from frostledger.accounts.models import User
from warbands.models import Role, Warband
from warbands.roster.levels import LevelChoices, levels_to_spend
from warbands.rules.experience import Award
from warbands.rules.rulebook import load_rules
from warbands.services import figures, founding, games, levels, settings
from warbands.services.journal import cannot_afford
from warbands.state import State

PASSWORD = "frostgrave"
ORGANISER = "demo-organiser"
PLAYER = "demo-player"
HOW_TO_SIGN_IN = f"This is a demo. Sign in as {PLAYER} or {ORGANISER}, with the password {PASSWORD}"

_USERNAMES = (PLAYER, ORGANISER, "demo-player-2", "demo-player-3", "demo-player-4", "demo-player-5")
_SCHOOLS = ("Necromancer", "Elementalist", "Witch", "Sigilist", "Thaumaturge", "Illusionist")
_SCENARIOS = ("The Mausoleum", "The Silent Tower", "The Living Museum", "The Worm Hunts", "The Keep")


@transaction.atomic
def build_once() -> None:
    if User.objects.filter(username=ORGANISER).exists():
        return
    random, password = Random(7), make_password(PASSWORD)
    users = [User.objects.create(username=name, password=password) for name in _USERNAMES]
    campaign = create_campaign(name="Demo Winter League", by=users[1])
    rules = load_rules(DEFAULT_EDITION)
    for user, school in zip(users, _SCHOOLS, strict=True):
        is_yours = user.username == PLAYER
        plan = (
            founding.example_plan(rules, random)
            if is_yours
            else founding.random_plan(rules, random, school=school)
        )
        warband = founding.found_warband(plan=plan, by=user, dice_seed=user.username)
        join_campaign(campaign=campaign, warband=warband, by=user)
        played = len(_SCENARIOS) if is_yours else random.randint(3, len(_SCENARIOS))
        for number in range(played):
            _play(warband, number, random)
            # The last game's levels are left for the visitor to spend.
            if not (is_yours and number == played - 1):
                _spend(warband, random)
        if is_yours:
            settings.edit_warband(warband=warband, notes="A demo warband. Change anything you like.", by=user)


def _play(warband: Warband, number: int, random: Random) -> None:
    state = State(warband)
    fielded = [figure for figure in state.figures if figure.misses_game != state.next_game]
    treasures = random.randint(1, 4)
    game = games.PostGame(
        scenario=_SCENARIOS[number],
        played_on=timezone.localdate() - timedelta(weeks=len(_SCENARIOS) - number),
        tallies={
            "spell_cast": random.randint(2, 7),
            "treasure_recovered": treasures,
            "soldier_killed": random.choice((0, 0, 1, 2)),
        },
        casualties=[
            # A typed roll keeps every demo wizard alive.
            games.Casualty(figure.pk, Throw((random.randint(7, 20),) if figure.role == Role.WIZARD else ()))
            for figure in random.sample(fielded, random.randint(1, 3))
        ],
        treasure=[Throw()] * treasures,
    )
    if random.random() < 0.3:
        game = replace(game, awards=[Award("Scenario objective", xp=50)])
    games.record_game(warband=warband, game=game, by=warband.owner)


def _spend(warband: Warband, random: Random) -> None:
    while levels_to_spend(state := State(warband)):
        choices = LevelChoices(state)
        groups = {"stat": choices.stats(), "improve": choices.improvements(), "learn": choices.new_spells()}
        options = [
            {kind: choice.name} for kind, group in groups.items() for choice in group if not choice.closed
        ]
        levels.spend_level(warband=warband, by=warband.owner, **random.choice(options))
    if not (
        figures.no_place_for_apprentice(state)
        or cannot_afford(state.rules.apprentice_price_at(warband.level), warband.gold)
    ):
        figures.hire_apprentice(warband=warband, by=warband.owner)
    while len((state := State(warband)).soldiers) < state.rules.max_soldiers:
        affordable = [
            kind for kind in state.catalogue.soldiers if not cannot_afford(kind.price, warband.gold)
        ]
        if not affordable:
            break
        figures.hire_soldier(warband=warband, kind=random.choice(affordable).name, by=warband.owner)
