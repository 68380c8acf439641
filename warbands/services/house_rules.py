"""Making a rules revision, and moving a warband onto one."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction

from common.books import book_named
from common.editions import EDITIONS, check_edition
from common.models import Library
from common.refusals import Refusal
from common.text import fold, listed, quoted
from common.users import User
from warbands.catalogue import Catalogue
from warbands.models import HOLDINGS, Action, Entry, RulesRevision, Warband
from warbands.rules._options import options_for
from warbands.rules.lines import LineKind
from warbands.rules.rulebook import LATEST_RULINGS, Rules, house_rules_of, laid_over, load_rules, spelt_out
from warbands.rules.settings import compare_with_book
from warbands.services import _club_numbers
from warbands.services.journal import Change, changing, locked_warband
from warbands.services.possessions import item_name


def library_of(user: User, edition: int) -> Library:
    return Library.objects.get_or_create(owner=user, edition=check_edition(edition), is_for_a_copy=False)[0]


def new_revision(
    library: Library,
    house_rules: Mapping[str, Any] | None = None,
    *,
    preset: str = "",
    rulings: int = LATEST_RULINGS,
) -> RulesRevision:
    """`house_rules` are laid over the preset, if any, and that over the book.

    One that replaces another takes its `rulings`.
    """
    values = dict(house_rules or {})
    if preset:
        presets = load_rules(library.edition, rulings=rulings).presets
        if (named := next((name for name in presets if fold(name) == fold(preset)), None)) is None:
            raise Refusal(f"This edition's presets are: {listed(presets) or 'none'}.", field="preset")
        values = laid_over(presets[named], spelt_out(values))
    rules = load_rules(library.edition, values, rulings=rulings)
    catalogue = Catalogue(rules, library.pk)
    values = house_rules_of(rules)
    if rules.books:
        values["books"] = _books(catalogue, rules.books)
    if rules.options:
        values["options"] = _options(rules)
    values.pop("amendments", None)
    if amendments := _club_numbers.checked(rules):
        values["amendments"] = amendments
    if rules.starting_items:
        values["starting_items"] = [_starting_item(catalogue, name) for name in rules.starting_items]
    return RulesRevision.objects.create(
        edition=library.edition, library=library, house_rules=values, rulings=rulings
    )


def _books(catalogue: Catalogue, names: tuple[str, ...]) -> list[str]:
    wanted = set()
    for name in names:
        if (book := book_named(name)) is None:
            known = listed(catalogue.books)
            raise Refusal(f"There is no book called {quoted(name)}. There are {known}.", field="books")
        if book.name not in catalogue.books:
            raise Refusal(f"{book.name} is for the {EDITIONS[book.edition].lower()}.", field="books")
        wanted.add(book.name)
    return sorted(wanted)


def _options(rules: Rules) -> list[str]:
    known = {fold(option.name): option.name for option in options_for(rules.edition)}
    if unknown := next((name for name in rules.options if fold(name) not in known), None):
        raise Refusal(f"No book has an optional rule called {quoted(unknown)}.", field="options")
    return [name for key, name in known.items() if key in map(fold, rules.options)]


def _starting_item(catalogue: Catalogue, name: str) -> str:
    try:
        kind, spell = catalogue.find_item(name)
        if kind.kind in HOLDINGS:
            raise Refusal(f"{kind.name} belongs to a base, and cannot be a starting item.")
        return item_name(kind, spell)
    except Refusal as refusal:
        raise Refusal(refusal.message, field="starting_items") from None


def take_rules(change: Change, revision: RulesRevision, summary: str) -> None:
    """The entry lists each rule that changes. Games already played keep the revision that they had."""
    before = {row.label: row.ours for row in compare_with_book(change.warband.rules)}
    after = {row.label: row.ours for row in compare_with_book(revision.rules)}
    if change.rules.amendments != revision.rules.amendments:
        were, are = map(_club_numbers.compare_numbers, (change.rules, revision.rules))
        book = {row.label: row.book for row in (*were, *are)}
        before |= book | {row.label: row.ours for row in were}
        after |= book | {row.label: row.ours for row in are}
    change.entry.summary = summary
    for label in before | after:
        if (old := before.get(label, "Nothing")) != (new := after.get(label, "Nothing")):
            change.note(
                f"{label}: {new}, instead of {old}", LineKind.RULE_CHANGED, name=label, was=old, now=new
            )
    change.set(change.warband, revision=revision)


def adopt_rules(*, warband: Warband, revision: RulesRevision, summary: str, by: User) -> Entry:
    with changing(warband, Action.RULES, by=by) as change:
        take_rules(change, revision, summary)
    return change.entry


@transaction.atomic
def set_house_rules(*, warband: Warband, house_rules: Mapping[str, Any], preset: str = "", by: User) -> Entry:
    """For a lone warband. These replace its house rules as a whole."""
    current = locked_warband(warband)
    if not current.has_own_rules:
        raise Refusal("This warband plays by its campaign's rules.")
    revision = new_revision(
        current.revision.library, house_rules, preset=preset, rulings=current.revision.rulings
    )
    return adopt_rules(warband=warband, revision=revision, summary="Changed the house rules", by=by)


def with_numbers(revision: RulesRevision, changes: _club_numbers.Changes) -> dict[str, Any] | None:
    """Return its house rules with some of the club's numbers changed, or None if they are so already."""
    amendments = _club_numbers.with_changes(revision.rules, changes)
    rules = load_rules(revision.edition, {"amendments": amendments})
    if _club_numbers.checked(rules) == _club_numbers.in_force(revision.rules):
        return None
    return {**revision.house_rules, "amendments": amendments}


@transaction.atomic
def set_numbers(*, warband: Warband, changes: _club_numbers.Changes, by: User) -> None:
    """For a lone warband. Its other numbers and house rules stay as they are."""
    if house_rules := with_numbers(locked_warband(warband).revision, changes):
        set_house_rules(warband=warband, house_rules=house_rules, by=by)


def with_books(
    revision: RulesRevision, books: Sequence[str], options: Sequence[str]
) -> dict[str, Any] | None:
    """Return its house rules with these books and optional rules, or None if it has them already."""
    if (set(books), set(options)) == (set(revision.rules.books), set(revision.rules.options)):
        return None
    amendments = _club_numbers.in_force(revision.rules)
    return {**revision.house_rules, "books": list(books), "options": list(options), "amendments": amendments}


@transaction.atomic
def set_books(*, warband: Warband, books: Sequence[str], options: Sequence[str] = (), by: User) -> None:
    """For a lone warband. Its other house rules stay as they are."""
    if house_rules := with_books(locked_warband(warband).revision, books, options):
        set_house_rules(warband=warband, house_rules=house_rules, by=by)
