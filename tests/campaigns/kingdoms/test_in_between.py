"""What happens between withdrawing and reinstating, a lapse and a correction, or a form and its sending."""

import json

import pytest

from campaigns.kingdoms.forms.builder import as_typed
from campaigns.kingdoms.models import KingdomsCampaign
from campaigns.kingdoms.owed import battle_tasks
from campaigns.kingdoms.services import _previews, battles, journal, reports
from campaigns.transfer import export_campaign, import_campaign
from common.refusals import Refusal
from frostledger.accounts.deletion import delete_account
from tests.campaigns.kingdoms.support import HOST, army
from tests.support import confirm, signed_in, words


@pytest.fixture
def withdrawn(war):
    """North won Vale and destroyed a Hero, a round paid 300 for it, and the report was withdrawn."""
    war.territory("Vale", income=300)
    battle = war.report(war.battle(territory="Vale"), defender=[4])
    war.round(pair_kingdoms=False)
    return war.correct(battle, None)


def check_it_comes_back(war, battle):
    battle = reports.reinstate_battle(battle=battle, by=war.organiser)
    assert (battle.outcome, battle.stake, battle.loser.ap_lost) == ("attacker", "Vale", 4)
    assert war.treasuries() == [1300, 1000]
    assert journal.audit(war.campaign) == []


def muster_south(client, battle, choices):
    ticked = {name: value for name, value in as_typed(choices).items() if value is not False}
    fields = ticked | {"save": "", "ask": 1, "terms": battle.terms_seen}
    return client.post(f"{battle.get_absolute_url()}defender/muster/", fields, follow=True)


def move_house(war):
    copy = import_campaign(data=export_campaign(war.campaign), by=war.organiser)
    war.campaign = KingdomsCampaign.objects.get(pk=copy.pk)
    war.north, war.south = war.campaign.kingdoms.all()[:2]


def test_an_identical_muster_discards_nothing(war, withdrawn, clubmate, organiser):
    for user in (clubmate, organiser):
        assert "is mustered" in words(muster_south(signed_in(user), withdrawn, HOST))
    check_it_comes_back(war, withdrawn)


def test_a_player_cannot_discard_a_withdrawn_report(war, withdrawn, clubmate):
    for attempt in (
        lambda: battles.muster_army(battle=withdrawn, role="defender", choices=army(blades=1), by=clubmate),
        lambda: battles.edit_battle(battle=withdrawn, terms=war.terms(), by=clubmate),
        lambda: battles.delete_battle(battle=withdrawn, by=clubmate),
    ):
        with pytest.raises(Refusal, match="may yet be reinstated, so only an organiser"):
            attempt()
    page = words(signed_in(clubmate).get(withdrawn.get_absolute_url()))
    assert ("Change the army" in page, "Edit sides and stake" in page) == (False, False)
    check_it_comes_back(war, withdrawn)


def test_choosing_again_for_a_lapsed_stake_discards_nothing(war, withdrawn, clubmate, stranger):
    war.territory("Moor")
    war.territory("Vale", war.found(stranger, "East").pk, row=withdrawn.territory)
    battles.edit_battle(battle=withdrawn, terms=war.terms(territory="Moor"), by=clubmate)
    check_it_comes_back(war, withdrawn)
    assert war.board() == {"Vale": "East", "Moor": None}


@pytest.mark.parametrize("is_exported", [False, True])
def test_it_is_reinstated_over_a_fresh_report(war, withdrawn, clubmate, organiser, is_exported):
    war.rules(spoils=50)
    war.report(withdrawn, "defender", by=clubmate, attacker=[1])
    war.round(pair_kingdoms=False, pay_income=False)
    assert (war.board(), war.treasuries()) == ({"Vale": "South"}, [1000, 1050])
    if is_exported:
        move_house(war)
    battle, client = war.campaign.battles.get(), signed_in(organiser)
    assert "Reinstate the earlier report" in words(client.get(battle.get_absolute_url()))
    assert "made since is discarded" in words(client.get(f"{battle.get_absolute_url()}reinstate/"))
    check_it_comes_back(war, battle)
    assert (war.board(), battles.held(battle).winner.lost) == ({"Vale": "North"}, [])


def test_a_file_needs_the_details_of_a_replaced_report(war, withdrawn, organiser):
    war.report(withdrawn)
    document = json.loads(export_campaign(war.campaign))
    for deed in document["deeds"]:
        deed["report"] = {}
    with pytest.raises(Refusal, match="needs its details"):
        import_campaign(data=json.dumps(document).encode(), by=organiser)


@pytest.mark.parametrize("change", ["army", "terms"])
def test_an_organiser_is_warned_before_discarding_it(war, withdrawn, organiser, change):
    client = signed_in(organiser)
    if change == "army":
        warning = muster_south(client, withdrawn, army(blades=1))
    else:
        fields = {"attacker": war.north.pk, "defender": war.south.pk, "size": 1500, "ask": 1}
        warning = client.post(f"{withdrawn.get_absolute_url()}edit/", fields)
    assert "can then never be reinstated" in words(warning)
    assert battles.held(withdrawn).withdrawn_outcome == "attacker"
    assert "Discarded the withdrawn report" in words(confirm(client, warning))
    with pytest.raises(Refusal, match="no withdrawn report"):
        reports.reinstate_battle(battle=withdrawn, by=organiser)


