"""Every book's files: each entry is valid, each table covers its die once, and every name is of something."""

from collections import Counter, defaultdict
from dataclasses import fields, is_dataclass
from functools import cache

import pytest

from common.assets import FIXTURES, read_fixture
from common.books import all_books
from common.catalogue import key_of
from common.editions import EDITIONS, has_topic, read_edition
from common.text import fold
from spells.models import School, Spell
from warbands._loading import TOPICS, columns_of
from warbands.models import INTANGIBLE, ItemKind, Role
from warbands.roster._tags import PLAIN_TAGS
from warbands.rules._needs import Limit, Needs
from warbands.rules._options import options_for
from warbands.rules._rites import Cost, Result, Rite, Roll, SurvivalHook
from warbands.rules._status import Status
from warbands.rules.play import SpellInPlay
from warbands.rules.rituals import Ritual
from warbands.rules.rulebook import load_rules
from warbands.rules.tables import FindRow, TableTraits
from warbands.rules.traits import (
    ItemTraits,
    ScenarioTraits,
    SchoolTraits,
    SoldierTraits,
    Surcharge,
    read_traits,
)

MODELS = TOPICS | {"spells": Spell, "schools": School}
CASES = [(book.name, edition) for book in all_books() for edition in EDITIONS if book.suits(edition)]
CASES += [("", edition) for edition in EDITIONS]

# What each field that holds names must name.
NAMED = {
    Needs: {"option": "option", "schools": "school", "spells": "spell"}
    | dict.fromkeys(
        ("owns", "lacks", "alongside", "not_alongside", "figure", "has", "not_figure", "unless"), "tag"
    ),
    Limit: {"of": "tag"},
    Surcharge: {"owns": "tag", "school": "school"},
    Status: {"treasure_table": "table"}
    | {"price_exempt": "tag", "sale_prices": "tag", "closed_spells": "spell or school"}
    | {
        "open_from": "item",
        "open_spells": "spell or school",
        "creatures": "spell",
        "creatures_get": "spell",
        "counts_as_standard": "soldier",
    },
    Result: {"counters": "counter", "items": "find", "loses": "tag", "learns": "spell", "table": "table"}
    | {
        "forgets": "spell or school",
        "figure": "soldier",
        "attach": "attachment",
        "school": "school",
        "for_each": "tag",
    },
    Cost: {"item": "tag", "exempt": "tag", "counters": "counter"},
    Roll: {"counters": "counter"},
    Rite: {"choose": "group", "spell": "spell"},
    SpellInPlay: {"summons": "creature"},
    SurvivalHook: {"covers": "tag", "absorbs": "injury", "wrecks": "tag"},
    Ritual: {"creatures": "soldier", "then_cast": "spell", "needs_resource": "item"},
    FindRow: {
        "item": "item",
        "table": "table",
        "spell": "spell",
        "creatures": "creature",
        "figure": "soldier",
    }
    | {"attach": "attachment", "counters": "counter", "counters_per_pip": "counter"},
    TableTraits: {"also": "table"},
    ItemTraits: {"gear": "gear", "cancels": "injury", "spell": "spell", "casting": "spell", "holds": "tag"}
    | {"table": "table", "sale_per_spell": "school"},
    SoldierTraits: {"carries": "tag", "comes_with": "attachment", "holds": "tag", "helps_cast": "spell"}
    | {"needs_resource": "item", "needs_spell": "spell"},
    ScenarioTraits: {"tallies": "tally"}
    | dict.fromkeys(("treasure_table", "central_table", "encounters"), "table"),
    SchoolTraits: {"aligned_for": "school", "opposed_for": "school", "attach": "attachment"},
}


@cache
def rows_in(edition):
    rows = [("schools", row) for row in read_fixture("schools.toml")["school"]]
    for topic in MODELS:
        if has_topic(edition, topic):
            rows += [(topic, row) for found in read_edition(edition, topic).values() for row in found]
        rows += [(topic, row) for book in all_books() for row in book.rows(topic, edition)]
    return [(topic, {"key": key_of(row["name"]), "book": ""} | columns_of(topic, row)) for topic, row in rows]


