"""The post-game."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import date, timedelta

from django.utils import timezone
from django.utils.formats import date_format

from common.dice import Throw
from common.refusals import Refusal
from common.text import clean_line, counted
from common.users import User
from warbands.models import Action, Entry, Report, Treasure, Warband
from warbands.rules.experience import Award, score
from warbands.rules.rulebook import TREASURE
from warbands.services.casualties import roll_survival
from warbands.services.journal import Change, changing, check_not_archived
from warbands.services.treasure import open_token

CASUALTIES, EXPERIENCE, LOOT = "Casualties", "Experience", "Treasure"


@dataclass(frozen=True)
class Casualty:
    figure: object
    throw: Throw = field(default_factory=Throw)


@dataclass(frozen=True, kw_only=True)
class PostGame:
    """What happened. A recovered treasure with no throw, or None, stays open to roll later."""

    tallies: Mapping[str, int] = field(default_factory=dict)
    awards: Sequence[Award] = ()
    casualties: Sequence[Casualty] = ()
    treasure: Sequence[Throw | None] = ()
    scenario: str = ""
    played_on: date | None = None


class AlreadyRecorded(Refusal):
    """The game that a form was drawn for has been recorded since."""


def record_game(*, warband: Warband, game: PostGame, by: User, number: int | None = None) -> Entry:
    """With `number`, only if that is the warband's next game, so that two tabs book it once."""
    with changing(warband, Action.GAME, by=by) as change:
        if number is not None:
            check_not_recorded(change.warband, number)
            if number > change.state.next_game:
                raise Refusal(
                    f"A game was undone since you began, so this is now game {change.state.next_game}."
                )
        _apply(change, game)
    return change.entry


def preview_game(*, warband: Warband, game: PostGame) -> Change:
    """All that recording the game would do, with nothing written."""
    check_not_archived(warband)
    change = Change(warband, Action.GAME)
    _apply(change, game)
    return change


def check_not_recorded(warband: Warband, number: int) -> None:
    if number <= warband.games_played:
        raise AlreadyRecorded(f"Game {number} is already recorded, so nothing more was booked.")


def _apply(change: Change, game: PostGame) -> None:
    wizard = change.state.living_wizard()
    entry = change.entry
    entry.game, entry.games = change.state.next_game, 1
    scenario = clean_line(game.scenario, what="scenario's name", field="scenario", required=False)
    entry.summary = f"Played game {entry.game}" + (f": {scenario}" if scenario else "")
    awards = [
        replace(
            award, label=clean_line(award.label, what="award's label", required=False) or "Scenario award"
        )
        for award in game.awards
    ]
    working = score(change.rules, game.tallies, awards, wizard_played=wizard.misses_game != entry.game)
    treasures = game.tallies.get(TREASURE, 0)

    played_on = check_played_on(game.played_on)
    if played_on != timezone.localdate():
        change.note(f"Played on {date_format(played_on)}")
    _casualties(change, game.casualties)
    change.section = EXPERIENCE
    for award in working:
        change.note(award.label, xp=award.xp, gold=award.gold)
    _treasure(change, treasures, game.treasure)

    change.add(
        Report(
            number=entry.game,
            revision=change.warband.revision,
            played_on=played_on,
            scenario=scenario,
            tallies={key: count for key, count in game.tallies.items() if count},
            awards=[asdict(award) for award in awards],
            treasures=treasures,
            xp_booked=sum(award.xp for award in working),
        )
    )


def check_played_on(day: date | None) -> date:
    today = timezone.localdate()
    # A day's grace, for a player in a time zone ahead of the site's.
    if day and day > today + timedelta(days=1):
        raise Refusal("A game cannot be recorded before it is played.", field="played_on")
    return day or today


def _casualties(change: Change, casualties: Sequence[Casualty]) -> None:
    change.section = CASUALTIES
    fallen = {}
    for casualty in casualties:
        figure = change.state.figure(casualty.figure)
        if figure in fallen:
            raise Refusal(f"{figure.name} is listed as a casualty twice.")
        fallen[figure] = casualty.throw
    for figure, throw in fallen.items():
        roll_survival(change, figure, throw)


def _treasure(change: Change, recovered: int, throws: Sequence[Throw | None]) -> None:
    change.section = LOOT
    if len(throws) > recovered:
        raise Refusal(f"There are rolls for {counted(len(throws), 'treasure')}, but {recovered} recovered.")
    left = 0
    for token, throw in enumerate([*throws, *[None] * (recovered - len(throws))], start=1):
        if throw is None:
            change.add(Treasure(game=change.game, token=token))
            left += 1
        else:
            open_token(change, game=change.game, token=token, throw=throw)
    if left:
        change.note(f"{counted(left, 'treasure')} left to roll later")
