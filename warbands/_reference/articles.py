"""All that the reference says of one entry."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.urls import reverse

from common.catalogue import CatalogueEntry, key_of
from common.editions import EDITIONS
from common.numbers import plain, signed
from common.text import fold, listed
from spells.casting import Relation
from spells.models import School, Spell
from warbands._amendments import typed_traits
from warbands._reference.index import (
    SECTIONS,
    Listing,
    Section,
    core_tables,
    keywords,
    listing_of,
    stored,
    unstored,
)
from warbands.models import HOLDINGS, INTANGIBLE, Creature, DiceTable, ItemType, SoldierType
from warbands.rules._describing import FATES, describe, in_brief, roll_range
from warbands.rules._needs import Needs
from warbands.rules._options import options_for
from warbands.rules.rulebook import load_rules
from warbands.rules.stats import Stat, describe_mods
from warbands.rules.tables import FindRow, Harm, InjuryRow, Row, SpellRow, SurvivalRow
from warbands.rules.traits import SchoolTraits, read_traits


@dataclass(frozen=True)
class TableRow:
    roll: str
    result: str
    url: str = ""


@dataclass(kw_only=True)
class Article:
    listing: Listing
    facts: dict[str, str] = field(default_factory=dict)
    profile: Mapping[Stat, int] | None = None
    special_rules: dict[str, str] = field(default_factory=dict)
    applies: list[str] = field(default_factory=list)
    die: int = 20
    rows: list[TableRow] = field(default_factory=list)
    related: dict[str, list[Listing]] = field(default_factory=dict)


def article(edition: int, section: Section, key: str) -> Article | None:
    if listing := next((line for line in unstored(edition, section) if line.key == key), None):
        return _of_unstored(listing)
    entry = stored(edition, section).filter(key=key).first() if section.model else None
    return _of_entry(listing_of(edition, section, entry), entry) if entry else None


def other_editions(listing: Listing) -> Iterator[tuple[str, str]]:
    """Yield the title of each other edition that has it too, and its address there."""
    section, key = listing.section, listing.key
    for edition in (edition for edition in EDITIONS if edition != listing.edition):
        is_unstored = any(line.key == key for line in unstored(edition, section))
        if is_unstored or (section.model and stored(edition, section).filter(key=key).exists()):
            yield EDITIONS[edition], _url(edition, section.key, key)


def _url(edition: int, section: str, name: str) -> str:
    return reverse("reference:entry", args=[edition, section, key_of(name)])


def _of_unstored(listing: Listing) -> Article:
    edition, written = listing.edition, Article(listing=listing)
    match listing.section.key:
        case "tables":
            written.rows = _rows(edition, core_tables(edition)[listing.name])
            if listing.name == "Random spell":
                starts = listed(map(str, load_rules(edition).spell_column_starts))
                written.applies = [
                    f"A second d20 picks one of the row's four spells, which start at {starts}."
                ]
        case "options":
            written.applies = describe(next(o.status for o in options_for(edition) if o.key == listing.key))
        case "keywords":
            written.related = _having_keyword(edition, listing.name)
    return written


def _of_entry(listing: Listing, entry: Any) -> Article:
    edition, written = listing.edition, Article(listing=listing)
    if isinstance(entry, School):
        written.applies = describe(read_traits(SchoolTraits, entry.traits))
        written.facts = _relations(edition, entry)
        written.related = {"Spells": _listed(edition, "spells", school=entry)}
    elif isinstance(entry, Spell):
        rituals = {key_of(name): ritual for name, ritual in load_rules(edition).rituals.items()}
        ritual = typed_traits(entry) or rituals.get(entry.key)
        written.applies = describe(read_traits(Needs, entry.needs)) + describe(ritual)
        written.facts = _casting(edition, entry)
    else:
        written.applies = describe(entry.effects, without=["keywords"])
        written.special_rules = {name: _meaning(name) for name in getattr(entry.effects, "keywords", ())}
        written.facts = dict(_particulars(entry))
        written.profile = getattr(entry, "profile", None)
    if isinstance(entry, DiceTable):
        written.die, written.rows = entry.effects.die, _rows(edition, entry.effects.rows)
    if listing.aliases:
        written.facts["Also called"] = listed(listing.aliases)
    if tables := _tables_giving(listing):
        written.related["Rolled on"] = tables
    return written


def _listed(edition: int, section: str, **filters: Any) -> list[Listing]:
    return [
        listing_of(edition, SECTIONS[section], e)
        for e in stored(edition, SECTIONS[section]).filter(**filters)
    ]


def _particulars(entry: CatalogueEntry) -> Iterator[tuple[str, str]]:
    if isinstance(entry, SoldierType | Creature) and entry.gear:
        yield "Gear", entry.gear
    if isinstance(entry, SoldierType):
        yield "Item slots", str(entry.item_slots)
    if isinstance(entry, ItemType) and entry.kind not in (*HOLDINGS, *INTANGIBLE):
        if entry.price is None and "price" not in entry.effects.unknown:
            yield "Price", "Never for sale"
        yield "Sells for", f"{plain(entry.sale_price)} gc" if entry.sale_price else "Nothing"


def _casting(edition: int, spell: Spell) -> dict[str, str]:
    wizards: dict[int, list[str]] = defaultdict(list)
    for school in stored(edition, SECTIONS["schools"]):
        if not school.book or "playable" in school.traits:
            wizards[spell.casting_number_for(school)].append(school.name)
    facts = {"Category": spell.category, "Attack": "" if spell.attack is None else signed(spell.attack)}
    facts |= {f"Cast on {number} by": listed(wizards[number]) for number in sorted(wizards)}
    return {label: value for label, value in facts.items() if value}


def _relations(edition: int, school: School) -> dict[str, str]:
    if school.book and "playable" not in school.traits:
        return {}
    others = list(stored(edition, SECTIONS["schools"]).exclude(pk=school.pk))
    named = {
        f"{relation.capitalize()} ({signed(relation.penalty)})": listed(
            other.name for other in others if school.relation_to(other) == relation
        )
        for relation in Relation
    }
    return {label: names for label, names in named.items() if names}


def _plain_keyword(keyword: str) -> str:
    return fold(re.sub(r"\(.*\)", "", keyword))


def _meaning(keyword: str) -> str:
    return next((text for name, text in keywords().items() if fold(name) == _plain_keyword(keyword)), "")


def _having_keyword(edition: int, keyword: str) -> dict[str, list[Listing]]:
    found = {
        SECTIONS[section].title: [
            line
            for line in _listed(edition, section, traits__keywords__icontains=keyword)
            if fold(keyword) in map(_plain_keyword, line.tags)
        ]
        for section in ("soldiers", "creatures", "items", "attachments")
    }
    return {title: lines for title, lines in found.items() if lines}


def _rows(edition: int, rows: Iterable[Row]) -> list[TableRow]:
    return [TableRow(roll_range(row), _result(row), _link(edition, row)) for row in rows]


def _result(row: Row) -> str:
    match row:
        case SurvivalRow():
            return FATES[row.fate]
        case SpellRow():
            return ", ".join(row.spells)
        case InjuryRow():
            return f"{row.name}: {_harm(row.once)}. A second time: {_harm(row.twice)}."
    words = in_brief(row) or "nothing"
    return words if words.startswith("d20") else words[0].upper() + words[1:]


def _harm(harm: Harm) -> str:
    fee = harm.fee and f"{harm.fee} gc before each game, or {signed(harm.unpaid_health)} Health"
    casting = harm.casting and f"{signed(harm.casting)} to casting"
    return ", ".join(
        part for part in (describe_mods(harm.mods), casting, fee, harm.note, "death" * harm.fatal) if part
    )


def _named_by(row: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Yield the section and name of each thing that a row gives, the most telling first."""
    fields = {
        "spell": "spells",
        "item": "items",
        "table": "tables",
        "figure": "soldiers",
        "attach": "attachments",
    }
    yield from ((section, row[name]) for name, section in fields.items() if row.get(name))
    yield from (("creatures", name) for name in row.get("creatures", ()))


def _link(edition: int, row: Row) -> str:
    named = next(_named_by(vars(row)), None) if isinstance(row, FindRow) else None
    return _url(edition, *named) if named else ""


def _tables_giving(listing: Listing) -> list[Listing]:
    def gives(rows: Iterable[Mapping[str, Any]]) -> bool:
        named = (name for row in rows for section, name in _named_by(row) if section == listing.section.key)
        return listing.key in map(key_of, named)

    edition, tables = listing.edition, SECTIONS["tables"]
    core = core_tables(edition)
    found = [line for line in unstored(edition, tables) if gives(map(vars, core[line.name]))]
    word = max(re.findall("[A-Za-z]+", listing.name), key=len, default="")
    likely = stored(edition, tables).filter(traits__icontains=word)
    return found + [listing_of(edition, tables, t) for t in likely if gives(t.traits["rows"])]
