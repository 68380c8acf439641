"""Pages whose queries must not grow, and a tap whose answer must not, each at two sizes."""

import json
from collections.abc import Callable
from dataclasses import replace
from itertools import cycle, islice
from random import Random
from typing import Any
from urllib.parse import urlencode

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from benchmarks.requests import Request, queries_for, signed_in
from benchmarks.site import CAMPAIGN
from campaigns.kingdoms.models import Battle, Tap
from campaigns.kingdoms.rules.amounts import NOTHING, Points
from campaigns.kingdoms.rules.armies import Choice
from campaigns.kingdoms.rules.taps import ACTIONS
from campaigns.kingdoms.services import battles, kingdoms, table
from campaigns.kingdoms.services import setup as kingdoms_setup
from campaigns.models import Campaign
from campaigns.services import rounds, setup
from campaigns.services.membership import found_in_campaign
from common.books import books_for
from common.transactions import rolled_back
from frostledger.accounts.models import User
from frostledger.accounts.tokens import issue_token
from warbands.models import Warband
from warbands.rules.experience import Award
from warbands.services.adjustments import Adjustment, adjust
from warbands.services.founding import random_plan
from warbands.services.games import PostGame, record_game
from warbands.state import State

WARBANDS = 12, 120
GRIMOIRES = 6, 60
TAPS = 300, 3000


def _club(size: int) -> Campaign:
    """With every book on, and its first round paired."""
    random, organiser = Random(size), User.objects.create(username=f"organiser-of-{size}")
    books = [book.name for book in books_for(1)]
    campaign = setup.create_campaign(name=f"A club of {size}", house_rules={"books": books}, by=organiser)
    for number in range(size):
        plan = replace(random_plan(campaign.frostgrave.rules, random), name=f"Warband {number}")
        found_in_campaign(
            campaign=campaign, plan=plan, by=User.objects.create(username=f"{number}-of-{size}")
        )
    rounds.plan_round(campaign=campaign, starts_on=timezone.localdate(), by=organiser)
    return campaign


def _warbands_in(club: Campaign) -> list[Warband]:
    return list(Warband.objects.filter(enrolments__campaign=club).order_by("name"))


def _give_a_level_and_grimoires(club: Campaign, grimoires: int) -> None:
    warband, by = _warbands_in(club)[0], club.organisers.get()
    record_game(warband=warband, game=PostGame(awards=[Award("A long game", 100)]), by=by)
    state = State(warband)
    unknown = (spell for spell in state.catalogue.spells if not (spell.book or state.known(spell.pk)))
    for spell in islice(unknown, grimoires):
        adjustment = Adjustment(reason="A library", add_item=f"Grimoire of {spell.name}")
        adjust(warband=warband, adjustment=adjustment, by=by)


def _pairing_by_hand(club: Campaign) -> Request:
    seats = {f"table-{warband.pk}": place // 2 + 1 for place, warband in enumerate(_warbands_in(club))}
    path = reverse("campaigns:edit_round", args=[club.pk, 1])
    return path, urlencode({"starts_on": timezone.localdate(), **seats})


def _export(club: Campaign) -> Request:
    return reverse("campaigns:export", args=[club.pk]), None


_REQUESTS: dict[str, Callable[[Campaign], Request]] = {
    "the levels page": lambda club: (reverse("warbands:levels", args=[_warbands_in(club)[0].pk]), None),
    "pairing": lambda club: (
        reverse("campaigns:add_round", args=[club.pk]),
        urlencode({"starts_on": timezone.localdate()}),
    ),
    "pairing by hand": _pairing_by_hand,
    "a round pack": lambda club: (reverse("campaigns:pack", args=[club.pk, 1]), None),
    "a campaign's export": _export,
}


def tap_until(battle: Battle, taps: int) -> None:
    """Fill a mustered battle's log at once, with an element that is lost and got back in turn."""
    marks = ({"do": "mark", "side": "attacker", "element": 1, "lost": lost} for lost in cycle((True, False)))
    actions = map(ACTIONS.validate_python, [{"do": "begin", "side": "attacker"}, *islice(marks, taps - 1)])
    played = table.table_as_seen(battle)
    Tap.objects.bulk_create(
        Tap(
            battle=battle, position=place, action=action.model_dump(mode="json"), summary=played.apply(action)
        )
        for place, action in enumerate(actions, start=1)
    )


def _last_tap_of(taps: int) -> tuple[str, str, dict[str, str]]:
    by = User.objects.create(username=f"umpire-of-{taps}")
    campaign = kingdoms_setup.create_campaign(name=f"A battle of {taps} taps", by=by)
    for name, faction in (("North", "Men of Hawkshold"), ("South", "Orc Army")):
        player = User.objects.create(username=f"{name}-of-{taps}")
        kingdoms.found_kingdom(campaign=campaign, name=name, faction=faction, by=player)
    terms = battles.Terms(attacker="North", defender="South", wager=NOTHING, size=Points.parse("1500"))
    battle = battles.arrange_battle(campaign=campaign, terms=terms, by=by)
    army = [Choice(type="blades", general=place == 0) for place in range(6)]
    for role, force in battle.sides.items():
        battle = battles.muster_army(battle=battle, role=role, choices=army, by=force.kingdom.owner)
    tap_until(battle, taps - 1)
    return (
        f"/api/v1/kingdom-campaigns/{campaign.pk}/battles/{battle.pk}/table",
        json.dumps({"action": {"do": "end_bound", "side": "attacker"}}),
        {"Authorization": f"Bearer {issue_token(user=by, label='Taps')}", "Content-Type": "application/json"},
    )


def _counted(club: Campaign, request: Request) -> int:
    with rolled_back():  # so that the server can be asked the same
        return queries_for(club.organisers.get(), request)


def prepared() -> dict[str, Any]:
    """The query counts, and requests that have the server do the same for the larger club."""
    with transaction.atomic():
        clubs = list(map(_club, WARBANDS))
        for club, grimoires in zip(clubs, GRIMOIRES, strict=True):
            _give_a_level_and_grimoires(club, grimoires)
        taps = {count: _last_tap_of(count) for count in TAPS}
    larger, league = clubs[-1], Campaign.objects.get(name=CAMPAIGN)
    work = [(*request(larger), signed_in(larger.organisers.get())[1]) for request in _REQUESTS.values()]
    return {
        "queries": {name: [_counted(c, request(c)) for c in clubs] for name, request in _REQUESTS.items()},
        "work": [*work, (*_export(league), signed_in(league.organisers.get())[1])],
        "taps": taps,
    }
