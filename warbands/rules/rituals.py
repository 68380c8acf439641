"""Spells cast out of game. An edition lists them, each naming the effects that it may have."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from warbands.rules._rites import Rite
from warbands.rules.traits import Boon, strict

When = Literal["before", "after"]
Effect = Literal[
    "summon",
    "companion",
    "construct",
    "recruit",
    "phantom",
    "demon",
    "boon",
    "brew",
    "knowledge",
    "scroll",
    "scroll_from_grimoire",
    "grimoire",
    "embed",
    "enchant_and_embed",
    "cure_one",
    "cure_all",
    "mend",
    "revive",
    "transcend",
    "rite",
]


@strict
@dataclass(frozen=True, kw_only=True)
class Ritual:
    when: When
    effects: tuple[Effect, ...]
    wizard_only: bool = False
    once_a_warband: bool = False
    needs_resource: str = ""
    then_cast: str = ""
    # Each with its modifier to the roll or, for a demon, the margin of success that calls it.
    creatures: Mapping[str, int] = field(default_factory=dict)
    except_soldiers: tuple[str, ...] = ()
    # On the roll for a greater potion or a revival. A scroll cannot do what needs it.
    hard_modifier: int = 0
    xp: int = 0
    boon: Boon = field(default_factory=Boon)
    rite: Rite | None = None
    from_a_scroll: bool = True
