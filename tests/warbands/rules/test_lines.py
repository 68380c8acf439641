"""The kinds of line: what they declare, their use in the source, and their page of the manual."""

import ast
import re
from pathlib import Path

import pytest

from warbands.models import Role
from warbands.rules.lines import CHOICES, Facts, LineKind, fault_in
from warbands.services.arrival.remarks import Topic

ROOT = Path(__file__).parents[3]
KINDS = [kind for kind in LineKind if kind]
# Where the kind comes among the arguments.
PLACES = {"note": 1, "pay": 2, "Line": 7}


def without_a_kind(source):
    """The line number of each call that writes a journal line and gives it no kind."""
    for call in ast.walk(ast.parse(source)):
        match call:
            case ast.Call(func=ast.Attribute(attr="note" | "pay" as name) | ast.Name(id="Line" as name)):
                named = [keyword.value for keyword in call.keywords if keyword.arg == "kind"]
                given = [ast.unparse(kind) for kind in (*call.args[PLACES[name] :][:1], *named)]
                is_stored = name == "Line" and not call.args and all(not one.arg for one in call.keywords)
                if not is_stored and (not given or re.fullmatch(r"''|.*UNKNOWN.*", given[0])):
                    yield call.lineno


def test_every_line_in_the_source_has_a_kind():
    paths = (path for app in ("warbands", "campaigns", "frostledger") for path in (ROOT / app).rglob("*.py"))
    sources = {path.relative_to(ROOT).as_posix(): path.read_text("utf-8") for path in paths}
    unkinded = [
        f"{name}:{number}"
        for name, source in sources.items()
        if not name.startswith("campaigns/kingdoms/")  # which has its own journal
        for number in without_a_kind(source)
    ]
    assert unkinded == []


@pytest.mark.parametrize(
    ("call", "is_found"),
    [
        ("change.note('Hired', gold=1)", True),
        ("self.change.pay(5, 'Hired', **facts)", True),
        ("change.note('Hired', LineKind.UNKNOWN)", True),
        ("Line('Hired', 'Roster')", True),
        ("Line(text='Hired', kind='')", True),
        ("change.note('Hired', LineKind.HIRED)", False),
        ("change.pay(5, 'Hired', kind=kind)", False),
        ("Line(**stored)", False),
    ],
)
def test_that_search_finds_what_it_should(call, is_found):
    assert bool(list(without_a_kind(call))) is is_found


def test_each_fact_has_a_type_and_a_kind_that_uses_it():
    assert {name for kind in KINDS for name in kind.allowed} == set(Facts.__annotations__)


def test_the_choices_follow_their_sources():
    assert set(CHOICES["role"]) == set(Role.values)
    assert set(CHOICES["topic"]) == {topic.name.lower() for topic in Topic}


def test_deleting_an_account_knows_every_kind_that_names_a_player():
    assert [kind for kind in KINDS if kind.allowed & {"player", "kept_for"}] == [LineKind.CLAIMED]


@pytest.mark.parametrize(
    ("kind", "facts", "fault"),
    [
        ("", {}, ""),
        ("bought", {"item": "Rope"}, ""),
        ("bought", {"item": "Rope", "black_market": True}, ""),
        ("sung", {}, "there is no kind of line called “sung”"),
        ("bought", {}, "a line of the kind “bought” needs the fact “item”"),
        ("archived", {"item": "Rope"}, "a line of the kind “archived” has no fact called “item”"),
        ("", {"item": "Rope"}, "a line of the kind “” has no fact called “item”"),
        ("sold", {"item": None}, "the fact “item” should be text"),
        ("capped", {"amount": True}, "the fact “amount” should be a whole number"),
        ("capped", {"amount": "3"}, "the fact “amount” should be a whole number"),
        ("disbanded", {"figures": [1, "2"]}, "the fact “figures” should be a list of whole numbers"),
        ("played_on", {"day": "Tuesday"}, "the fact “day” should be a date written as 2027-01-09"),
        ("remark", {"topic": "weather"}, "the fact “topic” should be “file”, “catalogue” or “rules”"),
    ],
)
def test_facts_are_held_to_their_kind(kind, facts, fault):
    assert fault_in(kind, facts) == fault


def test_the_manual_lists_each_kind_with_its_facts():
    page = (ROOT / "docs/journal.md").read_text("utf-8")
    kinds, _, facts = page.partition("## Kinds")[2].partition("## Facts")
    rows = re.findall(r"(?m)^\| `(\w+)` \|[^|]*\|([^|]*)\|$", kinds)
    assert {kind: set(re.findall(r"`(\w+)`(\??)", listed)) for kind, listed in rows} == {
        kind: {(name, "" if name in kind.required else "?") for name in kind.allowed} for kind in KINDS
    }
    words = {*Facts.__annotations__, *(choice for choices in CHOICES.values() for choice in choices)}
    assert {word for word in words if f"`{word}`" not in facts} == set()
