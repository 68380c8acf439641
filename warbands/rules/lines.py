"""What a journal line can be about. Code reads a line's kind and facts, and never its wording."""

from collections.abc import Collection, Mapping
from datetime import date
from enum import StrEnum
from functools import cache
from typing import Any, TypedDict

from pydantic import TypeAdapter

from common.text import listed, quoted
from warbands.rules.stats import Stat
from warbands.rules.tables import Fate

Fact = bool | int | str | list[int] | list[str] | None


class Facts(TypedDict, total=False):
    """Every fact that a line can have. A name means the same, and has the same type, in every kind."""

    # A figure is named by its number, which is the same in an imported copy.
    figure: int
    figures: list[int]
    target: int
    role: str
    type: str
    # Things are named as they were called that day.
    item: str
    items: list[str]
    spell: str
    spells: list[str]
    injuries: list[str]
    tricks: list[str]
    school: str
    stat: str
    tally: str
    table: str
    name: str
    # What happened.
    fate: str
    effect: str
    part: str
    topic: str
    learned: bool
    declined: bool
    entered: bool
    black_market: bool
    was: str
    now: str
    reason: str
    problem: str
    # Numbers.
    amount: int
    count: int
    level: int
    levels: int
    kills: int
    caster_kills: int
    treasures: int
    roll: int
    needs: int
    token: int
    share: int
    prices: list[int]
    for_game: int
    misses_game: int
    day: str
    # A username, and what an organiser called that player.
    player: str
    kept_for: str


_TYPE_NAMES = {
    bool: "true or false",
    int: "a whole number",
    str: "text",
    list[int]: "a list of whole numbers",
    list[str]: "a list of texts",
}

# The facts that are one of a few words.
CHOICES: dict[str, Collection[str]] = {
    "role": ("wizard", "apprentice", "captain", "soldier", "summoned"),
    "stat": tuple(Stat),
    "fate": tuple(Fate),
    "effect": (
        *("joined", "summoned", "made", "boon", "improved", "experience"),
        *("cured", "mended", "revived", "preserved", "transcended", "result"),
        # Only a knock-on has these.
        *("died", "left", "injured", "wounded", "gear", "gained", "lost", "carried", "charges"),
        *("opened", "closed", "left_behind", "made_good"),
    ),
    "part": (
        *("notes", "photo", "no_photo", "order"),
        *("gold", "xp", "captain_xp", "stat", "casting_number", "spell", "item", "injury", "absence"),
        *("attachment", "counter"),
        *("dice", "scenario", "played_on", "tally"),
    ),
    "topic": ("file", "catalogue", "rules"),
}


