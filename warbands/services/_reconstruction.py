"""What was entered for a report that does not keep it, as the first release's do not.

The journal has its dice and what they did. Answers are found by trying each until the same line comes out.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from common.dice import Question, Selection
from common.refusals import Refusal
from warbands._first_release import is_cast, likeness, mentions
from warbands.models import Line, Treasure
from warbands.rules._entered import Cast, Entered, Thrown
from warbands.rules.experience import MAX_TALLY
from warbands.services._loot import TABLE
from warbands.services._replay import Replay
from warbands.services.casualties import survival_dice
from warbands.services.games import spells_on_offer
from warbands.services.journal import Change
from warbands.services.treasure import treasure_dice

_Likeness = tuple[bool, bool, bool]
_UNLIKE, _SAME = (False, False, False), (True, True, True)
_MOST_TRIES = 64


def reconstruct(replay: Replay, lines: Sequence[Line]) -> Entered:
    """`lines` are all that the journal has about the game."""
    report = replay.report
    waiting = Treasure.objects.filter(warband=report.warband_id, game=report.number, rolled=False)
    unrolled = {treasure_dice(token.game, token.token) for token in waiting}
    # A later line with the same dice is from a correction, and replaces the first.
    rolled = {line.dice: line for line in lines if line.rolls and line.dice not in unrolled}
    entered = Entered(
        used=dict(_used(replay)),
        dice={name: _thrown(line) for name, line in rolled.items()},
        **_captains_kills(replay),
    )
    survivals = {survival_dice(figure) for figure in replay.before.everyone}
    finds = [line for line in rolled.values() if not is_cast(line) and line.dice not in survivals]
    for line in rolled.values():
        if line.dice in survivals:
            entered = _answered(replay, entered, line)[1]
    for line in rolled.values():
        if is_cast(line):
            entered = _with_cast(replay, entered, line)
    guesses = (entered.model_copy(update={"central": central}) for central in (False, True))
    return max((_with_finds(replay, guess, finds, waiting) for guess in guesses), key=lambda best: best[0])[1]


def _thrown(line: Line) -> Thrown:
    return Thrown(
        typed=tuple(roll.value if roll.typed else None for roll in line.rolls),
        rolled=tuple(None if roll.typed else roll.value for roll in line.rolls),
    )


def _used(replay: Replay) -> Iterator[tuple[str, int]]:
    for taken in replay.since[0].changes:
        before, after = taken["before"], taken["after"]
        if taken["model"] == "item" and before:
            if "charges" in before:
                yield taken["id"], before["charges"] - after["charges"]
            elif after.get("gone") == "used":
                yield taken["id"], 1


def _captains_kills(replay: Replay) -> dict[str, Any]:
    captain, rules = replay.before.captain, replay.before.rules
    for taken in replay.since[0].changes:
        if captain and taken["id"] == str(captain.pk) and "xp" in (taken["before"] or {}):
            stood = str(captain.pk) not in replay.report.casualties
            for_kills = taken["after"]["xp"] - taken["before"]["xp"]
            for_kills -= rules.captain_xp_game + stood * rules.captain_xp_standing
            for casters in range(MAX_TALLY + 1):
                kills, over = divmod(
                    for_kills - casters * rules.captain_xp_caster, rules.captain_xp_kill or 1
                )
                if 0 <= kills <= MAX_TALLY and not over:
                    return {"captain_kills": kills, "captain_caster_kills": casters}
    return {}


def _tried(replay: Replay, entered: Entered) -> Change | None:
    with suppress(Refusal):
        return replay.play(replay.game_from(entered), entered)[0]
    return None


def _likeness(change: Change | None, wanted: Line) -> _Likeness:
    lines = (line for line in change.lines if line.dice == wanted.dice) if change else ()
    return max((likeness(wanted, line) for line in lines), default=_UNLIKE)


def _answered(replay: Replay, entered: Entered, line: Line) -> tuple[_Likeness, Entered]:
    numbers = {str(figure.pk): figure.number for figure in replay.before.everyone}
    best, to_try = (_UNLIKE, entered), [frozenset[str]()]
    for choices in to_try:
        thrown = entered.dice[line.dice].model_copy(update={"choices": tuple(sorted(choices))})
        guess = entered.model_copy(update={"dice": entered.dice | {line.dice: thrown}})
        change = _tried(replay, guess)
        if (fit := _likeness(change, line)) > best[0]:
            best = fit, guess
        if fit == _SAME or not change or line.dice not in change.throws:
            break
        for step in change.throws[line.dice].asked:
            answers = []
            if isinstance(step, Question):
                answers = [step.key]
            elif (
                isinstance(step, Selection)
                and step.key != TABLE
                and not any(c.startswith(f"{step.key}=") for c in choices)
            ):
                answers = [f"{step.key}={numbers.get(option, option)}" for option in step.options]
            further = (choices | {answer} for answer in answers)
            to_try += [each for each in further if each not in to_try][: max(0, _MOST_TRIES - len(to_try))]
    return best


def _with_cast(replay: Replay, entered: Entered, line: Line) -> Entered:
    best = _UNLIKE, entered
    for offer in spells_on_offer(replay.prepared(entered), replay.game_from(entered).casualties):
        if line.dice.rpartition("-")[0] != offer.dice_name.rpartition("-")[0]:
            continue
        for option in sorted(offer.options, key=lambda option: not mentions(line, option.name)):
            cast = Cast(
                caster=offer.caster.number, spell=offer.spell.source.key, choice=option.value, dice=line.dice
            )
            guess = entered.model_copy(update={"spells": (*entered.spells, cast)})
            if (fit := _likeness(_tried(replay, guess), line)) == _SAME:
                return guess
            if fit > best[0]:
                best = fit, guess
    return best[1]


def _with_finds(
    replay: Replay, entered: Entered, finds: Sequence[Line], waiting: Iterable[Treasure]
) -> tuple[int, Entered]:
    """Return how much of the treasure comes out as it did, and the answers."""
    alike = 0
    for line in finds:
        fit, entered = _answered(replay, entered, line)
        alike += sum(fit)
    if change := _tried(replay, entered):
        perks = {
            token.token: token.perks for token in change.state.open_treasure if token.game == change.game
        }
        alike += sum(perks.get(token.token) == token.perks for token in waiting)
    return alike, entered
