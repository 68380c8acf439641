"""Two made-up Frostgrave campaigns."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from random import Random

from django.utils import timezone

from campaigns.models import Campaign
from campaigns.services import rounds, setup
from campaigns.services.games import GameDetails, edit_game
from campaigns.services.membership import found_in_campaign
from frostledger.accounts.models import User
from frostledger.demo._chat import connect_demo_chat
from frostledger.demo._nights import (
    EVENING,
    answer_for_all_but_the_visitor,
    backdate_news,
    open_to_the_public,
)
from frostledger.demo._paper import type_in_a_sheet
from frostledger.demo.cast import PLAYER
from frostledger.demo.playing import play_and_spend
from warbands.models import Warband
from warbands.services import (
    founding,
    library,
    settings,
)

_SCHOOLS = ("", "Elementalist", "Witch", "Sigilist", "Thaumaturge", "Illusionist", "Summoner", "Enchanter")
_NAMES = (
    "The Cinder Court",
    "Hedge and Hemlock",
    "The Inked Circle",
    "The Lantern Choir",
    "The Glass Masque",
    "The Ninth Door",
    "The Brass Vigil",
    "The Rime Crows",
    "The Sealed Page",
    "The Clockwork Company",
)
_SCENARIOS = (
    "The Mausoleum",
    "The Silent Tower",
    "The Living Museum",
    "The Worm Hunts",
    "The Keep",
    "The Haunted Houses",
)
_STORIES = (
    "A demo report: one thief got away with everything.",
    "A demo report: it came down to the last roll.",
    "",
    "",
)
_CLUB_TEXT = """This is a **demo** club. Every warband and game in it is made up.

- We play one round a week.
- Captains are allowed, and late joiners catch up."""


def build(users: list[User], random: Random) -> None:
    _winter_league(users, random)
    _second_thaw(users, random)


def _winter_league(users: list[User], random: Random) -> None:
    organiser = users[1]
    campaign = setup.create_campaign(
        name="Demo Winter League", house_rules={"books": ["Sellsword"]}, by=organiser
    )
    setup.edit_campaign(campaign=campaign, rules_text=_CLUB_TEXT, published=True, catch_up=True)
    for user, school in zip(users, _SCHOOLS, strict=False):
        _enter(campaign, user, school, random)
    _enter(campaign, organiser, _SCHOOLS[-1], random, kept_for="Demo Guest")
    _play_rounds(campaign, _SCENARIOS, random, by=organiser)
    rounds.plan_round(
        campaign=campaign,
        starts_on=timezone.localdate() + timedelta(days=3),
        scenario="The Library",
        evening=EVENING,
        by=organiser,
    )
    connect_demo_chat(campaign)
    open_to_the_public(campaign, by=organiser)
    setup.give_honour(
        enrolment=campaign.enrolments.get(warband__owner=users[2]), reason="Best painted", is_title=True
    )


def _second_thaw(users: list[User], random: Random) -> None:
    house_rules = {
        "xp": {"painted": {"label": "Newly painted figures", "each": 5, "max_per_game": 20}},
        "wizard_death": "injury",
    }
    campaign = setup.create_campaign(name="Demo Second Thaw", edition=2, house_rules=house_rules, by=users[1])
    setup.edit_campaign(
        campaign=campaign, scoring={"rank_by": "points", "per_treasure": 1, "tie_break": "experience"}
    )
    lantern = {
        "name": "Demo Lantern",
        "summary": "An example of a club's own item.",
        "will": 1,
        "price": 150,
        "sale_price": 60,
    }
    library.define(library=campaign.frostgrave.library, kind=library.KINDS["items"], values=lantern)
    for user, school in zip(users[:3], ("Witch", "Sigilist", "Enchanter"), strict=True):
        _enter(campaign, user, school, random)
    _play_rounds(campaign, _SCENARIOS[:3], random, by=users[1])
    tonight = rounds.plan_round(
        campaign=campaign, starts_on=timezone.localdate(), pair=False, evening=EVENING, by=users[1]
    )
    answer_for_all_but_the_visitor(tonight, by=users[1])


def _enter(campaign: Campaign, user: User, school: str, random: Random, kept_for: str | None = None) -> None:
    """With no school, the example warband."""
    rules = campaign.frostgrave.rules
    plan = (
        founding.random_plan(rules, random, school=school) if school else founding.example_plan(rules, random)
    )
    if school:  # a suggested name may be one that the club has already
        plan = replace(
            plan, name=next(name for name in _NAMES if not Warband.objects.filter(name=name).exists())
        )
    warband = found_in_campaign(
        campaign=campaign, plan=plan, kept_for=kept_for, by=user, dice_seed=f"{school}/{rules.edition}"
    )
    if user.username == PLAYER:
        settings.edit_warband(warband=warband, notes="A demo warband. Change anything you like.", by=user)


def _play_rounds(campaign: Campaign, scenarios: Sequence[str], random: Random, *, by: User) -> None:
    for number, scenario in enumerate(scenarios):
        day = timezone.localdate() - timedelta(weeks=len(scenarios) - number)
        for game in rounds.plan_round(campaign=campaign, starts_on=day, scenario=scenario, by=by).games.all():
            warbands = [side.warband for side in game.sides.all() if side.warband]
            details = GameDetails(
                warbands=[w.pk for w in warbands],
                played_on=day,
                scenario=scenario,
                story=random.choice(_STORIES),
            )
            edit_game(game=game, details=details, by=by)
            haul = Counter(random.choices(warbands, k=random.randint(4, 6)))
            for warband in warbands:
                if scenario == scenarios[-1] and warband.enrolments.exclude(kept_for="").exists():
                    type_in_a_sheet(warband, game.pk, by=by)
                    continue
                # The last game's levels are left for the visitor to spend.
                levels_too = warband.owner.username != PLAYER or scenario != scenarios[-1]
                play_and_spend(warband, game, treasures=haul[warband], random=random, levels_too=levels_too)
        backdate_news(campaign, day)
