"""The limits on what traits may hold. They can arrive in a player's file, so everything has one."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field, with_config

MAX_AMOUNT = 100_000
MAX_POINTS = 9999
MOST_PLACES = 99

Amount = Annotated[int, Field(ge=0, le=MAX_AMOUNT)]
Count = Annotated[int, Field(ge=0, le=50)]
Places = Annotated[int, Field(ge=0, le=MOST_PLACES)]
Points = Annotated[int, Field(ge=0, le=MAX_POINTS)]
Gain = Annotated[int, Field(ge=-MAX_POINTS, le=MAX_POINTS)]
Bonus = Annotated[int, Field(ge=-20, le=20)]
Score = Annotated[int, Field(ge=-20, le=99)]
Nature = Literal["", "animal", "construct", "undead", "demon"]

# A catalogue entry's shipped name, or its key.
Name = Annotated[str, Field(max_length=80, pattern=r"^[^\x00-\x1f]*$")]
Names = Annotated[tuple[Name, ...], Field(max_length=30)]
Sentence = Annotated[str, Field(max_length=200, pattern=r"^[^\x00-\x1f]*$")]

strict = with_config(ConfigDict(extra="forbid"))
