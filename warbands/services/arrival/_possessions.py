"""The items, base and counters of a warband that is moving in."""

from collections import Counter

from warbands.models import Item, ItemKind
from warbands.rules.description import MOST_COUNTED, Description
from warbands.services._attaching import add_unlisted, count
from warbands.services.arrival._asides import Asides
from warbands.services.arrival.content import Content
from warbands.services.arrival.remarks import Topic, remark
from warbands.services.journal import Change
from warbands.services.possessions import add_item


def bring_item(change: Change, content: Content, name: str) -> Item | None:
    found = content.find_item(name)
    if found.kind is None:
        return None
    item = add_item(change, found.kind, found.spell)
    if item.charges and (left := found.asides.take_number(0, item.charges)) is not None:
        item.charges = left
    if item.is_locked and not found.asides.take("locked"):
        item.unlocked = True
        if not found.asides.take("unlocked"):
            remark(change, Topic.FILE, f"{item.name} is taken to be unlocked already.")
    content.passed_over(name, item.name, found.asides)
    return item


def bring_possessions(change: Change, content: Content, description: Description) -> None:
    counters = Counter(description.counters)
    for name in description.vault:
        if not content.is_item(name) and (counter := content.counter(name)):
            asides = Asides(counter.asides)
            amount = asides.take_number(0, MOST_COUNTED)
            counters[counter.thing.name] += 1 if amount is None else amount
            content.passed_over(name, counter.thing.name, asides)
        else:
            bring_item(change, content, name)
    for name, amount in (+counters).items():
        if counter := content.counter(name):
            count(change, counter.thing, amount)
        else:
            add_unlisted(change, ItemKind.COUNTER, name, amount=amount)
    if description.base and (base := content.holding(description.base, ItemKind.BASE)):
        add_item(change, base)
    for name in description.resources:
        if (kind := content.holding(name, ItemKind.RESOURCE)) is None:
            continue
        if not kind.effects.repeatable and any(held.source == kind for held in change.state.holdings):
            remark(change, Topic.RULES, f"{kind.name} is listed more than once, and counts once.")
        else:
            add_item(change, kind)