def test_losses_are_asked_again_for_an_army_that_has_changed(war, owner, clubmate):
    battle, client = war.battle(), signed_in(owner)
    url = f"{battle.get_absolute_url()}report/"
    fields = {"outcome": "attacker", "ending": "other", "attacker": [1], "defender": [4]}
    larger = army(blades=2, shooters=2, warband=1, hero=1)
    now = battles.muster_army(battle=battle, role="defender", choices=larger, by=clubmate)
    page = client.post(url, fields | {"terms": battle.terms_seen})
    assert "South mustered another army after you opened the report" in words(page)
    form = page.context["form"]
    assert (form["attacker"].value(), form["defender"].value()) == (["1"], [])
    assert battles.held(battle).outcome == ""
    client.post(url, fields | {"terms": now.terms_seen, "defender": [5]})
    assert battles.held(battle).loser.ap_lost == 4


def test_the_opponents_muster_does_not_make_ones_own_stale(war, owner, clubmate):
    battle = war.battle(choices=None)
    battles.muster_army(battle=battle, role="attacker", choices=HOST, by=owner)
    assert "is mustered" in words(muster_south(signed_in(clubmate), battle, HOST))


def test_a_stake_form_from_before_the_report_is_previewed(war, organiser):
    vale, battle, client = war.territory("Vale"), war.battle(), signed_in(organiser)
    fields = {
        "attacker": war.north.pk,
        "defender": war.south.pk,
        "size": 1500,
        "territory": vale.pk,
        "ask": 1,
    }
    war.report(battle)
    preview = client.post(f"{battle.get_absolute_url()}edit/", fields)
    assert ("Vale goes from nobody to North" in words(preview), war.board()) == (True, {"Vale": None})
    confirm(client, preview)
    assert war.board() == {"Vale": "North"}


@pytest.fixture
def east_takes_vale(war, stranger):
    war.found(stranger, "East")
    war.territory("Vale")
    return lambda: war.report(war.battle("East", "North", territory="Vale"))


def test_a_lapsed_stake_follows_a_correction(war, east_takes_vale, owner):
    war.engage(battle := war.battle(territory="Vale"))
    wrong = east_takes_vale()
    outlook = _previews.outlook(war.campaign, lambda: war.correct(wrong, None))
    assert outlook.stakes == ["Vale is at stake again in North v South."]
    war.correct(wrong, None)
    assert "went to another kingdom" not in words(signed_in(owner).get(battle.get_absolute_url()))
    war.report(battle, by=owner)
    assert war.board() == {"Vale": "North"}


def test_a_stake_is_not_restored_once_a_side_has_chosen_again(war, east_takes_vale, owner):
    battle, wrong = war.battle(territory="Vale"), east_takes_vale()
    battles.agree(battle=battle, by=owner)
    war.correct(wrong, None)
    assert battles.held(battle).territory is None


def test_a_restored_stake_binds_only_those_who_had_agreed(war, east_takes_vale, owner):
    battle = war.battle(territory="Vale", by=owner, choices=None)
    war.correct(east_takes_vale(), None)
    battle = battles.held(battle)
    assert (battle.stake, [force.kingdom.name for force in battle.yet_to_agree]) == ("Vale", ["South"])


def test_a_deleted_players_kingdom_stays_gone_through_imports(war, stranger, clubmate, organiser):
    war.found(stranger, "East")
    war.found(organiser, "West", kept_for="Wyn")
    war.engage(war.battle())
    delete_account(user=clubmate)
    move_house(war)
    move_house(war)
    assert (war.south.is_gone, war.south.claim_token) == (True, "")
    club = signed_in(organiser).get(war.url("club/")).content.decode()
    assert ("Claim link of North" in club, "Claim link of South" in club) == (True, False)
    tasks = battle_tasks(organiser, war.campaign.battles.all())
    assert [task.text for task in tasks] == ["Finish the battle"]
    (paired,) = war.round().battles.all()
    assert "South" not in str(paired)


def test_the_organisers_answer_for_a_kingdom_whose_keeper_has_gone(war, organiser, stranger, owner):
    war.campaign.organisers.add(stranger)
    war.found(stranger, "Kept", kept_for="Kid")
    vale = war.territory("Vale")
    war.engage(battle := war.battle("North", "Kept", territory="Vale"))
    delete_account(user=stranger)
    war.territory("Vale", "South", row=vale)
    battles.agree(battle=battle, by=owner)
    assert [task.text for task in battle_tasks(organiser)] == ["Choose a new stake"]
    assert [task.text for task in battle_tasks(owner)] == ["Fight your battle"]
    client, url = signed_in(organiser), battle.get_absolute_url()
    assert "Fight without a territory" in words(client.get(url))
    client.post(f"{url}agree/", {"terms": battles.held(battle).terms_seen})
    assert war.report(battle, by=owner).outcome == "attacker"
