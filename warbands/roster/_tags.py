"""The words that requirements and limits go by, folded so that spelling does not matter.

An item's tags are its name, key, kind, group, gear and keywords. A figure's are its role, type, group,
nature, keywords, gear and injuries, the spell that called it, `PLAIN_TAGS`, and those of all that it has. A
warband's are those of every figure and of all else that it owns.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from common.text import fold
from spells.models import Spell
from warbands.models import ATTACHED, Figure, Item, ItemType, Role, SoldierType
from warbands.rules._needs import Needs, Standing, over_limit, unfit, unmet
from warbands.rules._options import options_on
from warbands.rules.traits import ItemTraits, SoldierTraits
from warbands.state import State

# A keyword: no spell or potion brings such a figure back.
NEVER_REVIVED = "Cannot Be Revived"
PLAIN_TAGS = (
    *("caster", "specialist", "standard", "large", "new recruit", "wounded"),
    *("animal", "construct", "undead", "demon"),
)


_fold = lru_cache(maxsize=4096)(fold)


def _folded(words: Iterable[str]) -> set[str]:
    return {_fold(word) for word in words if word}


def item_tags(item: Item | ItemType) -> set[str]:
    traits = item.effects
    key, is_locked = (item.source_key, item.is_locked) if isinstance(item, Item) else (item.key, False)
    return _folded(
        (item.name, key, item.kind, traits.group, traits.gear, *(() if is_locked else traits.keywords))
    )


def spell_tags(spell: Spell) -> set[str]:
    return _folded((spell.name, spell.key, spell.school.name, spell.school.key))


def has_tag(tags: Iterable[str], names: Iterable[str]) -> bool:
    return not _folded(names).isdisjoint(tags)


def _waivers(state: State) -> tuple[list[Figure], set[str]]:
    """The soldiers whom a status counts as standard, and the types of which one more would be."""

    def work_out() -> tuple[list[Figure], set[str]]:
        waived, spare = list[Figure](), set[str]()
        for types in filter(None, (_folded(status.counts_as_standard) for _, status in state.statuses)):
            if found := [f for f in state.soldiers if _fold(f.type_name) in types and f not in waived]:
                waived.append(found[0])
            else:
                spare |= types
        return waived, spare

    return state.remembered("waivers", work_out)


def _as_standard(traits: SoldierTraits) -> SoldierTraits:
    return replace(traits, specialist=False, big_companion=False)


def traits_on_joining(state: State, kind: SoldierType) -> SoldierTraits:
    return _as_standard(kind.effects) if _fold(kind.name) in _waivers(state)[1] else kind.effects


def traits_of(state: State, figure: Figure) -> SoldierTraits:
    """Its own, with the nature and rank that what it has gives it."""
    traits = _as_standard(figure.effects) if figure in _waivers(state)[0] else figure.effects
    for effects in (item.effects for item in state.working_on(figure)):
        if effects.nature:
            traits = replace(traits, nature=effects.nature)
        if effects.rank:
            is_specialist = effects.rank == "specialist"
            traits = replace(
                traits, specialist=is_specialist, big_companion=traits.big_companion and is_specialist
            )
    return traits


def _type_tags(name: str, traits: SoldierTraits) -> set[str]:
    rank = "specialist" if traits.specialist else "standard"
    return _folded((name, rank, traits.group, traits.nature, "large" * traits.large, *traits.keywords))


def soldier_tags(kind: SoldierType) -> set[str]:
    return _type_tags(kind.name, kind.effects) | _folded((kind.key, Role.SOLDIER))


def figure_tags(state: State, figure: Figure) -> Counter[str]:
    # A wizard's type is a school, which may share its name with a soldier.
    own = _type_tags("" if figure.is_caster else figure.type_name, traits_of(state, figure))
    own |= _folded((figure.role, figure.effects.nature, figure.called_with, *figure.gear_list))
    own |= _folded(injury.name for injury in state.injuries_of(figure))
    is_so = {
        "caster": figure.is_caster,
        "new recruit": figure.joined_after_game >= state.warband.games_played,
        "wounded": figure.misses_game == state.next_game,
    }
    tags = Counter(own | _folded(word for word in is_so if is_so[word]))
    for item in (*state.carried_by(figure), *state.attached_to(figure)):
        tags.update(item_tags(item))
    return tags


def is_beyond_revival(state: State, figure: Figure) -> bool:
    return has_tag(figure_tags(state, figure), [NEVER_REVIVED])


def standing(state: State) -> Standing:
    def work_out() -> Standing:
        owned = Counter({fold(name): amount for name, amount in state.counters.items()})
        for figure in state.figures:
            owned.update(figure_tags(state, figure))
        for item in (*state.items, *state.holdings):
            owned.update(() if item.carrier_id else item_tags(item))
        for item in state.left_by_the_wizard:
            owned.update(item_tags(item))
        school = state.warband.school
        return Standing(
            options=frozenset(fold(option.name) for option in options_on(state.warband.rules)),
            level=state.level,
            school=frozenset(_folded((school.name, school.key))),
            spells=frozenset(
                _folded(name for spell in state.spells for name in (spell.name, spell.source.key))
            ),
            owned=owned,
        )

    return state.remembered("standing", work_out)


def lacking(state: State, needs: Needs | None, figure: Figure | None = None) -> str:
    """Return the first requirement that the warband, or that figure of it, does not meet."""
    if needs is None:
        return ""
    return unmet(needs, standing(state)) or (unfit(needs, figure_tags(state, figure)) if figure else "")


def cannot_have(state: State, traits: ItemTraits | SoldierTraits, figure: Figure | None = None) -> str:
    """Return the requirement or limit that stands in the way of one more."""
    if (reason := lacking(state, traits.needs, figure)) or not traits.limits:
        return reason
    return over_limit(traits.limits, standing(state), figure_tags(state, figure) if figure else Counter())


def is_duplicate(state: State, kind: ItemType, figure: Figure) -> bool:
    """Return whether the figure has this attachment already, and can have only one."""
    return not kind.effects.repeatable and any(had.source_id == kind.pk for had in state.attached_to(figure))


def cannot_attach(state: State, kind: ItemType, figure: Figure) -> str:
    """For any reason but its price or its slot."""
    assert kind.kind in ATTACHED
    if is_duplicate(state, kind, figure):
        return f"{figure.name} already has {kind.name}."
    return cannot_have(state, kind.effects, figure)
