"""A whole sheet at once: the service, the organiser's page, and the boxes that are printed for it."""

import re
from collections import Counter
from random import Random

import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns.services import setup
from campaigns.services.rounds import plan_round
from common.refusals import Refusal
from frostledger.demo._paper import type_in_a_sheet
from tests.campaigns.conftest import Club
from tests.support import EXAMPLE, Api, found, found_second, pdf_pages, queries_for, signed_in, words
from tests.warbands.player import Player
from tests.warbands.test_post_game_pages import Fields
from warbands.models import Action
from warbands.printing.sheet import roster_sheet, sheet_data
from warbands.rules.experience import Award
from warbands.services._sheets import Sheet, enter_sheet
from warbands.services.games import PostGame
from warbands.services.journal import Change

RICH = PostGame(awards=[Award("Scenario", 300, 2000)])


def enter(band, game=RICH, **written):
    return band.do(enter_sheet, sheet=Sheet(game=game, **written))


def test_a_sheet_books_the_game_and_then_each_thing_spent(band):
    for item in ("Grimoire of Imp", "Potion of Healing", "Potion of Healing"):
        band.give(item)
    band.carry(band.item("Potion of Healing"), "wizard")
    band.play(down={"apprentice": [1]})
    entries = enter(
        band,
        levels="+1 fight, bone dart and learn Imp",
        sold="healing potion",
        bought="Inn; 2 scrolls of fog, Staff of Casting (4 7)",
        dismissed="Tracker",
        hired="Archer (Wren), a thug, apprentice called Pip",
    )
    kinds = [entry.lines[0].kind for entry in entries[1:]]
    assert kinds == ["level"] * 3 + ["sold", "moved"] + ["bought"] * 3 + ["dismissed"] + ["hired"] * 3
    assert (band.stats("wizard")[1], band.spells["Bone Dart"], "Imp" in band.spells) == (3, 7, True)
    assert [item.name for item in band.card("wizard").items] == ["Potion of Healing"]
    assert (band.card("Wren").type_name, band.card("apprentice").name) == ("Archer", "Pip")
    assert band.vault.count("Scroll of Fog") == 2


@pytest.mark.parametrize(
    ("written", "refusal"),
    [
        ({"levels": "Fihgt"}, "no stat or spell called “Fihgt”. Did you mean Fight"),
        ({"levels": "Leap (twice)"}, "cannot tell what “twice” means"),
        ({"levels": "F, S, W, H"}, "Health: "),
        ({"sold": "Scroll of Fog"}, "has no Scroll of Fog to sell"),
        ({"bought": "Staff of Casting"}, "add the two rolls"),
        ({"bought": "Potion of Healing (4 7)"}, "Nothing is rolled for Potion of Healing"),
        ({"bought": "Inn, Crypt"}, "Moving base may lose resources"),
        ({"dismissed": "Thug"}, "Say which Thug"),
        ({"dismissed": "Nobody"}, "no figure in the warband called “Nobody”"),
        ({"dismissed": "Tracker", "hired": "Archerr"}, "Did you mean Archer"),
        ({"dismissed": "Tracker (x2)"}, "cannot tell what “x2” means beside Tracker"),
        ({"dismissed": "Tracker", "hired": "Thug (2)"}, "cannot tell what “2” means beside Thug"),
        ({"dismissed": "Tracker", "hired": "Thug [x2]"}, "cannot tell what “x2” means beside Thug"),
        ({"dismissed": "Tracker", "hired": "Archer (50 gc)"}, "cannot tell what “50 gc” means beside Archer"),
        ({"dismissed": "Tracker, Hulda", "hired": "2 Thugs (Bob, Jim)"}, "Name one at a time"),
        ({"dismissed": "Tracker", "hired": "2 Thugs"}, "Thug: "),
    ],
)
def test_one_refusal_books_none_of_it(band, written, refusal):
    with band.refused(refusal):
        enter(band, **written)


