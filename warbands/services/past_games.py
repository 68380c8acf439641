"""A recorded game as it now stands, and what was entered for it."""

from functools import cached_property

from django.db.models import Q, QuerySet

from common.refusals import Refusal
from warbands.models import Action, Entry, Line, Report, Variant, Warband
from warbands.models.journal import read_lines
from warbands.rules._entered import Entered
from warbands.rules.lines import LineKind
from warbands.services._reconstruction import reconstruct
from warbands.services._replay import Replay
from warbands.services.games import PostGame
from warbands.services.journal import Change

_ABOUT_GAMES = (Action.GAME, Action.TREASURE, Action.CORRECTION)


def report_of(warband: Warband, number: int) -> Report:
    if (report := Report.objects.filter(warband=warband, number=number).first()) is None:
        raise Refusal(f"{warband.name} has no game {number}.")
    return report


def _entries_about(warband: Warband, number: int) -> QuerySet[Entry]:
    return (
        Entry.objects.standing()
        .filter(warband=warband, action__in=_ABOUT_GAMES, game__gte=number)
        .defer("changes")
    )


def lines_about(warband: Warband, number: int) -> list[Line]:
    """From the post-game, from treasure rolled later, and from corrections. They sum to what it has paid."""
    return [line for entry in _entries_about(warband, number) for line in entry.lines if line.game == number]


def as_corrected(entry: Entry, report: Report) -> list[Line] | None:
    """The lines that a game's entry would have, had it been recorded rightly."""
    if report.corrected_lines is None:
        return None
    arranged = [line for line in entry.lines if line.kind == LineKind.ARRANGED]
    return arranged + read_lines(report.corrected_lines)


def lines_as_it_stands(warband: Warband, report: Report) -> list[Line]:
    """What happened in a game, with its corrections made and its treasure rolled."""
    entries, lines = list(_entries_about(warband, report.number)), list[Line]()
    for entry in entries:
        if (entry.variant, entry.game) == (Variant.REPLAYED, report.number):
            lines = as_corrected(entries[0], report) or []
        elif not entry.variant:
            lines += [line for line in entry.lines if line.game == report.number]
    return lines


def amended_reports(warband: Warband) -> dict[int, Report]:
    """By number, those that have been corrected or voided."""
    corrections = Entry.objects.standing().filter(warband=warband, action=Action.CORRECTION)
    numbers = corrections.exclude(variant__in=(Variant.VOIDED_WITH_ITS_GAME, Variant.REINSTATED)).values(
        "game"
    )
    reports = Report.objects.filter(Q(number__in=numbers) | Q(voided=True), warband=warband).defer("entered")
    return {report.number: report for report in reports}


class PastGame(Replay):
    @cached_property
    def entered(self) -> Entered:
        if self.report.entered is None:
            return reconstruct(self, lines_about(self.report.warband, self.report.number))
        return Entered.model_validate(self.report.entered)

    @cached_property
    def recorded(self) -> PostGame:
        return self.with_possible_spells(self.game_from(self.entered), self.entered)

    @property
    def version(self) -> int:
        """It grows with anything that could change what is recorded."""
        return max(entry.position for entry in self.since if entry.action in _ABOUT_GAMES)

    def preview(self, game: PostGame) -> Change:
        return self.play(game, self.entered)[0]
