"""A campaign's board, now or at an earlier time, as the page, the gazette and the PDF all draw it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from uuid import UUID

from django.db.models import Max, Q

from campaigns.kingdoms._openings import Opening
from campaigns.kingdoms.models import Battle, Deed, Force, Territory
from campaigns.kingdoms.realm import Realm, whole, with_forces
from campaigns.kingdoms.rules._drawing import Survey
from campaigns.kingdoms.rules._heraldry import Arms, grant_arms
from campaigns.kingdoms.rules._land import DeedKind, holders_after
from campaigns.kingdoms.rules._provinces import ProvinceKind
from campaigns.kingdoms.rules.amounts import Points
from campaigns.kingdoms.services._prizes import prizes_now
from campaigns.rules._annals import Moment
from common.refusals import Refusal

# The kingdom that holds each territory, by their ids.
Holders = Mapping[UUID | None, UUID | None]


@dataclass
class Land:
    """A territory at one time."""

    pk: UUID
    name: str
    kind: ProvinceKind
    income: Points
    # Its id on a page, which gives the public no id of the site's.
    anchor: str
    is_drawn: bool
    neighbours: list[Territory]
    holder: Arms | None
    # How it changed hands in the round, if it did.
    change: str
    clashes: list["Clash"] = field(default_factory=list)
    opening: Opening | None = None

    @property
    def rank(self) -> str:
        return "" if self.kind is ProvinceKind.PROVINCE else self.kind.name.title()

    @property
    def description(self) -> str:
        holder = f"held by {self.holder.name}" if self.holder else "unclaimed"
        offer = "open to your attack" if self.opening else ""
        return ", ".join(filter(None, [self.name, self.rank.lower(), holder, offer]))


@dataclass(frozen=True)
class Thrust:
    """One side's attack for a territory."""

    side: Arms
    target: UUID


@dataclass(frozen=True)
class Clash:
    url: str
    attacker: Arms
    defender: Arms
    # What each side fights for, or how it ended.
    summary: str
    thrusts: list[Thrust]
    # Every territory that is or was at stake.
    prizes: list[UUID]

    @property
    def title(self) -> str:
        return f"{self.attacker.name} v {self.defender.name}"


@dataclass(frozen=True)
class Holding:
    """One holder's land. What is unclaimed has no arms."""

    arms: Arms | None
    lands: list[Land]

    @property
    def name(self) -> str:
        return self.arms.name if self.arms else "Unclaimed"

    @property
    def drawn(self) -> list[UUID]:
        return [land.pk for land in self.lands if land.is_drawn]

    @property
    def needs_opening(self) -> bool:
        """Whether it has a button that no tap on the map leads to."""
        return any(land.opening and not land.is_drawn for land in self.lands)


@dataclass(frozen=True)
class Plate:
    """The board at one time."""

    lands: list[Land]
    clashes: list[Clash]
    # None when no territory has a shape.
    survey: Survey | None

    @cached_property
    def holdings(self) -> list[Holding]:
        """The largest first, and the unclaimed last."""
        by_holder = defaultdict(list)
        for land in self.lands:
            by_holder[land.holder].append(land)
        holdings = [Holding(arms, lands) for arms, lands in by_holder.items()]
        return sorted(
            holdings, key=lambda each: (not each.arms, -len(each.lands), each.arms and each.arms.number)
        )

    @property
    def tiles(self) -> list[Land]:
        return [land for land in self.lands if not land.is_drawn]

    @property
    def has_borders(self) -> bool:
        return any(land.neighbours or land.is_drawn for land in self.lands)

    @property
    def changed(self) -> list[Land]:
        return [land for land in self.lands if land.change]

    @property
    def openings(self) -> list[Land]:
        return [land for land in self.lands if land.opening]


