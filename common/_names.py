"""Matching names as people write them. Every import, lookup by name and search box goes through here."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Any, Generic, TypeVar

from common.assets import read_fixture
from common.text import REASON_LENGTH, fold, singulars

T = TypeVar("T")

_ARTICLES = frozenset({"the", "a", "an"})
_PENALTY = re.compile(r"(?<![^\s(])[-−–](?=\d)")
_BRACKETED = re.compile(r"(.+?)\s*[(\[]([^()\[\]]*)[)\]][\s.*]*")
_SET_OFF = re.compile(r"(.+)(?:\s[-–—]\s|[,;:]\s)(.+)")
_NUMBERED = re.compile(r"(.+) (\(\d+\))")
_CLOSE_ENOUGH = 0.75


@dataclass(frozen=True)
class Match(Generic[T]):
    """A thing, and what was written beside its name, such as "wounded"."""

    thing: T
    asides: tuple[str, ...] = ()


class Names(Generic[T]):
    """Things by their names. Of two things with one spelling, the later has it."""

    def __init__(self, spellings: Iterable[tuple[str, T]]) -> None:
        self._spellings = list(spellings)
        self._exact = {fold(name): thing for name, thing in self._spellings}

    @staticmethod
    def of(names: Iterable[str]) -> "Names[str]":
        return Names((name, name) for name in names)

    def exactly(self, written: str) -> T | None:
        """Return the thing with this very name, however it is spaced or capitalised."""
        return self._exact.get(fold(written[:REASON_LENGTH]))

    def sure(self, written: str) -> Match[T] | None:
        """Return the one thing that this can mean.

        Articles, plurals, word order, American spellings, the other edition's name and asides are understood.
        """
        for name, asides in _readings(written[:REASON_LENGTH].strip()):
            found = self._spelt(name)
            if found is not None and self._has_another_number(found, name):
                continue
            if found is None and not any(map(str.isdigit, "".join(asides))):
                found = self._unnumbered.get(name_key(name))
            if found is not None:
                names_another = any(self._spelt(aside) not in (None, found) for aside in asides)
                return None if names_another else Match(found, asides)
        return None

    def get(self, written: str) -> T | None:
        """Return the sure match without its asides."""
        match = self.sure(written)
        return match.thing if match else None

    def likely(self, written: str, most: int = 3) -> list[T]:
        """Return what a name with no sure match may mean, best first. Ask before taking one."""
        names = [name for name, _ in _readings(written[:REASON_LENGTH].strip())]
        keys = [name_key(other) for name in names for other in _others("replaced", name)]
        for name in names:
            keys += difflib.get_close_matches(name_key(name), self._by_key, n=most, cutoff=_CLOSE_ENOUGH)
        found = [self._by_key[key] for key in keys if key in self._by_key]
        found += self._sharing_words(written)
        return [thing for at, thing in enumerate(found) if thing not in found[:at]][:most]

    def _spelt(self, name: str) -> T | None:
        if not _PENALTY.search(name) and (found := self.exactly(name)) is not None:
            return found
        for one in (name, *singulars(name)):
            for found in (self._by_key.get(name_key(one)), self._by_words.get(_bag(one))):
                if found is not None:
                    return found
        return None

    def _has_another_number(self, thing: T, name: str) -> bool:
        """One edition's "Orb of Power (6)" is, in the other, a larger orb with 6 left."""
        if (said := _NUMBERED.fullmatch(name)) is None:
            return False
        numbered = (_NUMBERED.fullmatch(spelling) for spelling, each in self._spellings if each == thing)
        numbers = {spelling[2] for spelling in numbered if spelling}
        return bool(numbers) and said[2] not in numbers

    def _sharing_words(self, written: str) -> list[T]:
        """Return those whose whole name is within the written one, or holds all of it."""
        said = set(_bag(written[:REASON_LENGTH]))
        nested = [bag for bag in self._by_words if said and bag and (said >= set(bag) or said <= set(bag))]
        return [self._by_words[bag] for bag in sorted(nested, key=lambda bag: abs(len(bag) - len(said)))]

    @cached_property
    def _by_key(self) -> dict[str, T]:
        singular = [(one, thing) for name, thing in self._spellings for one in singulars(name)]
        return {name_key(name): thing for name, thing in (*singular, *self._spellings) if name_key(name)}

    @cached_property
    def _by_words(self) -> dict[tuple[str, ...], T]:
        last = {name_key(name): (name, thing) for name, thing in self._spellings}
        return _unambiguous((_bag(name), thing) for name, thing in last.values() if _bag(name))

    @cached_property
    def _unnumbered(self) -> dict[str, T]:
        """Where there is only one "Wand of Power (1)", its number can be left out."""
        numbered = ((_NUMBERED.fullmatch(name), thing) for name, thing in self._spellings)
        return _unambiguous((name_key(said[1]), thing) for said, thing in numbered if said)


