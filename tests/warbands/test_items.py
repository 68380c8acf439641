import pytest

from tests.support import found_second, pdf_pages, throw, words
from warbands.printing.sheet import roster_sheet
from warbands.services.consumables import mark_used, use_item
from warbands.services.figures import dismiss, hire_apprentice, hire_soldier
from warbands.services.items import buy, choose_gear, sell

SWORD = "Hand Weapon (+1 Fight)"


def test_a_weapon_changes_only_the_thug_who_takes_it(band):
    sword = band.give(SWORD, to="Thug")
    assert [card.stats[1].effective for card in band.roster.soldiers if card.type_name == "Thug"] == [3, 2]
    assert band.card("Thug").stats[1].working == f"+2 start, +1 {SWORD}"
    assert SWORD in pdf_pages(roster_sheet(band.roster))[0]
    with band.refused("cannot carry items"):
        band.carry(sword, "War Hound")
    band.carry(sword, None)
    assert (band.vault, band.stats("Thug")[1]) == ([SWORD], 2)


def test_a_death_takes_the_item_and_undo_brings_both_back(band):
    band.give(SWORD, to="Thug")
    before = band.json
    entry = band.play(down={"Thug": [1]})
    assert (band.roster.places.taken, band.state.items) == (7, [])
    assert f"Lost with {before['soldiers'][1]['name']}: {SWORD}" in [line.text for line in entry.lines]
    band.undo()
    assert band.json == before


def test_a_dismissed_soldiers_item_stays(band):
    band.give(SWORD, to="Thug")
    band.do(dismiss, figure=band.card("Thug").id)
    assert band.vault == [SWORD]


def test_a_close_call_loses_what_was_carried_but_the_free_weapon(band, second):
    for warband, kept in ((band, ["Hand Weapon"]), (second, ["Hand Weapon", "Dagger"])):
        warband.adjust(gold=5)
        warband.do(choose_gear, figure=warband.card("wizard").id, gear=["hand weapon", "dagger"])
        warband.give("Ring of Will", to="wizard")
        warband.play(down={"wizard": [7]})
        assert (warband.state.items, warband.card("wizard").gear) == ([], kept)


def test_items_never_pass_to_the_apprentice_and_potions_do_nothing_until_drunk(band):
    band.give("Ring of Will", to="wizard")
    band.give("Potion of Strength", to="wizard")
    assert (band.stats("wizard"), band.stats("apprentice")[4]) == ((6, 2, 0, 10, 5, 14), 2)


def test_the_second_edition_stops_armour_at_fifteen(owner):
    band = found_second(owner, soldiers=["Knight"])
    band.adjust(figure=str(band.card("Knight").id), stat="armour", stat_by=2)
    band.give("Shield (+1 Armour)", to="Knight")
    assert band.stats("Knight")[3] == 15


def test_a_staff_of_casting_is_rolled_for_and_helps_only_its_bearer(band):
    band.adjust(gold=600)
    with band.refused("rolled for, not chosen"):
        band.do(buy, item="Staff of Casting", spell="Leap")
    band.do(buy, item="Staff of Casting", throw=throw(4, 1))
    band.carry(band.item("Staff of Casting (Leap)"), "apprentice")
    assert (band.needs("Leap"), band.needs("Fog")) == ((10, 10), (10, 12))
    assert (
        band.roster.spells[5].apprentice.working
        == "8 base, +2 aligned school, +2 apprentice, −2 Staff of Casting (Leap)"
    )


@pytest.mark.parametrize(("edition", "bought", "sold"), [("band", 400, 100), ("second", 250, 30)])
def test_each_edition_has_its_own_prices(request, edition, bought, sold):
    band = request.getfixturevalue(edition)
    band.adjust(gold=400)
    assert band.do(buy, item="Scroll", spell="Fog").gold == -bought
    assert band.do(sell, item=band.item("Scroll of Fog").pk).gold == sold


def test_conditions_on_trade(band, second):
    for warband in (band, second):
        grimoire = warband.give("Grimoire of Heal")
        with warband.refused("only once the wizard knows"):
            warband.do(sell, item=grimoire.pk)
    scroll = band.give("Scroll of Heal")
    with band.refused("only once the wizard knows"):
        band.do(sell, item=scroll.pk)
    assert second.do(sell, item=second.give("Scroll of Heal").pk).gold == 30
    with second.refused("never for sale"):
        second.do(buy, item="Elixir of Life")
    with second.refused("Name the spell"):
        second.do(buy, item="Scroll")


def test_a_game_uses_up_potions_and_charges(band):
    potion, orb = band.give("Potion of Healing", to="wizard"), band.give("Orb of Power (8)", to="wizard")
    with band.refused("must be from 0 to 8"):
        band.play(used={str(orb.pk): 9})
    band.play(used={str(potion.pk): 1, str(orb.pk): 7})
    assert [item.title for item in band.state.items] == ["Orb of Power (8): 1 left"]
    band.do(mark_used, item=orb.pk)
    with band.refused("is empty"):
        band.do(sell, item=orb.pk)


