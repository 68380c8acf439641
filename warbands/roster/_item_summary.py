from common.numbers import signed
from common.text import fold
from warbands.models import Item
from warbands.roster.kit import as_carried
from warbands.rules.rulebook import Rules


def item_summary(item: Item, rules: Rules) -> str:
    """Return what an item does. A weapon's name and summary give only its magic, so this adds the total."""
    kind = item.effects.gear
    ordinary = _ordinary_damage(kind, rules) if kind else 0
    if not ordinary:
        return item.summary
    if magic := as_carried(item).traits.damage:
        working = f"{signed(ordinary)} {kind.lower()}, {signed(magic)} magic"
        damage = f"{signed(ordinary + magic)} damage in all ({working})."
    else:
        damage = f"Also {signed(ordinary)} damage, like any {kind.lower()}."
    return f"{item.summary} {damage}".strip()


def _ordinary_damage(kind: str, rules: Rules) -> int:
    if kind in rules.gear:
        return rules.gear[kind].damage
    return next((gear.damage for name, gear in rules.gear.items() if fold(name) == fold(kind)), 0)
