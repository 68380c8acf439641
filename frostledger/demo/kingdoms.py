"""A made-up Kingdoms campaign. It is the starter, with a few example traits."""

from datetime import timedelta
from itertools import permutations
from random import Random

from django.utils import timezone

from campaigns.kingdoms.models import Battle, Kingdom, KingdomsCampaign
from campaigns.kingdoms.realm import Realm, estate_of
from campaigns.kingdoms.rules.armies import Allowance, Choice, Trait, judge
from campaigns.kingdoms.rules.combat import ROLES
from campaigns.kingdoms.services import (
    battles,
    kingdoms,
    reports,
    rounds,
    setup,
    treasury,
)
from campaigns.kingdoms.services._conquest import choose_aim
from campaigns.kingdoms.services._maps import roll_map
from campaigns.kingdoms.services._sizes import next_size
from campaigns.kingdoms.services._starter import create_from_starter
from campaigns.services.setup import edit_campaign
from frostledger.accounts.models import User
from frostledger.demo._nights import EVENING, backdate_news, open_to_the_public

_CLUB_TEXT = "This is a **demo**. Its lists, traits and buildings are examples of ours, and none is official."
# A kingdom, its stronghold and faction, and a trait.
_KINGDOMS = (
    ("The Alder March", "Alder Keep", "Men of Hawkshold", ("Rally", 2, "An element does not recoil.")),
    ("The Red Fen", "Tusk Rock", "Orc Army", ("Surge", 1, "Hordes move 100 paces more.")),
    ("The Deep Boughs", "Owl Hall", "Elves of Ravenwood", ("Volley", 2, "Shooters shoot twice.")),
    ("The Gilded Barrows", "The Ossuary", "Undead Army", ("Rise again", 3, "A lost 2 AP element returns.")),
)
_ROUNDS = 4


def build(users: list[User], random: Random) -> None:
    organiser = users[1]
    campaign = create_from_starter(name="Demo Four Crowns", players=len(_KINGDOMS), by=organiser)
    roll_map(campaign=campaign, players=len(_KINGDOMS), seed=random.randrange(1000), by=organiser)
    edit_campaign(campaign=campaign, rules_text=_CLUB_TEXT, published=True)
    realms = _found_kingdoms(campaign, users)
    for number in range(1, _ROUNDS + 1):
        is_last, day = number == _ROUNDS, timezone.localdate() - timedelta(weeks=_ROUNDS - number)
        round_ = rounds.plan_round(
            campaign=campaign, size=next_size(campaign), starts_on=day, evening=EVENING, by=organiser
        )
        for kingdom in realms[is_last:]:  # the visitor is left something to spend
            estate = estate_of(kingdom)
            if offers := [building for building in estate.realm.buildings if not estate.why_closed(building)]:
                treasury.build(kingdom=kingdom, building=random.choice(offers).pk, by=kingdom.owner)
        for battle in round_.battles.all():
            battle = _prepare(battle, random)
            if not is_last:
                reports.report_battle(battle=battle, report=_result(battle, random), by=organiser)
        if not is_last:
            backdate_news(campaign, day)
    open_to_the_public(campaign, by=organiser)


def _found_kingdoms(campaign: KingdomsCampaign, users: list[User]) -> list[Kingdom]:
    realms = []
    for user, (name, stronghold, faction, (trait, cost, effect)) in zip(users, _KINGDOMS, strict=True):
        row = campaign.factions.get(name=faction)
        traits = [Trait(name=f"{trait} (example)", cost=cost, effect=effect)]
        setup.save_faction(faction=row, name=faction, barred=row.barred, most=row.most, traits=traits)
        realms.append(
            kingdoms.found_kingdom(
                campaign=campaign, name=name, faction=faction, stronghold=stronghold, by=user
            )
        )
    return realms


def _prepare(battle: Battle, random: Random) -> Battle:
    for kingdom, enemy in permutations(force.kingdom for force in battle.sides.values()):
        if lands := Realm(battle.campaign).frontier.open_to(kingdom, enemy):
            aim = random.choice(lands).pk
            battle = choose_aim(battle=battle, kingdom=kingdom.pk, territory=aim, by=kingdom.owner)
    for role, force in battle.sides.items():
        choices = _army(battles.allowance_for(force), random)
        battle = battles.muster_army(battle=battle, role=role, choices=choices, by=force.kingdom.owner)
    return battle


def _army(allowance: Allowance, random: Random) -> list[Choice]:
    army = [
        Choice(type="spears", name="The Household", general=True),
        Choice(type="shooters"),
        Choice(type="spears", name="Hired Pikes", mercenary=True),
    ]
    for key in random.choices(list(allowance.types), k=30):
        for _ in range(random.randint(1, 2)):
            verdict = judge([*army, Choice(type=key)], allowance)
            if verdict.legal and not verdict.warnings:
                army.append(Choice(type=key))
    return army


def _result(battle: Battle, random: Random) -> reports.Report:
    # The visitor's kingdom wins more than its share, so that it has land to show and some to fight for.
    weights = [3 if force.kingdom.name == _KINGDOMS[0][0] else 1 for force in battle.sides.values()]
    (winner,), lost = random.choices(ROLES, weights), {}
    for role, force in battle.sides.items():
        army = force.army
        assert army
        places = random.sample(range(1, len(army.elements)), len(army.elements) - 1)
        enough = next(
            count for count in range(len(places) + 1) if army.ap_of(places[:count]) >= army.breaks_at
        )
        lost[role] = places[: random.randrange(enough) if role == winner else enough]
    return reports.Report(
        outcome=winner,
        ending="half_lost",
        lost=lost,
        played_on=battle.round.starts_on if battle.round else None,
    )
