"""A warband's present state in plain words and numbers, as the paper page, the API and other tools give it.

The bounds are what can be stored and drawn, well outside what the rules allow.
"""

from typing import Annotated, Any

from pydantic import AfterValidator, Field

from common.api import Body, Whole
from common.editions import DEFAULT_EDITION
from common.text import NAME_LENGTH, NOTES_LENGTH, REASON_LENGTH, clean_line, printable
from warbands.rules.stats import Stat

MOST_TOTAL = 1_000_000
MOST_LEVELS = 999
MOST_GAMES = 999
MOST_SPELLS = 150
MOST_SOLDIERS = 40
MOST_CARRIED = 20
MOST_ATTACHED = 40
MOST_COUNTED = 9999
MOST_STORED = 300
MOST_RESOURCES = 50
MOST_INJURIES = 20
MOST_TRICKS = 20
HIGHEST_CASTING_NUMBER = 40
HIGHEST_STAT = 99


def lowest(stat: Stat) -> int:
    return -20 if stat in (Stat.FIGHT, Stat.SHOOT, Stat.WILL) else 0


def _line(text: str) -> str:
    return clean_line(text, limit=2 * REASON_LENGTH, required=False)


def _filled(text: str) -> str:
    if not text:
        raise ValueError("it cannot be blank")
    return text


def _in_range(stats: dict[Stat, int]) -> dict[Stat, int]:
    for stat, value in stats.items():
        if not lowest(stat) <= value <= HIGHEST_STAT:
            raise ValueError(f"its {stat.label} should be from {lowest(stat)} to {HIGHEST_STAT}")
    return stats


Name = Annotated[str, Field(max_length=NAME_LENGTH), AfterValidator(_line)]
Filled = Annotated[Name, AfterValidator(_filled)]
Thing = Annotated[str, Field(max_length=REASON_LENGTH), AfterValidator(_line), AfterValidator(_filled)]
Notes = Annotated[str, Field(max_length=NOTES_LENGTH), AfterValidator(printable)]
Total = Annotated[Whole, Field(ge=0, le=MOST_TOTAL)]
Level = Annotated[Whole, Field(ge=0, le=MOST_LEVELS)]
CastingNumber = Annotated[Whole, Field(ge=1, le=HIGHEST_CASTING_NUMBER)]


class DescribedAttachment(Body):
    name: Thing = Field(description="With its group where several share a name: “Mutation: Horns”.")
    summary: Annotated[str, Field(max_length=REASON_LENGTH), AfterValidator(_line)] = Field(
        default="", description="For one that the catalogue lacks."
    )
    in_stats: bool = Field(default=False, description="Whether the figure's `stats` already include it.")


class DescribedFigure(Body):
    name: Name = ""
    stats: Annotated[dict[Stat, Whole], AfterValidator(_in_range)] = Field(
        default={}, description="Before injuries and items. Any left out is the usual one."
    )
    injuries: list[Thing] = Field(
        default=[], max_length=MOST_INJURIES, description="Name one twice for a second."
    )
    items: list[Thing] | None = Field(
        default=None,
        max_length=MOST_CARRIED,
        description="Ordinary gear and items. If left out, the starting gear.",
    )
    attachments: list[DescribedAttachment] = Field(
        default=[], max_length=MOST_ATTACHED, description="A status, mutations, a horse and the like."
    )
    misses_next_game: bool = False
    notes: Notes = ""


class DescribedCaptain(DescribedFigure):
    level: Level = 0
    xp_banked: Total = 0
    tricks: list[Filled] = Field([], max_length=MOST_TRICKS)


class DescribedSoldier(DescribedFigure):
    type: Filled
    specialist: bool = Field(False, description="Even if its type is not one.")
    summoned: bool = Field(False, description="For the coming game only.")


class DescribedSpell(Body):
    name: Filled
    casting_number: CastingNumber | None = Field(None, description="The wizard's, before injuries and items.")
    # These only matter for a spell that the catalogue lacks.
    school: Name = ""
    base_number: CastingNumber | None = None
    category: Name = ""


class Description(Body):
    name: Filled
    edition: Whole = DEFAULT_EDITION
    school: Filled
    level: Level = 0
    xp_earned: Total | None = Field(None, description="If left out, what the level and the banked need.")
    xp_banked: Total | None = Field(None, description="If left out, what the level leaves of the earned.")
    games_played: Annotated[Whole, Field(ge=0, le=MOST_GAMES)] = 0
    gold: Annotated[Whole, Field(ge=-MOST_TOTAL, le=MOST_TOTAL)] = 0
    wizard: DescribedFigure = DescribedFigure()
    apprentice: DescribedFigure | None = None
    captain: DescribedCaptain | None = None
    soldiers: list[DescribedSoldier] = Field([], max_length=MOST_SOLDIERS)
    spells: list[DescribedSpell] = Field([], max_length=MOST_SPELLS)
    vault: list[Thing] = Field([], max_length=MOST_STORED)
    base: Name = ""
    resources: list[Filled] = Field([], max_length=MOST_RESOURCES)
    counters: dict[Filled, Annotated[Whole, Field(ge=0, le=MOST_COUNTED)]] = Field(
        {}, max_length=MOST_RESOURCES, description="Amounts besides gold, such as supplies."
    )
    notes: Notes = ""
    house_rules: dict[str, Any] = {}
