"""Keeping what was entered with a report."""

from collections.abc import Iterable

from common.dice import Dice
from warbands.models import Report
from warbands.rules._entered import Entered, Thrown
from warbands.services.journal import Change


def thrown(change: Change, dice: Iterable[Dice]) -> dict[str, Thrown]:
    numbers = {str(figure.pk): str(figure.number) for figure in change.state.everyone}
    return {
        each.name: Thrown.of(each, numbers, change.own_tables.get(each.name), change.outcomes.get(each.name))
        for each in dice
    }


def keep_later_dice(change: Change, report: Report | None, dice: Iterable[Dice]) -> None:
    if report and report.entered is not None:
        entered = Entered.model_validate(report.entered)
        later = entered.model_copy(update={"dice": entered.dice | thrown(change, dice)})
        change.set(report, entered=later.stored())