def test_the_black_market_sells_only_what_was_rolled_once_and_until_the_next_game(second):
    second.house_rules(black_market_rolls=2)
    second.adjust(gold=1000)
    second.play(market=[throw(11, 9), throw(14, 4, 7)])
    with second.refused("Only the black market"):
        second.do(buy, item="Boots of Speed")
    assert second.do(buy, item="Ring of Will").gold == -300
    with second.refused("Only the black market"):
        second.do(buy, item="Ring of Will")
    second.play(market=[throw(1), throw(1)])
    with second.refused("Only the black market"):
        second.do(buy, item="Grimoire", spell="Imp")


def test_an_elixir_revives_only_the_newly_dead_and_needs_a_place(band):
    elixir = band.give("Elixir of Life")
    band.play(down={"Tracker": [1]}, treasure=[(1, 5)])
    band.do(hire_soldier, kind="Thug")
    with band.refused("is full"):
        band.do(use_item, item=elixir.pk)
    band.undo()
    band.play()
    with band.refused("no valid target"):
        band.do(use_item, item=elixir.pk)
    band.undo()
    band.do(use_item, item=elixir.pk)
    assert (len(band.roster.soldiers), band.vault) == (8, [])


def test_a_preserved_apprentice_waits_five_games_and_blocks_another(second):
    elixir = second.give("Elixir of Life")
    second.play(down={"apprentice": [1]})
    second.do(use_item, item=second.give("Potion of Preservation").pk)
    for _ in range(5):
        second.play()
    with second.refused("is preserved"):
        second.do(hire_apprentice)
    second.do(use_item, item=elixir.pk, choice="Revive Tam")
    assert second.roster.apprentice.name == "Tam"
    second.undo()
    second.play()
    with second.refused("no valid target"):
        second.do(use_item, item=elixir.pk)
    assert second.do(hire_apprentice).gold == -100


def test_a_cure_leaves_the_level_that_followed_the_injury(second):
    second.play(100, down={"wizard": [3, 8]})
    second.level(stat="fight")
    second.do(use_item, item=second.give("Potion of Restoration").pk)
    assert second.stats("wizard")[1] == 3


def test_construct_oil_works_once_on_each_construct(second):
    second.play()
    second.do(use_item, item=second.give("Scroll of Animate Construct").pk)
    second.do(use_item, item=second.give("Construct Oil").pk)
    assert second.stats("Small Construct")[0] == 7
    oil = second.give("Construct Oil")
    with second.refused("already been oiled"):
        second.do(use_item, item=oil.pk)


@pytest.mark.parametrize(("roll", "xp"), [(8, 350), (7, 270)])
def test_a_bottle_of_dreams_counts_after_the_cap(second, roll, xp):
    second.do(use_item, item=second.give("Bottle of Dreams and Nightmares").pk, throw=throw(roll))
    assert second.play(500).xp == xp
    assert second.play().xp == 40


def test_a_scroll_of_miraculous_cure_mends_but_cannot_revive(second):
    scroll = second.give("Scroll of Miraculous Cure")
    second.play(down={"Archer": [5], "apprentice": [1]})
    with second.refused("Choose what"):
        second.do(use_item, item=scroll.pk, choice="Revive Tam")
    second.do(use_item, item=scroll.pk)
    assert not second.card("Archer").misses_next_game


def test_shopping_handing_out_and_selling_from_the_pages(band, web):
    band.adjust(gold=310)
    web.post(band.url("shop"), {"item": "ring-of-will"})
    page = band.url("item", band.item("Ring of Will").pk)
    assert "cannot carry items" in words(web.get(page))
    web.post(page, {"figure": band.card("wizard").id})
    web.post(
        band.url("figure", band.card("wizard").id), {"name": "Morwen", "gear": ["Hand Weapon", "Dagger"]}
    )
    assert "Morwen 3 of 5 slots" in words(web.get(band.url("vault")))
    web.post(page, {"sell": ""})
    assert (band.warband.gold, band.stats("wizard")) == (155, (6, 3, 0, 10, 4, 14))


def test_an_apprentice_cannot_read_a_wizards_spell(band):
    scroll = band.give("Scroll of Restore Life")
    band.play(down={"wizard": [1]})
    with band.refused("no valid target"):
        band.do(use_item, item=scroll.pk)


def test_the_blind_are_revived_with_one_eye(band):
    for _ in range(2):
        band.play(down={"wizard": [3, 20]})
    band.do(use_item, item=band.give("Elixir of Life").pk)
    assert band.json["wizard"]["injuries"] == ["Lost Eye"]


def test_revival_keeps_to_one_companion_a_caster(second):
    second.teach("Animal Companion")
    second.cast("Animal Companion", 20, choice="Bear")
    second.play(down={"Bear": [1]})
    second.cast("Animal Companion", 20, choice="Wolf")
    elixir = second.give("Elixir of Life")
    with second.refused("companion now"):
        second.do(use_item, item=elixir.pk)


def test_a_breach_left_by_a_change_of_rules_bars_nothing_else(second):
    second.house_rules(casters_may_wear_armour=True)
    second.give("Light Armour (+1 Armour)", to="wizard")
    second.house_rules(max_specialists=0)
    second.give("Potion of Healing", to="wizard")
    second.do(hire_soldier, kind="Thug")
    assert (len(second.card("wizard").items), second.roster.places.excess) == (2, "0 specialists")
