"""Charges, breakage, upkeep and soldiers who will not stay."""

import pytest

from tests.books.post_game import THAW, correct, item, replayed, table, texts, throws, void
from tests.support import attempt, found, throw, words
from warbands.services import figures
from warbands.services.consumables import usable_in_game

IVORY = "after-use-ivory-scroll-fog-1"


@pytest.fixture
def reader(owner):
    return found(owner, {"books": [THAW]}, soldiers=["Thug", "Thief"])


def idol(band, *rites, who=None, name="Idol", **traits):
    return band.give(item(name, after_game=rites, in_vault=who is None, **traits).name, who)


@pytest.mark.parametrize(("roll", "left"), [(18, 1), (19, 0), (20, 0)])
def test_an_item_may_break_once_it_is_used(reader, roll, left):
    scroll = reader.give("Ivory Scroll (Fog)", "wizard")
    with reader.refused("The uses of Ivory Scroll (Fog)"):
        reader.play(used={str(scroll.pk): 2})
    entry = reader.play(used={str(scroll.pk): 1}, further={IVORY: throw(roll)})
    assert (len(reader.card("wizard").items), replayed(reader)) == (left, texts(entry))
    correct(reader, further={IVORY: throw(1 if roll > 18 else 20)})
    assert len(reader.card("wizard").items) == 1 - left


@pytest.mark.parametrize("order", [1, -1])
def test_namesakes_take_their_dice_in_their_carriers_order(reader, order):
    scrolls = [reader.give("Ivory Scroll (Fog)", who) for who in ("wizard", "apprentice")]
    dice = {IVORY: throw(20), "after-use-ivory-scroll-fog-2": throw(1)}
    reader.play(used={str(scroll.pk): 1 for scroll in scrolls[::order]}, further=dice)
    assert [len(reader.card(who).items) for who in ("wizard", "apprentice")] == [0, 1]


def test_charges_are_spent_from_the_vault_and_from_attachments(reader):
    item("Third eye", "attachment", charges=3, per_game=2)
    idol(reader, {"success": {"attach": ["Third eye"]}, "cost": {"itself": True}})
    reader.give(item("Lamp", charges=2, in_vault=True).name)
    reader.give("Crystal Rose", "Thug")
    reader.play()
    lamp, eye = usable_in_game(reader.state)
    entry = reader.play(used={str(eye.pk): 2, str(lamp.pk): 1})
    assert [text for text in texts(entry) if text.startswith("Used")] == [
        "Used 1 charge of Lamp: 1 left",
        "Used 2 charges of Third eye: 1 left",
    ]
    assert [each.charges for each in usable_in_game(reader.state)] == [1, 1]
    assert replayed(reader, 2) == texts(entry)
    correct(reader, 2, used={})
    assert [each.charges for each in usable_in_game(reader.state)] == [2, 3]


def test_each_rite_has_dice_of_its_own(reader, api):
    luck = {"subject": "bearer", "roll": {"needs": 11}, "success": {"gold": 10}}
    idol(reader, luck, luck, who="Thug")
    url = f"/warbands/{reader.id}/games"
    first, second = api.ok(f"{url}/preview", {})["further"]
    assert "no dice called “after-1”" in api.refusal(url, {"further": {"after-1": {}}})
    api.ok(url, {"further": {first: {"rolls": [11]}, second: {"rolls": [10]}}})
    assert reader.warband.entries.last().gold == 10
    slip = {"game": 1, "reason": "A slip", "further": {first: {"rolls": [11]}, second: {"rolls": [11]}}}
    api.ok(f"/warbands/{reader.id}/corrections", slip)
    assert reader.warband.entries.last().gold == 10


def test_upkeep_is_paid_declined_or_beyond_the_purse(reader, api):
    wage = {
        "subject": "bearer",
        "optional": True,
        "cost": {"gold": 10},
        "unpaid": {"next_game": {"health": -2}},
    }
    idol(reader, wage, who="Thug")
    paying = {"further": {"after-3-idol-1-1": {"choices": ["do"]}}}
    gold = reader.warband.gold
    assert api.ok(f"/warbands/{reader.id}/games", paying)["gold"] == gold - 10
    assert reader.stats("Thug")[-1] == 10
    reader.play()
    assert reader.stats("Thug")[-1] == 8
    reader.adjust(gold=9 - reader.warband.gold)
    assert api.ok(f"/warbands/{reader.id}/games", paying)["gold"] == 9
    assert reader.stats("Thug")[-1] == 8


def test_income_comes_before_costs_and_a_counter_runs_while_it_lasts(reader):
    item("Bread", "counter")
    item("Debt", "counter", after_game=[{"success": {"gold": -5, "counters": {"Debt": -1}}}])
    idol(reader, {"cost": {"counters": {"Bread": 1}, "per_member": True}, "unpaid": {"xp": -1}}, name="Army")
    idol(
        reader,
        {"success": {"counters": {"Bread": 5}}},
        {"cost": {"itself": True}, "success": {"counters": {"Debt": 2}}},
        name="Oven",
    )
    reader.play()
    assert reader.state.counters == {"Bread": 1, "Debt": 2}
    assert [reader.play().gold for _ in range(3)] == [-5, -5, 0]