class LineKind(StrEnum):
    """Each kind's stored name, then the facts that it has. One marked ? is there only where it applies."""

    required: frozenset[str]
    allowed: frozenset[str]

    def __new__(cls, value: str, facts: str = "") -> "LineKind":
        kind = str.__new__(cls, value)
        kind._value_ = value
        kind.required = frozenset(name for name in facts.split() if not name.endswith("?"))
        kind.allowed = frozenset(name.removesuffix("?") for name in facts.split())
        return kind

    # Written before lines had kinds, or by a program that gives none.
    UNKNOWN = ""

    # Starting, and starting again.
    STARTING_KIT = "starting_kit", "items"
    KIT_MISSING = "kit_missing", "item"
    NEW_WIZARD = "new_wizard", "figure school spells"
    SPELL_PICKED = "spell_picked", "figure spell"
    PROMOTED = "promoted", "figure level"
    DISBANDED = "disbanded", "figures"

    # The roster.
    HIRED = "hired", "figure role type stat? tricks?"
    DISMISSED = "dismissed", "figure role"
    LEVEL = "level", "figure role level stat? spell? learned? tricks?"
    RENAMED = "renamed", "figure? was now"
    EDITED = "edited", "figure? part"

    # Items.
    BOUGHT = "bought", "item black_market?"
    SOLD = "sold", "item"
    DISCARDED = "discarded", "item"
    CARRIED = "carried", "figure item"
    RETURNED = "returned", "figure items"
    LOST = "lost", "figure? items"
    GEAR = "gear", "figure items"
    USED = (
        "used",
        "figure? item count spell? effect? target? items? injuries? levels? stat? amount? for_game?",
    )
    MOVED = "moved", "item"

    # Before and after a game.
    TREATED = "treated", "figure injuries for_game"
    STAYS_BEHIND = "stays_behind", "figure for_game"
    COMES_ALONG = "comes_along", "figure for_game"
    CAST = "cast", "figure spell effect target? items? injuries? levels? for_game?"
    CAST_FAILED = "cast_failed", "figure spell roll needs effect? target? items? injuries? levels? for_game?"
    CAST_NEEDLESS = "cast_needless", "figure spell"
    RITE = "rite", "name count roll? needs? declined? effect? target? items? injuries? levels? for_game?"
    GAVE_UP = "gave_up", "figure stat? spell? learned? item?"

    # The post-game.
    ARRANGED = "arranged", "for_game"
    PLAYED_ON = "played_on", "day"
    SURVIVAL = "survival", "figure role fate injuries? misses_game? item? items? entered?"
    AT_SURVIVAL = "at_survival", "figure name effect? target? items? injuries? levels? for_game?"
    BREAKAGE = "breakage", "item count effect?"
    FORFEITED = "forfeited", "name"
    WALKED_OUT = "walked_out", "figure role reason"
    TALLY = "tally", "tally count"
    AWARD = "award", "name count?"
    CAPPED = "capped", "amount"
    BOON = "boon", "name"
    CAPTAIN_XP = "captain_xp", "figure amount kills caster_kills"
    CAREER = "career", "figure kills treasures"
    TREASURE = "treasure", "token items share? table? effect? target? injuries? entered?"
    TREASURE_ROLLS = "treasure_rolls", "name amount"
    TREASURE_WAITING = "treasure_waiting", "count"
    INCOME = "income", "item items? declined? figure? misses_game?"
    MARKET = "market", "items prices table? entered?"

    # Going back on a game. A correction also has a line of the usual kind for each thing that now happens.
    NO_LONGER = "no_longer", "was entered?"
    AMENDED = "amended", "part was now tally? entered?"
    VOIDED = "voided"
    REINSTATED = "reinstated"
    KNOCK_ON = "knock_on", "effect figure? item? spell? injuries? amount? levels? token?"

    # What the table agreed.
    ADJUSTED = "adjusted", "part amount reason figure? stat? spell? item? injuries? for_game?"
    OVERRULED = "overruled", "problem reason"
    RULE_CHANGED = "rule_changed", "name was now"

    # Coming and going.
    JOINED = "joined", "name"
    LEFT = "left", "name"
    REMOVED = "removed", "name"
    FINISHED = "finished", "name"
    CATCH_UP = "catch_up", "level"
    CLAIMED = "claimed", "player kept_for"
    ARCHIVED = "archived"
    RESTORED = "restored"
    IMPORTED = "imported"
    COPIED = "copied", "name"
    BROUGHT_IN = "brought_in", "level count"
    REMARK = "remark", "topic"
    HISTORY = "history"


def fault_in(kind: str, facts: Mapping[str, object]) -> str:
    """Say how these facts are not what that kind of line declares, if they are not."""
    try:
        declared = LineKind(kind)
    except ValueError:
        return f"there is no kind of line called {quoted(kind)}"
    if missing := sorted(declared.required - facts.keys()):
        return f"a line of the kind {quoted(kind)} needs the fact {quoted(missing[0])}"
    for name, value in facts.items():
        if name not in declared.allowed:
            return f"a line of the kind {quoted(kind)} has no fact called {quoted(name)}"
        if not _is_well_formed(name, value):
            return f"the fact {quoted(name)} should be {_described(name)}"
    return ""


@cache
def _adapter(name: str) -> TypeAdapter[Any]:
    return TypeAdapter(Facts.__annotations__[name])


def _is_well_formed(name: str, value: Any) -> bool:
    try:
        _adapter(name).validate_python(value, strict=True)
        if name == "day":
            date.fromisoformat(value)
    except ValueError:
        return False
    return name not in CHOICES or value in CHOICES[name]


def _described(name: str) -> str:
    if name in CHOICES:
        return listed(map(quoted, CHOICES[name]), "or")
    if name == "day":
        return "a date written as 2027-01-09"
    return _TYPE_NAMES[Facts.__annotations__[name]]


def figures_in(facts: Mapping[str, Any]) -> set[int]:
    """Return the number of every figure that these facts name."""
    return {*facts.get("figures", ()), *(facts[name] for name in ("figure", "target") if name in facts)}
