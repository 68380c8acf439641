"""The spells that a wizard could learn, and how well they would cast them."""

from django.db.models import Prefetch, prefetch_related_objects

from common.catalogue import key_of
from spells.models import Spell
from warbands.models import Figure, Item, ItemKind
from warbands.roster._tags import has_tag, spell_tags
from warbands.roster.spells import casting_extras
from warbands.rules.stats import total
from warbands.state import State


def number_if_learned(state: State, spell: Spell) -> int:
    return state.catalogue.amended(spell).casting_number_for(state.warband.school)


def hindrance_to(state: State, spell: Spell, wizard: Figure) -> int:
    return int(total(casting_extras(state, spell, wizard)))


def grimoires_in(state: State) -> list[Item]:
    return state.remembered(
        "grimoires", lambda: [item for item in state.items if item.kind == ItemKind.GRIMOIRE]
    )


def spells_in_grimoires(state: State) -> list[Spell]:
    grimoires = grimoires_in(state)
    prefetch_related_objects(grimoires, Prefetch("spell", Spell.objects.select_related("school")))
    return list(dict.fromkeys(item.spell for item in grimoires if item.spell))


def open_spells(state: State) -> list[Spell]:
    """Return those that a status lets the wizard learn with no grimoire."""
    return state.remembered("open spells", lambda: _find_open_spells(state))


def _find_open_spells(state: State) -> list[Spell]:
    owned = {"", *(item.source_key for item in state.items)}
    statuses = (status for _, status in state.statuses if key_of(status.open_from) in owned)
    names = [name for status in statuses for name in status.open_spells]
    spells = state.catalogue.spells if names else ()
    return [s for s in spells if has_tag(spell_tags(s), names) and not state.known(s.pk)]


def learnable(state: State) -> list[Spell]:
    return list(dict.fromkeys([*spells_in_grimoires(state), *open_spells(state)]))
