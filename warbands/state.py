"""A warband with all its rows, read in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from typing import Any, TypeVar

from django.db.models import QuerySet

from common.catalogue import key_of
from common.refusals import Refusal
from common.rows import rows_where
from warbands.catalogue import Catalogue
from warbands.models import (
    HOLDINGS,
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
from warbands.rules.rulebook import Rules

RowT = TypeVar("RowT", bound=WarbandRow)


class State:
    """Each kind of row is read once, when first asked for. Rows that a change adds show at once."""

    def __init__(self, warband: Warband, rows: Mapping[type[WarbandRow], list[Any]] | None = None) -> None:
        """`rows` stand in for the database's, for a warband as it once was."""
        self.warband = warband
        self._stored: dict[type[WarbandRow], list[Any]] = dict(rows or {})
        self._added: dict[type[WarbandRow], list[Any]] = defaultdict(list)

    def include(self, row: WarbandRow) -> None:
        self._added[type(row)].append(row)

    def _rows(self, wanted: QuerySet[RowT], **filters: int) -> list[RowT]:
        if wanted.model not in self._stored:
            self._stored[wanted.model] = rows_where(wanted, "warband", self.warband.pk, **filters)
        return self._stored[wanted.model] + self._added[wanted.model]

    def row(self, model: type[RowT], row_id: object) -> RowT:
        """Any row, gone or not. There is one object for each, so that changes to it are not lost."""
        loaded: list[RowT] = self._rows(_CURRENT[model]) if model in _CURRENT else self._added[model]
        if (found := next((row for row in loaded if str(row.pk) == str(row_id)), None)) is None:
            found = model._default_manager.get(warband=self.warband, pk=row_id)
            self.include(found)
        return found

    @property
    def rules(self) -> Rules:
        return self.warband.rules

    @cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue(self.rules, self.warband.revision.library_id)

    @property
    def next_game(self) -> int:
        """During a post-game, this is the game being recorded."""
        return self.warband.games_played + 1

    @property
    def everyone(self) -> list[Figure]:
        """The dead and dismissed too."""
        return self._rows(_FIGURES)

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
        return [spell for spell in self._rows(_SPELLS) if not spell.forgotten]

    @property
    def items(self) -> list[Item]:
        """In the vault or carried."""
        return [item for item in self._rows(_ITEMS) if not item.gone and item.kind not in HOLDINGS]

    @property
    def holdings(self) -> list[Item]:
        """The base and its resources."""
        return [item for item in self._rows(_ITEMS) if not item.gone and item.kind in HOLDINGS]

    @property
    def base(self) -> Item | None:
        return next((held for held in self.holdings if held.kind == ItemKind.BASE), None)

    def holds(self, shipped_name: str) -> int:
        return sum(held.source_key == key_of(shipped_name) for held in self.holdings)

    def carried_by(self, figure: Figure) -> list[Item]:
        key = figure.pk
        return [
            item
            for item in self._rows(_ITEMS)
            if (carrier := item.carrier_id) and carrier == key and not item.gone
        ]

    def marked(self, mark: Mark, figure: Figure | None = None) -> list[Marker]:
        return [
            marker
            for marker in self._rows(_MARKERS, game=self.next_game)
            if (marker.mark, marker.game, marker.lifted) == (mark, self.next_game, False)
            and (figure is None or marker.figure_id == figure.pk)
        ]

    @property
    def market_offers(self) -> list[MarketOffer]:
        since = self.warband.games_played if self.rules.black_market_lapses else 0
        offers = self._rows(_OFFERS, game__gte=since)
        return [offer for offer in offers if not (offer.taken or offer.withdrawn)]

    def market_offer(self, offer_id: object) -> MarketOffer:
        return _with_id(self.market_offers, offer_id, "That is no longer on offer.", "offer")

    @property
    def advances(self) -> list[Advance]:
        return self._rows(_ADVANCES)

    @property
    def open_treasure(self) -> list[Treasure]:
        return [treasure for treasure in self._rows(_TREASURE) if not treasure.rolled]

    def injuries_of(self, figure: Figure) -> list[Injury]:
        theirs = (injury for injury in self._rows(_INJURIES) if injury.figure_id == figure.pk)
        return [injury for injury in theirs if not (injury.cured or injury.withdrawn)]

    def known(self, spell_id: int | None) -> KnownSpell | None:
        return next((spell for spell in self.spells if spell.source_id == spell_id), None)

    def known_as(self, shipped_name: str) -> KnownSpell | None:
        return next((spell for spell in self.spells if spell.source.key == key_of(shipped_name)), None)

    def figure(self, figure_id: object) -> Figure:
        return _with_id(self.figures, figure_id, "That figure is not in this warband.", "figure")

    def item(self, item_id: object) -> Item:
        return _with_id(self.items, item_id, "The warband does not have that item.", "item")

    def possession(self, item_id: object) -> Item:
        """An item, the base or a resource."""
        return _with_id(self.items + self.holdings, item_id, "The warband does not have that.", "item")

    def living_wizard(self) -> Figure:
        if self.wizard is None:
            last = self.latest_wizard
            fate = "is dead" if last.departure == Departure.DIED else f"has {last.departure}"
            raise Refusal(f"{last.name} {fate}. Choose who leads the warband now.")
        return self.wizard


def all_rows(warband: Warband) -> dict[type[WarbandRow], list[Any]]:
    """Of each kind that a state holds, those that are gone or spent too."""
    kinds: list[QuerySet[Any]] = [
        model._default_manager.all()
        for model in (Figure, Item, Advance, Injury, Treasure, Marker, MarketOffer)
    ]
    kinds.append(KnownSpell.objects.select_related("source__school"))
    return {rows.model: list(rows.filter(warband=warband)) for rows in kinds}


# Built once and only ever filtered further, so they never hold rows themselves.
_FIGURES = Figure.objects.all()
_SPELLS = KnownSpell.objects.filter(forgotten=False).select_related("source__school")
_ITEMS = Item.objects.filter(gone="")
_ADVANCES = Advance.objects.all()
_INJURIES = Injury.objects.filter(cured=False, withdrawn=False)
_TREASURE = Treasure.objects.filter(rolled=False)
_MARKERS = Marker.objects.filter(lifted=False)
_OFFERS = MarketOffer.objects.filter(taken=False, withdrawn=False).select_related("source", "spell")
_CURRENT: dict[type[WarbandRow], QuerySet[Any]] = {
    rows.model: rows for rows in (_FIGURES, _ITEMS, _INJURIES, _TREASURE)
}

_ROLE_ORDER = {role: place for place, role in enumerate(Role.values)}


def _with_id(rows: list[RowT], wanted: object, missing: str, field: str) -> RowT:
    for row in rows:
        if str(row.pk) == str(wanted).strip().lower():
            return row
    raise Refusal(missing, field=field)
