"""Outcomes in place of dice."""

import pytest

from common.dice import Throw
from tests.support import GRIMOIRE_OF_IMP, Band, found, found_second, throw, words
from tests.warbands.test_post_game_pages import Flow
from warbands.models import ItemKind, Report
from warbands.rules.survival import using
from warbands.services import captains, games, treasure
from warbands.services._written import is_item, item_called, phrases
from warbands.services.corrections import Correction, correct_game
from warbands.services.library import KINDS, define
from warbands.services.past_games import lines_as_it_stands
from warbands.transfer.own import export_warband, import_own
from warbands.transfer.uploads import read_upload

THAW = "Thaw of the Lich Lord"


def said(outcome, *choices):
    return Throw(choices=frozenset(choices), outcome=outcome)


def game_of(band, down=None, finds=()):
    return games.PostGame(
        tallies={"treasure_recovered": len(finds)},
        casualties=[games.Casualty(band.card(who).id, each) for who, each in (down or {}).items()],
        treasure=finds,
    )


def play(band, down=None, finds=()):
    return band.do(games.record_game, game=game_of(band, down, finds))


def foreseen(band, down=None, finds=()):
    lines = games.preview_game(warband=band.warband, game=game_of(band, down, finds)).lines
    return [line for line in lines if line.dice]


def correct(band, **parts):
    return band.do(correct_game, number=1, correction=Correction(reason="A slip", **parts))


@pytest.mark.parametrize("make", [found, found_second])
def test_each_result_does_what_its_roll_does(owner, make):
    band = make(owner)
    band.give("Potion of Healing", to="apprentice")
    injuries = band.warband.rules.tables.injuries
    cases = [("apprentice", row.name, (3, row.roll[1])) for row in injuries if row.roll[1] != 6]
    cases += [("apprentice", *case) for case in (("dead", [1]), ("badly wounded", [5]), ("close call", [7]))]
    cases += [("Thug", *case) for case in (("dead", [1]), ("Badly Wounded", [5]), ("full recovery", [20]))]
    for who, result, rolls in cases:
        (entered,), (rolled,) = (foreseen(band, {who: each}) for each in (said(result), throw(*rolls)))
        assert (entered.text, entered.facts) == (rolled.text, rolled.facts | {"entered": True})
        assert (entered.rolls, entered.whose_dice) == ((), "entered, with no dice")


def test_a_result_is_read_as_people_write_it(band):
    for result, spellings in {
        "is dead": [" DEAD. ", "killed", "Died"],
        "Smashed Leg": [
            "smashed legs",
            "leg smashed",
            "Permanent injury: Smashed Leg",
            "injured (smashed leg)",
        ],
        "Badly Wounded": ["badly_wounded", "wounded", "BW", "Badly wounded, misses next game"],
        "Close Call": ["close-call", "Close call (lost his staff)", "close call and loses everything"],
        "full recovery": ["ok", "Recovered"],
    }.items():
        for written in spellings:
            assert result in foreseen(band, {"wizard": said(written)})[0].text, written


@pytest.mark.parametrize(
    ("who", "result", "refusal"),
    [
        ("wizard", "Smashd Leg", "no survival result called “Smashd Leg”. Did you mean Smashed Leg"),
        ("wizard", "zzz", "Write Dead, Badly Wounded, Close Call, Full Recovery or an injury."),
        ("wizard", "dead (maybe)", "cannot tell what “maybe” means beside Dead"),
        ("wizard", "survived, lost an eye", "“survived, lost an eye” gives two results. Write only the one"),
        ("wizard", "Wounded (loses his toes)", "gives two results"),
        ("wizard", "Smashed Leg and Lost Fingers", "gives two results"),
        ("Thug", "OK, misses next game", "gives two results"),
        ("wizard", "injured", "Permanent Injury is not possible for Morwen. Choose Dead, Badly"),
        ("Thug", "Lost Eye", "Choose Dead, Badly Wounded or Full Recovery."),
    ],
)
def test_a_result_that_cannot_be_is_refused(band, who, result, refusal):
    with band.refused(refusal):
        play(band, {who: said(result)})


def test_an_injury_is_had_twice_at_most_and_a_spared_wizard_cannot_die(owner):
    band = found(owner, house_rules={"wizard_death": "injury"})
    for _ in range(2):
        play(band, {"wizard": said("Crushed Arm")})
    for result in ("Crushed Arm", "Dead"):
        with band.refused(f"{result} is not possible"):
            play(band, {"wizard": said(result)})


def test_what_follows_a_result_still_does(owner):
    band = found(owner, house_rules={"books": [THAW]})
    band.give("Elixir of Life")
    band.give("Potion of Healing", to="apprentice")
    band.give("Crystal Rose", to="wizard")
    wizard = said("badly wounded", "pay_fee", using("Crystal Rose"))
    play(band, {"wizard": wizard, "apprentice": said("close call"), "Tracker": said("dead", "revive")})
    assert (band.state.items, len(band.roster.soldiers), band.warband.gold) == ([], 8, -100)
    assert not band.card("wizard").absent


