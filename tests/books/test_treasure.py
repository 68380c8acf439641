"""A book's or club's treasure table in place of a core roll."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.books.post_game import THAW, correct, item, replayed, scenario, table, texts
from tests.support import GRIMOIRE_OF_IMP, found, throw, words
from warbands.services import items
from warbands.services.treasure import roll_oldest_treasure

ON_THAW = f"table={THAW}"


@pytest.fixture
def reader(owner):
    return found(owner, {"books": [THAW]}, soldiers=["Thug"])


def test_a_token_is_rolled_on_the_books_table(reader, api):
    body = {
        "tallies": {"treasure_recovered": 2},
        "treasure": [{"table": THAW, "rolls": [14]}, {"rolls": [13, 4, 7]}],
    }
    api.ok(f"/warbands/{reader.id}/games", body)
    assert reader.vault == ["Crystal Rose", "Grimoire of Imp"]
    line = next(line for line in reader.warband.entries.last().lines if line.kind == "treasure")
    assert (line.text, line.facts["table"]) == ("Crystal Rose (Lich Lord treasure)", "Lich Lord treasure")


def test_it_needs_its_book_and_a_name_that_exists(band, reader):
    with band.refused(f"have not switched on {THAW}"):
        band.play(treasure=[(ON_THAW, 14)])
    with reader.refused("no treasure table called “Hoard”"):
        reader.play(treasure=[("table=Hoard", 14)])


def test_the_sites_dice_are_the_same_with_a_book_on(band, reader):
    assert texts(band.play(treasure=[(), ()])) == texts(reader.play(treasure=[(), ()]))


def test_its_limit_holds_for_tokens_that_are_rolled_later(reader):
    with reader.refused("1 roll on Lich Lord treasure at most"):
        reader.play(treasure=[(ON_THAW, 1), (ON_THAW, 2)])
    reader.play(treasure=[None, None])
    reader.do(roll_oldest_treasure, throw=throw(ON_THAW, 1))
    with reader.refused("1 roll on Lich Lord treasure at most"):
        reader.do(roll_oldest_treasure, throw=throw(ON_THAW, 2))
    reader.play(treasure=[(ON_THAW, 3)])
    assert reader.vault == ["Sword of Undead Slaying", "Wraithbottle"]


def test_a_correction_moves_the_roll_to_another_table(reader):
    entry = reader.play(treasure=[GRIMOIRE_OF_IMP, (ON_THAW, 14)])
    assert replayed(reader) == texts(entry)
    with reader.refused("at most"):
        correct(reader, treasure=[throw(ON_THAW, 1), throw(ON_THAW, 14)])
    correct(reader, treasure=[throw(ON_THAW, 1), throw(*GRIMOIRE_OF_IMP)])
    assert reader.vault == ["Grimoire of Imp", "Wraithbottle"]


def test_a_game_is_still_corrected_once_its_table_is_retired_or_limited(band):
    hoard = table("Hoard", {"gold": 7}, use="treasure", per_game=None)
    entry = band.play(treasure=[("table=Hoard",), ("table=Hoard",)])
    hoard.retired, hoard.traits["per_game"] = True, 1
    hoard.save()
    assert replayed(band) == texts(entry)


def test_tables_nest_and_give_counters_and_words(band):
    item("Rations", "counter")
    table("Larder", {"counters_per_pip": {"Rations": 2}, "text": "It smells."}, die=6)
    table("Cellar", {"gold": 5, "table": "Larder"}, use="treasure")
    entry = band.play(treasure=[("table=Cellar", 1, 6, 4)])
    assert texts(entry, "Treasure") == ["5 gc; It smells; Rations +8 (Cellar)"]
    assert band.state.counters == {"Rations": 8}
    with band.refused("Larder (d6) must be from 1 to 6"):
        band.play(treasure=[("table=Cellar", 1, 7)])


def test_counters_take_their_dice_in_order_of_name(band):
    item("Rations", "counter")
    item("Wood", "counter")
    table("Store", {"counters_per_pip": {"Wood": 1, "Rations": 1}}, use="treasure")
    band.play(treasure=[("table=Store", 1, 3, 9)])
    assert band.state.counters == {"Rations": 3, "Wood": 9}


def test_tables_that_lead_to_each_other_are_refused(band):
    table("Loop", {"table": "Loop"}, use="treasure")
    with band.refused("more than 100 rolls"):
        band.play(treasure=[("table=Loop",)])


def test_a_unique_item_is_rolled_again_even_once_it_is_gone(band):
    item("Crown"), item("Sceptre")
    table("Regalia", {"item": "Crown"}, {"item": "Sceptre"}, use="treasure", unique=True)
    band.play(treasure=[("table=Regalia", 1)])
    band.do(items.discard, item=band.item("Crown").pk)
    entry = band.play(treasure=[("table=Regalia", 1, 2, 20)])
    assert (band.vault, replayed(band, 2)) == (["Sceptre"], texts(entry))
    band.play(treasure=[("table=Regalia", 1)])
    assert band.vault == ["Crown", "Sceptre"]


def test_only_the_central_treasure_may_add_to_its_second_die(band):
    table("Depths", {"gold": 1}, {"gold": 100})
    table("Vaults", {"table": "Depths"}, use="treasure", per_game=2, central_bonus=2)
    raised = ("table=Vaults", "add_bonus", 1, 9)
    assert band.play(treasure=[raised, raised], central=True).gold == 101
    band.play(treasure=[None], central=True)
    assert band.do(roll_oldest_treasure, throw=throw(*raised)).gold == 100


def test_a_scenario_sets_the_tables(reader):
    table("Vats", {"gold": 3}, {"gold": 4}), table("Throne", {"gold": 50})
    scenario("The Vats", treasure_table="Vats", central_table="Throne", rolls_twice=True)
    entry = reader.play(scenario="The Vats", central=True, treasure=[(), (1, 20, "take_second"), None])
    assert entry.gold == 54
    with reader.refused("that treasure is rolled on Vats"):
        reader.do(roll_oldest_treasure, throw=throw(ON_THAW))
    assert reader.do(roll_oldest_treasure, throw=throw(1, 20)).gold == 3


@pytest.mark.parametrize("rolls", [0, 2])
def test_a_scenario_sets_how_often_its_books_table_is_used(reader, rolls):
    scenario("The Barrow", book=THAW, book_rolls=rolls)
    with reader.refused(f"{rolls} rolls on Lich Lord treasure at most"):
        reader.play(scenario="The Barrow", treasure=[(ON_THAW, 1)] * (rolls + 1))
    reader.play(scenario="The Barrow", treasure=[(ON_THAW, 1)] * rolls)
    assert len(reader.vault) == rolls


def test_a_status_changes_the_rolls_the_table_and_the_rerolls(band):
    table("Tundra", {"gold": 1}, {"gold": 10})
    status = {"treasure_rolls": 1, "treasure_rerolls": 1, "treasure_table": "Tundra"}
    band.give(item("Idol", in_vault=True, status=status).name)
    again = ("extra_reroll", 1, 20)
    entry = band.play(treasure=[again, again], treasure_recovered=2)
    assert texts(entry, "Treasure")[:3] == ["Idol: 1 treasure roll more", "10 gc (Tundra)", "1 gc (Tundra)"]
    assert replayed(band) == texts(entry)
    assert band.do(roll_oldest_treasure, throw=throw(*again)).gold == 1


def test_the_black_market_uses_only_tables_that_allow_it(reader):
    reader.house_rules(books=[THAW], black_market_rolls=2)
    table("Stalls", {"item": "Crystal Rose"}, use="treasure", black_market=True)
    with reader.refused("The black market does not use Lich Lord treasure"):
        reader.play(market=[throw(ON_THAW)])
    reader.play(treasure=[("table=Stalls",)], market=[throw("table=Stalls"), throw(1)])
    assert [(offer.name, offer.price) for offer in reader.state.market_offers] == [("Crystal Rose", 400)]


def test_a_books_spells_do_not_stand_before_transcendence(reader):
    school = [s for s in reader.state.catalogue.spells if s.school.name == "Necromancer" and not s.book]
    reader.teach(*(spell.name for spell in school if spell.name not in reader.spells))
    reader.play(treasure=[(ON_THAW, 18, "transcendence")])
    assert reader.vault == ["Grimoire of Transcendence"]


def test_the_page_offers_the_table_and_keeps_a_refusal_on_its_treasure(reader, web):
    query = {"step": "Experience", "go": "next", "tally-treasure_recovered": 2}
    assert "Lich Lord treasure (1 a game)" in words(web.get(reader.url("post_game"), query))
    for token in ("treasure-1-1", "treasure-1-2"):
        query |= {
            "step": "Treasure",
            token: 14,
            f"{token}-choice": "table=lich-lord-treasure",
            f"{token}-step": ["", ""],
        }
    page = web.get(reader.url("post_game"), query)
    assert page.context["step"] == "Treasure"
    assert ["at most" in panel.error for panel in page.context["form"].treasure_panels] == [False, True]


def test_the_treasure_page_offers_the_table_and_marks_a_roll_that_is_too_high(band, web):
    table("Purse", {"gold": 9}, use="treasure", die=6)
    band.play(treasure=[None])
    assert "Purse (1 a game)" in words(web.get(band.url("treasure")))
    data = {"treasure-1-1-choice": "table=purse", "treasure-1-1-step": ["", ""], "confirm": ""}
    assert "must be from 1 to 6" in words(web.post(band.url("treasure"), data | {"treasure-1-1": 7}))
    web.post(band.url("treasure"), data | {"treasure-1-1": 6})
    assert band.warband.entries.last().gold == 9


def test_with_no_book_on_the_queries_are_few(band, web, api):
    step = {"step": "Treasure", "go": "next", "tally-treasure_recovered": 3, "down": [3, 4]}
    with CaptureQueriesContext(connection) as drawing:
        web.get(band.url("post_game"), step)
    assert len(drawing) <= 16
    with CaptureQueriesContext(connection) as recording:
        api.ok(f"/warbands/{band.id}/games", {"tallies": {"treasure_recovered": 3}, "treasure": [{}, {}]})
    taking_locks = 6 if connection.vendor == "postgresql" else 0
    assert len(recording) <= 30 + taking_locks