@pytest.mark.slow
@pytest.mark.parametrize("make", [found, found_second])
def test_random_sheets_are_booked_whole_or_not_at_all_and_undo_takes_them_back(owner, make):
    band, random, outcomes = make(owner), Random(1), Counter()
    player = Player(band, random)
    for _ in range(40):
        before, entries = band.json, band.warband.entries.count()
        spending = {
            "levels": random.choice([*band.spells, "Will", "Health"]),
            "sold": random.choice([*band.vault, "nothing"]),
            "bought": player.any_of("items"),
            "dismissed": random.choice(band.state.figures).name,
            "hired": player.any_of("soldiers"),
        }
        try:
            game = player.any_game(lambda: Change(band.warband, Action.GAME))
            booked = enter(band, game, site_may_roll=True, **dict(random.sample(list(spending.items()), 2)))
        except Refusal:
            outcomes["refused"] += 1
            assert (band.json, band.warband.entries.count()) == (before, entries)
            continue
        outcomes["booked"] += 1
        if random.random() < 0.5 or not band.state.wizard:
            for _ in booked:
                band.undo()
            assert band.json == before
    assert min(outcomes["refused"], outcomes["booked"]) >= 5


def test_the_demos_sheet_can_be_typed_in(night, organiser):
    type_in_a_sheet(night.bands[0].warband, night.games[0].pk, by=organiser)
    assert night.bands[0].vault == ["Potion of Healing", "Potion of Strength", "Scroll of Fog"]


def test_the_api_rolls_only_when_it_is_told_to(band, api):
    path = f"/warbands/{band.id}/sheets"
    sheet = {
        "casualties": [{"figure": str(band.card("Thug").id)}],
        "awards": [{"xp": 100}],
        "levels": ["Will"],
    }
    assert "The roll for Survival is missing" in api.refusal(path, sheet)
    assert api.ok(path, sheet | {"site_may_roll": True})["level"] == 1