def test_where_nobody_rolls_for_survival_nobody_dies(owner):
    band = found_second(owner)
    safe = next(each for each in band.state.catalogue.scenarios.everywhere if not each.effects.survival_rolls)
    band.house_rules(books=[safe.book])
    casualties = [games.Casualty(band.card("Thug").id, said("dead"))]
    with band.refused("Nobody rolls for survival in this scenario"):
        band.do(games.record_game, game=games.PostGame(scenario=safe.name, casualties=casualties))


def test_a_treasure_is_read_as_people_write_it(second):
    potion, scroll = "Potion of Healing", "Scroll of Fog"
    for written, gold, items in [
        ("190 gc and a Potion of Healing", 190, [potion]),
        ("190gc healing potion.", 190, [potion]),
        ("Potion of healing + 1,500 gold crowns", 1500, [potion]),
        ("20 gc, two potions of healing & Fog scroll", 20, [potion, potion, scroll]),
        ("Scrolls of fog x2; 30", 30, [scroll, scroll]),
        ("2× Scroll (Fog)\nGrimoire: imp", 0, [scroll, scroll, "Grimoire of Imp"]),
        ("Bottle of Dreams and Nightmares and 5 gc", 5, ["Bottle of Dreams and Nightmares"]),
        ("hand weapon, +1 fight", 0, ["Hand Weapon (+1 Fight)"]),
        ("nothing", 0, []),
        ("9999 gc, 20 Potions of Healing", 9999, [potion] * 20),
    ]:
        (line,) = foreseen(second, finds=[said(written)])
        assert (line.gold, line.facts["items"], line.is_entered) == (gold, items, True), written


@pytest.mark.slow
@pytest.mark.parametrize("make", [found, found_second])
def test_every_item_of_every_book_is_found_by_its_name(owner, make):
    band = make(owner)
    band.house_rules(books=band.state.catalogue.books)
    catalogue = band.state.catalogue
    for kind in catalogue.items:
        if kind.kind != ItemKind.BASE and not kind.names_a_spell:
            listed = phrases(f"10 gc, {kind.name} and 5 gc", lambda name: is_item(catalogue, name))
            assert listed == ["10 gc", kind.name, "5 gc"]
            assert item_called(catalogue, kind.name)[0].name == kind.name


@pytest.mark.parametrize(
    ("written", "refusal"),
    [
        ("Potion of Heeling", "no item called “Potion of Heeling”. Did you mean Potion of Healing"),
        ("Scroll of Fogg", "Did you mean Fog?"),
        ("a grimoire", "Name the spell for this Grimoire."),
        ("Potion of Healing (2)", "cannot tell what “2” means beside Potion of Healing"),
        ("Potion of Healing (50 gc)", "cannot tell what “50 gc” means beside Potion of Healing"),
        ("Crystal Rose", "which the house rules have not switched on"),
        ("Inn", "Inn is a base"),
        ("-5 gc", "gold must be from 0 to 9,999"),
        ("9,999 gc and 1 gc", "gold must be from 0 to 9,999"),
        ("21 Potions of Healing", "must be from 1 to 20"),
        ("20 Potions of Healing, Scroll of Fog", "at most 20 things, and this one has 21"),
        ("x" * 1001, "1,000 characters at most"),
    ],
)
def test_a_find_that_cannot_be_is_refused(band, written, refusal):
    with band.refused(refusal):
        play(band, finds=[said(written)])


def test_a_book_brings_its_items_and_counters_and_a_captain_takes_a_share(owner):
    band = found(owner, house_rules={"books": [THAW, "Sellsword"]}, soldiers=[])
    band.do(captains.hire_captain, bonus="fight", tricks=["Brace", "Dodge"])
    (line,) = foreseen(band, finds=[said("200 gc and a crystal rose")])
    assert (line.gold, line.facts["items"]) == (180, ["Crystal Rose"])
    band = found_second(owner, house_rules={"books": ["Fireheart"]})
    play(band, finds=[said("3 battery power")])
    assert band.roster.counters == {"Battery power": 3}


def test_the_api_takes_outcomes_now_or_later(band, api):
    path, tracker = f"/warbands/{band.id}", str(band.card("Tracker").id)
    both = {"casualties": [{"figure": tracker, "result": "dead", "rolls": [20]}]}
    assert api.refusal(f"{path}/games", both) == "Enter the rolls or the result, not both."
    report = {
        "tallies": {"treasure_recovered": 3},
        "casualties": [{"figure": tracker, "result": "dead"}],
        "treasure": [{"gold": 190, "items": ["Potion of Healing"]}, {"gold": 0}],
    }
    roster = api.ok(f"{path}/games", report)
    assert (roster["gold"], len(roster["soldiers"]), roster["treasure_to_roll"]) == (190, 7, 1)
    assert "0 to 9,999" in api.refusal(f"{path}/treasure", {"gold": -1})
    api.ok(f"{path}/treasure", {"items": ["grimoire of imp"]})
    assert band.vault == ["Grimoire of Imp", "Potion of Healing"]
    assert api.ok(f"{path}/journal")[-1]["lines"][0]["facts"]["entered"] is True
    # A result that is left out of a correction stays, and an empty die asks for the site's.
    again = {"game": 1, "reason": "A slip", "casualties": [{"figure": tracker}]}
    assert "change nothing" in api.refusal(f"{path}/corrections", again)
    api.ok(f"{path}/corrections", again | {"casualties": [{"figure": tracker, "rolls": [None]}]})
    fate = lines_as_it_stands(band.warband, Report.objects.get())[0]
    assert fate.whose_dice == "the site's dice"


