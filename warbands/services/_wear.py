"""What a game takes out of items: charges, and the roll for one that may break."""

from collections.abc import Mapping

from common.dice import Throw
from common.numbers import check_range
from warbands.models import Item
from warbands.rules.lines import Facts, LineKind
from warbands.services._further_dice import further_dice
from warbands.services.consumables import use_in_game
from warbands.services.journal import Change
from warbands.services.possessions import lose_items

_MOST_USES = 20  # of one that has no limit but breaking


def most_uses(item: Item) -> int:
    traits = item.effects
    most = (_MOST_USES if traits.breaks_on else 1) if item.charges is None else item.charges
    return min(most, traits.per_game or most)


def wear(change: Change, used: Mapping[str, int], throws: Mapping[str, Throw]) -> None:
    items = [(change.state.item_or_attachment(key), count) for key, count in used.items()]
    # PostgreSQL reorders a report's keys and an import changes them, but a replay must come out the same.
    numbers: dict[object, int] = {figure.pk: figure.number for figure in change.state.everyone}
    items.sort(key=lambda use: (use[0].name, numbers.get(use[0].carrier_id, 0), use[0].charges or 0, use[1]))
    for item, count in items:
        if item.effects.breaks_on or item.effects.per_game:
            check_range(count, 0, most_uses(item), what=f"The uses of {item.name}")
        if item.charges is not None or not item.effects.breaks_on:
            use_in_game(change, {str(item.pk): count})
    for item, count in items:
        if count and (breaks_on := item.effects.breaks_on):
            _roll_for_breakage(change, item, count, breaks_on, throws)


def _roll_for_breakage(
    change: Change, item: Item, uses: int, breaks_on: tuple[int, int], throws: Mapping[str, Throw]
) -> None:
    low, high = breaks_on
    dice = further_dice(change, throws, item.name, "use", item.name)
    label = f"Breaks on {low}" + f" to {high}" * (high > low)
    facts = Facts(item=item.name, count=uses)
    if any(low <= dice.roll(label) <= high for _ in range(uses)):
        text, facts["effect"] = f"{lose_items(change, [item], 'broken')} was used, and breaks", "lost"
    else:
        text = f"{item.name} was used, and does not break"
    change.note(text, LineKind.BREAKAGE, dice=dice, **facts)