class Night:
    """A round of two games, and the organiser at its sheets without scripts."""

    def __init__(self, organiser):
        self.club, self.web = Club(organiser), signed_in(organiser)
        self.bands = [self.club.enter(organiser, name, kept_for=f"{name}'s player") for name in "ABCD"]
        ids = [band.id for band in self.bands]
        round_ = plan_round(
            campaign=self.club.campaign,
            starts_on=timezone.localdate(),
            scenario="The Mausoleum",
            tables=[ids[:2], ids[2:]],
            by=organiser,
        )
        self.games = list(round_.games.all())

    def url(self, place):
        ids = self.club.campaign.pk, self.games[place // 2].pk, self.bands[place].id
        return reverse("campaigns:sheet", args=ids)

    def open(self, place=0):
        self.at, self.page = self.url(place), self.web.get(self.url(place))
        return self.bands[place]

    def save(self, typed=None):
        self.sent = Fields(self.page).values | (typed or {}) | {"save": ""}
        self.page = self.web.post(self.at, self.sent)
        return self.page.url if self.page.status_code == 302 else words(self.page)


@pytest.fixture
def night(organiser):
    return Night(organiser)


NOTHING = {"tally-treasure_recovered": "0"}


def test_a_sheet_is_one_page_and_leads_to_the_next(night):
    band = night.open()
    typed = {
        "box-survival-1": "3 8",
        "box-survival-9": "dead",
        "box-survival-3": "-",
        "tally-treasure_recovered": "4",
        "box-treasure-1": "190 gc and a Potion of Healing",
        "box-treasure-2": "13, 4, 7",
        "box-treasure-4": "60",
        "levels": "Will",
        "hired": "Thug",
    }
    assert night.save(typed) == night.url(1)
    assert "Saved A: +200 XP" in (text := words(night.web.get(night.url(1))))
    assert "1 treasure to roll later" in text
    assert (band.vault, band.json["wizard"]["injuries"]) == (
        ["Grimoire of Imp", "Potion of Healing"],
        ["Crushed Arm"],
    )
    game = band.warband.entries.get(action="game")
    assert (game.summary, band.warband.level) == ("Played game 1: The Mausoleum", 1)
    assert all(roll.typed for line in game.lines for roll in line.rolls)


def test_gold_with_a_comma_is_not_two_rolls_and_a_long_dash_is_a_blank(night):
    band = night.open()
    typed = {"tally-treasure_recovered": "1", "box-treasure-1": "1,500", "box-survival-4": "—"}
    assert night.save(typed) == night.url(1)
    assert [line.text for line in band.warband.entries.last().lines if line.dice] == ["1,500 gc"]


def test_the_last_sheet_comes_round_to_one_that_was_skipped_and_then_to_the_round(night):
    home = night.games[0].round.get_absolute_url()
    night.bands[2].play(meeting=night.games[1].pk)
    for place, skip, then in ((1, night.url(3), night.url(3)), (3, home, night.url(0)), (0, home, home)):
        night.open(place)
        assert (night.page.context["skip"], night.save(NOTHING)) == (skip, then)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({}, "The sheet is blank"),
        ({"box-survival-1": "3"}, "A roll is missing: Injury."),
        ({"box-survival-4": "x"}, "A roll is missing: Survival."),
        ({"box-survival-4": "†"}, "A roll is missing: Survival."),
        ({"box-survival-4": "✓"}, "A roll is missing: Survival."),
        ({"box-survival-4": "9 9"}, "This needs 1 roll, but you typed 2."),
        ({"box-survival-4": "21"}, "A roll must be from 1 to 20."),
        ({"box-survival-4": "ded"}, "Did you mean Dead"),
        ({"box-survival-1": "wounded"}, "Something new has appeared below"),
        ({"box-treasure-1": "50 gc"}, "The tallies above give 0 treasures"),
        ({"tally-treasure_recovered": "1", "box-treasure-1": "13 4"}, "A roll is missing: Spell column."),
        ({"tally-spell_cast": "many"}, "is not a number"),
        ({"tally-spell_cast": "10", "levels": "Fight", "bought": "Grimoire of Imp"}, "Grimoire: "),
    ],
)
def test_a_sheet_that_is_not_ready_books_nothing_and_keeps_what_was_typed(night, typed, said):
    band = night.open()
    before = band.json
    assert said in night.save(typed)
    assert band.json == before
    assert {name: Fields(night.page).values[name] for name in typed} == {
        n: [text] for n, text in typed.items()
    }


def test_the_site_rolls_for_a_blank_box_only_when_asked(night):
    night.bands[0].give("Library")
    band = night.open()
    assert "A roll is missing: Library." in night.save(NOTHING)
    assert night.save({"site_may_roll": "on"}) == night.url(1)
    assert band.warband.entries.get(action="game").lines[-1].whose_dice == "the site's dice"


def test_a_roll_that_is_optional_is_made_by_typing_it(night):
    night.bands[0].give("Treasury")
    band = night.open()
    assert (night.save({"box-base": "12"}), band.warband.gold) == (night.url(1), 12)


def test_a_question_is_shown_before_its_answer_is_taken(night):
    night.bands[0].teach("Write Scroll")
    band = night.open()
    cast = next(name for name in Fields(night.page).values if name.startswith("box-cast-2"))
    assert "Pay 100 gc" in night.save({"box-survival-1": "5", cast: "20"})
    assert night.save({"survival-1-choice": "pay_fee"}) == night.url(1)
    assert (band.warband.gold, band.json["wizard"]["misses_next_game"]) == (-100, False)
    assert band.vault[0].startswith("Scroll of")


def test_a_roll_for_a_caster_who_died_is_not_dropped_unseen(night):
    night.bands[0].teach("Write Scroll")
    band = night.open()
    cast = next(name for name in Fields(night.page).values if name.startswith("box-cast-2"))
    assert "“20” is ignored" in night.save({"box-survival-2": "dead", cast: "20"})
    assert (night.save(), band.vault) == (night.url(1), [])


def test_a_campaign_that_insists_on_dice_refuses_an_outcome(night, organiser):
    setup.set_campaign_rules(campaign=night.club.campaign, house_rules={"dice_required": True}, by=organiser)
    night.open()
    assert "require dice" in night.save({"box-survival-4": "dead"})
    assert night.save({"box-survival-4": "1"}) == night.url(1)


