"""The shipped entries that a process keeps in memory are always the database's."""

import uuid

import pytest
from django.core.management import call_command
from django.db import connection

from common import _stamp
from common.models import CatalogueStamp
from common.transactions import rolled_back
from spells.models import School
from tests.support import GRIMOIRE_OF_IMP, found, throw
from warbands._shipped import Shipped, shipped_for
from warbands.access import warband_to_edit
from warbands.catalogue import Catalogue
from warbands.models import SoldierType
from warbands.rules.rulebook import load_rules
from warbands.services.games import Casualty, PostGame, record_game
from warbands.services.house_rules import library_of
from warbands.services.items import sell
from warbands.state import State

pytestmark = pytest.mark.usefixtures("site")
THUGS = SoldierType.objects.filter(key="thug", edition=1)


def soldiers(library=None, **house_rules):
    return Catalogue(load_rules(1, house_rules), library).soldiers


def prices():
    return {kind.name: kind.price for kind in soldiers()}


def save_the_shared_row():
    thug = soldiers().find("Thug")
    thug.price = 7
    thug.save()


def yeti(**fields):
    stats = dict.fromkeys(("move", "fight", "shoot", "armour", "will", "health"), 5)
    return SoldierType(name="Yeti", price=75, edition=1, **stats | fields)


def test_a_second_catalogue_reads_only_the_stamp(django_assert_num_queries):
    prices()
    with django_assert_num_queries(1):
        assert prices()["Thug"] == 20


@pytest.mark.parametrize(
    "write",
    [
        save_the_shared_row,
        lambda: THUGS.update(price=7),
        lambda: THUGS.delete(),
        lambda: THUGS.get().delete(),
        lambda: SoldierType.objects.bulk_create([yeti(key="yeti")]),
    ],
)
def test_any_write_is_seen_by_another_worker_and_so_is_its_rollback(write, monkeypatch):
    before = prices()
    others = {(Shipped, 1): (CatalogueStamp.objects.get().value, Shipped(1))}
    with rolled_back():
        write()
        stored = dict(SoldierType.objects.filter(edition=1, book="").values_list("name", "price"))
        with monkeypatch.context() as worker:
            worker.setattr(_stamp, "_cache", others)
            assert prices() == stored != before
    assert prices() == before


@pytest.mark.slow
def test_a_start_leaves_the_stamp_alone_unless_it_mends_an_entry():
    stamp = CatalogueStamp.objects.get().value
    call_command("load_catalogue")
    assert CatalogueStamp.objects.get().value == stamp
    THUGS.update(price=7)
    assert prices()["Thug"] == 7
    call_command("load_catalogue")
    assert prices()["Thug"] == 20


def test_a_renamed_school_shows_on_its_spells():
    shipped_for(1)
    School.objects.filter(key="witch").update(name="Hedge Witch")
    assert Catalogue(load_rules(1)).spells.find("Mud").school.name == "Hedge Witch"


def test_a_restored_database_brings_its_own_stamp():
    prices()
    with connection.cursor() as cursor:
        cursor.execute(f"UPDATE {SoldierType._meta.db_table} SET price = 7")
    CatalogueStamp.objects.update(value=uuid.uuid4())
    assert prices()["Thug"] == 7


def test_what_changed_while_it_was_read_is_not_cached():
    def read_during_a_write(edition):
        THUGS.update(price=7)
        return Shipped(edition)

    with rolled_back():
        _stamp.cached_until_restamped(1, read_during_a_write)
    assert not _stamp._cache


def test_each_reader_has_its_own_cached_value():
    assert [_stamp.cached_until_restamped(1, read) for read in (str, hex, str)] == ["1", "0x1", "1"]


def test_own_content_and_a_clubs_numbers_stay_their_own(owner, clubmate):
    mine, theirs = library_of(owner, 1), library_of(clubmate, 1)
    before, stamp = prices(), CatalogueStamp.objects.get().value
    yeti(library=mine).save()
    in_order = SoldierType.objects.filter(edition=1, book="").values_list("name", flat=True)
    assert [kind.name for kind in soldiers(mine.pk)] == list(in_order)
    assert soldiers(theirs.pk).get("Yeti") is None
    assert soldiers(amendments={"soldiers": {"thug": {"price": 7}}}).find("Thug").price == 7
    assert (prices(), CatalogueStamp.objects.get().value) == (before, stamp)


def test_playing_changes_no_shared_entry(owner):
    shared = shipped_for(1)
    band = found(
        owner, {"books": Catalogue(load_rules(1)).books, "amendments": {"items": {"grimoire": {"price": 7}}}}
    )
    band.play(100, down={"apprentice": [5]}, treasure=[GRIMOIRE_OF_IMP, (), ()])
    band.level(learn="Imp")
    band.undo()

    def columns(shipped):
        entries = (entry for shelf in shipped.entries.values() for entry in shelf)
        return [[getattr(entry, field.attname) for field in entry._meta.fields] for entry in entries]

    assert shipped_for(1) is shared
    assert columns(shared) == columns(Shipped(1))


@pytest.mark.parametrize("is_stale", [False, True])
def test_a_post_game_uses_the_rows_that_its_page_read_only_if_they_still_hold(band, owner, is_stale):
    band.give("Potion of Healing", to="wizard")
    seen = State(warband := warband_to_edit(owner, band.id))
    (potion,), thug = seen.items, band.card("Thug")
    assert seen.figure(thug.id)
    if is_stale:
        band.do(sell, item=potion.pk)
    states = []
    game = PostGame(casualties=[Casualty(thug.id, throw(1))])
    record_game(
        warband=warband, game=game, by=owner, seen=seen, check=lambda change: states.append(change.state)
    )
    assert states[0].items == ([] if is_stale else [potion])
    assert (states[0].catalogue is seen.catalogue) != is_stale
    assert not seen.figure(thug.id).departure
    assert thug.id not in [card.id for card in band.roster.figures]
