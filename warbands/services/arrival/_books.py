"""Switching on the books and optional rules that a warband arrives with."""

from warbands.models import ItemType, SoldierType
from warbands.rules._options import options_for
from warbands.rules.traits import SchoolTraits, read_traits
from warbands.services.journal import Change


def switch_on_books(change: Change) -> None:
    """For all that the warband has so far. Its revision is as new as it is, so nothing else points there."""
    revision, rules = change.warband.revision, change.warband.rules
    entries = [getattr(row, name, None) for row in change.added for name in ("source", "spell")]
    needs = [entry.effects.needs for entry in entries if isinstance(entry, ItemType | SoldierType)]
    needs.append(read_traits(SchoolTraits, change.warband.school.traits).playable)
    wanted = {*rules.options, *(each.option for each in needs if each)}
    options = [option for option in options_for(rules.edition) if option.name in wanted]
    books = {
        *rules.books,
        *(getattr(each, "book", "") for each in (*entries, *options, change.warband.school)),
    }
    if change.state.captain:
        books.add(rules.captain.book)
    chosen = {"books": sorted(books - {""}), "options": [option.name for option in options]}
    if chosen != {"books": list(rules.books), "options": list(rules.options)}:
        revision.house_rules |= {name: names for name, names in chosen.items() if names}
        revision.save(update_fields=["house_rules"])
        del revision.rules
        change.state.forget()
