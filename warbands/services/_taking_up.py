"""Taking up what an entry of a library has become since the warband copied it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Q

from common.catalogue import EditionEntry
from common.models import Library
from common.numbers import plain
from common.refusals import Refusal
from common.users import User
from spells.models import Spell
from warbands.models import Action, Entry, Figure, Item, ItemType, KnownSpell, SoldierType, Warband
from warbands.roster.kit import kit_of
from warbands.roster.spells import casting_number
from warbands.rules.lines import Facts, LineKind
from warbands.rules.stats import Stat
from warbands.services.journal import Change, changing
from warbands.services.possessions import return_to_vault
from warbands.state import State

_REASON = "taken up from the library"


@dataclass(frozen=True)
class Update:
    """The warband's copies of one entry that differ from it, and the fields that each would get."""

    entry: ItemType | SoldierType | Spell
    rows: list[tuple[Figure | Item | KnownSpell, dict[str, Any]]]
    was: str
    now: str


def updates_for(state: State, *, instead: Mapping[EditionEntry, Any] = {}) -> list[Update]:
    """`instead` gives, for an entry of a library, another that its copies are to become."""
    found: dict[str, Update] = {}
    copies: list[tuple[Figure | Item | KnownSpell, ItemType | SoldierType | Spell, dict[str, Any]]] = []
    for of_one_kind in (_items, _soldiers, _spells):
        copies += of_one_kind(state, instead)
    for row, entry, fields in copies:
        if row.source_id != entry.pk:
            fields |= {"source_id": entry.pk} | ({"source_key": entry.key} if isinstance(row, Item) else {})
        if any(getattr(row, name) != value for name, value in fields.items()):
            copied = {name: getattr(row, name) for name in fields}
            found.setdefault(entry.key, Update(entry, [], _in_words(copied), _in_words(fields)))
            found[entry.key].rows.append((row, fields))
    return list(found.values())


def changed_names(warband: Warband) -> list[str]:
    return [update.entry.name for update in updates_for(State(warband))]


def warbands_behind(library: Library) -> list[Warband]:
    """Return those of the library's own that have something to take up."""
    holders = Q()
    for model in (Item, Figure, KnownSpell):
        holders |= Q(pk__in=model.objects.filter(source__library=library).values("warband"))
    warbands = Warband.objects.filter(holders, revision__library=library, archived=False)
    return [warband for warband in warbands.select_related("revision", "school") if changed_names(warband)]


def take_up(*, warband: Warband, key: str, by: User) -> Entry:
    with changing(warband, Action.ADJUSTMENT, by=by) as change:
        update = next((one for one in updates_for(change.state) if one.entry.key == key), None)
        if update is None:
            raise Refusal("The warband has no old version of that to update.", field="key")
        change.entry.summary = f"Took up the library's {update.entry.name}"
        renew(change, update, reason=_REASON)
    return change.entry


def renew(change: Change, update: Update, *, reason: str) -> None:
    for row, fields in update.rows:
        _renew(change, row, fields, f"{row}: {update.now}, instead of {update.was}", reason)


def _renew(
    change: Change, row: Figure | Item | KnownSpell, fields: dict[str, Any], text: str, reason: str
) -> None:
    state = change.state
    if isinstance(row, KnownSpell):
        before = casting_number(state, row)
        _set(change, row, fields)
        facts = Facts(part="casting_number", amount=casting_number(state, row) - before, spell=row.name)
        change.note(text, LineKind.ADJUSTED, **facts | Facts(reason=reason))
    elif isinstance(row, Figure):
        _set(change, row, fields)
        change.note(text, LineKind.ADJUSTED, part="stat", amount=0, figure=row.number, reason=reason)
    else:
        carrier = state.row(Figure, row.carrier_id) if row.carrier_id else None
        kit = kit_of(state, carrier) if carrier else None
        _set(change, row, fields)
        change.note(text, LineKind.ADJUSTED, part="item", amount=0, item=row.name, reason=reason)
        if carrier and kit and (problem := kit.new_problem_in(kit_of(state, carrier))):
            text = f"Back in the vault: {return_to_vault(change, [row])}. {problem}"
            change.note(text, LineKind.RETURNED, figure=carrier.number, items=[row.name])


def _set(change: Change, row: Figure | Item | KnownSpell, fields: dict[str, Any]) -> None:
    change.set(row, **fields)
    vars(row).pop("effects", None)  # read from the traits once


def _items(
    state: State, instead: Mapping[EditionEntry, Any]
) -> Iterator[tuple[Item, ItemType, dict[str, Any]]]:
    own = [item for item in (*state.items, *state.holdings) if item.source_key.startswith("own-")]
    kinds = ItemType.objects.filter(library__isnull=False).in_bulk([item.source_id for item in own])
    for item in own:
        kind = kinds.get(item.source_id)
        kind = kind and instead.get(kind, kind)
        # A base that became a resource, or the reverse, would leave the warband with none or two.
        if kind and (item in state.items or item.kind == kind.kind):
            fields = {
                name: getattr(kind, name) for name in ("name", "kind", "summary", "traits", "sale_price")
            }
            if kind.effects.charges != item.effects.charges:
                used = item.effects.charges - (item.charges or 0)
                fields["charges"] = max(0, kind.effects.charges - used) if kind.effects.charges else None
            yield item, kind, fields


def _soldiers(
    state: State, instead: Mapping[EditionEntry, Any]
) -> Iterator[tuple[Figure, SoldierType, dict[str, Any]]]:
    ids = [soldier.source_id for soldier in state.soldiers]
    kinds = SoldierType.objects.filter(library__isnull=False).in_bulk(ids)
    for soldier in state.soldiers:
        if kind := kinds.get(soldier.source_id):
            kind = instead.get(kind, kind)
            fields = {name: getattr(kind, name) for name in ("profile", "gear", "summary", "item_slots")}
            # Whether its price is known is nothing to one who has already joined.
            traits = {name: value for name, value in kind.traits.items() if name != "unknown"}
            traits |= {name: value for name, value in soldier.traits.items() if name == "unknown"}
            yield soldier, kind, fields | {"type_name": kind.name, "traits": traits}


def _spells(
    state: State, instead: Mapping[EditionEntry, Any]
) -> Iterator[tuple[KnownSpell, Spell, dict[str, Any]]]:
    for known in state.spells:
        if (spell := known.source).library_id:
            spell = instead.get(spell, spell)
            relation = state.warband.school.relation_to(spell.school)
            fields = {"name": spell.name, "base_number": spell.casting_number, "relation": relation}
            yield known, spell, fields | {"traits": spell.traits}


def _in_words(fields: dict[str, Any]) -> str:
    said = [fields.get("name") or fields["type_name"]]
    if profile := fields.get("profile"):
        said += [" / ".join(stat.written(profile[stat]) for stat in Stat), fields["gear"]]
    if "base_number" in fields:
        said.append(f"{fields['relation']} school, printed number {fields['base_number']}")
    if "sale_price" in fields:
        price = fields["sale_price"]
        said += [fields["summary"].rstrip(".") or "no effect", price and f"sells for {plain(price)} gc"]
    return ", ".join(filter(None, said))
