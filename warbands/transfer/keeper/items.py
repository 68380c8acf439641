"""Keeper's items, which are all free text, and which stay listed in the vault while they are carried."""

import re
from functools import cache

from common.assets import read_fixture
from common.books import all_books
from common.text import fold
from common.transfer.documents import Node
from warbands.rules.description import MOST_CARRIED, MOST_STORED
from warbands.transfer.keeper.values import Reading, each, flag, in_words, line, number, part

_BRACKET = re.compile(r"(.+?) ?\(([^()]*)\)")
_SECOND_SLOT = ("", "2h")
_TWO_SLOTS = ("twohanded", "bladedstaff", "musket", "blunderbuss")
_FIN_DALKA = "Grimoire of Fin Dalka"


class Items:
    """Read every figure's with `carried` first. What is then left of the vault is `stored`."""

    def __init__(self, document: Node, reading: Reading) -> None:
        self.reading = reading
        self._books = {fold(book) for book in read_fixture("warband-keeper.toml")["books"]}
        is_old = document.get("vault").value and not document.get("vault_items").value
        key = "vault" if is_old else "vault_items"
        self._vault: dict[str, list[str]] = {}
        for name in filter(None, self._names(document.get(key), MOST_STORED)):
            self._vault.setdefault(fold(name), []).append(name)
        if part(part(document, "wizard"), "fin_dalka").get("owned").value:  # before it had a vault entry
            self._vault.setdefault(fold(_FIN_DALKA), [_FIN_DALKA])

    @property
    def stored(self) -> list[str]:
        return [name for names in self._vault.values() for name in names]

    def carried(self, figure: Node) -> list[str] | None:
        slots, older = figure.get("item_slots"), figure.get("items")
        if older.value is not None and not in_words(slots.value):
            slots = older
        if slots.value is None:
            return None
        names: list[str] = []
        previous = ""
        for name in self._names(slots, MOST_CARRIED - 1):
            is_second_half = fold(name) == fold(previous) and fold(name).startswith(_TWO_SLOTS)
            previous = "" if is_second_half else name
            if not is_second_half and fold(name) not in _SECOND_SLOT:
                names.append(name)
        for name in names:
            if twins := self._vault.get(fold(name)):
                twins.pop()
        return [*names, "Dagger"] if flag(figure.get("has_dagger")) else names

    def components(self, figure: Node, *, room: int) -> list[str]:
        """Return the monster parts that a caster has room to list. The rest go to the vault."""
        bags = ["Spell Component Bag"] * (number(figure.get("component_bags_held"), 0, MOST_CARRIED) or 0)
        names = [*bags, *filter(None, self._names(figure.get("components"), MOST_STORED))]
        for name in names[room:]:
            self._vault.setdefault(fold(name), []).append(name)
        return names[:room]

    def _names(self, node: Node, most: int) -> list[str]:
        if isinstance(node.value, str):  # the oldest files have one item on each line
            node = Node(node.value.splitlines(), node.path)
        return [self._name(entry) for entry in each(node, most)]

    def _name(self, entry: Node) -> str:
        has_notes = isinstance(entry.value, dict)
        name = self.reading.thing(entry.get("name") if has_notes else entry)
        if (bracketed := _BRACKET.fullmatch(name)) and fold(bracketed[2]) in self._books:
            name = name if name in _named_for_their_book() else bracketed[1]
        if has_notes and (notes := line(entry.get("notes"))):
            self.reading.history.append(f"{name}: {notes}")
        return name


@cache
def _named_for_their_book() -> frozenset[str]:
    """Those that need the bracket, since another book has one of the same name."""
    names = (row["name"] for book in all_books() for row in book.rows("items", book.edition))
    return frozenset(name for name in names if _BRACKET.fullmatch(name))
