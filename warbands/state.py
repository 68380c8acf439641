"""A warband with all its rows, read in a fixed number of queries."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any, TypeVar

from django.db.models import QuerySet, prefetch_related_objects
from django.db.models.base import ModelState

from common._plain_sql import rows_by_sql
from common.catalogue import key_of
from common.refusals import Refusal
from warbands.catalogue import Catalogue
from warbands.models import (
    ATTACHED,
    HOLDINGS,
    INTANGIBLE,
    Advance,
    Departure,
    Figure,
    Injury,
    Item,
    ItemKind,
    KnownSpell,
    Mark,
    Marker,
    MarketOffer,
    Role,
    Treasure,
    Warband,
    WarbandRow,
)
from warbands.rules._options import options_on, with_statuses
from warbands.rules._status import Activity, Status
from warbands.rules.rulebook import Rules

RowT = TypeVar("RowT", bound=WarbandRow)
_T = TypeVar("_T")


class State:
    """Each kind of row is read once, when first asked for. Rows that a change adds show at once."""

    def __init__(self, warband: Warband, rows: Mapping[type[WarbandRow], list[Any]] | None = None) -> None:
        """`rows` stand in for the database's, for a warband as it once was."""
        self.warband = warband
        self._stored: dict[type[WarbandRow], list[Any]] = dict(rows or {})
        self._added: dict[type[WarbandRow], list[Any]] = defaultdict(list)
        self._remembered: dict[str, Any] = {}
        self._has_every_row = rows is not None
        self.levels_gained = 0  # by the change that is being gathered

    def take_over(self, other: "State") -> None:
        """Start from copies of the rows that another state has read, and share its catalogue."""
        self._stored = {model: list(map(_copy_of, rows)) for model, rows in other._stored.items()}
        self._has_every_row, self.catalogue = other._has_every_row, other.catalogue

    def copy(self) -> "State":
        """For a change that is never booked, so that what has been read is not read again."""
        other = State(self.warband)
        other.take_over(self)
        return other

    def include(self, row: WarbandRow) -> None:
        self._added[type(row)].append(row)
        self.forget()

    def remembered(self, name: str, work_out: Callable[[], _T]) -> _T:
        """Work something out once, until a row is added or changed."""
        if name not in self._remembered:
            self._remembered[name] = work_out()
        found: _T = self._remembered[name]
        return found

    def forget(self) -> None:
        self._remembered.clear()

    def _rows(self, model: type[RowT]) -> list[RowT]:
        if model not in self._stored:
            self._stored[model] = _current_rows(model, [self.warband])
        return self._stored[model] + self._added[model]

    def row(self, model: type[RowT], row_id: object) -> RowT:
        """Any row, gone or not. There is one object for each, so that changes to it are not lost."""
        loaded: list[RowT] = self._rows(model) if model in _CHANGED_BY_ID else self._added[model]
        if (found := next((row for row in loaded if str(row.pk) == str(row_id)), None)) is None:
            found = model._default_manager.get(warband=self.warband, pk=row_id)
            self.include(found)
        return found

    @property
    def rules(self) -> Rules:
        """The house rules, with the statuses laid over them."""
        return self.remembered("rules", self._rules)

    def _rules(self) -> Rules:
        return with_statuses(self.warband.rules, (status for _, status in self.statuses), self.level)

    @property
    def level(self) -> int:
        return self.warband.level + self.levels_gained

    @property
    def statuses(self) -> list[tuple[str, Status]]:
        """All that changes this warband's rules, each with the name of its source."""
        return self.remembered("statuses", self._statuses)

    def _statuses(self) -> list[tuple[str, Status]]:
        found = [(option.name, option.status) for option in options_on(self.warband.rules)]
        found += [(item.name, item.effects.status) for item in self.working if item.effects.status]
        found += [(row.name, row.effects.status) for row, _ in self.counted if row.effects.status]
        found += {f.type_name: f.effects.status for f in self.figures if f.effects.status}.items()
        return [(name, status) for name, status in found if self.level >= status.from_level]

    def suspended(self, activity: Activity) -> str:
        """Return why a status rules this out, if one does."""
        name = next((name for name, status in self.statuses if activity in status.suspends), "")
        return name and f"Not while the warband has: {name}."

    @cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue(self.warband.rules, self.warband.revision.library_id)

    @property
    def next_game(self) -> int:
        """During a post-game, this is the game being recorded."""
        return self.warband.games_played + 1

    @property
    def everyone(self) -> list[Figure]:
        """The dead and dismissed too."""
        return self._rows(Figure)

    @property
    def figures(self) -> list[Figure]:
        living = (figure for figure in self.everyone if not figure.departure)
        return sorted(living, key=lambda figure: (_ROLE_ORDER[figure.role], figure.order))

    @property
    def fielded(self) -> list[Figure]:
        """Those who play in the next game."""
        return [
            f
            for f in self.figures
            if f.misses_game != self.next_game and not self.marked(Mark.STAYS_BEHIND, f)
        ]

    @property
    def preserved(self) -> list[Figure]:
        dead = (figure for figure in self.everyone if figure.departure == Departure.DIED)
        return [figure for figure in dead if (figure.preserved_until or -1) >= self.warband.games_played]

    def in_role(self, role: str) -> Figure | None:
        return next(
            (figure for figure in self.everyone if figure.role == role and not figure.departure), None
        )

    @property
    def wizard(self) -> Figure | None:
        return self.in_role(Role.WIZARD)

    @property
    def apprentice(self) -> Figure | None:
        return self.in_role(Role.APPRENTICE)

    @property
    def captain(self) -> Figure | None:
        return self.in_role(Role.CAPTAIN)

    @property
    def casters(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.is_caster]

    @property
    def soldiers(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.role == Role.SOLDIER]

    @property
    def latest_wizard(self) -> Figure:
        """Living or not: an apprentice's stats still follow from a wizard who has just died."""
        wizards = (figure for figure in self.everyone if figure.role == Role.WIZARD)
        return self.wizard or max(wizards, key=lambda figure: figure.left_after_game or 0)

    @property
    def spells(self) -> list[KnownSpell]:
        return [spell for spell in self._rows(KnownSpell) if not spell.forgotten]

    @property
    def items(self) -> list[Item]:
        """In the vault or carried."""
        return [item for item in self._rows(Item) if not item.gone and item.kind not in _NOT_CARRIED]

    @property
    def holdings(self) -> list[Item]:
        """The base and its resources."""
        return [item for item in self._rows(Item) if not item.gone and item.kind in HOLDINGS]

    @property
    def base(self) -> Item | None:
        return next((held for held in self.holdings if held.kind == ItemKind.BASE), None)

    def holds(self, shipped_name: str) -> int:
        return sum(held.source_key == key_of(shipped_name) for held in self.holdings)

    def has_had(self, shipped_name: str) -> bool:
        """Whether the warband has ever owned this item, other than by a game that was taken back."""
        if self._has_every_row:
            rows = self._rows(Item)
        else:
            gone = Item.objects.filter(warband=self.warband).exclude(gone="")
            rows = self._rows(Item) + self.remembered("gone", lambda: list(gone))
        return any(item.source_key == key_of(shipped_name) and "voided" not in item.gone for item in rows)

    def carried_by(self, figure: Figure) -> list[Item]:
        return [item for item in self._borne_by(figure) if item.kind not in ATTACHED]

    def attached_to(self, figure: Figure) -> list[Item]:
        """Statuses too. They stay with a figure that dies, in case it is brought back."""
        return [item for item in self._borne_by(figure) if item.kind in ATTACHED]

    @property
    def left_by_the_wizard(self) -> list[Item]:
        """What is the whole warband's but listed on a wizard who has gone, until another leads."""
        if self.wizard or not any(figure.role == Role.WIZARD for figure in self.everyone):
            return []
        return [item for item in self.attached_to(self.latest_wizard) if item.effects.of_the_warband]

    def _borne_by(self, figure: Figure) -> list[Item]:
        def by_bearer() -> dict[object, list[Item]]:
            borne: dict[object, list[Item]] = defaultdict(list)
            for item in self._rows(Item):
                if (bearer := item.carrier_id) and not item.gone:
                    borne[bearer].append(item)
            return borne

        return self.remembered("borne", by_bearer).get(figure.pk, [])

    def working_on(self, figure: Figure) -> list[Item]:
        """What it carries or has attached, other than what waits to be used up or unlocked."""
        return [item for item in self._borne_by(figure) if not (item.is_consumable or item.is_locked)]

    @property
    def working_at_home(self) -> list[Item]:
        """The base, its resources and what works from the vault. Copies of such an item do not add up."""
        return self.remembered("at home", self._at_home)

    def _at_home(self) -> list[Item]:
        items = {item.name: item for item in self.items if item.effects.in_vault and not item.is_locked}
        borne = [item for figure in self.figures for item in self.attached_to(figure)]
        borne += self.left_by_the_wizard
        no_base = any("base" in item.effects.status.suspends for item in borne if item.effects.status)
        return [*([] if no_base else self.holdings), *(item for item in items.values() if item.charges != 0)]

    @property
    def working(self) -> list[Item]:
        """All that has an effect on the warband or on one of its figures."""
        borne = [item for figure in self.figures for item in self.working_on(figure)]
        borne += self.left_by_the_wizard
        return [*self.working_at_home, *(item for item in borne if not item.effects.in_vault)]

    @property
    def counter_rows(self) -> list[Item]:
        return [item for item in self._rows(Item) if item.kind == ItemKind.COUNTER and not item.gone]

    @property
    def counters(self) -> Counter[str]:
        """By name, those above 0. A correction can leave one's sum below 0, to be made up first."""
        sums = Counter[str]()
        for row in self.counter_rows:
            sums[row.name] += row.amount
        return +sums

    @property
    def counted(self) -> list[tuple[Item, int]]:
        """Each counter that is above 0: one of its rows, for its traits, and its amount."""

        def work_out() -> list[tuple[Item, int]]:
            rows = {row.name: row for row in self.counter_rows}
            return [(rows[name], amount) for name, amount in self.counters.items()]

        return self.remembered("counted", work_out)

    def marked(self, mark: Mark, figure: Figure | None = None) -> list[Marker]:
        return [
            marker
            for marker in self._rows(Marker)
            if (marker.mark, marker.game, marker.lifted) == (mark, self.next_game, False)
            and (figure is None or marker.figure_id == figure.pk)
        ]

    @property
    def market_offers(self) -> list[MarketOffer]:
        if MarketOffer not in self._stored:
            since = self.warband.games_played if self.rules.black_market_lapses else 0
            self._stored[MarketOffer] = list(_OFFERS.filter(warband=self.warband.pk, game__gte=since))
        offers = self._rows(MarketOffer)
        return [offer for offer in offers if not (offer.taken or offer.withdrawn)]

    def market_offer(self, offer_id: object) -> MarketOffer:
        return _with_id(self.market_offers, offer_id, "That is no longer on offer.", "offer")

    @property
    def advances(self) -> list[Advance]:
        return self._rows(Advance)

    @property
    def open_treasure(self) -> list[Treasure]:
        return [treasure for treasure in self._rows(Treasure) if not treasure.rolled]

    def injuries_of(self, figure: Figure) -> list[Injury]:
        theirs = (injury for injury in self._rows(Injury) if injury.figure_id == figure.pk)
        return [injury for injury in theirs if not (injury.cured or injury.withdrawn)]

    def known(self, spell_id: int | None) -> KnownSpell | None:
        return next((spell for spell in self.spells if spell.source_id == spell_id), None)

    def known_as(self, shipped_name: str) -> KnownSpell | None:
        return next((spell for spell in self.spells if spell.source.key == key_of(shipped_name)), None)

    def figure(self, figure_id: object) -> Figure:
        return _with_id(self.figures, figure_id, "That figure is not in this warband.", "figure")

    def item(self, item_id: object) -> Item:
        return _with_id(self.items, item_id, "The warband does not have that item.", "item")

    def item_or_attachment(self, item_id: object) -> Item:
        attached = [item for figure in self.figures for item in self.attached_to(figure)]
        return _with_id(self.items + attached, item_id, "The warband does not have that item.", "item")

    def possession(self, item_id: object) -> Item:
        """An item, the base or a resource."""
        return _with_id(self.items + self.holdings, item_id, "The warband does not have that.", "item")

    def living_wizard(self) -> Figure:
        if self.wizard is None:
            last = self.latest_wizard
            fate = "is dead" if last.departure == Departure.DIED else f"has {last.departure}"
            raise Refusal(f"{last.name} {fate}. Choose who leads the warband now.")
        return self.wizard