class Atlas:
    """Gives any number of plates in a fixed number of queries, apart from those that have battles."""

    def __init__(self, realm: Realm) -> None:
        self._realm, self._campaign = realm, realm.campaign
        self._territories = {territory.pk: territory for territory in realm.territories}

    @cached_property
    def survey(self) -> Survey | None:
        shapes = {key: territory.shape for key, territory in self._territories.items()}
        drawn = {key: shape for key, shape in shapes.items() if shape}
        return Survey(drawn) if drawn else None

    @cached_property
    def _arms(self) -> dict[UUID | None, Arms]:
        kingdoms = grant_arms(self._campaign.kingdoms.values_list("pk", "name", "colour"))
        return dict(kingdoms.items())

    @cached_property
    def _deeds(self) -> list[Deed]:
        deeds = self._campaign.deeds.exclude(kind=DeedKind.INCOME).select_related("battle")
        return list(
            deeds.only("campaign", "kind", "territory", "kingdom", "round_number", "battle__played_on")
        )

    @cached_property
    def _rounds_shown(self) -> dict[int, int]:
        """By deed. No battle is before round 1, and no late report before the one that it overturns."""
        shown: dict[int, int] = {}
        last_won: dict[UUID | None, int] = {}
        for deed in self._deeds:
            shown[deed.pk] = deed.round_number
            if deed.kind == DeedKind.REPORT and deed.kingdom_id:
                shown[deed.pk] = max(deed.round_number, last_won.get(deed.territory_id, 1))
                last_won[deed.territory_id] = shown[deed.pk]
        return shown

    @cached_property
    def latest_round(self) -> int:
        """The last that has paid its income or has a battle, or 0."""
        begun = self._campaign.battle_rounds.filter(Q(income_paid=True) | Q(battles__isnull=False))
        return int(begun.aggregate(latest=Max("number"))["latest"] or 0)

    def round_shown(self, asked: int | None) -> int:
        """Return the round that was asked for, or by default the latest."""
        if asked is not None and not 0 <= asked <= self.latest_round:
            raise Refusal(f"There is no round {asked} to show.", field="round")
        return self.latest_round if asked is None else asked

    def when(self, number: int) -> str:
        if not number:
            return "At the start" if self.latest_round else "As it stands"
        return f"Round {number}" if number == self.latest_round else f"After round {number}"

    def _holders(self, counts: Callable[[Deed], bool]) -> Holders:
        return holders_after(deed for deed in self._deeds if counts(deed))

    def _holders_after(self, number: int) -> Holders:
        return self._holders(lambda deed: self._rounds_shown[deed.pk] <= number)

    def _holders_at(self, moment: Moment) -> Holders:
        return self._holders(lambda deed: _is_behind(deed, moment))

    @property
    def _holders_now(self) -> Holders:
        return {key: territory.holder_id for key, territory in self._territories.items()}

    def land_at(self, moment: Moment) -> Counter[UUID | None]:
        """Return what each kingdom's land counted for."""
        holders = self._holders_at(moment)
        land: Counter[UUID | None] = Counter()
        for key, territory in self._territories.items():
            land[holders.get(key)] += territory.worth
        return land

    def bare(self) -> Plate:
        """Return who holds what now, and nothing of the round."""
        return self._plate(self._holders_now)

    def at(self, moment: Moment) -> Plate:
        """Return the board as an issue of the gazette saw it, without battles."""
        if not (number := moment.round_number):
            return self._plate(self._holders_at(moment))
        before = self._holders(lambda deed: _is_behind(deed, moment) and deed.round_number < number)
        return self._plate(self._holders_at(moment), before)

    def now(self, *, shows_aims: bool = True) -> Plate:
        """Return the latest round, with every battle that is still to be fought."""
        number = self.latest_round
        wanted = self._fought_in(number) | (Q() if self._campaign.ended_on else Q(outcome=""))
        before = self._holders_after(number - 1) if number else None
        return self._plate(self._holders_now, before, self._clashes(wanted, shows_aims=shows_aims))

    def after(self, number: int) -> Plate:
        """Return the board at the end of a round, or at the start for 0."""
        if number >= self.latest_round:
            return self.now()
        before = self._holders_after(number - 1) if number else None
        clashes = self._clashes(self._fought_in(number), shows_aims=True)
        return self._plate(self._holders_after(number), before, clashes)

    def _fought_in(self, number: int) -> Q:
        """A battle outside the rounds goes with the round in which it moved land."""
        reports = self._campaign.deeds.filter(round_number=number).exclude(kingdom=None).exclude(battle=None)
        return Q(round__number=number) | Q(round=None, pk__in=reports.values("battle"))

    def _clashes(self, wanted: Q, *, shows_aims: bool) -> list[Clash]:
        battles = self._campaign.battles.filter(wanted).order_by("table_number", "created")
        found = sorted(whole(with_forces(battles)), key=lambda battle: battle.table_number is None)
        return [self._clash(battle, shows_aims=shows_aims) for battle in found]

    def _clash(self, battle: Battle, *, shows_aims: bool) -> Clash:
        def prize_of(force: Force) -> Territory | None:
            if battle.is_conquest and not battle.outcome:
                return self._aim_of(force, battle) if shows_aims else None
            return battle.territory if force == battle.winner or not battle.outcome else None

        prizes = [(force, prize) for force in battle.sides.values() if (prize := prize_of(force))]
        if battle.winner:
            summary = f"{battle.winner.kingdom.name} won" + "".join(f" {prize}" for _, prize in prizes)
        elif battle.outcome:
            summary = "A draw"
        elif battle.is_conquest:
            summary = "; ".join(f"{force.kingdom.name} fights for {prize}" for force, prize in prizes)
        else:
            summary = f"For {battle.territory}" if battle.territory else ""
        attacker, defender = (self._arms[force.kingdom_id] for force in battle.sides.values())
        return Clash(
            url=battle.get_absolute_url(),
            attacker=attacker,
            defender=defender,
            summary=summary or "To be fought",
            thrusts=[
                Thrust(self._arms[force.kingdom_id], prize.pk)
                for force, prize in prizes
                if battle.outcome or prize.holder_id != force.kingdom_id
            ],
            prizes=list(dict.fromkeys(prize.pk for _, prize in prizes)),
        )

    def _aim_of(self, force: Force, battle: Battle) -> Territory | None:
        """Return the province that a side has chosen, while that is open to it."""
        prize = prizes_now(battle, self._realm)[force.role] if force.aim_id else None
        return prize.territory if prize and prize.is_chosen else None

    def _plate(
        self, holders: Holders, before: Holders | None = None, clashes: list[Clash] | None = None
    ) -> Plate:
        lands: list[Land] = []
        for key, territory in self._territories.items():
            holder = self._arms.get(holders.get(key))
            former = holder if before is None else self._arms.get(before.get(key))
            neighbours = (self._territories[other] for other in self._realm.borders[key])
            land = Land(
                pk=key,
                name=territory.name,
                kind=ProvinceKind(territory.kind),
                income=territory.income,
                anchor=f"land-{len(lands) + 1}",
                is_drawn=bool(territory.shape_values),
                neighbours=sorted(neighbours, key=lambda other: other.name.casefold()),
                holder=holder,
                change=_change(former, holder),
                clashes=[clash for clash in clashes or () if key in clash.prizes],
            )
            lands.append(land)
        return Plate(lands, clashes or [], self.survey)


def _is_behind(deed: Deed, moment: Moment) -> bool:
    if deed.battle:
        return moment.has_seen(deed.battle.pk, deed.battle.played_on or date.max)
    return moment.round_number is None or deed.round_number <= moment.round_number


def _change(former: Arms | None, holder: Arms | None) -> str:
    if former == holder:
        return ""
    if former is None:
        return "Newly claimed"
    return f"Taken from {former.name}" if holder else f"Given up by {former.name}"
