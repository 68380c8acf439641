"""Rites, lost levels, attachments and counters, on entries that are made here."""

import pytest

from common.catalogue import key_of
from tests.support import found, signed_in, throw, words
from warbands.models import DiceTable, ItemType, RiteType
from warbands.roster._rite_offers import find_offer, rite_offers
from warbands.roster.fighters import fighter
from warbands.services import items
from warbands.services._lost_levels import give_up_advance
from warbands.services._undertakings import Wish, undertake

BOOK = "Thaw of the Lich Lord"


def ship(model, name, traits, **columns):
    return model.objects.create(edition=1, book=BOOK, key=key_of(name), name=name, traits=traits, **columns)


def attachment(name, kind="attachment", price=None, **traits):
    return ship(ItemType, name, traits, kind=kind, price=price, sale_price=0, summary=f"About {name}.")


def do(band, rite, *rolls, **details):
    return band.do(undertake, wish=Wish(rite=rite, throw=throw(*rolls), **details))


def names(band, who):
    return [each.name for each in band.card(who).attachments]


@pytest.fixture
def band(owner):
    band = found(owner, {"books": [BOOK]})
    band.adjust(gold=500 - band.warband.gold)
    return band


@pytest.fixture
def ordeal(band):
    attachment("Marked", mods={"fight": 1}, keywords=["Poison"], damage=2)
    failures = [{"by": 1, "gold": -5}, {"by": 5, "levels_lost": 2}, {"natural": 1, "injuries": 1}]
    traits = {"cost": {"gold": 50}, "roll": {"needs": 16, "stat": "will"}, "per_game": 1}
    ship(RiteType, "Ordeal", traits | {"success": {"attach": ["Marked"]}, "failures": failures})


@pytest.fixture
def ink(band):
    attachment("Ink: Wolf", price=30, group="Ink", mods={"move": 1}, limits=[{"of": "Ink", "per": "figure"}])
    attachment("Ink: Bear", price=900, group="Ink", limits=[{"of": "Ink", "per": "figure"}])
    ship(RiteType, "Tattoo", {"subject": "figure", "needs": {"not_figure": ["animal"]}, "choose": ["Ink"]})


@pytest.mark.parametrize(("roll", "gold", "marks"), [(12, 450, ["Marked"]), (11, 445, []), (8, 445, [])])
def test_a_rite_costs_the_same_whatever_its_roll_brings(band, ordeal, roll, gold, marks):
    before = band.json
    do(band, "ordeal", roll)
    assert (band.warband.gold, names(band, "wizard")) == (gold, marks)
    with band.refused("Morwen already has Marked" if marks else "Only 1 attempt between games"):
        do(band, "Ordeal", 20)
    band.undo()
    assert band.json == before


def test_the_next_game_brings_another_try_and_an_undo_brings_no_other_roll(band, ordeal):
    first = do(band, "Ordeal").lines[0].rolls
    band.undo()
    assert do(band, "Ordeal").lines[0].rolls == first
    band.undo()
    do(band, "Ordeal", 11)
    band.play()
    assert do(band, "Ordeal", 12).summary == "Ordeal: passed, with 12 against 12; Morwen gains Marked"


def test_a_natural_roll_has_its_own_result(band, ordeal):
    do(band, "Ordeal", 1, 1)
    assert band.json["wizard"]["injuries"] == ["Lost Toes"]


def test_an_attachment_shows_in_the_working_and_in_the_companion(band, ordeal):
    fight = band.stats("wizard")[1]
    do(band, "Ordeal", 20)
    wizard = band.json["wizard"]
    assert (wizard["effective"]["fight"], wizard["keywords"]) == (fight + 1, ["Poison"])
    assert "Marked" in wizard["working"]["fight"]
    state = band.state
    armed = fighter(state, state.wizard)
    assert armed.weapons[0].damage == fighter(state, state.apprentice).weapons[0].damage + 2
    assert "Marked: About Marked." in armed.notes


