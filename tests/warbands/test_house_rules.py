import dataclasses
from pathlib import Path

import pytest

from campaigns.services.membership import leave_campaign
from campaigns.services.setup import set_campaign_rules
from common.editions import EDITIONS
from tests.support import EXAMPLE, Api, Band, found, signed_in, words
from warbands.models import Warband
from warbands.rules.rulebook import FIXED, Rules, load_rules
from warbands.rules.settings import GROUPS
from warbands.services.figures import hire_soldier

SETTINGS = {setting.name: setting for settings in GROUPS.values() for setting in settings}


def as_drawn(client, url):
    """What a browser would send for the form, untouched."""
    values = {field.html_name: field.value() for field in client.get(url).context["form"]}
    return {name: value for name, value in values.items() if value is not None and value is not False}


def test_every_rule_that_can_change_is_on_the_form():
    changeable = {field.name for field in dataclasses.fields(Rules)} - {*FIXED, "xp", "amendments"}
    assert {name.partition(".")[0] for name in SETTINGS} == changeable


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_manual_lists_each_unconfirmed_default(edition):
    manual = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
    assert [name for name in load_rules(edition).unconfirmed if SETTINGS[name].label not in manual] == []


@pytest.mark.parametrize("edition", ["band", "second"])
def test_saving_the_form_untouched_changes_no_rule(request, web, edition):
    band = request.getfixturevalue(edition)
    assert web.post(band.url("edit_rules"), as_drawn(web, band.url("edit_rules"))).status_code == 302
    assert band.warband.revision.house_rules == {}


def test_the_form_sets_values_and_lines_of_your_own(band, web):
    url = band.url("edit_rules")
    changes = {
        "xp-spell_cast-each": "20",
        "stat_caps.fight": "+6",
        "books": ["Sellsword"],
        "starting_gold": "1,000 gc",
    }
    own = {"own-0": "Levels below the opponent", "own-0-each": "10", "own-0-most": "50"}
    web.post(url, as_drawn(web, url) | changes | own)
    text = words(web.get(band.url("rules")))
    for row in (
        "Spells cast 10 each 20 each",
        "Highest Fight 5 6",
        "Levels below the opponent Nothing 10 each, up to 50",
    ):
        assert row in text
    assert "with 4 house rules" in text
    assert "Levels below the opponent" in words(web.get(band.url("post_game")))
    assert band.play(spell_cast=1, levels_below_the_opponent=7).xp == 70
    web.post(url, as_drawn(web, url) | {"own-0": ""})
    assert "levels_below_the_opponent" not in band.warband.rules.xp


@pytest.mark.parametrize(
    ("field", "typed"),
    [
        ("xp_per_level", ""),
        ("min_neutral_spells", "3"),
        ("starting_items", "Scroll of Fire"),
        ("spell_column_starts", "1, 9, 5, 16"),
    ],
)
def test_a_bad_value_is_shown_beside_its_field(band, web, field, typed):
    response = web.post(band.url("edit_rules"), as_drawn(web, band.url("edit_rules")) | {field: typed})
    assert list(response.context["form"].errors) == [field]
    assert band.warband.revision.house_rules == {}


def test_the_2018_table_is_a_preset(band, web, api):
    url = band.url("edit_rules") + "?preset=The 2018 experience table"
    web.post(url, as_drawn(web, url))
    assert (
        band.play(spell_cast=2, treasure_recovered=1, wizard_killed=1, creature_killed=20).xp
        == 40 + 20 + 50 + 50
    )
    rules = {"preset": "the 2018 experience table", "house_rules": {"xp": {"treasure_recovered": 60}}}
    api.ok(f"/warbands/{band.id}/rules", rules, "PUT")
    assert band.play(treasure_recovered=1).xp == 100


def test_an_organisers_change_applies_from_then_on(band, campaign, organiser):
    for _ in range(3):
        band.play(spell_cast=1)
    set_campaign_rules(campaign=campaign, house_rules={"xp": {"spell_cast": 25}}, by=organiser)
    assert [line.text for line in band.warband.entries.last().lines] == [
        "Spells cast: 25 each, instead of 10 each"
    ]
    band.play(spell_cast=1)
    assert band.warband.xp_earned == 55
    assert not band.warband.rules.players_may_adjust
    band.do(leave_campaign, campaign=campaign)
    assert band.play(spell_cast=1).xp == 10


def test_founding_in_a_campaign_takes_its_kit_and_picks(campaign, organiser, stranger):
    kit = {
        "starting_gold": 600,
        "starting_xp": 100,
        "starting_items": ["scroll of fog"],
        "min_neutral_spells": 2,
    }
    Api(organiser).ok(f"/campaigns/{campaign.pk}/rules", {"house_rules": kit}, "PUT")
    assert "which it joins" in words(signed_in(stranger).get(f"/campaigns/join/{campaign.join_code}/found/"))
    path, body = (
        f"/campaigns/{campaign.pk}/warbands",
        dataclasses.asdict(EXAMPLE) | {"join_code": campaign.join_code},
    )
    assert "Choose 2 from the neutral schools" in Api(stranger).refusal(path, body)
    roster = Api(stranger).ok(path, body | {"spells": [*EXAMPLE.spells, "Wall"]})
    band = Band(Warband.objects.get(pk=roster["id"]), stranger)
    assert (roster["gold"], roster["xp_banked"], band.vault) == (100, 100, ["Scroll of Fog"])
    assert band.warband.enrolments.get().campaign == campaign


def test_unconfirmed_figures_about_wounds_can_be_changed(owner):
    rules = {
        "wounded_keep_their_place": False,
        "dead_soldiers_lose_items": False,
        "injury_misses_a_game": True,
        "apprentice_shares_injuries": True,
        "fee_may_cause_debt": False,
    }
    band = found(owner, house_rules=rules)
    band.give("Ring of Will", to="Thief")
    band.play(
        down={"wizard": [3, 8], "apprentice": [5, "pay_fee"], "Tracker": [5], "Thief": [1]}, treasure=[(1, 9)]
    )
    assert (band.vault, band.stats("apprentice")[1]) == (["Ring of Will"], -1)
    assert [card.misses_next_game for card in band.roster.casters] == [True, True]
    for _ in range(2):
        band.do(hire_soldier, kind="Thug")
    band.play()
    assert band.roster.too_many_to_field == "8 soldiers"


def test_lines_of_your_own_keep_their_order_on_either_database(band, web):
    url, labels = band.url("edit_rules"), ["Zombies put to rest", "Bridges"]
    own = {
        f"own-{n}{part}": value
        for n, label in enumerate(labels)
        for part, value in [("", label), ("-each", 5)]
    }
    web.post(url, as_drawn(web, url) | own)
    assert [line.label for line in band.warband.rules.xp.values()][-2:] == labels
