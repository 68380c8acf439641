"""Later books' rulings are for new warbands and campaigns. What the first release stored keeps its own."""

import json

import pytest
from django.core.management import call_command

from campaigns.models import Campaign
from campaigns.services.membership import found_in_campaign, leave_campaign
from campaigns.services.setup import create_campaign, set_campaign_rules
from campaigns.transfer import export_campaign, import_campaign
from common.transfer.documents import read_document
from tests.released.support import exports, frozen
from tests.support import EXAMPLE, Band, found_second
from warbands.models import RulesRevision
from warbands.roster.places import roster_places
from warbands.rules.settings import compare_with_book
from warbands.services.consumables import uses_between_games
from warbands.services.house_rules import set_house_rules
from warbands.services.spellcraft import offers
from warbands.transfer.own import export_warband, import_own


def reimported(band, *, as_first_released=False):
    document = json.loads(export_warband(band.warband))
    for rules in document["rules"] if as_first_released else ():
        del rules["rulings"]
    return Band(import_own(document=read_document(json.dumps(document).encode()), by=band.by), band.by)


@pytest.fixture(params=["new", "old"])
def age(request):
    return request.param


@pytest.fixture
def wizard(owner, age):
    return reimported(found_second(owner), as_first_released=age == "old")


def test_either_is_by_the_book(wizard):
    rules = wizard.warband.rules
    assert (wizard.warband.revision.house_rules, rules.has_house_rules) == ({}, False)
    assert not any(row.differs for row in compare_with_book(rules))


def test_a_bear_is_a_specialist(wizard, age):
    wizard.teach("Animal Companion")
    before = roster_places(wizard.state).specialists
    wizard.cast("Animal Companion", 20, choice="Bear")
    assert roster_places(wizard.state).specialists - before == {"new": 1, "old": 0}[age]


def test_a_familiar_stays(wizard, age):
    wizard.teach("Familiar")
    wizard.cast("Familiar", 20)
    wizard.play()
    assert wizard.stats("wizard")[-1] == {"new": 16, "old": 14}[age]


def test_a_scroll_animates_any_size(wizard, age):
    scroll = wizard.give("Scroll of Animate Construct")
    assert len(uses_between_games(wizard.state, scroll)) == {"new": 3, "old": 1}[age]


def test_a_greater_potion_is_not_empowered(wizard, age):
    wizard.house_rules(out_of_game_empowering=3)  # which also shows that a change of rules keeps the rulings
    wizard.teach("Brew Potion")
    offer = next(offer for offer in offers(wizard.state, "before") if offer.spell.name == "Brew Potion")
    rolls = {roll for _, roll in offer.priced_options}
    assert max(rolls) - min(rolls) == {"new": 7, "old": 4}[age]


def test_an_old_warband_can_take_one_up(owner):
    band = reimported(found_second(owner), as_first_released=True)
    band.house_rules(familiar_stays=True)
    assert [line.text for line in band.warband.entries.last().lines] == [
        "A familiar stays until its caster goes down: Yes, instead of No"
    ]


def test_the_2018_presets(band, age):
    band = reimported(band, as_first_released=age == "old")
    band.do(set_house_rules, house_rules={}, preset="The 2018 experience table")
    assert band.play(treasure_recovered=1).xp == 40 + {"new": 50, "old": 40}[age]
    band.do(set_house_rules, house_rules={}, preset="The 2018 rules update")
    game = band.play(treasure_recovered=1, creature_killed=11, wizard_killed=1)
    assert game.xp == 40 + 50 + 50
    assert sum(line.kind == "market" for line in game.lines) == 4
    assert band.warband.rules.loose_treasure_roll == 15


def test_a_campaign_hands_its_rulings_on(organiser, owner, age):
    campaign, expected = create_campaign(name="Ours", by=organiser), {"new": 2, "old": 1}[age]
    document = json.loads(export_campaign(campaign))
    document["rules"][0]["rulings"] = expected
    campaign = import_campaign(data=json.dumps(document).encode(), by=organiser)
    set_campaign_rules(campaign=campaign, house_rules={"starting_gold": 600}, by=organiser)
    band = Band(found_in_campaign(campaign=campaign, plan=EXAMPLE, by=owner), owner)
    assert band.warband.rules.rulings == expected
    band.do(leave_campaign, campaign=campaign)
    assert band.warband.rules.rulings == expected


def test_the_first_releases_files_keep_their_rulings(owner):
    stored = exports("1")
    import_own(document=read_document(stored["warbands"][0].encode()), by=owner)
    assert set(RulesRevision.objects.values_list("rulings", flat=True)) == {1}


@pytest.mark.slow
def test_the_first_releases_database_keeps_its_rulings(transactional_db, site, tmp_path):
    (backup := tmp_path / "site.sqlite3").write_bytes(frozen("1", "backup.sqlite3"))
    call_command("restore", str(backup))
    second = [revision.rules for revision in RulesRevision.objects.filter(edition=2)]
    assert {(rules.big_companions_are_specialists, rules.familiar_stays) for rules in second} == {
        (False, False)
    }
    organiser = Campaign.objects.first().organisers.first()
    assert create_campaign(name="New", edition=2, by=organiser).frostgrave.rules.familiar_stays
