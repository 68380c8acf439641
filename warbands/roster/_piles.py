"""Owned items as a list shows them: like ones folded into one row."""

import json
from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from uuid import UUID

from warbands.models import Item
from warbands.roster._item_summary import item_summary
from warbands.rules.rulebook import Rules


@dataclass(frozen=True, kw_only=True)
class Pile:
    """One or more items that a player could not tell apart. Acting on the row acts on `item`."""

    item: Item
    count: int
    pk: UUID
    kind: str
    title: str
    summary: str


def times(count: int, title: str) -> str:
    return f"{count} × {title}" if count > 1 else title


def likeness(item: Item) -> Hashable:
    """Return all that matters about an item, other than where it is, and when and how it was gained."""
    return (
        (item.name, item.kind, item.summary, item.source_id, item.spell_id),
        (item.sale_price, item.charges, item.amount, item.unlocked),
        json.dumps(item.traits, sort_keys=True) if item.traits else "",
    )


def piles_of(items: Iterable[Item], rules: Rules) -> list[Pile]:
    """Fold like items, each at the place of its first copy."""
    alike: dict[Hashable, list[Item]] = defaultdict(list)
    for item in items:
        alike[item.carrier_id, likeness(item)].append(item)
    return [_pile(copies, rules) for copies in alike.values()]


def _pile(copies: list[Item], rules: Rules) -> Pile:
    # The newest goes first, since a rule may ask how long a grimoire has been owned.
    item = max(copies, key=lambda copy: copy.gained_after_game)
    return Pile(
        item=item,
        count=len(copies),
        pk=item.pk,
        kind=item.kind,
        title=times(len(copies), item.title),
        summary=item_summary(item, rules),
    )
