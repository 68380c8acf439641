"""A club's own numbers, laid over the books'."""

import json
import re
from contextlib import suppress
from random import Random

import pytest
from django.forms import model_to_dict

from campaigns.services.setup import set_campaign_rules
from common.editions import EDITIONS
from common.refusals import Refusal
from spells.models import Spell
from tests.support import GRIMOIRE_OF_IMP, found
from tests.warbands.player import Player
from warbands._amendments import MODELS, SHELVES, amended, numbers_of
from warbands.rules._amendments import MOST_ADDED_AWARDS
from warbands.rules.rulebook import MOST_AMENDMENTS, load_rules
from warbands.services.figures import hire_soldier
from warbands.services.house_rules import set_numbers
from warbands.services.items import buy, buy_offer
from warbands.transfer.own import export_warband

THAW = "Thaw of the Lich Lord"
ECLIPSE = "awards.The wizard was on the table for the full eclipse.xp"


def change(band, shelf, name, **values):
    band.do(set_numbers, changes={shelf: {name: values}})


def lines(band):
    return [line["text"] for line in band.warband.entries.latest("position").details]


def test_a_new_soldier_has_the_clubs_price_and_stats_and_an_old_one_keeps_theirs(owner):
    band = found(owner, soldiers=["Thug"])
    gold = band.warband.gold
    change(band, "soldiers", "thug", price=35, fight=3)
    assert lines(band) == ["Thug: Price: 35, instead of 20", "Thug: Fight: 3, instead of 2"]
    band.do(hire_soldier, kind="Thug", name="Hob")
    assert (gold - band.warband.gold, band.stats("Thug")[1], band.stats("Hob")[1]) == (35, 2, 3)


def test_a_spell_is_learned_from_its_grimoire_at_the_clubs_number(band):
    band.play(xp=100, treasure=[GRIMOIRE_OF_IMP])
    band.play()
    band.do(set_numbers, changes={"spells": {"imp": {"casting_number": 6}, "fog": {"casting_number": 20}}})
    fog = band.spells["Fog"]
    assert "cast on 8" in band.level(learn="Imp").details[0]["text"]
    assert (
        band.spells["Imp"],
        band.spells["Fog"],
        Spell.objects.get(key="imp", edition=1).casting_number,
    ) == (8, fog, 10)


def test_an_item_is_bought_with_the_clubs_price_and_bonus(band):
    band.adjust(gold=500)
    gold = band.warband.gold
    change(band, "items", "Ring of Will", **{"price": 120, "sale_price": 7, "mods.will": 2})
    band.do(buy, item="Ring of Will")
    ring = band.item("Ring of Will")
    assert (gold - band.warband.gold, ring.sale_price, ring.effects.mods) == (120, 7, {"will": 2})


def test_the_black_market_sells_with_the_clubs_numbers(second):
    sold = {kind.key: {"sale_price": 7} for kind in second.state.catalogue.items if kind.sale_price}
    second.house_rules(black_market_rolls=8, amendments={"items": sold})
    second.play()
    second.adjust(gold=5000)
    second.do(buy_offer, offer=second.state.market_offers[0].pk)
    assert [item.sale_price for item in second.state.items] == [7]


def test_an_unknown_award_is_entered_once_for_a_whole_campaign(band, campaign, organiser):
    house_rules = {"books": [THAW], "amendments": {"scenarios": {"total eclipse": {ECLIPSE: 25}}}}
    set_campaign_rules(campaign=campaign, house_rules=house_rules, by=organiser)
    assert (
        "Total Eclipse: The wizard was on the table for the full eclipse: experience: 25, instead of Unknown"
        in lines(band)
    )
    [award] = band.state.catalogue.scenarios.find("Total Eclipse").effects.awards
    assert (award.xp, award.xp_unknown) == (25, False)


def test_a_club_adds_an_award_that_the_site_lacks(band):
    change(
        band,
        "scenarios",
        "The Mausoleum",
        **{"awards.St. Olaf's bell.xp": 15, "awards.St. Olaf's bell.most": 3},
    )
    before = band.warband.xp_earned
    band.play(scenario="The Mausoleum", scenario_awards={"St. Olaf's bell": 2})
    assert band.warband.xp_earned - before == 30


def test_a_status_is_gained_with_the_clubs_numbers(band):
    change(band, "items", "Lich", **{"status.xp_per_level": 120})
    assert band.state.catalogue.attachment("Lich").effects.status.xp_per_level == 120


def test_a_change_leaves_the_others_and_can_be_cleared(band):
    band.house_rules(starting_gold=600)
    change(band, "soldiers", "thug", price=35)
    change(band, "soldiers", "thief", price=25)
    change(band, "soldiers", "thief", price=None)
    assert band.warband.revision.house_rules == {
        "starting_gold": 600,
        "amendments": {"soldiers": {"thug": {"price": 35}}},
    }
    change(band, "soldiers", "thug", price=None)
    assert (band.warband.revision.house_rules, lines(band)) == (
        {"starting_gold": 600},
        ["Thug: Price: 20, instead of 35"],
    )