def test_a_rite_needs_its_book_its_gold_and_a_fresh_page(band, ordeal):
    with band.refused("since you opened this page"):
        do(band, "Ordeal", dice="rite-0-ordeal-7")
    with band.refused("Choose nothing"):
        do(band, "Ordeal", choose=["Wolf"])
    with band.refused("How many"):
        do(band, "Ordeal", times=2)
    band.adjust(gold=-451)
    with band.refused("That costs 50 gc, and the warband has 49 gc"):
        do(band, "Ordeal")
    band.house_rules(books=[])
    with band.refused("not something this warband can do"):
        do(band, "Ordeal")
    assert not band.roster.has_rites


def test_lost_levels_take_the_advances_that_the_player_chooses(band, ordeal):
    band.play(400)
    with band.refused("No advance is owed"):
        band.do(give_up_advance, advance="Fight")
    band.level(stat="fight")
    band.level(improve="Leap")
    band.level(stat="health")
    leap = band.spells["Leap"]
    do(band, "Ordeal", 7)
    assert (band.warband.level, band.roster.advances_owed, band.roster.levels_to_spend) == (1, 2, 0)
    with band.refused("First give up 2 advances"):
        band.level(stat="will")
    with band.refused("Give up Fight, Health or Leap"):
        band.do(give_up_advance, advance="Will")
    band.do(give_up_advance, advance="fight")
    band.do(give_up_advance, advance="Leap")
    assert band.stats("wizard", "levelled") == (6, 2, 0, 10, 4, 15)
    assert (band.spells["Leap"], band.roster.advances_owed, band.roster.levels_to_spend) == (leap + 1, 0, 1)


def test_a_learned_spell_can_go_with_a_lost_level(band, ordeal, web):
    band.give("Grimoire of Imp")
    band.play(100)
    band.level(learn="Imp")
    do(band, "Ordeal", 7)
    assert "1 advance to give up" in words(web.get(band.url("roster")))
    assert "Imp forgotten" in words(web.get(band.url("levels")))
    web.post(band.url("levels"), {"give_up": "Imp"})
    assert ("Imp" in band.spells, band.roster.advances_owed) == (False, 0)


def test_a_choice_is_paid_for_and_goes_on_the_chosen_figure(band, ink):
    tracker = str(band.card("Tracker").id)
    for details, refusal in [
        ({}, "Choose a figure"),
        ({"figure": str(band.card("War Hound").id), "choose": ["Wolf"]}, "cannot choose that figure"),
        ({"figure": tracker}, "Choose one Ink"),
        ({"figure": tracker, "choose": ["Owl"]}, "There is no Ink called “Owl”"),
        ({"figure": tracker, "choose": ["Bear"]}, "That costs 900 gc"),
    ]:
        with band.refused(refusal):
            do(band, "Tattoo", **details)
    do(band, "Tattoo", figure=tracker, choose=["Wolf"])
    assert (band.warband.gold, band.stats("Tracker")[0]) == (470, 8)
    with band.refused("A figure may have 1 Ink"):
        do(band, "Tattoo", figure=tracker, choose=["Bear"])


def test_an_artefact_does_nothing_until_it_is_unlocked(band):
    ship(ItemType, "Odd Ring", {"unlock": 18, "mods": {"will": 2}}, kind="magic_item", sale_price=300)
    ring = band.give("Odd Ring", to="wizard")
    with band.refused("until it is unlocked"):
        band.do(items.sell, item=ring.pk)
    do(band, "Odd Ring: Unlock", 13)
    assert (band.stats("wizard")[4], band.json["wizard"]["items"][0]["locked"]) == (4, True)
    band.carry(ring, "apprentice")
    with band.refused("Only 1 attempt"):
        do(band, "Odd Ring: Unlock", 20)
    band.carry(ring, "wizard")
    band.play()
    band.house_rules(books=[])
    do(band, "Odd Ring: Unlock", 14)
    assert (band.stats("wizard")[4], rite_offers(band.state)) == (6, [])


