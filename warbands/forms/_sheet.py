"""The post-game on one page, with one box for each roll or its outcome, as a paper sheet has."""

import re
from dataclasses import dataclass, field

from django.forms.boundfield import BoundField
from django.http import QueryDict

from common.dice import SIDES, Question, Roll, Selection
from common.forms import LineField, show_refusal
from common.refusals import Refusal
from common.text import counted, fold, quoted
from warbands.forms.dice import DicePanel, playing
from warbands.forms.post_game import TREASURES_AT_ONCE, PostGameForm, SpellRow
from warbands.meetings import Meeting
from warbands.rules._entered import LONGEST_WRITTEN
from warbands.services._aftermath import DO
from warbands.services._loot import TABLE
from warbands.services._sheets import SPENDING, TREASURE_LINES, Sheet
from warbands.services.bases import ROLL_FOR_BASE
from warbands.services.games import PostGame, preview_game
from warbands.services.journal import Change
from warbands.state import State

SITE_MAY_ROLL, SEEN = "site_may_roll", "seen"
MEND = "Fix what is marked below."
_BOX = "box-"
_ROLLS = re.compile(r"\d[\d\s,;/]*")
_STRUCK_THROUGH = re.compile(r"[\s\-‐-―−_./\\]*")
_THOUSANDS = re.compile(r"\d,\d{3}")
_NO_ROLL_YET = ("x", "down", "out", "roll")
_EXAMPLES = {
    "levels": "Fight, learn Fog",
    "sold": "Scroll of Leap",
    "bought": "Inn, Scroll of Fog",
    "dismissed": "Tracker",
    "hired": "2 Thugs, Archer",
}


def _box_for(dice: str) -> str:
    """A treasure's has no game number, so that it keeps its text if that changes."""
    return _BOX + re.sub(r"^treasure-\d+-", "treasure-", dice)


def _is_blank(text: str) -> bool:
    """A box that is struck through is blank. A tick or a dagger says that something happened."""
    return fold(text) == "later" or bool(_STRUCK_THROUGH.fullmatch(text))


class BoxPanel(DicePanel):
    """It reads all of its rolls, or its outcome, from one box."""

    def __init__(self, data: QueryDict, name: str, *, title: str, first_roll: str, example: str = "") -> None:
        self.box = _box_for(name)
        self.text = text = data.get(self.box, "").strip()
        self.is_blank, is_treasure = _is_blank(text), name.startswith("treasure-")
        is_no_roll = (text.isdecimal() and not 1 <= int(text[:9]) <= SIDES) or _THOUSANDS.fullmatch(text)
        is_gold = is_treasure and is_no_roll
        read = QueryDict(mutable=True)
        read.setlist(f"{name}-choice", data.getlist(f"{name}-choice"))
        if SITE_MAY_ROLL in data:
            read[f"{name}-shown"] = ""
        if self.is_blank and is_treasure:
            read[f"{name}-later"] = ""
        elif fold(text) and not self.is_blank and fold(text) not in _NO_ROLL_YET:
            if example and (is_gold or not _ROLLS.fullmatch(text)):
                read[f"{name}-outcome"] = text
            else:
                read.setlist(name, re.findall(r"[^\s,;/]+", text))
                for answer in (ROLL_FOR_BASE, DO):  # a roll that need not be made evidently was
                    read.appendlist(f"{name}-choice", answer)
        super().__init__(read, name, title=title, first_roll=first_roll, example=example)

    @property
    def missing(self) -> Roll | None:
        """The first roll that nobody has made."""
        if self._lines is None or self.error or self.shown:
            return None
        return next((step for step in self._asked if isinstance(step, Roll) and not step.typed), None)

    @property
    def problem(self) -> str:
        needed, typed = sum(isinstance(step, Roll) for step in self._asked), len(self.throw.rolls)
        if not self.error and self._lines is not None and typed > needed:
            return f"This needs {counted(needed, 'roll')}, but you typed {typed}."
        return self.error

    @property
    def questions(self) -> list[Question | Selection]:
        steps = self.steps if self._lines is not None else []
        return [step for step in steps if isinstance(step, Question | Selection)]


@dataclass(frozen=True, kw_only=True)
class Row:
    """A box, and what is said under it."""

    box: str
    title: str
    text: str
    aside: str = ""
    suggestions: list[str] = field(default_factory=list)
    panel: BoxPanel | None = None  # once it is in play
    spell: SpellRow | None = None
    remark: str = ""
    refusal: str = ""

    @property
    def problem(self) -> str:
        return self.refusal or (self.panel.problem if self.panel else "")

    @property
    def has_options(self) -> bool:
        return bool(self.panel and self.spell and len(self.spell.offer.options) > 1)

    @property
    def to_be_seen(self) -> list[str]:
        """A sheet is saved only once the page has shown these. A table is the usual one unless chosen."""
        keys = [step.key for step in self.panel.questions if step.key != TABLE] if self.panel else []
        return [f"{self.box}:{key}" for key in keys + ["with"] * self.has_options]


