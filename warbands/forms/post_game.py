from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from django import forms
from django.forms.boundfield import BoundField
from django.http import QueryDict

from common.forms import CountField, Form, LineField, WholeNumberField
from common.refusals import Refusal
from common.text import clean_line
from warbands.forms.dice import DicePanel
from warbands.models import Figure
from warbands.rules.experience import MAX_AWARD, MAX_TALLY, Award
from warbands.rules.rulebook import TOOK_PART, TREASURE, XpLine
from warbands.services.casualties import survival_dice
from warbands.services.games import Casualty, PostGame, check_played_on
from warbands.services.treasure import treasure_dice
from warbands.state import State

AWARD_ROWS = 8
# More than this stay open, for the treasure page to offer next.
TREASURES_AT_ONCE = 12


@dataclass(frozen=True)
class CasualtyRow:
    figure: Figure
    down: bool
    panel: DicePanel


class PostGameForm(Form):
    """Every step of the post-game at once. The page shows one step, and carries the others unseen."""

    number = forms.IntegerField(widget=forms.HiddenInput, min_value=1, max_value=1_000_000)
    scenario = LineField(label="Scenario", required=False)
    played_on = forms.DateField(required=False, widget=forms.DateInput(attrs={"type": "date"}))

    def __init__(self, data: QueryDict, *, state: State) -> None:
        super().__init__(data)
        self.query, self.state = data, state
        wizard_plays = state.latest_wizard.misses_game != state.next_game
        self.lines = {
            key: line
            for key, line in state.rules.xp.items()
            if key == TREASURE or (line.each and key != TOOK_PART and (wizard_plays or not line.by_wizard))
        }
        for key, line in self.lines.items():
            self.fields[f"tally-{key}"] = CountField(label=line.label, high=MAX_TALLY)
        filled = [row for row in range(AWARD_ROWS) if any(data.get(name) for name in _award_fields(row))]
        self.has_awards = bool(filled)
        self.award_count = min(AWARD_ROWS, max(filled, default=-1) + 2)
        self.has_room_for_awards = self.award_count < AWARD_ROWS
        for row in range(self.award_count):
            label, xp, gold = _award_fields(row)
            self.fields[label] = LineField(label="For", required=False)
            self.fields[xp] = WholeNumberField(label="Experience", low=0, high=MAX_AWARD)
            self.fields[gold] = WholeNumberField(label="Gold", low=0, high=MAX_AWARD)
        self.full_clean()

    def clean(self) -> None:
        """The service's own checks, made field by field, so that one bad value does not spoil the preview."""
        checks: dict[str, Callable[[Any], object]] = {"played_on": check_played_on}
        for name in ("scenario", *(_award_fields(row)[0] for row in range(self.award_count))):
            checks[name] = partial(clean_line, what="text", required=False)
        for name, check in checks.items():
            try:
                if name in self.cleaned_data:
                    check(self.cleaned_data[name])
            except Refusal as refusal:
                self.add_error(name, refusal.message)

    def _value(self, name: str, fallback: Any = 0) -> Any:
        """A field in error counts as empty, so that the rest can still be previewed."""
        return self.cleaned_data.get(name, fallback)

    def tally_rows(self) -> list[tuple[XpLine, BoundField]]:
        return [(line, self[f"tally-{key}"]) for key, line in self.lines.items()]

    def award_rows(self) -> list[list[BoundField]]:
        return [[self[name] for name in _award_fields(row)] for row in range(self.award_count)]

    @cached_property
    def casualty_rows(self) -> list[CasualtyRow]:
        return [
            CasualtyRow(
                figure,
                down=str(figure.number) in self.query.getlist("down"),
                panel=DicePanel(self.query, survival_dice(figure), title=figure.name, first_roll="Survival"),
            )
            for figure in self.state.figures
            if figure.misses_game != self.state.next_game
        ]

    @property
    def casualty_panels(self) -> list[DicePanel]:
        return [row.panel for row in self.casualty_rows if row.down]

    @cached_property
    def treasure_panels(self) -> list[DicePanel]:
        return [
            DicePanel(
                self.query,
                treasure_dice(self.state.next_game, token),
                title=f"Treasure {token}",
                first_roll="Treasure",
            )
            for token in range(1, min(self._treasures, TREASURES_AT_ONCE) + 1)
        ]

    @property
    def _treasures(self) -> int:
        """While the tally is unreadable, as many as already have dice, so that none of those are lost."""
        tokens = range(1, TREASURES_AT_ONCE + 1)
        drawn = sum(treasure_dice(self.state.next_game, token) in self.query for token in tokens)
        return int(self._value(f"tally-{TREASURE}", drawn))

    def game(self) -> PostGame:
        awards = (
            Award(self._value(label, ""), self._value(xp), self._value(gold))
            for label, xp, gold in map(_award_fields, range(self.award_count))
        )
        return PostGame(
            tallies={key: self._value(f"tally-{key}") for key in self.lines} | {TREASURE: self._treasures},
            awards=[award for award in awards if award != Award("")],
            casualties=[Casualty(row.figure.pk, row.panel.throw) for row in self.casualty_rows if row.down],
            treasure=[None if panel.later else panel.throw for panel in self.treasure_panels],
            scenario=self._value("scenario", ""),
            played_on=self._value("played_on", None),
        )


def _award_fields(row: int) -> tuple[str, str, str]:
    return f"award-{row}", f"award-{row}-xp", f"award-{row}-gold"
