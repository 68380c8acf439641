import re
from pathlib import Path

from campaigns.kingdoms.models import Battle, ChangeKind, Entry, EntryKind
from campaigns.kingdoms.services import battles, reports, treasury
from tests.campaigns.kingdoms.support import pts

MANUAL = Path(__file__).parents[3] / "docs/journal.md"


def documented(heading):
    table = MANUAL.read_text("utf-8").partition(f"| {heading} |")[2].partition("\n\n")[0]
    rows = re.findall(r"(?m)^\| `(\w+)` \|[^|]*\|([^|]*)\|$", table)
    return {(kind, frozenset(re.findall(r"`(\w+)`", facts))) for kind, facts in rows}


def play_every_kind(war, by):
    war.rules(spoils=50)
    war.territory("Vale", holder="South")
    war.building("Hall", cost=100, unlocks=["hero"])
    treasury.pay(kingdom=war.north, amount=pts(5), reason="Ale", by=by)
    treasury.adjust(kingdom=war.north, amount=pts(5), reason="A prize", by=by)
    for kingdom in (war.south, war.north):
        treasury.build(kingdom=kingdom, building="Hall", by=by)
    battle = war.battle(wager=10)
    treasury.undo(kingdom=war.north, by=by)
    battle = battles.edit_battle(battle=battle, terms=war.terms(wager=20, territory="Vale"), by=by)
    war.found(by, "East")
    war.battle("East", "South", territory="Vale", choices=None)
    reports.add_account(battle=war.report(battle), story="It rained.", by=by)
    war.round(pair_kingdoms=False)
    war.correct(battle, "defender")
    war.correct(battle, None)
    reports.reinstate_battle(battle=battle, by=by)
    battles.edit_battle(battle=war.correct(battle, None), terms=war.terms(wager=30), by=by)


def test_the_manual_lists_each_kind_with_its_facts(war, organiser):
    play_every_kind(war, organiser)
    entries = {(entry.kind, frozenset(entry.facts)) for entry in Entry.objects.all()}
    changes = {
        (change["kind"], frozenset(change["facts"]))
        for battle in Battle.objects.all()
        for change in battle.changes
    }
    assert ({kind for kind, _ in entries}, entries) == (set(EntryKind), documented("Entry"))
    assert ({kind for kind, _ in changes}, changes) == (set(ChangeKind), documented("Change"))