def test_a_rite_that_is_a_casting_takes_the_casters_try_at_the_spell(band):
    ship(RiteType, "Bone soup", {"spell": "Raise Zombie", "modifier": -2, "success": {"gold": 7}})
    ship(RiteType, "Imp soup", {"spell": "Imp"})
    assert find_offer(band.state, "Imp soup").closed == "Needs the spell Imp."
    assert find_offer(band.state, "Bone soup").needs == band.needs("Raise Zombie")[0] + 2
    do(band, "Bone soup", 20)
    with band.refused("no attempts left at Raise Zombie"):
        band.cast("Raise Zombie", 20)
    band.cast("Raise Zombie", 1, caster="apprentice")
    with band.refused("no attempts left at Raise Zombie"):
        do(band, "Bone soup, by the apprentice", 20)
    assert band.warband.gold == 507


def test_a_casting_after_a_game_belongs_to_that_game(band):
    band.teach("Write Scroll")
    ship(RiteType, "Scribble", {"spell": "Write Scroll", "success": {"gold": 7}})
    with band.refused("Write Scroll is cast after a game"):
        do(band, "Scribble", 20)
    for _ in range(2):
        band.play()
        do(band, "Scribble", 20)
        with band.refused("no attempts left at Write Scroll"):
            do(band, "Scribble", 20)


def test_counters_experience_and_levels_can_be_the_cost(band):
    attachment("Furs", kind="counter")
    ship(RiteType, "Buy furs", {"cost": {"gold": 3}, "success": {"counters": {"Furs": 1}}, "repeats": True})
    ship(RiteType, "Study", {"cost": {"xp": 30, "counters": {"Furs": 4}}})
    ship(RiteType, "Ascend", {"cost": {"level": True, "gold_unknown": True}})
    band.play(135)
    do(band, "Buy furs", times=5)
    do(band, "Study")
    assert (band.json["counters"], band.warband.gold, band.warband.xp_banked) == ({"Furs": 1}, 485, 105)
    with band.refused("That costs Furs: 4, and the warband has 1"):
        do(band, "Study")
    with band.refused("The cost is not known"):
        do(band, "Ascend")
    assert do(band, "Ascend", gold=85).summary == "Ascend: done"
    assert (band.warband.level, band.warband.xp_banked, band.warband.gold) == (1, 5, 400)
    with band.refused("That costs a level, at 100 experience, and 5 is banked"):
        do(band, "Ascend", gold=0)


def test_the_page_takes_a_figure_then_a_choice(band, ink, web):
    assert "Between games" in words(web.get(band.url("roster")))
    assert "Tattoo" in words(web.get(band.url("between_games")))
    url, tracker = band.url("rite", "tattoo"), band.card("Tracker").id
    assert "Choose a figure" in words(web.get(url))
    assert "Ink: Bear That costs 900 gc" in words(web.get(url, {"figure": tracker}))
    assert "Choose one Ink" in words(web.post(url, {"figure": tracker, "confirm": ""}))
    page = web.post(url, {"figure": tracker, "choose-0": "ink-wolf", "confirm": ""}, follow=True)
    assert "gains Ink: Wolf (−30 gc)" in words(page)
    assert "About Ink: Wolf." in words(web.get(band.url("roster")))
    assert "not something this warband can do" in words(web.get(band.url("rite", "gone"), follow=True))


def test_the_page_asks_for_each_die_and_never_shows_the_sites_beforehand(band, ordeal, web):
    url = band.url("rite", "ordeal")
    assert "You need 12 on the die" in words(web.get(url))
    assert "against 12" not in words(web.get(url, {"roll": "rolls", "rolls-shown": ""}))
    assert "Injury" in words(web.get(url, {"rolls": "1"}))
    assert "must be from 1 to 20" in words(web.post(url, {"rolls": "21", "confirm": ""}))
    sent = {"rolls": "11", "dice": "rite-0-ordeal-0", "confirm": ""}
    web.post(url, sent)
    assert "since you opened this page" in words(web.post(url, sent))
    assert band.warband.gold == 445


def test_a_table_is_rolled_with_the_players_own_dice(band):
    rows = [{"roll": [1, 3], "gold": 10}, {"roll": [4, 6], "item": "Potion of Healing"}]
    ship(DiceTable, "Lucky dip", {"die": 6, "rows": rows})
    ship(RiteType, "Dip", {"success": {"table": "Lucky dip"}})
    do(band, "Dip", 5)
    with band.refused("must be from 1 to 6"):
        do(band, "Dip", 7)
    assert band.vault == ["Potion of Healing"]


