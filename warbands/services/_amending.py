"""A recorded post-game with some of its parts replaced."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from common.refusals import Refusal
from warbands.rules.experience import Award
from warbands.rules.rulebook import TREASURE
from warbands.services._careers import within_recovered
from warbands.services.games import Casualty, PostGame, treasure_rolls_in, with_elixirs_at_the_deaths
from warbands.services.past_games import PastGame


def amended(
    past: PastGame,
    tallies: Mapping[str, int] | None,
    awards: Sequence[Award] | None,
    casualties: Sequence[Casualty] | None,
    others: Mapping[str, Any],
) -> PostGame:
    """What was not given follows from what was: surplus treasure and impossible spells go."""
    game = past.recorded
    if tallies is not None:
        game = replace(game, tallies=tallies)
    if casualties is not None:
        game = replace(game, casualties=[_with_its_dice(past, casualty) for casualty in casualties])
    if awards is not None:
        game = replace(game, awards=awards) if "scenario_awards" in others else past.with_awards(game, awards)
    game = replace(game, **others)
    if "treasure" not in others:
        game = replace(game, treasure=game.treasure[: treasure_rolls_in(past.before, game)])
    if "treasure_carried" not in others:
        carried = within_recovered(game.treasure_carried, game.tallies.get(TREASURE, 0))
        game = replace(game, treasure_carried=carried)
    # One that was recorded as used up for nothing stays so.
    game = with_elixirs_at_the_deaths(game, past.prepared(past.entered), besides=past.recorded.used)
    return game if "spells" in others else past.with_possible_spells(game, past.entered)


def _with_its_dice(past: PastGame, casualty: Casualty) -> Casualty:
    key, throw = str(casualty.figure).strip().lower(), casualty.throw
    if key not in (str(figure.pk) for figure in past.before.figures):
        raise Refusal(f"That figure was not in the warband for game {past.report.number}.", field="figure")
    was = next((each.throw for each in past.recorded.casualties if str(each.figure) == key), None)
    # An empty die in place of an outcome asks for the site's.
    if was is None or any(throw.rolls) or throw.outcome or (throw.rolls and was.outcome):
        return casualty
    return Casualty(key, replace(was, choices=throw.choices or was.choices))
