"""The correction's steps, as a browser without scripts sees them."""

import json

from common.transfer.documents import read_document
from tests.support import Band, throw, words
from tests.warbands.test_post_game_pages import Flow
from warbands.rules.experience import Award
from warbands.services.corrections import Correction, correct_game
from warbands.services.games import Casualty, PostGame, record_game
from warbands.services.treasure import roll_oldest_treasure
from warbands.transfer.own import export_warband, import_own


def correcting(web, band, number=1):
    return Flow(web, band.url("correct", number))


def confirm(flow, reason="A slip"):
    return flow.send({"reason": reason, "confirm": flow.page.context["position"]})


def test_it_lists_those_who_played(web, band):
    band.play(down={"Tracker": [6]})
    band.play()
    band.play(down={"Crossbowman": [1]})
    listed = [row.figure.type_name for row in correcting(web, band, 2).page.context["form"].casualty_rows]
    assert ("Tracker" in listed, "Crossbowman" in listed) == (False, True)


def test_all_that_a_program_recorded_goes_through_the_steps_unchanged(web, band):
    potion = band.give("Potion of Healing")
    game = PostGame(
        scenario="A game of our own",
        used={str(potion.pk): 1},
        tallies={"treasure_recovered": 14, "spell_cast": 2},
        awards=[Award("A long label " * 8, xp) for xp in range(1, 12)],
        casualties=[Casualty(band.card("wizard").id, throw(3))],
        treasure=[throw(), None, *[throw(2)] * 12],
    )
    band.do(record_game, game=game)
    flow = correcting(web, band)
    assert [flow.send().step for _ in range(4)] == ["Items", "Experience", "Treasure", "Preview"]
    assert "would change nothing" in words(flow.page)


def test_a_new_roll_brings_the_next_box_and_the_journal_shows_the_game_as_it_stands(web, band):
    band.play(down={"wizard": [1]})
    flow = correcting(web, band).send({"survival-1": "3"}, go="preview")
    assert flow.step == "Casualties"
    assert "Morwen has Lost Toes" in words(flow.send({"survival-1": ["3", "1"]}, go="preview").page)
    assert confirm(flow, "").page.context["reason"].errors
    assert confirm(flow).page.url == band.url("game", 1)
    game = words(web.get(band.url("game", 1)))
    assert ("has been corrected" in game, "Lost Toes" in game, "is dead" in game) == (True, True, False)
    journal = words(web.get(band.url("journal")))
    assert "corrected" in journal
    assert journal.count("is dead") == journal.count("No longer: Morwen (Necromancer) is dead") == 1


def test_a_form_that_was_opened_before_the_treasure_was_rolled_says_so(web, band):
    band.play(treasure=[None])
    flow = correcting(web, band)
    assert "have changed since you opened" not in words(flow.send().page)
    band.do(roll_oldest_treasure, throw=throw(2, 10))
    assert "have changed since you opened" in words(flow.send(go="preview").page)


def test_a_report_is_voided_after_a_preview(web, band):
    band.play(50)
    url = band.url("correct", 1)
    preview = web.get(f"{url}?void")
    assert "−50 XP" in words(preview)
    web.post(url, {"void": "on", "reason": "A practice", "confirm": preview.context["position"]})
    assert (band.warband.xp_earned, "void" in words(web.get(band.url("journal")))) == (0, True)
    assert "Game 1 is void" in words(web.get(url, follow=True))


def test_an_imported_copy_is_corrected_with_the_dice_that_the_original_rolled(band, owner):
    potion = band.give("Potion of Healing", to="wizard")
    band.play(down={"Tracker": [], "Thug": []}, treasure=[(), ()], used={str(potion.pk): 1})
    copy = Band(import_own(document=read_document(export_warband(band.warband)), by=owner), owner)
    casts = Correction(reason="A slip", tallies={"treasure_recovered": 2, "spell_cast": 1})
    assert [line.kind for line in copy.do(correct_game, number=1, correction=casts).lines] == ["tally"]
    copy.do(correct_game, number=1, correction=Correction(reason="A slip", others={"used": {}}))
    assert copy.item("Potion of Healing").carrier_id == copy.card("wizard").id
    again = import_own(document=read_document(export_warband(copy.warband)), by=owner)
    assert json.loads(export_warband(again))["warband"]["reports"][0]["corrected_lines"]


def test_the_api_corrects_any_part_and_gives_the_game_as_it_stands(api, band):
    band.play(treasure=[(2, 10)])
    path = f"/warbands/{band.id}"
    body = {"game": 1, "reason": "A slip", "treasure": [{"rolls": [2, 1]}], "scenario": "Ours"}
    preview = api.ok(f"{path}/corrections/preview", body)
    assert [line["kind"] for line in preview["lines"]] == ["amended", "no_longer", "treasure"]
    assert api.ok(f"{path}/corrections", body)["gold"] == 200 + preview["gold"] == 20
    game = next(entry for entry in api.ok(f"{path}/journal") if entry["action"] == "game")
    assert [line["gold"] for line in game["as_corrected"] if line["kind"] == "treasure"] == [20]


def test_a_treasure_that_is_counted_out_and_in_again_keeps_its_dice(web, band):
    band.play(treasure=[(2, 3), None])
    flow = correcting(web, band).send().send({"tally-treasure_recovered": "0"}, go="stay")
    assert "would change nothing" in words(flow.send({"tally-treasure_recovered": "2"}, go="preview").page)
