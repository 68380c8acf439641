"""Correcting or voiding a past game: rescore it under its own rules, and book the difference.

Later choices stand. If they are now unaffordable, the warband is left in debt.
"""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass

from common.dice import Throw
from common.numbers import plain
from common.refusals import Refusal
from common.text import REASON_LENGTH, clean_line, counted
from common.users import User
from warbands.models import Action, Entry, Figure, Item, Line, Report, Treasure, Variant, Warband
from warbands.roster.places import roster_places
from warbands.rules.experience import Award, score
from warbands.rules.rulebook import TREASURE
from warbands.services.casualties import roll_survival, strip_the_dead, survival_dice
from warbands.services.games import Casualty, named_awards
from warbands.services.journal import Change, changing
from warbands.services.reversal import reverse_effects, take_back_finds
from warbands.services.treasure import treasure_dice


@dataclass(frozen=True, kw_only=True)
class Correction:
    """Each part replaces the report's as a whole, and None leaves it. Only a new casualty is rolled for."""

    reason: str
    void: bool = False
    # Whether the arranged game is void for every side, so that reinstating it brings this report back.
    with_its_game: bool = False
    tallies: Mapping[str, int] | None = None
    awards: Sequence[Award] | None = None
    casualties: Sequence[Casualty] | None = None


@dataclass(frozen=True, kw_only=True)
class Consequences:
    warband: str
    lines: list[Line]
    gold: int
    xp: int
    depends: list[str]
    debts: list[str]


def report_of(warband: Warband, number: int) -> Report:
    if (report := Report.objects.filter(warband=warband, number=number).first()) is None:
        raise Refusal(f"{warband.name} has no game {number}.")
    return report


def lines_about(warband: Warband, number: int) -> list[Line]:
    """From the post-game, from treasure rolled later, and from corrections."""
    actions = (Action.GAME, Action.TREASURE, Action.CORRECTION)
    entries = (
        Entry.objects.standing()
        .filter(warband=warband, action__in=actions, game__gte=number)
        .defer("changes")
    )
    return [line for entry in entries for line in entry.lines if line.game == number]


def cannot_correct(warband: Warband, report: Report) -> str:
    if report.voided:
        return f"Game {report.number} is void."
    library = report.revision.library
    if library.owner_id is None and library.pk != warband.revision.library_id:
        return f"Game {report.number} belongs to a campaign that the warband is no longer in."
    if library.pk != warband.revision.library_id and not warband.has_own_rules:
        return f"Game {report.number} was played outside this campaign."
    return ""


def preview_correction(*, warband: Warband, number: int, correction: Correction) -> Consequences:
    return _Corrector(Change(warband, Action.CORRECTION), number).apply(correction)


def correct_game(*, warband: Warband, number: int, correction: Correction, by: User) -> Entry:
    with changing(warband, Action.CORRECTION, by=by) as change:
        _Corrector(change, number).apply(correction)
    return change.entry


