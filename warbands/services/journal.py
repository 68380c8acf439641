"""Changing a warband: the rows and one journal entry, in one transaction."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Unpack, cast

from django.db import transaction
from django.db.models import Model

from common.dice import Dice, Throw
from common.refusals import Refusal
from common.users import User
from warbands.meetings import club
from warbands.models import Action, Entry, Line, Warband, WarbandRow
from warbands.roster.prices import cannot_afford
from warbands.rules._entered import Stated
from warbands.rules.lines import Fact, Facts, LineKind
from warbands.rules.rulebook import Rules
from warbands.rules.tables import TableTraits
from warbands.services.overruling import reason_to_overrule
from warbands.services.snapshots import Fields, fields_of, snapshot
from warbands.state import RowT, State


class Change:
    """One action, gathered in memory. Nothing is written until `book`, so an unbooked one is a preview."""

    def __init__(self, warband: Warband, action: Action, state: State | None = None) -> None:
        self.warband = warband
        self.state = state or State(warband)
        self.entry = Entry(warband=warband, action=action, game=warband.games_played)
        self.lines: list[Line] = []
        self.throws: dict[str, Dice] = {}
        self.further: dict[str, str] = {}  # titles, for the throws that no page could know of beforehand
        self.rolled_before: Mapping[str, Sequence[int | None]] = {}
        self.chosen_before: Mapping[str, Sequence[str]] = {}
        self.own_tables: dict[str, TableTraits] = {}  # by the dice that were rolled on each
        self.tables_before: Mapping[str, TableTraits | None] = {}
        self.outcomes: dict[str, Stated] = {}  # by the dice that each stands in for
        self.outcomes_before: Mapping[str, Stated | None] = {}
        self.section = ""
        self.about_game = 0  # the game that the lines and finds come from, if any
        self._overruled: list[str] = []
        self._added: list[WarbandRow] = []
        self._before: dict[Model, Fields] = {}

    @property
    def rules(self) -> Rules:
        return self.state.rules

    @property
    def game(self) -> int:
        """The game that this change records, or else the last one played."""
        return self.entry.game

    @property
    def purse(self) -> int:
        return self.warband.gold + self.entry.gold

    @property
    def added(self) -> Sequence[WarbandRow]:
        return self._added

    @property
    def altered(self) -> Sequence[Model]:
        return list(self._before)

    def add(self, row: RowT) -> RowT:
        row.warband = self.warband
        self._added.append(row)
        self.state.include(row)
        return row

    def set(self, row: Warband | WarbandRow, **fields: Any) -> None:
        if not row._state.adding and row not in self._before:
            self._before[row] = fields_of(row)
        for name, value in fields.items():
            setattr(row, name, value)
        self.state.forget()

    def dice(self, name: str, throw: Throw, *, game: int | None = None) -> Dice:
        seed = f"{self.warband.dice_seed}/{self.game if game is None else game}"
        self.throws[name] = Dice(seed, throw, name=name, rolled=self.rolled_before.get(name, ()))
        return self.throws[name]

    @property
    def latest_dice(self) -> Dice:
        """Those of the roll whose result is being carried out."""
        return next(reversed(self.throws.values()))

    def gain_levels(self, levels: int) -> None:
        self.entry.levels += levels
        self.state.levels_gained += levels
        self.state.forget()

    def note(
        self,
        text: str,
        kind: LineKind = LineKind.UNKNOWN,
        *,
        gold: int = 0,
        xp: int = 0,
        dice: Dice | None = None,
        **facts: Unpack[Facts],
    ) -> None:
        name, rolls = (dice.name, tuple(dice.rolls)) if dice else ("", ())
        if name in self.outcomes and "entered" in kind.allowed:
            facts["entered"] = True
        known = cast(dict[str, Fact], facts)
        self.write(Line(text, self.section, gold, xp, name, rolls, self.about_game, kind.value, known))

    def write(self, line: Line) -> None:
        """Gold and experience move only here, so every crown has its line."""
        self.lines.append(line)
        self.entry.gold += line.gold
        self.entry.xp += line.xp

    def summarise(self, summary: str) -> None:
        """Set the entry's summary to one that says all that its lines so far do."""
        self.entry.summary = summary
        self.lines[:] = [replace(line, in_summary=True) for line in self.lines]

    def require(self, problem: str, *, field: str | None = None) -> str:
        """Refuse if there is a problem, unless an organiser is overruling. Returns their reason if so."""
        if not problem:
            return ""
        if not (reason := reason_to_overrule()):
            raise Refusal(problem, field=field)
        self._overruled.append(problem)
        return reason

    def pay(
        self,
        price: int,
        text: str,
        kind: LineKind = LineKind.UNKNOWN,
        *,
        field: str | None = None,
        dice: Dice | None = None,
        **facts: Unpack[Facts],
    ) -> None:
        self.require(cannot_afford(price, self.purse), field=field)
        self.note(text, kind, gold=-price, xp=0, dice=dice, **facts)

    def _last_position(self) -> int:
        return self.warband.entries.values_list("position", flat=True).last() or 0

    def start_from(self, seen: State) -> None:
        """Use the rows that a page read before the lock was taken, if nothing has been booked since.

        `warbands.access` reads the journal's position with a warband, and so before any of its rows.
        """
        self.entry.position = self._last_position() + 1
        was_at = getattr(seen.warband, "journal_position", None)
        if seen.warband == self.warband and was_at == self.entry.position - 1:
            self.state.take_over(seen)

    def book(self, by: User) -> None:
        updates = [(row, snapshot(row, before)) for row, before in self._before.items()]
        updates = [(row, taken) for row, taken in updates if taken["after"]]
        # Updates go first: a row must leave a unique place before a new one takes it.
        for row, taken in updates:
            row.save(update_fields=list(taken["after"] or ()))
        by_model: dict[type[WarbandRow], list[WarbandRow]] = defaultdict(list)
        for added in self._added:
            by_model[type(added)].append(added)
        for model, rows in by_model.items():
            model._default_manager.bulk_create(rows)

        entry = self.entry
        entry.changes += [taken for _, taken in updates] + [snapshot(row, None) for row in self._added]
        if not (entry.changes or self.lines or entry.summary):
            entry.summary = "Nothing changed"
            return
        entry.by = by
        if not entry.summary:
            entry.summary, self.lines[0] = self.lines[0].text, replace(self.lines[0], in_summary=True)
        if self._overruled:
            entry.overruled = True
            reason = reason_to_overrule()
            for problem in self._overruled:
                text = f"Overruled “{problem}” because: {reason}"
                self.note(text, LineKind.OVERRULED, problem=problem, reason=reason)
        entry.details = [line.stored() for line in self.lines]
        entry.position = entry.position or self._last_position() + 1
        entry.save()
        Warband.objects.filter(pk=self.warband.pk).update(
            **Entry.objects.filter(warband=self.warband).totals()
        )


def locked_warband(warband: Warband) -> Warband:
    """Read afresh, and held until the transaction ends."""
    club().hold(warband)
    locked = Warband.objects.select_for_update().get(pk=warband.pk)
    if locked.revision_id == warband.revision_id:  # which never changes, so need not be read again
        locked.revision = warband.revision
    return locked


def check_not_archived(warband: Warband) -> None:
    if warband.archived:
        raise Refusal(f"{warband.name} is archived. Restore it first.")


@contextmanager
def changing(warband: Warband, action: Action, *, by: User) -> Iterator[Change]:
    """Lock the warband, gather a change and book it. A refusal inside leaves everything as it was."""
    with transaction.atomic():
        locked = locked_warband(warband)
        if action not in (Action.ARCHIVE, Action.RULES, Action.MEMBERSHIP, Action.CORRECTION, Action.IMPORT):
            check_not_archived(locked)
        change = Change(locked, action)
        yield change
        change.book(by)
        club().settle(locked, change.entry)
    warband.refresh_from_db()