@pytest.mark.parametrize("values", [{"price": 35}, {"fight": 2}, {"will": None}])
def test_a_change_that_changes_nothing_books_nothing(band, values):
    change(band, "soldiers", "thug", price=35)
    entries = band.warband.entries.count()
    change(band, "soldiers", "thug", **values)
    assert band.warband.entries.count() == entries


@pytest.mark.parametrize(
    ("amendments", "words"),
    [
        ({"soldiers": {"Thugg": {"price": 1}}}, "Did you mean Thug?"),
        ({"soldiers": {"Thug": {"cost": 1}}}, "Thug has no number called “cost”. It has “price”, “move”"),
        ({"soldiers": {"Thug": {"price": -1}}}, "Thug: Price must be from 0 to 100,000"),
        ({"soldiers": {"Thug": {"health": 0}}}, "Thug: Health must be from 1 to 99"),
        ({"items": {"Lich": {"status.xp_per_level": 0}}}, "must be from 1 to 100,000"),
        ({"scenarios": {"The Keep": {"awards. x .xp": 5}}}, "takes 12 more awards"),
        (
            {"scenarios": {"The Keep": {f"awards.{n}.xp": 5 for n in range(MOST_ADDED_AWARDS + 1)}}},
            "takes 12 more",
        ),
        ({"options": {"Rain": {"xp_per_level": 1}}}, "No book has an optional rule called “Rain”"),
        ({"horses": {}}, "amendments.horses"),
        ({"items": {str(n): {} for n in range(MOST_AMENDMENTS + 1)}}, "1,000 of the books' numbers at most"),
    ],
)
def test_a_bad_change_is_refused(band, amendments, words):
    with band.refused(words):
        band.house_rules(amendments=amendments)


def test_the_numbers_travel_in_a_file_and_those_that_name_nothing_are_passed_over(band, api):
    change(band, "soldiers", "thug", price=35)
    file = json.loads(export_warband(band.warband))
    for rules in file["rules"]:
        if soldiers := rules["house_rules"].get("amendments", {}).get("soldiers"):
            soldiers |= {"gone": {"price": 1}, "thief": {"health": -5, "cost": 1}}
    copy = api.ok("/imports", file)
    rules = api.ok(f"/warbands/{copy['id']}/rules")
    assert rules["house_rules"] == {"amendments": {"soldiers": {"thug": {"price": 35}}}}
    assert rules["differences"] == [{"rule": "Thug: Price", "book": "20", "ours": "35"}]


@pytest.mark.slow
@pytest.mark.parametrize("edition", EDITIONS)
def test_every_shipped_number_can_be_changed_to_either_end_of_its_range(site, edition):
    for shelf, model in MODELS.items():
        entries = model.objects.filter(edition=edition)
        by_shape = {re.sub(r': ("[^"]*"|-?\d+)|\["[^]]*]', "", json.dumps(e.traits)): e for e in entries}
        for entry in by_shape.values():
            numbers = numbers_of(entry, {})
            given = [number for number in numbers if number.is_given]
            assert len({n.path for n in numbers}) == len(numbers), entry
            assert len({n.label for n in given}) == len(given), entry
            for end in ("low", "high"):
                changes = {number.path: getattr(number, end) for number in numbers}
                rules = load_rules(edition, {"amendments": {shelf: {entry.key: changes}}})
                ours = numbers_of(amended(entry, rules), {})
                assert {number.path: number.value for number in ours} == changes, entry


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_random_numbers_in_a_random_campaign_never_change_what_is_owned(band, seed):
    random, changed = Random(seed), 0
    player = Player(band, random)

    def owned():
        rows = (*band.state.everyone, *band.state.spells, *band.state.items, *band.state.holdings)
        return [model_to_dict(row) for row in rows], band.spells, [card.stats for card in band.roster.figures]

    for step in range(60):
        with suppress(Refusal):
            move = player.move(has_wizard=bool(band.state.wizard))
            band.undo() if move == "undo" else getattr(player, move)()
        if step % 4 == 0:
            before, state = owned(), band.state
            sources = [row.source for row in (*state.soldiers, *state.spells, *state.items)]
            entry = random.choice(sources)
            values = {
                n.path: random.randint(n.low, min(n.high, 20)) for n in numbers_of(entry, {}) if n.is_given
            }
            change(band, SHELVES[type(entry)], entry.key, **values)
            changed += bool(values)
            assert owned() == before
    assert changed > 10


def test_a_corrected_game_keeps_the_numbers_that_it_was_played_under(band, api):
    change(band, "scenarios", "The Keep", **{"awards.Bell.xp": 15})
    band.play(scenario="The Keep", scenario_awards={"Bell": 1})
    before = band.warband.xp_earned
    change(band, "scenarios", "The Keep", **{"awards.Bell.xp": 90})
    api.ok(f"/warbands/{band.id}/corrections", {"game": 1, "reason": "Two", "tallies": {"spell_cast": 1}})
    assert band.warband.xp_earned == before + 10