class _Corrector:
    def __init__(self, change: Change, number: int) -> None:
        self.change, self.number = change, number
        self.report = report_of(change.warband, number)
        if reason := cannot_correct(change.warband, self.report):
            raise Refusal(reason)
        change.entry.game = change.about_game = number
        self.journal = Entry.objects.standing().filter(warband=change.warband)
        self.entries = list(self.journal.filter(action__in=(Action.GAME, Action.CORRECTION), game=number))
        self.lines = lines_about(change.warband, number)
        self.finds = Item.objects.filter(warband=change.warband, found_in_game=number)
        self.stands: list[str] = []

    def apply(self, correction: Correction) -> Consequences:
        change = self.change
        reason = clean_line(correction.reason, what="reason", field="reason", limit=REASON_LENGTH)
        change.entry.summary = f"{'Voided' if correction.void else 'Corrected'} game {self.number}: {reason}"
        change.section = "Voiding" if correction.void else "Correction"
        if correction.void:
            change.entry.variant = Variant.VOIDED_WITH_ITS_GAME if correction.with_its_game else ""
            self._void()
        else:
            self._rescore(correction)
            if correction.casualties is not None:
                self._casualties(correction.casualties)
            if not change.lines:
                raise Refusal("That correction would change nothing.")
        # An adjustment may have taken some of it already.
        if (short := -(change.warband.xp_earned + change.entry.xp)) > 0:
            change.note("Earned experience stops at 0", xp=short)
        self._spare_successor()
        return self._consequences()

    def _spare_successor(self) -> None:
        """What a new wizard never received is neither charged nor paid to them. The score still changes."""
        entry = self.change.entry
        since = self.journal.filter(action=Action.SUCCESSION, position__gt=self.entries[0].position)
        starts = set(since.values_list("variant", flat=True))
        if starts & {Variant.FRESH_START, Variant.HEIR}:
            entry.xp_spent = entry.xp
        if entry.gold and Variant.FRESH_START in starts:
            self.change.note("That was the old treasury, since left behind", gold=-entry.gold)

    def _void(self) -> None:
        change = self.change
        gold, xp = sum(line.gold for line in self.lines), sum(line.xp for line in self.lines)
        change.note("The game no longer counts", gold=-gold, xp=-xp)
        self.stands += reverse_effects(change, self.entries) + take_back_finds(change, self.finds)
        self._close([token for token in change.state.open_treasure if token.game == self.number])
        change.set(self.report, voided=True)

    def _close(self, tokens: Sequence[Treasure]) -> None:
        for token in tokens:
            self.change.set(token, rolled=True)
            self.change.note(f"Treasure {token.token} can no longer be rolled for")

    def _rescore(self, correction: Correction) -> None:
        change, report, rules = self.change, self.report, self.report.revision.rules
        tallies = report.tallies if correction.tallies is None else correction.tallies
        was = [Award(**award) for award in report.awards]
        awards = was if correction.awards is None else named_awards(correction.awards)
        xp = sum(line.xp for line in score(rules, tallies, awards, wizard_played=report.wizard_played))
        for key, line in rules.xp.items():
            if (old := report.tallies.get(key, 0)) != (new := tallies.get(key, 0)):
                change.note(f"{line.label}: {new}, not {old}")
        if awards != was:
            change.note("The awards change", gold=sum(a.gold for a in awards) - sum(a.gold for a in was))
        if xp != report.xp_booked:
            change.note(f"The game scores {xp}, not {report.xp_booked}", xp=xp - report.xp_booked)
        treasures = tallies.get(TREASURE, 0)
        tokens = max(0, report.tokens + treasures - report.treasures)
        self._treasure(tokens)
        change.set(
            report,
            tallies={key: count for key, count in tallies.items() if count},
            awards=[asdict(award) for award in awards],
            xp_booked=xp,
            treasures=treasures,
            tokens=tokens,
        )

    def _treasure(self, tokens: int) -> None:
        """Extra ones wait to be rolled for. Surplus ones are the last, with what they held."""
        change, had = self.change, self.report.tokens
        for token in range(had + 1, tokens + 1):
            change.add(Treasure(game=self.number, token=token))
        if tokens > had:
            change.note(f"{counted(tokens - had, 'more treasure')} to roll for")
        self._close([t for t in change.state.open_treasure if t.game == self.number and t.token > tokens])
        surplus = {treasure_dice(self.number, token): token for token in range(tokens + 1, had + 1)}
        for name, token in surplus.items():
            self._refund(name, f"The gold from treasure {token} is taken back")
        self.stands += take_back_finds(change, (item for item in self.finds if item.found_by_dice in surplus))

    def _refund(self, dice: str, text: str) -> None:
        if gold := sum(line.gold for line in self.lines if line.dice == dice):
            self.change.note(text, gold=-gold, dice=self.change.dice(dice, Throw()))

    def _casualties(self, casualties: Sequence[Casualty]) -> None:
        change, state, was = self.change, self.change.state, self.report.casualties
        now = {str(casualty.figure).strip().lower(): casualty.throw for casualty in casualties}
        for figure in (state.row(Figure, figure_id) for figure_id in was if figure_id not in now):
            change.note(f"{figure} did not go down")
            self.stands += reverse_effects(change, self.entries, only=figure)
            self._refund(survival_dice(figure), f"{figure.name}'s fee is returned")
        for figure_id in (figure_id for figure_id in now if figure_id not in was):
            figure = state.figure(figure_id)
            if figure.joined_after_game >= self.number:
                raise Refusal(f"{figure.name} joined after that game.")
            absence = figure.misses_game
            change.rules = self.report.revision.rules
            roll_survival(change, figure, now[figure_id])
            if self.number + 1 < state.next_game:  # the game that they would have missed has been played
                change.set(figure, misses_game=absence)
        for item in state.items:
            if (
                str(item.carrier_id) in now
                and (item.found_in_game or 0) >= self.number
                and state.row(Figure, item.carrier_id).departure
            ):
                change.set(item, carrier=None)  # found since, so it was not carried in that game
        strip_the_dead(change)
        change.set(self.report, casualties=list(now))

    def _consequences(self) -> Consequences:
        change, warband, entry = self.change, self.change.warband, self.change.entry
        spent = [
            f"{later.summary} ({plain(-later.gold)} gc spent)" if later.gold < 0 else later.summary
            for later in self.journal.filter(position__gt=self.entries[0].position).defer("changes")
            if later.action not in (Action.CORRECTION, Action.UNDO)
            and ((later.gold < 0 > entry.gold) or (later.xp_spent > 0 > entry.xp))
        ]
        if excess := roster_places(change.state).excess:
            self.stands.append(f"The warband will have more than {excess}.")
        debts = {"gc": change.purse, "experience": warband.xp_banked + entry.xp - entry.xp_spent}
        return Consequences(
            warband=warband.name,
            lines=change.lines,
            gold=entry.gold,
            xp=entry.xp,
            depends=[*self.stands, *spent],
            debts=[f"It will owe {plain(-left)} {unit}." for unit, left in debts.items() if left < 0],
        )


def reinstate_report(*, warband: Warband, number: int, by: User) -> Entry:
    """Bring back a report that was voided with its game, whatever the warband has done since."""
    with changing(warband, Action.CORRECTION, by=by) as change:
        _reinstate(change, number)
    return change.entry


def preview_reinstatement(*, warband: Warband, number: int) -> Consequences:
    _reinstate(change := Change(warband, Action.CORRECTION), number)
    entry = change.entry
    return Consequences(
        warband=warband.name, lines=change.lines, gold=entry.gold, xp=entry.xp, depends=[], debts=[]
    )


def voided_with_its_game(report: Report) -> bool:
    voidings = Entry.objects.standing().filter(
        warband=report.warband_id, game=report.number, action=Action.CORRECTION
    )
    last = voidings.last()
    return report.voided and last is not None and last.variant == Variant.VOIDED_WITH_ITS_GAME


def _reinstate(change: Change, number: int) -> None:
    change.entry.game = change.about_game = number
    void = (
        Entry.objects.standing().filter(warband=change.warband, game=number, action=Action.CORRECTION).last()
    )
    assert void
    change.note(f"Game {number} counts again", gold=-void.gold, xp=-void.xp)
    change.set(report_of(change.warband, number), voided=False)