def test_what_a_game_brings_has_nothing_to_do_until_the_next(reader):
    item("Goose", in_vault=True, gold_per_game=1, after_game=[{"success": {"gold": 10}}])
    table("Farm", {"item": "Goose"}, use="treasure")
    assert (reader.play(treasure=[("table=Farm",)]).gold, reader.play().gold) == (0, 11)


def test_a_carried_item_pays_only_if_its_bearer_played_and_lives(reader):
    idol(reader, {"success": {"gold": 10}}, who="Thug", xp_per_game=20)
    entry = reader.play()
    assert (entry.gold, entry.xp) == (10, 20)
    reader.play(down={"Thug": (5,)})
    assert reader.play().xp == 0
    assert reader.play(down={"Thug": (1,)}).gold == 0


def test_a_rite_asks_who_it_is_for(reader, api):
    idol(reader, {"subject": "figure", "needs": {"figure": ["soldier"]}, "success": {"fate": "dead"}})
    reader.give("Ring of Life", "Thief")
    entry_body = {"further": {"after-0-idol-1-1": {"figure": str(reader.card("Thief").id)}}}
    assert [s["type"] for s in api.ok(f"/warbands/{reader.id}/games", entry_body)["soldiers"]] == ["Thug"]
    assert replayed(reader) == texts(reader.warband.entries.last())
    void(reader)
    assert [each.name for each in reader.card("Thief").items] == ["Ring of Life"]


def test_unlocking_learning_and_forgetting_are_corrected_and_voided(reader):
    result = {"unlocks": True, "learns": "Imp", "forgets": ["Fog"]}
    idol(reader, {"roll": {"needs": 11}, "success": result}, unlock=11)

    def now():
        return reader.item("Idol").is_locked, "Imp" in reader.spells, "Fog" in reader.spells

    reader.play(further=throws(after_0_idol_1_1=[1]))
    for roll, expected in [(20, (False, True, False)), (1, (True, False, True)), (20, (False, True, False))]:
        correct(reader, further=throws(after_0_idol_1_1=[roll]))
        assert now() == expected
    void(reader)
    assert now() == (True, False, True)


def test_a_newcomer_with_no_place_does_not_stop_the_game(band):
    idol(band, {"success": {"figure": "Thug"}})
    assert texts(band.play(), "Aftermath") == ["Idol: the warband has no place for the Thug"]


def test_a_resource_rolls_on_a_books_table(reader):
    table("Nets", {"gold": 1}, {"gold": 2})
    reader.give(item("Weir", "resource", table="Nets").name)
    assert reader.play(further=throws(weir=[20])).gold == 2


def test_a_rangifer_leaves_a_lich_and_comes_back_with_a_correction(reader):
    reader.give("Book of the Rangifer")
    reader.do(figures.hire_soldier, kind="Rangifer")
    reader.give("Ring of Life", "Rangifer")
    reader.teach("Lichdom")
    reader.play()
    reader.play(spells=[attempt("Lichdom", 20)])
    assert (len(reader.state.soldiers), "Ring of Life" in reader.vault) == (2, True)
    correct(reader, 2, spells=[])
    assert [each.name for each in reader.card("Rangifer").items] == ["Ring of Life"]


def test_the_page_has_a_step_for_them(reader, web):
    idol(reader, {"name": "Make an offering", "optional": True, "cost": {"gold": 10}, "success": {"xp": 5}})
    page = web.get(reader.url("post_game"), {"step": "Experience", "go": "next"})
    assert (page.context["step"], "Make an offering, for 10 gc" in words(page)) == ("Aftermath", True)
    name = "after-0-idol-1-1"
    unseen = {"number": 1, "step": "Preview"}
    assert web.post(reader.url("post_game"), unseen).context["step"] == "Aftermath"
    web.post(reader.url("post_game"), unseen | {"further": name, f"{name}-step": "", f"{name}-choice": "do"})
    assert (reader.warband.entries.last().gold, reader.warband.xp_banked) == (-10, 5)
    assert "checked" in web.get(reader.url("correct", 1)).content.decode().split('value="do"')[1][:9]


def test_the_page_warns_of_a_harmful_spell_and_keeps_a_dear_one_on_its_step(reader, web):
    reader.teach("Lichdom", "Homunculus")
    reader.adjust(gold=-reader.warband.gold)
    page = web.get(reader.url("post_game"), {"step": "Spells", "go": "next", "cast": "cast-1-homunculus-0"})
    assert page.context["step"] == "Spells"
    assert "Failing does harm" in words(page)
    assert [row.offer.spell.name for row in page.context["form"].spell_rows if row.panel.error] == [
        "Homunculus"
    ]