class SheetForm(PostGameForm):
    """Call `look` before drawing it or asking whether it is ready."""

    def __init__(self, data: QueryDict, *, state: State, meeting: Meeting) -> None:
        data = data.copy()
        self.written = {key: data.get(key, "").strip() for key in data if key.startswith(_BOX)}
        filled = [key.removeprefix(_BOX) for key, text in self.written.items() if not _is_blank(text)]
        data.setlist("down", [name.removeprefix("survival-") for name in filled])
        data.setlist("cast", [f"{name.rpartition('-')[0]}-0" for name in filled])
        data["game"] = str(meeting.id)
        super().__init__(data, state=state, meetings=[meeting])
        for name, label in SPENDING.items():
            self.fields[name] = LineField(label=label, required=False, limit=LONGEST_WRITTEN)
            self.fields[name].widget.attrs["placeholder"] = f"e.g. {_EXAMPLES[name]}"
        self.full_clean()

    def _panel(self, name: str, *, title: str, first_roll: str, example: str = "") -> DicePanel:
        return BoxPanel(self.query, name, title=title, first_roll=first_roll, example=example)

    def look(self) -> None:
        """Play it through in memory, and say under each box what it comes to."""

        def play(game: PostGame) -> Change:
            return preview_game(warband=self.state.warband, game=game, state=self.state)

        try:
            self.preview = playing(lambda: play(self.game()), self.panels)
            is_played = True
        except Refusal as refusal:
            show_refusal(self, refusal)
            self.preview, is_played = play(PostGame()), False
        self.casualties = [
            self._row(row.panel, in_play=row.down, aside=row.figure.type_name) for row in self.casualty_rows
        ]
        self.spells = list(map(self._spell_row, self.spell_rows))
        self.treasures = list(map(self._treasure_row, range(1, TREASURES_AT_ONCE + 1)))
        self.income = [self._row(panel) for panel in self.income_panels]
        further = self.further_panels(self.preview) if is_played else self._further.values()
        self.further = [self._row(panel) for panel in further]
        for row in self.rows:
            if row.panel and is_played:
                row.panel.follow(self.preview)

    def _row(
        self, panel: DicePanel, *, in_play: bool = True, aside: str = "", spell: SpellRow | None = None
    ) -> Row:
        assert isinstance(panel, BoxPanel)
        closed = spell.offer.closed if spell else ""
        return Row(
            box=panel.box,
            title=panel.title or "Another roll",
            text=panel.text,
            aside=aside,
            suggestions=[] if self.state.rules.dice_required else panel.suggestions,
            panel=panel if in_play else None,
            spell=spell,
            remark=closed if panel.is_blank else "",
            refusal="" if in_play or panel.is_blank else closed or "Fill in the previous attempt first.",
        )

    def _spell_row(self, row: SpellRow) -> Row:
        return self._row(row.panel, in_play=row.ticked, aside=f"Needs {row.offer.casting.needs}", spell=row)

    def _treasure_row(self, token: int) -> Row:
        panels, box, title = self.treasure_panels, f"{_BOX}treasure-{token}", f"Treasure {token}"
        text = self.written.get(box, "")
        if token > len(panels):
            surplus = f"The tallies above give {counted(len(panels), 'treasure')}, so leave this box empty."
            return Row(box=box, title=title, text=text, refusal="" if _is_blank(text) else surplus)
        if (panel := panels[token - 1]).later:
            return Row(
                box=box,
                title=title,
                text=text,
                remark="Left blank, so this treasure can be rolled for later.",
            )
        assert isinstance(panel, BoxPanel)
        return Row(box=box, title=title, text=text, panel=panel)

    @property
    def usual_treasures(self) -> list[Row]:
        return self.treasures[:TREASURE_LINES]

    @property
    def more_treasures(self) -> list[Row]:
        return self.treasures[TREASURE_LINES:]

    @property
    def has_more_treasures(self) -> bool:
        return any(row.text or row.remark for row in self.more_treasures)

    @property
    def steady_rows(self) -> list[Row]:
        """Those whose boxes are there whatever is typed."""
        return [*self.casualties, *self.spells, *self.treasures, *self.income]

    @property
    def rows(self) -> list[Row]:
        return [*self.steady_rows, *self.further]

    @property
    def strays(self) -> dict[str, str]:
        """A notice for each text whose roll is no longer made, by its box."""
        drawn = {row.box for row in self.rows}
        return {
            box: f"{quoted(text)} is ignored, because that roll is no longer needed."
            for box, text in self.written.items()
            if box not in drawn and not _is_blank(text)
        }

    def spending_fields(self) -> list[BoundField]:
        return [self[name] for name in SPENDING]

    @property
    def site_may_roll(self) -> bool:
        return SITE_MAY_ROLL in self.query

    @property
    def lacks_rolls(self) -> bool:
        return any(row.panel and row.panel.missing for row in self.rows)

    @property
    def has_problems(self) -> bool:
        return bool(self.errors) or any(row.problem for row in self.rows)

    @property
    def why_not_ready(self) -> str:
        counts = [
            name for name in self.fields if name not in ("number", "scenario", "other_scenario", "played_on")
        ]
        unseen = {*self.strays, *(key for row in self.rows for key in row.to_be_seen)} - {
            *self.query.getlist(SEEN)
        }
        if self.has_problems:
            return MEND
        if not any(self.written.values()) and not any(self.query.get(name, "").strip() for name in counts):
            return "The sheet is blank. If nothing happened, type 0 for the treasures."
        if self.lacks_rolls:
            return "A roll is missing. Type it, or let the site roll."
        if unseen or self.has_unseen_awards:
            return "Something new has appeared below. Check it, then save again."
        return ""

    def sheet(self) -> Sheet:
        spending = {name: self.cleaned_data[name] for name in SPENDING}
        return Sheet(game=self.game(), site_may_roll=self.site_may_roll, **spending)
