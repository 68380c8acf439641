"""What the rest of a journal says of a figure's death, when one game's word on it changes."""

from warbands.models import Action, Departure, Entry, Figure, Report
from warbands.models.journal import read_lines
from warbands.rules.lines import LineKind
from warbands.rules.tables import Fate
from warbands.services._netting import net_of
from warbands.services._replay import entry_of


def was_revived(figure: Figure, game: int) -> bool:
    """Whether a spell or potion has brought it back from dying in that game."""
    later = Entry.objects.standing().filter(warband=figure.warband_id, game__gte=game)
    voided = Report.objects.filter(warband=figure.warband_id, voided=True).values("number")
    later = later.exclude(action=Action.GAME, game__in=voided)
    return any(
        taken["id"] == str(figure.pk)
        and (taken["before"] or {}).get("left_after_game") == game
        and taken["after"].get("departure") == ""
        for changes in later.filter(action__in=(Action.ITEMS, Action.PREPARATION, Action.GAME)).values_list(
            "changes", flat=True
        )
        for taken in changes
    )


def other_deaths(figure: Figure, *, besides: int) -> list[int]:
    """The numbers of the standing games in which it died for good."""
    reports = Report.objects.filter(warband=figure.warband_id, voided=False).exclude(number=besides)
    its_games = reports.filter(number__gt=figure.joined_after_game).defer("entered")
    deaths = [report.number for report in its_games if _dies_in(report, figure)]
    return [game for game in deaths if not was_revived(figure, game)]


def _dies_in(report: Report, figure: Figure) -> bool:
    if report.corrected_lines is None:
        taken = net_of([entry_of(report)]).get(str(figure.pk))
        return taken is not None and (taken["after"] or {}).get("departure") == Departure.DIED
    is_dead = False
    for line in read_lines(report.corrected_lines):
        if line.kind == LineKind.SURVIVAL and line.facts["figure"] == figure.number:
            is_dead = line.facts["fate"] == Fate.DEAD
        elif line.facts.get("target") == figure.number and line.facts.get("effect") in (
            "revived",
            "left",
            "died",
        ):
            is_dead = line.facts["effect"] == "died"
    return is_dead
