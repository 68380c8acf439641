"""Keeper's states, mutations, orders, prosthetics and horse, as attachments."""

from collections.abc import Iterator
from functools import cache

from common._names import name_key
from common.books import book_named
from common.text import REASON_LENGTH, fold
from common.transfer.documents import Node
from warbands.rules.description import MOST_ATTACHED, DescribedAttachment
from warbands.rules.stats import Stat
from warbands.transfer.keeper.values import Reading, each, flag, line, number, part, worded

_MARKS = {"revenant": "Revenant", "thrall": "Thrall", "giant_blooded": "Giant-blooded"}
_STATES = {"lich": "Lich", "pact": "Pact", "vampire": "Vampire"}
_BEASTCRAFTER = ("Beastcrafter I", "Beastcrafter II", "Beastcrafter III")
PROSTHETICS = {
    "losttoes": "Animated foot",
    "smashedleg": "Animated leg",
    "crushedarm": "Animated arm",
    "lostfingers": "Animated hand",
}


class AttachmentReader:
    """Keeper writes some into a figure's stats and not others, which each one's `in_stats` says."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading

    def on_any_figure(self, node: Node, stats: dict[Stat, int]) -> Iterator[DescribedAttachment]:
        yield from (self._one(name, in_stats=True) for key, name in _MARKS.items() if flag(node.get(key)))
        if order := line(node.get("knightly_order")):
            yield self._one(worded(order), "Knightly order", in_stats=True)
        for mutation in each(node.get("mutations"), MOST_ATTACHED):
            yield self._one(_mutation(mutation), "Mutation", in_stats=True, about=mutation)
        modifications = each(node.get("modifications"), MOST_ATTACHED)
        for modification in modifications:
            yield self._one(_name(modification), "Modification", in_stats=True, about=modification)
            before = part(modification, "stat_backup")
            # No modification lowers a stat itself, so one that fell is its drawback.
            for stat in (stat for stat in stats if stats[stat] < (number(before.get(stat), -99, 99) or -99)):
                yield self._one(f"Lower {stat.label}", "Drawback", in_stats=True)
        if len(modifications) > 1:
            yield self._one("Twice modified")

    def on_wizard(self, state: Node) -> Iterator[DescribedAttachment]:
        kind = fold(line(state.get("kind")))
        if kind == "beastcrafter":
            yield from map(self._one, _BEASTCRAFTER[: number(state.get("tier"), 0, 99) or 1])
        elif kind not in ("", "none"):
            yield self._one(_STATES.get(kind) or worded(line(state.get("kind"))))
        if feature := line(state.get("feature")):
            yield self._one(worded(feature), "Animal feature")
        for pact in each(state.get("pacts"), MOST_ATTACHED) if kind == "pact" else ():
            for half in ("Sacrifice", "Boon"):
                if name := line(pact.get(half.lower())):
                    yield self._one(worded(name), half)

    def prosthetic(self, injury: Node, key: str) -> Iterator[DescribedAttachment]:
        yield self._one(PROSTHETICS[fold(key)], "Prosthetic")
        yield from self._upgrades(injury, "Prosthetic upgrade")

    def with_upgrades(self, node: Node, name: str, group: str) -> Iterator[DescribedAttachment]:
        yield self._one(name)
        yield from self._upgrades(node, group)

    def _upgrades(self, node: Node, group: str) -> Iterator[DescribedAttachment]:
        return (self._one(_name(one), group) for one in each(node.get("upgrades"), MOST_ATTACHED))

    def _one(
        self, name: str, group: str = "", *, in_stats: bool = False, about: Node | None = None
    ) -> DescribedAttachment:
        summary = line(about.get("short")) if about and isinstance(about.value, dict) else ""
        return DescribedAttachment(
            name=self.reading.shortened(f"{group}: {name}" if group else name, REASON_LENGTH),
            summary=summary[:REASON_LENGTH],
            in_stats=in_stats,
        )


def _name(node: Node) -> str:
    if isinstance(node.value, dict):
        return line(node.get("name")) or worded(line(node.get("id")))
    return worded(line(node))


def _mutation(node: Node) -> str:
    """Some share a name, and the row of the table tells them apart."""
    name, table = _name(node), _mutations()
    row = number(node.get("number"), 0, 9999) if isinstance(node.value, dict) else None
    if row and row <= len(table) and name_key(table[row - 1]).startswith(name_key(name)):
        return table[row - 1]
    return name


@cache
def _mutations() -> list[str]:
    book = book_named("Grave Mutations")
    rows = book.rows("attachments", book.edition) if book else []
    return [row["name"] for row in rows if row["traits"].get("group") == "Mutation"]
