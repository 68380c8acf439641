"""What things cost this warband today, and what stands in the way of buying or selling them."""

from common.catalogue import key_of
from common.numbers import plain
from common.text import fold, with_article
from spells.models import Spell
from warbands.models import Figure, Item, ItemKind, ItemType, Role, SoldierType
from warbands.roster._tags import cannot_have, has_tag, item_tags, soldier_tags, standing, traits_on_joining
from warbands.roster.places import no_place_for
from warbands.rules.tables import Harm
from warbands.rules.traits import SoldierTraits, Surcharge
from warbands.state import State


def cannot_afford(price: int, purse: int) -> str:
    if price <= max(purse, 0):
        return ""
    has = f"has {plain(purse)} gc" if purse >= 0 else f"owes {plain(-purse)} gc"
    return f"That costs {plain(price)} gc, and the warband {has}."


def hire_price(state: State, kind: SoldierType) -> int:
    def applies(surcharge: Surcharge) -> bool:
        return (
            any(state.known_as(spell) for spell in surcharge.spells)
            or state.warband.school.key == key_of(surcharge.school)
            or state.holds(surcharge.resource) > 0
            or any(standing(state).owned[fold(tag)] for tag in surcharge.owns)
        )

    extra = sum(surcharge.gold for surcharge in kind.effects.surcharges if applies(surcharge))
    extra += sum(
        status.soldier_price
        for _, status in state.statuses
        if not has_tag(soldier_tags(kind), status.price_exempt)
    )
    return max(0, kind.price + extra - sum(held.effects.soldier_discount for held in state.working_at_home))


def price_unknown(kind: SoldierType | ItemType, number: str = "price") -> str:
    if number not in kind.effects.unknown:
        return ""
    if kind.library_id:
        return "No price is set yet. Add one under Custom content."
    what = "price" if number == "price" else "cost of its ingredients"
    return f"The {what} is not known. Copy it from {kind.book or 'your book'} into Custom numbers."


def ingredients_price(state: State, kind: ItemType) -> int:
    price = kind.effects.ingredients
    return price and max(0, price + sum(status.ingredients_price for _, status in state.statuses))


def sale_price(state: State, item: Item) -> int:
    changes = (each for _, status in state.statuses for each in status.sale_prices.items())
    extra = sum(amount for tag, amount in changes if has_tag(item_tags(item), [tag]))
    price, traits = item.sale_price, item.effects
    if traits.sold_by_charge and traits.charges and item.charges is not None:
        price = price * item.charges // traits.charges
    for school, amount in traits.sale_per_spell.items():
        extra += amount * sum(spell.source.school.key == key_of(school) for spell in state.spells)
    return price and max(0, price + extra)


def cannot_hire(state: State, kind: SoldierType) -> str:
    """For any reason but gold."""
    traits = kind.effects
    if not kind.for_hire:
        return f"{with_article(kind.name).capitalize()} cannot be hired: only a spell adds one."
    if reason := (
        state.catalogue.switched_off(kind)
        or state.suspended("hiring")
        or cannot_have(state, traits)
        or price_unknown(kind)
        or no_place_for(state, Role.SOLDIER, traits_on_joining(state, kind))
    ):
        return reason
    housed = sum(soldier.effects.needs_resource == traits.needs_resource for soldier in state.soldiers)
    if traits.needs_resource and housed >= state.holds(traits.needs_resource):
        return f"Each {kind.name} needs {with_article(traits.needs_resource)} at your base."
    if traits.needs_spell and fold(traits.needs_spell) not in (fold(spell.name) for spell in state.spells):
        return f"The wizard must know the spell {traits.needs_spell}."
    if traits.needs_spell and (spell := state.known_as(traits.needs_spell)) and spell.traits:
        return f"Cast {spell.name} before a game to add one."
    return ""


def cannot_hire_apprentice(state: State) -> str:
    if state.wizard is None:
        return "An apprentice needs a living wizard."
    if reason := state.suspended("apprentice") or state.suspended("hiring"):
        return reason
    if preserved := next((f for f in state.preserved if f.role == Role.APPRENTICE), None):
        return f"The apprentice, {preserved.name}, is preserved until after game {preserved.preserved_until}."
    return no_place_for(state, Role.APPRENTICE, SoldierTraits())


def cannot_buy(state: State, kind: ItemType) -> str:
    """On the open market, for any reason but gold."""
    if kind.kind == ItemKind.BASE:
        return f"The {kind.name} is a base. Move into it instead."
    if reason := state.catalogue.switched_off(kind) or state.suspended("buying") or price_unknown(kind):
        return reason
    if kind.price is None:
        return f"{kind.name} is never for sale."
    if kind.kind != ItemKind.RESOURCE:
        # Players' own items are on no dice table, so the black market could never offer them.
        rationed = state.rules.black_market_rolls and not kind.library_id
        return "Only the black market's offers are for sale." if rationed else ""
    if state.base is None:
        return "Resources need a base."
    if not kind.effects.repeatable and any(held.source_id == kind.pk for held in state.holdings):
        return "Your base already has that."
    return cannot_have(state, kind.effects)


def cannot_buy_spell(state: State, spell: Spell) -> str:
    """On a scroll or in a grimoire."""
    if reason := state.catalogue.switched_off(spell):
        return reason
    if spell.book and not (spell.school.book and spell.school_id == state.warband.school_id):
        return f"{spell.name} is never for sale: it comes only from the treasure of {spell.book}."
    return ""


def cannot_sell(state: State, item: Item) -> str:
    if reason := state.suspended("selling"):
        return reason
    if item.is_locked:
        return f"{item.name} cannot be sold until it is unlocked."
    rules = state.rules
    must_know = {
        ItemKind.GRIMOIRE: rules.sell_only_known_grimoires,
        ItemKind.SCROLL: rules.sell_only_known_scrolls,
    }
    if must_know.get(ItemKind(item.kind)) and item.spell_id and not state.known(item.spell_id):
        return f"A {item.kind} can be sold only once the wizard knows its spell."
    if item.charges == 0:
        return f"{item.name} is empty, so it cannot be sold."
    return "" if item.sale_price else f"{item.name} cannot be sold."


def _apothecaries(state: State) -> int:
    return sum(soldier.effects.apothecary for soldier in state.soldiers)


def wound_fee(state: State) -> int:
    return max(
        0, state.rules.badly_wounded_fee - (state.rules.apothecary_discount if _apothecaries(state) else 0)
    )


def niggling_fee(state: State, figure: Figure, harm: Harm) -> int:
    discount = _apothecaries(state) * state.rules.apothecary_niggling_discount
    if figure.role == Role.WIZARD:
        discount += sum(held.effects.niggling_discount for held in state.working_at_home)
    return max(0, harm.fee - discount)
