"""A warband with all its rows, read in a fixed number of queries."""

from collections import defaultdict
from functools import cached_property
from typing import Any, TypeVar

from django.db.models import QuerySet

from common.refusals import Refusal
from warbands.catalogue import Catalogue
from warbands.models import Advance, Figure, Injury, Item, KnownSpell, Role, Treasure, Warband, WarbandRow
from warbands.rules.rulebook import Rules

RowT = TypeVar("RowT", bound=WarbandRow)


class State:
    """Each kind of row is read once, when first asked for. Rows that a change adds show at once."""

    def __init__(self, warband: Warband) -> None:
        self.warband = warband
        self._stored: dict[type[WarbandRow], list[Any]] = {}
        self._added: dict[type[WarbandRow], list[Any]] = defaultdict(list)

    def include(self, row: WarbandRow) -> None:
        self._added[type(row)].append(row)

    def _rows(self, wanted: QuerySet[RowT]) -> list[RowT]:
        if wanted.model not in self._stored:
            self._stored[wanted.model] = list(wanted.filter(warband=self.warband))
        return self._stored[wanted.model] + self._added[wanted.model]

    @property
    def rules(self) -> Rules:
        return self.warband.rules

    @cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue(self.rules.edition)

    @property
    def next_game(self) -> int:
        return self.warband.games_played + 1

    @property
    def everyone(self) -> list[Figure]:
        """The dead and dismissed too."""
        return self._rows(_FIGURES)

    @property
    def figures(self) -> list[Figure]:
        roles = Role.values
        living = (figure for figure in self.everyone if not figure.departure)
        return sorted(living, key=lambda figure: (roles.index(figure.role), figure.order))

    @property
    def wizard(self) -> Figure | None:
        return next((figure for figure in self.figures if figure.role == Role.WIZARD), None)

    @property
    def apprentice(self) -> Figure | None:
        return next((figure for figure in self.figures if figure.role == Role.APPRENTICE), None)

    @property
    def soldiers(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.role == Role.SOLDIER]

    @property
    def latest_wizard(self) -> Figure:
        """Living or not: an apprentice's stats still follow from a wizard who has just died."""
        return self.wizard or max((f for f in self.everyone if f.role == Role.WIZARD), key=lambda f: f.number)

    @property
    def spells(self) -> list[KnownSpell]:
        return [spell for spell in self._rows(_SPELLS) if not spell.forgotten]

    @property
    def items(self) -> list[Item]:
        return [item for item in self._rows(_ITEMS) if not item.gone]

    @property
    def advances(self) -> list[Advance]:
        return self._rows(_ADVANCES)

    @property
    def open_treasure(self) -> list[Treasure]:
        return [treasure for treasure in self._rows(_TREASURE) if not treasure.rolled]

    def injuries_of(self, figure: Figure) -> list[Injury]:
        return [
            injury for injury in self._rows(_INJURIES) if injury.figure_id == figure.pk and not injury.cured
        ]

    def known(self, spell_id: int | None) -> KnownSpell | None:
        return next((spell for spell in self.spells if spell.source_id == spell_id), None)

    def figure(self, figure_id: object) -> Figure:
        return _with_id(self.figures, figure_id, "That figure is not in this warband.", "figure")

    def item(self, item_id: object) -> Item:
        return _with_id(self.items, item_id, "The warband does not have that item.", "item")

    def living_wizard(self) -> Figure:
        if self.wizard is None:
            raise Refusal(f"{self.latest_wizard.name} is dead, and the warband has no wizard.")
        return self.wizard


# Built once and only ever filtered further, so they never hold rows themselves.
_FIGURES = Figure.objects.all()
_SPELLS = KnownSpell.objects.filter(forgotten=False).select_related("source__school")
_ITEMS = Item.objects.filter(gone="")
_ADVANCES = Advance.objects.all()
_INJURIES = Injury.objects.filter(cured=False)
_TREASURE = Treasure.objects.filter(rolled=False)


def _with_id(rows: list[RowT], wanted: object, missing: str, field: str) -> RowT:
    for row in rows:
        if str(row.pk) == str(wanted).strip().lower():
            return row
    raise Refusal(missing, field=field)
