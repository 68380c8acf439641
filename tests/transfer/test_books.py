"""What the books add to a warband travels in its file and its campaign's, whether or not the book is on."""

import json

import pytest

from campaigns.services.membership import join_campaign
from campaigns.services.setup import create_campaign
from campaigns.transfer import export_campaign, import_campaign
from common.transfer.columns import Links
from common.transfer.documents import Node
from spells.models import Spell
from tests.support import Band
from tests.transfer.support import comparable
from tests.warbands.moving.support import bring, describe
from warbands.models import ItemType, SoldierType, Warband
from warbands.services.house_rules import set_house_rules
from warbands.transfer.own import export_warband
from warbands.transfer.tables import ROWS

OPTIONS = ("Vampire wizards", "Flourishes")


@pytest.fixture
def vampire(owner):
    """With a book's school, spell, status, soldier, mutation, flourish, counter and locked item."""
    artefact = next(kind for kind in ItemType.objects.filter(edition=2) if kind.effects.unlock)
    attached = ["Mutation: Crystalline Body", "Channel Knowledge", "A cold stare"]
    band = describe(
        owner,
        edition=2,
        school="Vampire",
        wizard={"name": "Morwen", "attachments": [{"name": name} for name in attached]},
        spells=[{"name": name} for name in ("Lifedrain", "Absorb Knowledge", "Revenant")],
        soldiers=[{"type": "Knight (revenant)"}, {"type": "Dire Hound"}],
        vault=[f"{artefact.name} (locked)", artefact.name, "Grimoire of Lichdom"],
        counters={"Supplies": 12, "Favours owed": 2},
        house_rules={"options": ["Flourishes"]},
    )
    band.play(130)
    band.adjust(counter="Supplies", counter_by=-5)
    return band


def check_all_is_there(band):
    state = band.state
    assert (band.warband.school.name, state.rules.xp_per_level) == ("Vampire", 120)
    assert state.counters == {"Supplies": 7, "Favours owed": 2}
    assert sorted(item.is_locked for item in state.items) == [False, False, True]
    attached = {each.name for each in state.attached_to(state.wizard)}
    assert attached == {"Vampire", "Crystalline Body", "Channel Knowledge", "A cold stare"}
    assert (band.stats("wizard")[3], band.stats("Knight")[4]) == (12, 0)
    assert set(band.spells) == {"Lifedrain", "Absorb Knowledge", "Revenant"}


@pytest.mark.parametrize("books_on", [True, False])
def test_a_warbands_file(vampire, stranger, books_on):
    if not books_on:
        vampire.do(set_house_rules, house_rules={})
    copy = bring(stranger, export_warband(vampire.warband))
    check_all_is_there(copy)
    assert set(copy.warband.rules.options) == set(OPTIONS if books_on else ())
    assert comparable(copy.json) == comparable(vampire.json)
    for _ in range(1 if books_on else 2):
        copy.undo()
    assert copy.state.counters["Supplies"] == 12


@pytest.mark.parametrize("books_on", [True, False])
def test_a_campaigns_file(vampire, organiser, stranger, books_on):
    theirs = vampire.warband.revision.house_rules if books_on else {}
    campaign = create_campaign(name="Long Night", edition=2, house_rules=theirs, by=organiser)
    join_campaign(campaign=campaign, warband=vampire.warband, by=vampire.by)
    copy = import_campaign(data=export_campaign(campaign), by=stranger)
    band = Band(Warband.objects.get(owner=stranger), stranger)
    check_all_is_there(band)
    assert copy.frostgrave.rules == campaign.frostgrave.rules
    assert band.json["wizard"].keys() == vampire.json["wizard"].keys()
    assert comparable(band.json["wizard"]) == comparable(vampire.json["wizard"])


@pytest.mark.parametrize(
    ("model", "table"), [(ItemType, "items"), (SoldierType, "figures"), (Spell, "spells")]
)
def test_every_shipped_entrys_traits_survive_a_file(site, model, table):
    column, links = ROWS[table].columns["traits"], Links(2)
    for entry in model.objects.all():
        written = json.loads(json.dumps(column.write(entry.traits, links)))
        read = model(traits=column.read(Node(written), links))
        assert getattr(read, "effects", None) == getattr(entry, "effects", None), entry.name
        assert bool(read.traits) == bool(entry.traits), entry.name