def test_a_sheet_sent_twice_or_from_a_second_tab_is_booked_once(night):
    band = night.open()
    other_tab = night.page
    night.save(NOTHING)
    assert night.web.post(night.at, night.sent).url == night.url(1)
    night.page = other_tab
    assert night.save({"tally-spell_cast": "3"}) == night.url(1)
    assert "Nothing was saved." in words(night.web.get(night.url(1)))
    assert band.warband.games_played == 1


def test_a_game_recorded_meanwhile_is_pointed_out_and_the_sheet_kept(night):
    band = night.open()
    band.play()
    text = night.save({"tally-treasure_recovered": "1", "box-treasure-1": "50 gc"})
    assert "recorded or undone since you began" in text
    assert "already recorded its game 1, with no opponent" in text
    assert (night.save(), band.warband.gold) == (night.url(1), 50)


def test_a_warband_that_cannot_play_says_why(night, organiser):
    night.bands[0].play(down={"wizard": [1]})
    night.open()
    assert "Morwen is dead. Choose who leads" in words(night.page)
    setup.set_campaign_rules(campaign=night.club.campaign, house_rules={"max_soldiers": 7}, by=organiser)
    night.open(1)
    assert "First say who stayed behind" in words(night.page)


def test_a_warband_that_is_not_in_the_game_has_no_sheet(night):
    assert (
        night.web.get(night.url(0).replace(str(night.bands[0].id), str(night.bands[3].id))).status_code == 404
    )


def test_the_printed_boxes_are_in_the_pages_order(night):
    band = night.bands[0]
    band.teach("Write Scroll")
    band.give("Treasury")
    night.open()
    page, printed = words(night.page), " ".join(pdf_pages(roster_sheet(band.roster)))
    order = [
        "Spells cast",
        "Treasure 1",
        "Treasure 6",
        "The Treasury",
        "Levels",
        "Sold",
        "Bought",
        "Dismissed",
        "Hired",
    ]
    for text, spell in ((page, "Morwen's Write Scroll"), (printed, "Write Scroll, wizard")):
        assert re.search(".*".join([order[0], spell, *order[1:]]), text)
    assert printed.count("Survival") == 10
    band.play(down={"Tracker": [5]})
    assert sum(block["survival"] for block in sheet_data(band.roster, None)["soldiers"]) == 7


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_warband_some_games_on_still_takes_two_pages(owner, paper):
    band = found_second(owner, soldiers=EXAMPLE.soldiers)
    band.teach("Write Scroll", "Brew Potion")
    for item in ("Inn", "Kennel", "Grimoire of Imp", "Grimoire of Wall", "Scroll of Fog"):
        band.give(item)
    band.give("Potion of Healing", to="wizard")
    band.give("Potion of Strength", to="apprentice")
    assert len(pdf_pages(roster_sheet(band.roster, paper=paper, site="http://testserver/"))) == 2


def test_kept_warbands_are_folded_away_under_their_campaign(night, organiser):
    night.club.enter(organiser, "My Own")
    before, _ = queries_for(night.web, reverse("warbands:list"))
    night.club.enter(organiser, "E", kept_for="<Eve>")
    queries, text = queries_for(night.web, reverse("warbands:list"))
    own, _, kept = text.partition("Warbands you run for other players Winter League: 5 warbands")
    assert ("My Own" in own, "My Own" in kept, "E <Eve> · Level 0" in kept) == (True, False, True)
    assert queries == before


def test_a_stat_with_a_minus_is_not_taken_for_a_level(band):
    sheet = {"awards": [{"label": "Scenario", "xp": 100}], "levels": ["Fight -1"]}
    assert "would lower it" in Api(band.by).refusal(f"/warbands/{band.id}/sheets", sheet)
    assert Api(band.by).ok(f"/warbands/{band.id}/sheets", sheet | {"levels": ["Fight +1"]})["level"] == 1