@cache
def known_in(edition):
    rules, known = load_rules(edition), defaultdict(set)
    for topic, row in rows_in(edition):
        traits, kind = row.get("traits", {}), row.get("kind")
        noun = "counter" if kind == "counter" else "attachment" if kind in INTANGIBLE else topic[:-1]
        known[noun.removeprefix("dice-")].add(row["key"])
        if topic in ("soldiers", "items", "attachments"):
            tags = (row["name"], row["key"], traits.get("group", ""), *traits.get("keywords", ()))
            known["tag"] |= {*tags, *row.get("gear", "").split(",")}
        if kind in INTANGIBLE:
            known["group"].add(traits.get("group", ""))
    known["table"] |= {"treasure", *rules.tables.finds}
    known["option"] = {option.name for option in options_for(edition)}
    known["gear"], known["tally"] = set(rules.gear), set(rules.xp)
    known["injury"] = {row.name for row in rules.tables.injuries}
    known["spell or school"] = known["spell"] | known["school"]
    grimoires = {f"{kind} of {spell}" for kind in ("Grimoire", "Scroll") for spell in known["spell"]}
    known["find"] = known["item"] | grimoires
    known["tag"] |= {*PLAIN_TAGS, *Role.values, *ItemKind.values, *grimoires}
    known["tag"] |= known["gear"] | known["injury"] | known["spell"]
    # Tags are folded. Anything else is looked up by its key, so "Warhound" would not find the War Hound.
    return {noun: set(map(fold if noun == "tag" else key_of, names)) for noun, names in known.items()}


def names_in(value):
    if isinstance(value, tuple):
        for each in value:
            yield from names_in(each)
    if not is_dataclass(value):
        return
    nouns = next((nouns for kind, nouns in NAMED.items() if isinstance(value, kind)), {})
    for field in fields(value):
        held = getattr(value, field.name)
        if field.name in nouns:
            yield from (
                (nouns[field.name], name) for name in ([held] if isinstance(held, str) else held) if name
            )
        yield from names_in(held)
    if isinstance(value, Status):
        yield from (("soldier", name) for creatures in value.creatures.values() for name in creatures)
        yield from (("attachment", name) for name in value.creatures_get.values())


def checked(topic, row, edition):
    """Return the entry's typed traits, and the names in its other columns."""
    school = row.get("school")
    columns = {name: value for name, value in row.items() if name != "school"}
    entry = MODELS[topic](**columns, **{} if topic == "schools" else {"edition": edition})
    entry.clean_fields(
        exclude=["school", "aliases", "aligned", "opposed", "definition", "needs", "library", "in_play"]
    )
    if topic == "schools":
        return [("school", name) for name in (*entry.aligned, entry.opposed) if name], (
            read_traits(SchoolTraits, entry.traits),
        )
    if topic == "spells":
        ritual = read_traits(Ritual, entry.traits) if entry.traits else None
        return [("school", school)], (
            ritual,
            read_traits(Needs, entry.needs),
            read_traits(SpellInPlay, entry.in_play),
        )
    return [], (entry.effects,)


@pytest.mark.parametrize(("book", "edition"), CASES)
def test_each_entry_is_valid_and_names_only_what_exists(book, edition):
    known, faults = known_in(edition), []
    entries = [
        (f"option {o.name}", [], (o.status, o.survival, o.after_game))
        for o in options_for(edition)
        if o.book == book
    ]
    for topic, row in (each for each in rows_in(edition) if each[1]["book"] == book):
        try:
            entries.append((f"{topic}: {row['name']}", *checked(topic, row, edition)))
        except Exception as fault:
            faults.append(f"{topic}: {row['name']}: {fault}")
    for where, names, traits in entries:
        for noun, name in (*names, *names_in(traits)):
            if (fold if noun == "tag" else key_of)(name) not in known.get(noun, ()):
                faults.append(f"{where} names the {noun} {name!r}, and there is none")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("edition", EDITIONS)
def test_no_two_entries_share_a_key(edition):
    keys = Counter((MODELS[topic].__name__, row["key"]) for topic, row in rows_in(edition))
    keys.update(("option", fold(option.name)) for option in options_for(edition))
    assert [key for key, count in keys.items() if count > 1] == []


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_row_names_a_spell_just_where_its_item_takes_one(edition):
    takes_one = {row["key"] for _, row in rows_in(edition) if row.get("names_a_spell")}
    tables = [row for topic, row in rows_in(edition) if topic == "dice-tables"]
    rows = [(table["name"], row) for table in tables for row in table["traits"]["rows"] if "item" in row]
    assert [
        (name, row)
        for name, row in rows
        if (key_of(row["item"]) in takes_one) != bool(row.get("spell") or row.get("random_spell"))
    ] == []


def test_a_book_has_no_file_that_would_be_passed_over():
    names = {path.stem for path in (FIXTURES / "books").glob("*/*")}
    assert names <= {*MODELS, "book", "captain"}


@pytest.mark.parametrize(
    "rolls", [[(1, 10), (12, 20)], [(1, 10), (10, 20)], [(2, 20)], [(1, 19)], [(1, 10), (11, 9), (10, 20)]]
)
def test_a_table_with_a_gap_or_an_overlap_is_not_valid(rolls):
    with pytest.raises(ValueError, match="cover"):
        read_traits(TableTraits, {"rows": [{"roll": roll} for roll in rolls]})