def search(
    query: str,
    things: Iterable[T],
    *,
    names: Callable[[T], Iterable[str]],
    about: Callable[[T], str] = lambda _: "",
) -> list[T]:
    """Return the things with every word of the query in a name or in what is said `about` them.

    Those that it names come first. If there are none, it is taken for a misspelt name.
    """
    things, query = list(things), query[:REASON_LENGTH]
    wanted = [_forms(word) for word in query.split() if fold(word) and fold(word) not in _ARTICLES]
    if not wanted:
        return things
    ranked: list[tuple[int, T]] = []
    for thing in things:
        called = [form for name in names(thing) for form in _searched_as(name)]
        if name_key(query) in called:
            ranked.append((0, thing))
        elif _all_within(wanted, " ".join(called)):
            ranked.append((1, thing))
        elif _all_within(wanted, " ".join([*called, _searched_in(about(thing))])):
            ranked.append((2, thing))
    if ranked:
        return [thing for _, thing in sorted(ranked, key=lambda pair: pair[0])]
    index = Names((name, thing) for thing in things for name in names(thing))
    return [match.thing] if (match := index.sure(query)) else index.likely(query)


def respelt(written: str, names: Iterable[str]) -> str:
    """Return the one of a short list, such as the injuries, that is surely meant, or else the text."""
    match = _short_list(tuple(names)).sure(written)
    return match.thing if match and not match.asides else written


@lru_cache(maxsize=32)
def _short_list(names: tuple[str, ...]) -> Names[str]:
    return Names.of(names)


def set_aside(written: str) -> tuple[str, tuple[str, ...]]:
    """Split a name that matches nothing from the usual asides: "Yeti WOUNDED" is a Yeti."""
    readings = _readings(written)
    usual = [
        (name, asides) for name, asides in readings if {*map(str.lower, asides)} <= {*_spellings()["asides"]}
    ]
    return usual[-1] if usual else (written, ())


@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    """Return what two spellings of one name share: "The Enchant Armor" and "enchant armour" have one key."""
    return "".join(_standard(name))


def _bag(name: str) -> tuple[str, ...]:
    """Return the words in no order, so that "Healing Potion" meets "Potion of Healing"."""
    return tuple(sorted(word for word in _standard(name) if word != "of"))


@lru_cache(maxsize=8192)
def _standard(name: str) -> tuple[str, ...]:
    text = f" {' '.join(_words(name))} "
    for written, standard in _replacements():
        text = text.replace(written, standard)
    return tuple(word for word in text.split() if word not in _ARTICLES)


def _words(text: str) -> list[str]:
    """A penalty keeps its sign, since -1 is not +1."""
    text = re.sub("['’`]", "", unicodedata.normalize("NFC", _PENALTY.sub("minus ", text)))
    return [word for word in map(fold, re.split(r"[\W_]+", text.replace("&", " and "))) if word]


@cache
def _spellings() -> dict[str, Any]:
    return read_fixture("spellings.toml")


@cache
def _replacements() -> list[tuple[str, str]]:
    pairs = list(_spellings()["words"].items())
    pairs += [(other, first) for first, *others in _spellings()["renamed"] for other in others]
    return [(f" {' '.join(_words(old))} ", f" {' '.join(_words(new))} ") for old, new in pairs]


@cache
def _bare_aside() -> re.Pattern[str]:
    words = "|".join(_spellings()["asides"])
    return re.compile(rf"(?P<name>.+?)\W+(?P<aside>{words})\W*|(?P<first>{words})\W+(?P<rest>.+)", re.I)


def _others(table: str, name: str) -> list[str]:
    key = name_key(name)
    return [other for row in _spellings()[table] if key in map(name_key, row) for other in row]


def _readings(written: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Yield the text as a name, then with one more aside taken off each time."""
    name = written
    asides: tuple[str, ...] = ()
    while name:
        yield name, asides
        if said := _BRACKETED.fullmatch(name) or _SET_OFF.fullmatch(name):
            name, aside = said[1], said[2]
        elif said := _bare_aside().fullmatch(name):
            name, aside = said["name"] or said["rest"], said["aside"] or said["first"]
        else:
            return
        name, asides = name.strip(), (aside.strip(), *asides)


K = TypeVar("K", bound=Hashable)


def _unambiguous(pairs: Iterable[tuple[K, T]]) -> dict[K, T]:
    found: dict[K, T] = {}
    shared = {key for key, thing in pairs if found.setdefault(key, thing) != thing}
    return {key: thing for key, thing in found.items() if key not in shared}


@lru_cache(maxsize=8192)
def _searched_as(name: str) -> tuple[str, ...]:
    return fold(name), name_key(name), *map(fold, _others("renamed", name))


@lru_cache(maxsize=8192)
def _searched_in(text: str) -> str:
    return " ".join(_words(text))


def _forms(word: str) -> set[str]:
    return {fold(word), name_key(word), *(one for one in map(name_key, singulars(word)) if len(one) > 2)} - {
        ""
    }


def _all_within(wanted: list[set[str]], text: str) -> bool:
    return all(any(form in text for form in forms) for forms in wanted)
