"""A made-up Kingdoms campaign. Its lists and buildings are examples of ours, and say so."""

from datetime import timedelta
from random import Random

from django.utils import timezone

from campaigns.kingdoms.models import Battle, Building, Kingdom, KingdomsCampaign, Territory
from campaigns.kingdoms.realm import estate_of
from campaigns.kingdoms.rules.amounts import Points
from campaigns.kingdoms.rules.armies import Allowance, Choice, Trait, judge
from campaigns.kingdoms.rules.combat import ROLES
from campaigns.kingdoms.services import (
    battles,
    buildings,
    kingdoms,
    reports,
    rounds,
    setup,
    territories,
    treasury,
)
from campaigns.services.setup import edit_campaign
from frostledger.accounts.models import User
from frostledger.demo._nights import EVENING, backdate_news, open_to_the_public

_EXAMPLE = "An example made up for the demo, and not an official list."
_CLUB_TEXT = "This is a **demo**. Its faction lists and buildings are examples of ours, and none is official."
# A kingdom, its stronghold and faction, the types barred and limited, and a trait.
_KINGDOMS = (
    (
        "The Alder March",
        "Alder Keep",
        "Men of Hawkshold",
        ["god", "lurkers"],
        {"magician": 1},
        ("Rally", 2, "An element does not recoil."),
    ),
    (
        "The Red Fen",
        "Tusk Rock",
        "Orc Army",
        ["paladin", "cleric"],
        {"knights": 2},
        ("Surge", 1, "Hordes move 100 paces more."),
    ),
    (
        "The Deep Boughs",
        "Owl Hall",
        "Elves of Ravenwood",
        ["hordes", "artillery"],
        {"behemoth": 1},
        ("Volley", 2, "Shooters shoot twice."),
    ),
    (
        "The Gilded Barrows",
        "The Ossuary",
        "Undead Army",
        ["paladin", "hero"],
        {"flyers": 2},
        ("Rise again", 3, "A lost 2 AP element returns."),
    ),
)
# Cost, income and budget in points, the types unlocked, and what it needs first.
_BUILDINGS = {
    "Example Stables": (150, 0, 0, ["knights", "riders"], []),
    "Example Market": (200, 100, 0, [], []),
    "Example Workshop": (250, 0, 0, ["artillery", "airboat"], ["Example Market"]),
    "Example Barracks": (400, 0, 250, [], ["Example Stables"]),
    "Example Tower": (500, 0, 0, ["magician", "dragon", "god"], ["Example Market"]),
}
# Each territory's income, and which kingdom starts with it.
_BOARD = {
    "Alder Vale": (100, 0), "Millford": (50, 0), "High Cairn": (75, None), "Salt Road": (100, None),
    "Reed Mere": (50, 1), "Red Marsh": (100, 1), "Old Wood": (100, 2), "Fern Hollow": (50, 2),
    "The Crossing": (125, None), "Grey Downs": (50, 3), "Gold Barrow": (100, 3),
}  # fmt: skip
_SIZES = (1500, 1500, 1750, 2000)


def build(users: list[User], random: Random) -> None:
    organiser = users[1]
    house_rules = {"starting_treasury": 200, "stronghold_income": 100, "spoils": 50}
    campaign = setup.create_campaign(name="Demo Four Crowns", house_rules=house_rules, by=organiser)
    edit_campaign(campaign=campaign, rules_text=_CLUB_TEXT, published=True)
    realms = _lay_out(campaign, users, by=organiser)
    for number, size in enumerate(_SIZES, start=1):
        is_last, day = number == len(_SIZES), timezone.localdate() - timedelta(weeks=len(_SIZES) - number)
        round_ = rounds.plan_round(
            campaign=campaign, size=Points.of(size), starts_on=day, evening=EVENING, by=organiser
        )
        for kingdom in realms[is_last:]:  # the visitor is left something to spend
            estate = estate_of(kingdom)
            if offers := [building for building in estate.realm.buildings if not estate.why_closed(building)]:
                treasury.build(kingdom=kingdom, building=random.choice(offers).pk, by=kingdom.owner)
        for battle in round_.battles.all():
            battle = _prepare(battle, random, by=organiser)
            if not is_last:
                reports.report_battle(battle=battle, report=_result(battle, random), by=organiser)
        if not is_last:
            backdate_news(campaign, day)
    open_to_the_public(campaign, by=organiser)


def _lay_out(campaign: KingdomsCampaign, users: list[User], *, by: User) -> list[Kingdom]:
    realms = []
    for user, (name, stronghold, faction, barred, most, (trait, cost, effect)) in zip(
        users, _KINGDOMS, strict=True
    ):
        setup.save_faction(
            faction=campaign.factions.get(name=faction),
            name=faction,
            barred=barred,
            most=most,
            traits=[Trait(name=f"{trait} (example)", cost=cost, effect=effect)],
            note=_EXAMPLE,
        )
        realms.append(
            kingdoms.found_kingdom(
                campaign=campaign, name=name, faction=faction, stronghold=stronghold, by=user
            )
        )
    for name, (cost, income, budget, unlocks, requires) in _BUILDINGS.items():
        buildings.save_building(
            building=Building(campaign=campaign),
            name=name,
            cost=Points.of(cost),
            income=Points.of(income),
            budget=Points.of(budget),
            unlocks=unlocks,
            requires=requires,
        )
    for name, (income, first) in _BOARD.items():
        holder = None if first is None else realms[first].pk
        territories.save_territory(
            territory=Territory(campaign=campaign), name=name, income=Points.of(income), holder=holder, by=by
        )
    return realms


def _prepare(battle: Battle, random: Random, *, by: User) -> Battle:
    attacker, defender = (force.kingdom for force in battle.sides.values())
    board = battle.campaign.territories
    terms = battles.Terms(
        attacker=attacker.pk,
        defender=defender.pk,
        round=battle.round.number if battle.round else None,
        territory=random.choice([*board.filter(holder=None), *board.filter(holder=defender)]).pk,
    )
    battle = battles.edit_battle(battle=battle, terms=terms, by=by)
    for role, force in battle.sides.items():
        choices = _army(battles.allowance_for(force), random)
        battle = battles.muster_army(battle=battle, role=role, choices=choices, by=force.kingdom.owner)
    return battle


def _army(allowance: Allowance, random: Random) -> list[Choice]:
    army = [
        Choice(type="blades", name="The Household", general=True),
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
    winner, lost = random.choice(ROLES), {}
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
