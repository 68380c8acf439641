"""What a post-game was told, beyond the report's own fields, so that it can be played again."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from common.dice import MAX_ROLLS, SIDES, Dice, Throw
from warbands.rules.experience import MAX_TALLY
from warbands.rules.tables import TableTraits

# Of a list that is written out, such as a treasure's.
LONGEST_WRITTEN, MOST_WRITTEN, MOST_FOUND = 1000, 20, 9999

_Name = Annotated[str, Field(max_length=200)]
_Count = Annotated[int, Field(ge=0, le=MAX_TALLY)]
_Found = Annotated[int, Field(ge=0, le=MOST_FOUND)]
_Rolls = Annotated[tuple[Annotated[int, Field(ge=1, le=SIDES)] | None, ...], Field(max_length=10 * MAX_ROLLS)]


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Stated(_Frozen):
    """An outcome that was entered in place of dice. A treasure's keeps what its words meant that day."""

    words: Annotated[str, Field(min_length=1, max_length=LONGEST_WRITTEN)]
    gold: _Found = 0
    # The keys of each item and of its spell.
    finds: Annotated[tuple[tuple[_Name, _Name], ...], Field(max_length=MOST_WRITTEN)] = ()
    counters: Annotated[tuple[tuple[_Name, _Found], ...], Field(max_length=MOST_WRITTEN)] = ()


class Thrown(_Frozen):
    """One run through the tables. Each die is the player's or the site's, and None in the other list."""

    typed: Annotated[_Rolls, Field(max_length=MAX_ROLLS)] = ()
    rolled: _Rolls = ()
    # A figure in an answer is named by its number, which is the same in an imported copy.
    choices: Annotated[tuple[_Name, ...], Field(max_length=MAX_ROLLS)] = ()
    # A club's table as it then was, since it may be edited before the game is corrected.
    table: TableTraits | None = None
    outcome: Stated | None = None

    @classmethod
    def of(
        cls,
        dice: Dice,
        numbers: Mapping[str, str],
        table: TableTraits | None = None,
        outcome: Stated | None = None,
    ) -> "Thrown":
        return cls(
            outcome=outcome,
            table=table,
            typed=tuple(roll.value if roll.typed else None for roll in dice.rolls[:MAX_ROLLS]),
            rolled=tuple(None if roll.typed else roll.value for roll in dice.rolls),
            choices=tuple(_renamed(choice, numbers) for choice in dice.choices),
        )

    def throw(self, ids: Mapping[str, str]) -> Throw:
        choices = frozenset(_renamed(choice, ids) for choice in self.choices)
        return Throw((), choices, self.outcome.words) if self.outcome else Throw(self.typed, choices)


def _renamed(choice: str, names: Mapping[str, str]) -> str:
    key, equals, answer = choice.partition("=")
    return f"{key}{equals}{names.get(answer, answer)}"


class Cast(_Frozen):
    caster: int
    spell: _Name
    choice: _Name
    dice: _Name


class Entered(_Frozen):
    used: Annotated[dict[_Name, _Count], Field(max_length=1000)] = {}  # by item id
    captain_kills: _Count = 0
    captain_caster_kills: _Count = 0
    # These two are by the figure's number.
    kills: Annotated[dict[_Name, _Count], Field(max_length=1000)] = {}
    treasure_carried: Annotated[dict[_Name, _Count], Field(max_length=1000)] = {}
    central: bool = False
    spells: Annotated[tuple[Cast, ...], Field(max_length=100)] = ()
    dice: Annotated[dict[_Name, Thrown], Field(max_length=6 * MAX_TALLY)] = {}

    def stored(self) -> dict[str, object]:
        return self.model_dump(mode="json", exclude_defaults=True)