def states_of(warbands: Iterable[Warband]) -> list[State]:
    """Return a state for each, in order, with all that its roster needs read in a fixed number of queries."""
    warbands = list(warbands)
    prefetch_related_objects(warbands, "revision__library", "school", "owner")
    states = [State(warband) for warband in warbands]
    models: list[type[WarbandRow]] = [KnownSpell, *_CURRENT]
    for model in models:
        by_warband = defaultdict(list)
        for row in _current_rows(model, warbands):
            by_warband[row.warband_id].append(row)
        for state in states:
            state._stored[model] = by_warband[state.warband.pk]
    catalogues = {state.warband.revision_id: state.catalogue for state in states}
    for state in states:
        state.catalogue = catalogues[state.warband.revision_id]
    return states


def all_rows(warband: Warband) -> dict[type[WarbandRow], list[Any]]:
    """Of each kind that a state holds, those that are gone or spent too."""
    kinds: list[QuerySet[Any]] = [
        model._default_manager.all()
        for model in (Figure, Item, Advance, Injury, Treasure, Marker, MarketOffer)
    ]
    kinds.append(KnownSpell.objects.select_related("source__school"))
    return {rows.model: list(rows.filter(warband=warband)) for rows in kinds}


def _current_rows(model: type[WarbandRow], warbands: list[Warband]) -> list[Any]:
    keys = [warband.pk for warband in warbands]
    if model is KnownSpell:
        return list(_SPELLS.filter(warband__in=keys))
    next_game = min((warband.games_played + 1 for warband in warbands), default=0)
    return rows_by_sql(model, "warband_id", keys, _CURRENT[model].format(next_game=next_game))