def test_a_black_market_stall_takes_what_is_on_sale(owner):
    band = found_second(owner, house_rules={"black_market_rolls": 1})
    band.play(market=[said("Potion of Healing")])
    assert [offer.name for offer in band.state.market_offers] == ["Potion of Healing"]


def test_a_campaign_may_insist_on_dice(band, web):
    play(band, finds=[said("50 gc"), None])
    band.house_rules(dice_required=True)
    with band.refused("require dice"):
        play(band, {"Thug": said("dead")})
    with band.refused("require dice"):
        band.do(treasure.roll_oldest_treasure, throw=said("50 gc"))
    assert "Or type the result" not in words(web.get(band.url("post_game")))
    correct(band, tallies={"treasure_recovered": 2, "spell_cast": 1})
    assert band.warband.gold == 50


def test_a_correction_changes_dice_to_an_outcome_and_back(band):
    tracker = band.card("Tracker").id
    band.play(down={"Tracker": [20]}, treasure=[GRIMOIRE_OF_IMP])
    rolled = band.json
    correct(band, casualties=[games.Casualty(tracker, said("dead"))], others={"treasure": [said("7 gc")]})
    assert (band.warband.gold, band.vault, len(band.roster.soldiers)) == (7, [], 7)
    same = correct(band, casualties=[games.Casualty(tracker, throw(1))])
    assert same.lines[0].text.startswith("Dice, and the same result")
    correct(
        band, casualties=[games.Casualty(tracker, throw(20))], others={"treasure": [throw(*GRIMOIRE_OF_IMP)]}
    )
    assert band.json == rolled


def test_undoing_or_voiding_takes_outcomes_back(band):
    before = band.json
    play(band, {"Tracker": said("dead")}, [said("190 gc, Scroll of Fog")])
    correct(band, void=True)
    assert (band.warband.gold, band.vault, len(band.roster.soldiers)) == (0, [], 8)
    band.undo()
    band.undo()
    assert band.json == before


def test_an_outcome_outlasts_a_renaming_and_a_move_to_another_player(band, clubmate):
    own = {"library": band.warband.revision.library, "kind": KINDS["items"]}
    lamp = define(**own, values={"name": "Storm Lamp"})
    play(band, {"wizard": said("Lost Eye")}, [said("9 gc and a storm lamp")])
    define(**own, values={"name": "Lantern"}, entry=lamp)
    copy = Band(import_own(document=read_upload(export_warband(band.warband)), by=clubmate), clubmate)
    entry = correct(copy, tallies={"treasure_recovered": 1, "spell_cast": 1})
    assert [line.kind for line in entry.lines] == ["tally"]
    lines = lines_as_it_stands(copy.warband, Report.objects.get(warband=copy.id))
    assert [line.kind for line in lines if line.is_entered] == ["survival", "treasure"]
    assert (copy.vault, copy.warband.gold) == (["Storm Lamp"], 9)


def test_the_pages_take_outcomes_and_keep_one_that_is_refused(band, web):
    band.teach("Write Scroll")  # whose step needs to know who died
    flow = Flow(web, band.url("post_game"))
    flow.send({"down": "1", "survival-1": "20", "survival-1-outcome": "badly wunded"})
    assert flow.step == "Casualties"
    assert "Did you mean Badly Wounded" in words(flow.page)
    assert b'value="badly wunded"' in flow.page.content
    flow.send({"survival-1-outcome": "badly wounded"})
    assert (flow.step, "Pay 100 gc" in words(flow.page)) == ("Casualties", True)
    flow.send()
    flow.send({"tally-treasure_recovered": "2"})
    flow.send()
    flow.send({"treasure-1-1-outcome": "190 gc", "treasure-1-2-later": "on"})
    assert flow.step == "Preview"
    flow.send()
    web.post(band.url("treasure"), {"treasure-1-2-outcome": "Scroll of Fog", "confirm": ""})
    assert (band.warband.gold, band.vault) == (190, ["Scroll of Fog"])
    assert words(web.get(band.url("journal"))).count("entered, with no dice") == 3

    flow = Flow(web, band.url("correct", 1))
    assert b'value="Scroll of Fog"' in flow.page.content
    flow.send({"survival-1-outcome": "", "survival-1": "20"}, go="preview")
    assert "makes a full recovery" in words(flow.page)
