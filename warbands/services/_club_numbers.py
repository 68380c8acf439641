"""A club's own numbers: checking them, and setting them beside the book's."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from common._names import Names
from common.catalogue import EditionEntry, Shelf, available, key_of
from common.numbers import check_range, plain
from common.refusals import Refusal
from common.text import listed, quoted
from warbands._amendments import MODELS, numbers_of
from warbands.models import Scenario
from warbands.rules._amendments import MOST_ADDED_AWARDS, Number, award_in, numbers_in
from warbands.rules._options import Option, options_for
from warbands.rules.rulebook import Rules, ShelfName
from warbands.rules.settings import Comparison

GROUP = "The club's numbers"

Amendments = dict[ShelfName, dict[str, dict[str, int]]]
# As amendments, where None goes back to the book's number.
Changes = Mapping[ShelfName, Mapping[str, Mapping[str, int | None]]]


@dataclass(frozen=True)
class Amendable:
    """A shipped entry or optional rule, with what a club has changed in it."""

    shelf: ShelfName
    entry: EditionEntry | Option
    changes: Mapping[str, int]

    @property
    def key(self) -> str:
        return self.entry.key

    @property
    def numbers(self) -> list[Number]:
        if isinstance(self.entry, Option):
            return numbers_in(self.entry.status)
        return numbers_of(self.entry, self.changes)

    @property
    def changed(self) -> list[tuple[Number, int]]:
        ours = ((number, self.changes.get(number.path)) for number in self.numbers)
        return [(number, value) for number, value in ours if value is not None and number.allows(value)]

    @property
    def lacks_awards(self) -> bool:
        return isinstance(self.entry, Scenario) and self.entry.effects.awards_unknown

    def ships_award(self, label: str) -> bool:
        return isinstance(self.entry, Scenario) and any(a.label == label for a in self.entry.effects.awards)

    @property
    def still_unknown(self) -> int:
        """Count the numbers that nobody has entered. Awards that are not listed count as one."""
        has_added = any(not self.ships_award(label) for label in map(award_in, self.changes) if label)
        unknown = sum(number.is_unknown and number.path not in self.changes for number in self.numbers)
        return unknown + (self.lacks_awards and not has_added)


def shipped_on(shelf: ShelfName, edition: int, **filters: Any) -> list[EditionEntry]:
    return list(MODELS[shelf]._default_manager.filter(available(edition), **filters))


def amendable(rules: Rules, shelf: ShelfName, name: str) -> Amendable:
    """Return the entry with that key or name, whether or not its book is on."""
    entry: EditionEntry | Option | None
    if shelf == "options":
        entry = Names((option.name, option) for option in options_for(rules.edition)).exactly(name)
        if entry is None:
            raise Refusal(f"No book has an optional rule called {quoted(name)}.")
    elif keyed := shipped_on(shelf, rules.edition, key=key_of(name)):
        entry = keyed[0]
    else:
        entry = Shelf(shipped_on(shelf, rules.edition), shelf[:-1]).find(name)
    return Amendable(shelf, entry, rules.amendments.get(shelf, {}).get(entry.key, {}))


def amended_in(rules: Rules) -> Iterator[Amendable]:
    """Yield each entry that the rules change, in one query for each shelf."""
    for shelf, changes in rules.amendments.items():
        if shelf == "options":
            entries: list[Any] = [each for each in options_for(rules.edition) if each.key in changes]
        else:
            entries = shipped_on(shelf, rules.edition, key__in=changes)
        yield from (Amendable(shelf, entry, changes[entry.key]) for entry in entries)


def with_unknowns(rules: Rules, books: Collection[str]) -> list[Amendable]:
    """Return the entries of those books that lack a number, whether or not the club has entered it."""
    subjects = []
    for shelf in MODELS if books else ():
        entries = shipped_on(shelf, rules.edition, book__in=books, traits__icontains="unknown")
        for entry in sorted(entries, key=lambda entry: entry.traits.get("number", 0)):
            subjects.append(Amendable(shelf, entry, rules.amendments.get(shelf, {}).get(entry.key, {})))
    return [each for each in subjects if each.lacks_awards or any(n.is_unknown for n in each.numbers)]


def in_force(rules: Rules) -> Amendments:
    """Return the amendments without any that name nothing, as those in a file from another site may."""
    kept: Amendments = {}
    for each in amended_in(rules):
        if changed := each.changed:
            kept.setdefault(each.shelf, {})[each.key] = {number.path: value for number, value in changed}
    return kept


def with_changes(rules: Rules, changes: Changes) -> Amendments:
    merged = in_force(rules)
    for shelf, entries in changes.items():
        for key, values in entries.items():
            ours = {**merged.setdefault(shelf, {}).get(key, {}), **values}
            merged[shelf][key] = {path: value for path, value in ours.items() if value is not None}
    return merged


def checked(rules: Rules) -> Amendments:
    """Return the amendments by key, with only those that differ from the book."""
    kept: Amendments = {}
    known = {(each.shelf, each.key): each.entry for each in amended_in(rules)}
    for shelf, entries in rules.amendments.items():
        for name, changes in entries.items():
            entry = known.get((shelf, name)) or amendable(rules, shelf, name).entry
            if values := _differing(Amendable(shelf, entry, changes)):
                kept.setdefault(shelf, {}).setdefault(entry.key, {}).update(values)
    return kept


def _differing(subject: Amendable) -> dict[str, int]:
    numbers, name = {number.path: number for number in subject.numbers}, subject.entry.name
    for path, value in subject.changes.items():
        if (number := numbers.get(path)) is None:
            given = listed(f"“{each.path}”" for each in numbers.values() if each.is_given) or "none"
            if subject.shelf == "scenarios" and award_in(path):
                given += f", and takes {MOST_ADDED_AWARDS} more awards, with short, plain names"
            raise Refusal(f"{name} has no number called {quoted(path)}. It has {given}.")
        check_range(value, number.low, number.high, what=f"{name}: {number.label}")
    return {path: value for path, value in subject.changes.items() if value != numbers[path].value}


def _in_the_book(number: Number) -> str:
    if number.value is None:
        return "Unknown" if number.is_unknown else "None"
    return plain(number.value)


def compare_numbers(rules: Rules) -> list[Comparison]:
    return [
        Comparison(GROUP, f"{each.entry.name}: {number.label}", _in_the_book(number), plain(value))
        for each in amended_in(rules)
        for number, value in each.changed
    ]