# The rows of each kind that still count, in SQL: through the ORM, a roster takes an eighth longer.
_CURRENT: dict[type[WarbandRow], str] = {
    Figure: "TRUE",
    Item: "gone = ''",
    Advance: "TRUE",
    Injury: "NOT cured AND NOT withdrawn",
    Treasure: "NOT rolled",
    Marker: "NOT lifted AND game >= {next_game:d}",
}
_SPELLS = KnownSpell.objects.filter(forgotten=False).select_related("source__school")
_OFFERS = MarketOffer.objects.filter(taken=False, withdrawn=False).select_related("source", "spell")
_CHANGED_BY_ID = (Figure, Item, Injury, Treasure, KnownSpell)

_NOT_CARRIED = frozenset((*HOLDINGS, *INTANGIBLE))
_ROLE_ORDER = {role: place for place, role in enumerate(Role.values)}


def _copy_of(row: RowT) -> RowT:
    """As `copy.copy`, which is three times as slow since it goes by way of pickling."""
    other = object.__new__(type(row))
    vars(other).update(vars(row), _state=ModelState())
    vars(other._state).update(vars(row._state), fields_cache=dict(row._state.fields_cache))
    return other


def _with_id(rows: list[RowT], wanted: object, missing: str, field: str) -> RowT:
    for row in rows:
        if str(row.pk) == str(wanted).strip().lower():
            return row
    raise Refusal(missing, field=field)