def test_a_stranger_does_no_rite(band, ordeal, stranger):
    assert signed_in(stranger).post(band.url("rite", "ordeal"), {"confirm": ""}).status_code == 404


def test_the_api(band, ordeal, api):
    band.play(100)
    band.level(stat="will")
    path = f"/warbands/{band.id}"
    offer = next(offer for offer in api.ok(f"{path}/rites") if offer["name"] == "Ordeal")
    assert (offer["needs"], offer["gold"], offer["closed"]) == (11, 50, "")
    assert api.ok(f"{path}/rites", {"rite": offer["key"], "rolls": [2]})["advances_to_give_up"] == 1
    assert api.ok(f"{path}/levels")["give_up"] == [{"name": "Will", "effect": "+5 to +4", "closed": ""}]
    assert api.ok(f"{path}/levels/lost", {"advance": "Will"})["wizard"]["stats"]["will"] == 4


def test_a_players_own_effect(band, web):
    thief = band.card("Thief")
    url = band.url("adjust", "effect")
    web.post(url, {"figure": thief.id, "own_attachment": "Peg leg", "move": "−2", "reason": "A trap"})
    card = band.card(thief.name)
    assert (card.stats[0].effective, card.attachments[0].summary) == (5, "−2 Move")
    sent = {"figure": band.card("wizard").id, "remove_attachment": card.attachments[0].pk, "reason": "Healed"}
    web.post(url, sent)
    assert band.stats(thief.name)[0] == 7


def test_a_books_status_by_adjustment(band):
    attachment("Furs", kind="counter")
    band.adjust(add_attachment="lich")
    assert (band.json["wizard"]["statuses"], band.state.rules.xp_per_level) == (["Lich"], 150)
    for changes, refusal in [
        ({"add_attachment": "Lich"}, "already has Lich"),
        ({"add_attachment": "Lich", "figure": str(band.card("Thief").id)}, "only for the wizard"),
        ({"add_attachment": "Furs"}, "for the whole warband"),
        ({"remove_attachment": "Wings"}, "no such lasting effect"),
        ({"mods": {"fight": 1}}, "name"),
        ({"own_attachment": "Huge", "mods": {"fight": 21}}, "A change to a stat"),
        ({"counter": "Furs"}, "Say by how much Furs changes"),
        ({"counter": "Furs", "counter_by": -1}, "The new total of Furs"),
    ]:
        with band.refused(refusal):
            band.adjust(**changes)
    band.adjust(remove_attachment="Lich")
    assert band.state.rules.xp_per_level == 100


def test_a_counter_is_one_however_it_is_typed(band, web):
    band.adjust(counter="Favours", counter_by=3)
    web.post(band.url("adjust"), {"counter": " FAVOURS", "counter_by": "-1", "reason": "Called in"})
    assert band.json["counters"] == {"Favours": 2}
    assert "Favours 2" in words(web.get(band.url("roster")))


def test_the_shop_is_searched(band, web):
    def shop(query):
        return words(web.get(band.url("shop"), {"q": query}))

    assert "Potion of Healing" in shop("healing potion")
    assert "Potion of Speed" not in shop("healing potion")
    assert "Buy the Grimoire" in shop("bone dart")
    assert "Nothing like that is for sale" in shop("zzzz")
    assert "Lichdom" not in shop("")


def test_an_adjustment_does_not_guess_between_attachments_of_one_name(second):
    second.house_rules(books=["Forgotten Pacts", "Grave Mutations"])
    with second.refused("“Mutation: Horns”"):
        second.adjust(add_attachment="Horns")
    second.adjust(add_attachment="Mutation: Horns")
    assert [each.source.book for each in second.card("wizard").attachments] == ["Grave Mutations"]


def test_an_attachment_that_the_catalogue_has_lost_is_named(band):
    with band.refused("The catalogue has no attachment called “Halo”."):
        band.state.catalogue.attachment("Halo")
