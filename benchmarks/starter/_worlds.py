"""Two places to play a season: the site itself, and a quick copy of it in memory.

Kingdoms are known by their place in the order of founding, and amounts are whole points.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from typing import Protocol
from uuid import uuid4

from django.db import transaction
from django.utils import timezone

from benchmarks.starter._model import Offer
from campaigns.kingdoms._frontier import Frontier
from campaigns.kingdoms.models import Battle, Ending, Kingdom, KingdomsCampaign, Territory
from campaigns.kingdoms.realm import Realm, estate_of, with_forces
from campaigns.kingdoms.rules.amounts import Points
from campaigns.kingdoms.rules.settings import Rules
from campaigns.kingdoms.services import kingdoms, reports, rounds, treasury
from campaigns.kingdoms.services._maps import roll_map
from campaigns.kingdoms.services._sizes import next_size
from campaigns.kingdoms.services._starter import create_from_starter
from campaigns.kingdoms.standings import standings
from campaigns.rules._seating import Candidate, tables_for
from campaigns.rules._summaries import GameSummary, SideSummary, Stage
from frostledger.accounts.models import User


class World(Protocol):
    def begin_round(self) -> list[list[int]]:
        """Pay the income, and return the pairs."""

    def money(self, place: int) -> int: ...

    def build(self, place: int, offer: Offer) -> None: ...

    def report(self, winner: int, loser: int) -> bool:
        """Return whether land was taken."""

    def merits(self) -> list[tuple[int, int]]:
        """Return each kingdom's land and score."""


class OnTheSite:
    def __init__(self, campaign: KingdomsCampaign, founded: list[Kingdom], organiser: User) -> None:
        self.campaign, self.kingdoms, self._organiser = campaign, founded, organiser
        self._battles: dict[int, Battle] = {}

    def begin_round(self) -> list[list[int]]:
        round_ = rounds.plan_round(
            campaign=self.campaign,
            size=next_size(self.campaign),
            starts_on=timezone.localdate(),
            by=self._organiser,
        )
        pairs = []
        for battle in with_forces(round_.battles.order_by("table_number")):
            pairs.append([self.kingdoms.index(force.kingdom) for force in battle.sides.values()])
            self._battles.update(dict.fromkeys(pairs[-1], battle))
        return pairs

    def money(self, place: int) -> int:
        return int(estate_of(self.kingdoms[place]).treasury.bgfw)

    def build(self, place: int, offer: Offer) -> None:
        treasury.build(kingdom=self.kingdoms[place], building=offer.name, by=self.kingdoms[place].owner)

    def report(self, winner: int, loser: int) -> bool:
        """A conceded battle needs no armies, and gives land and spoils as any other does."""
        battle = self._battles[loser]
        role = next(role for role, force in battle.sides.items() if force.kingdom == self.kingdoms[winner])
        report = reports.Report(outcome=role, ending=Ending.CONCEDED)
        return (
            reports.report_battle(battle=battle, report=report, by=self._organiser).territory_id is not None
        )

    def merits(self) -> list[tuple[int, int]]:
        rows = {row.kingdom: (row.land, row.score) for row in standings(Realm(self.campaign))}
        return [rows[kingdom] for kingdom in self.kingdoms]


@contextmanager
def on_the_site(factions: list[str], map_seed: int) -> Iterator[OnTheSite]:
    """Yield a new campaign with a kingdom of each faction, and keep nothing of it."""
    with transaction.atomic():
        organiser = User.objects.create(username="simulated-organiser")
        campaign = create_from_starter(name="Simulated", players=len(factions), by=organiser)
        roll_map(campaign=campaign, players=len(factions), seed=map_seed, by=organiser)
        founded = [
            kingdoms.found_kingdom(
                campaign=campaign,
                name=f"Kingdom {place}",
                faction=faction,
                by=User.objects.create(username=f"simulated-player-{place}"),
            )
            for place, faction in enumerate(factions)
        ]
        yield OnTheSite(campaign, founded, organiser)
        transaction.set_rollback(True)


@cache
def _opening(players: int, map_seed: int) -> tuple[Rules, list[Kingdom], Frontier]:
    with on_the_site(["Rome"] * players, map_seed) as site:
        return site.campaign.rules, site.kingdoms, Realm(site.campaign).frontier


class InMemory:
    """It starts from the site's own opening position, and uses the site's pairing and conquest."""

    def __init__(self, players: int, map_seed: int) -> None:
        self._rules, self._kingdoms, opening = _opening(players, map_seed)
        self._places = {kingdom.pk: place for place, kingdom in enumerate(self._kingdoms)}
        self._holders = dict(opening.holders)
        self._frontier = replace(opening, holders=self._holders)
        self._money = [int(self._rules.starting_treasury.bgfw)] * players
        self._other_income = [int(self._rules.stronghold_income.bgfw)] * players
        self._scores = [0] * players
        self._games: list[GameSummary] = []

    def _held(self) -> Iterator[tuple[int, Territory]]:
        for land in self._frontier.lands:
            if holder := self._holders[land.pk]:
                yield self._places[holder], land

    def begin_round(self) -> list[list[int]]:
        for place, income in enumerate(self._other_income):
            self._money[place] += income
        for place, land in self._held():
            self._money[place] += _whole(land.income)
        merits, touching = self.merits(), self._frontier.neighbours()
        here = [
            Candidate(
                kingdom.pk,
                kingdom.player,
                -sum(other > merit for other in merits),
                frozenset(touching[kingdom.pk]),
            )
            for kingdom, merit in zip(self._kingdoms, merits, strict=True)
        ]
        here.sort(key=lambda candidate: -candidate.strength)
        return [
            [self._places[key] for key in table] for table in tables_for(here, self._games, three_ways=False)
        ]

    def money(self, place: int) -> int:
        return self._money[place]

    def build(self, place: int, offer: Offer) -> None:
        self._money[place] -= offer.cost
        self._other_income[place] += offer.income

    def report(self, winner: int, loser: int) -> bool:
        victor, beaten = self._kingdoms[winner], self._kingdoms[loser]
        sides = [SideSummary(name=kingdom.name, member=kingdom.pk) for kingdom in (victor, beaten)]
        self._games.append(GameSummary(id=uuid4(), url="", sides=sides, stage=Stage.DECIDED))
        self._money[winner] += _whole(self._rules.spoils)
        self._scores[winner] += self._rules.per_win
        self._scores[loser] += self._rules.per_loss
        if lands := self._frontier.open_to(victor, beaten):
            self._holders[lands[0].pk] = victor.pk
        return bool(lands)

    def merits(self) -> list[tuple[int, int]]:
        lands = [0] * len(self._kingdoms)
        for place, land in self._held():
            lands[place] += land.worth
        return list(zip(lands, self._scores, strict=True))


@cache
def _whole(amount: Points) -> int:
    return int(amount.bgfw)
