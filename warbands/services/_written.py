"""Reading a list as it is written on paper: "190 gc, 2 Potions of Healing and a scroll of Fog"."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TypeVar

from common.numbers import check_range
from common.refusals import Refusal
from common.text import clean_line, fold, listed, quoted
from spells.models import Spell
from warbands.catalogue import Catalogue
from warbands.models import ItemType
from warbands.rules._entered import LONGEST_WRITTEN, MOST_WRITTEN

T = TypeVar("T")

_NOTHING = frozenset({"", "0", "no", "none", "nothing", "nil", "na", "empty"})
# Not inside brackets, nor the comma of 1,500, nor the sign of +1.
_SEPARATOR = re.compile(r"(\s*(?:[;&]|,(?!\d{3}\b)|\band\b|\bplus\b|\+(?!\d))\s*)(?![^()]*\))", re.IGNORECASE)
_NUMBERS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_COUNTED = (
    re.compile(
        rf"(?P<count>\d{{1,6}}|{'|'.join(_NUMBERS)})(?:\s*[x×]\s+|\s*×|\s+)(?P<name>.+)", re.IGNORECASE
    ),
    re.compile(r"(?P<name>.+?)(?:\s+x|\s*×)\s*(?P<count>\d{1,6})", re.IGNORECASE),
)
_MOST_PARTS_OF_A_NAME = 3


def phrases(text: str, is_name: Callable[[str], bool]) -> list[str]:
    """Split a list, keeping whole any name that has a comma or an "and" of its own."""
    text = clean_line(text.replace("\n", ";"), what="list", limit=LONGEST_WRITTEN, required=False)
    parts, found = _SEPARATOR.split(text.rstrip(".")), []
    while parts:
        # Every other part is a separator.
        longer = range(min(len(parts), 2 * _MOST_PARTS_OF_A_NAME - 1), 1, -2)
        size = next((size for size in longer if is_name(_uncounted("".join(parts[:size]))[1])), 1)
        found.append("".join(parts[:size]).strip(" ,;"))
        del parts[: size + 1]
    return [phrase for phrase in found if fold(phrase) not in _NOTHING]


def _uncounted(phrase: str) -> tuple[int, str]:
    for pattern in _COUNTED:
        if said := pattern.fullmatch(phrase):
            return _NUMBERS.get(said["count"].lower()) or int(said["count"]), said["name"]
    return 1, phrase


def count_and_name(phrase: str, is_name: Callable[[str], bool]) -> tuple[int, str]:
    """A name that starts with a number, as "2-handed weapon" does, is one of that."""
    return (1, phrase) if is_name(phrase) else _uncounted(phrase)


def repeated(thing: T, count: int, name: str) -> list[T]:
    return [thing] * check_range(count, 1, MOST_WRITTEN, what=f"The number of {quoted(name)}")


def within_limit(things: list[T]) -> list[T]:
    if len(things) > MOST_WRITTEN:
        raise Refusal(f"A box can list at most {MOST_WRITTEN} things, and this one has {len(things)}.")
    return things


def names_in(text: str, is_name: Callable[[str], bool]) -> list[str]:
    """Each name in a list, as many times as it is counted."""
    counts = (count_and_name(phrase, is_name) for phrase in phrases(text, is_name))
    return within_limit([each for count, name in counts for each in repeated(name, count, name)])


def is_item(catalogue: Catalogue, name: str) -> bool:
    if (match := catalogue.items.match(name)) and not match.asides:
        return True
    with suppress(Refusal):
        for _, spell in _with_a_spell(catalogue, name):
            if (cast := catalogue.spells.match(spell)) and not cast.asides:
                return True
    return False


def _with_a_spell(catalogue: Catalogue, name: str) -> Iterator[tuple[ItemType, str]]:
    """Each way to read it as "Scrolls of Fog", "Scroll: Fog" or "Fog scroll"."""
    for kind in sorted(catalogue.items, key=lambda kind: -len(kind.name)):
        if kind.names_a_spell:
            called = f"{re.escape(kind.name)}s?"
            for pattern in (rf"{called}\W+(?:of\s+)?(.+?)\W*", rf"(.+?)\s+{called}"):
                if said := re.fullmatch(pattern, name, re.IGNORECASE):
                    yield kind, said[1]


def item_called(catalogue: Catalogue, name: str) -> tuple[ItemType, Spell | None]:
    """A remark beside the name is refused, since it may be a count or a second item."""
    match = catalogue.items.match(name)
    if match and not match.asides:
        return match.thing, None
    for kind, spell in _with_a_spell(catalogue, name):
        return kind, catalogue.spells.find(spell)
    if match:
        raise unread(match.thing.name, match.asides[0])
    raise unknown("item", name, [kind.name for kind in catalogue.items.likely(name)])


def unread(name: str, aside: str) -> Refusal:
    return Refusal(f"The site cannot tell what {quoted(aside)} means beside {name}. Leave it out.")


def unknown(noun: str, name: str, near: list[str]) -> Refusal:
    hint = f" Did you mean {listed(near, 'or')}?" if near else ""
    return Refusal(f"There is no {noun} called {quoted(name)}.{hint}")
