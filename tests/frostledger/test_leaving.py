"""A player takes their data, and deletes their account."""

import io
import json
from zipfile import ZipFile

import pytest
from django.apps import apps

from campaigns.kingdoms.models import Army, Battle, Tap
from campaigns.kingdoms.services.armies import save_army
from campaigns.kingdoms.services.table import share_phone
from campaigns.models import Campaign
from campaigns.season.standings import standings
from campaigns.services import games, membership
from campaigns.services.setup import create_campaign
from campaigns.transfer import export_campaign, import_campaign
from common.models import Library
from common.transfer.documents import read_document
from frostledger.accounts.models import User
from frostledger.accounts.tokens import issue_token
from tests.campaigns.kingdoms.support import HOST, War, pts
from tests.frostledger.routes import route_ids
from tests.support import EXAMPLE, PASSWORD, Band, found, signed_in, words
from warbands.models import SoldierType, Warband
from warbands.services.figures import hire_soldier
from warbands.services.house_rules import library_of
from warbands.services.library import KINDS, define
from warbands.transfer.own import import_own


def delete(user, password=PASSWORD):
    return signed_in(user).post("/accounts/delete/", {"password": password})


def define_yeti(user):
    return define(library=library_of(user, 1), kind=KINDS["soldiers"], values={"name": "Yeti", "fight": 4})


def exported(user):
    archive = ZipFile(io.BytesIO(signed_in(user).get("/accounts/export.zip").content))
    return {name.rpartition("-")[0] or name: archive.read(name) for name in archive.namelist()}


def tables_that_mention(text):
    return [
        model._meta.label
        for model in apps.get_models()
        if text.lower() in str(list(model._base_manager.values_list())).lower()
    ]


def test_the_export_holds_what_is_the_players_and_imports_back(band, campaign, war, owner, organiser):
    band.play(120)
    define_yeti(owner)
    save_army(army=Army(owner=owner), name="../Host", budget=pts(1500), choices=HOST)
    files = exported(owner)
    assert sorted(files) == [
        "account.json",
        "armies/host",
        "kingdoms/north",
        "library/edition",
        "warbands/the-pale-hand",
    ]
    assert json.loads(files["account.json"])["campaigns"] == ["Four Crowns", "Winter League"]
    assert owner.password.encode() not in b"".join(files.values())
    assert json.loads(files["library/edition"])["soldiers"][0]["definition"]["fight"] == 4
    assert len(json.loads(files["armies/host"])["elements"]) == 5
    founding = json.loads(files["kingdoms/north"])["journal"][0]
    assert (founding["summary"], float(founding["amount"])) == ("Founded North", 1000)
    assert import_own(document=read_document(files["warbands/the-pale-hand"]), by=owner).xp_earned == 120

    files = exported(organiser)
    assert sorted(files) == ["account.json", "campaigns/four-crowns", "campaigns/winter-league"]
    assert import_campaign(data=files["campaigns/winter-league"], by=owner).enrolments.count() == 2


def test_what_is_only_theirs_goes(band, owner, web):
    band.play(100)
    define_yeti(owner)
    issue_token(user=owner, label="Bot")
    membership.found_in_campaign(campaign=create_campaign(name="Solo", by=owner), plan=EXAMPLE, by=owner)
    war = War(owner, owner, owner)
    war.report(war.battle(territory=war.territory("Vale").pk))
    assert "That is not your password" in words(delete(owner, "wrong"))
    assert Warband.objects.count() == 2

    assert delete(owner).url == "/"
    assert [model.objects.count() for model in (Warband, Campaign, Library, Army)] == [0, 0, 0, 0]
    assert tables_that_mention("Yeti") == []
    assert not User.objects.get().tokens.exists()
    assert web.get("/warbands/").url.startswith("/accounts/sign-in/")
    assert User.objects.create_user("owner").pk != owner.pk


def test_the_name_is_nowhere_afterwards(campaign, organiser, clubmate):
    leaver = User.objects.create_user("Zebedee", email="zebedee@example.org", password=PASSWORD)
    kept = membership.found_in_campaign(campaign=campaign, plan=EXAMPLE, kept_for="Zebedee Q", by=organiser)
    membership.claim_warband(token=kept.enrolments.get().claim_token, by=leaver)
    war = War(organiser, leaver, clubmate)
    war.campaign.organisers.add(leaver)
    war.organiser = leaver
    war.correct(war.report(war.battle()) or Battle.objects.get(), "defender")
    battle = war.battle()
    share_phone(battle=battle, one_phone=True)
    war.tap(battle, "begin", side="defender")
    war.tap(battle, "end_bound", side="defender")
    signed_in(None).post("/accounts/sign-in/", {"username": "Zebedee", "password": "wrong"})
    assert {"warbands.Entry", "kingdoms.Battle", "kingdoms.Tap"} < set(tables_that_mention("Zebedee"))

    delete(leaver)
    assert tables_that_mention("Zebedee") == []
    alias = User.objects.get(pk=leaver.pk, is_active=False).username
    assert Tap.objects.last().summary.endswith(f"Tapped on {alias}'s phone.")
    assert kept.entries.filter(summary=f"{alias} took over the warband kept for them").exists()


@pytest.mark.slow
def test_the_clubs_history_still_opens(band, campaign, owner, organiser):
    ids, client = route_ids(band, campaign), signed_in(organiser)
    define_yeti(owner)
    band.play(150)

    def table():
        return [(row.rank, row.warband.name, row.tally.games) for row in standings(campaign)]

    before = table()
    pages = {url: name for name, url in ids.pages() if client.get(url).status_code == 200}
    assert "What your club keeps" in words(signed_in(owner).get("/accounts/delete/"))
    delete(owner)

    assert table() == before
    answers = {name: client.get(url).status_code for url, name in pages.items()}
    assert max(answers.values()) < 500
    assert {answers[f"shared:{name}"] for name in ("roster", "sheet", "photo")} == {404}
    history = "campaigns:standings campaigns:games campaigns:game campaigns:season campaigns:entrant"
    history += " warbands:roster warbands:journal warbands:game kingdoms:kingdom kingdoms:battle public:embed"
    assert {answers[name] for name in history.split()} == {200}
    assert "former-player-" in words(client.get(band.url("journal")))
    assert not SoldierType.objects.filter(name="Yeti").exists()
    assert import_campaign(data=export_campaign(campaign), by=organiser).enrolments.count() == 4


def test_content_that_only_a_journal_names_stays_with_it(campaign, stranger, organiser):
    define_yeti(stranger)
    band = found(stranger, soldiers=["Thug"])
    band.do(hire_soldier, kind="Yeti")
    band.undo()
    membership.join_campaign(campaign=campaign, warband=band.warband, by=stranger)
    delete(stranger)
    assert SoldierType.objects.filter(name="Yeti").exists()
    assert import_campaign(data=export_campaign(campaign), by=organiser).enrolments.count() == 3


def test_nobody_is_left_waiting_for_them(band, campaign, owner, clubmate):
    details = games.GameDetails(warbands=[band.id, clubmate.warbands.get().pk])
    games.create_game(campaign=campaign, details=details, by=owner)
    delete(owner)
    assert (campaign.games.count(), band.warband.archived) == (0, True)


def test_their_kingdom_is_not_paired_again(war, owner, organiser):
    war.found(organiser, "East")
    war.battle()
    delete(owner)
    war.round()
    assert {force.kingdom.name for force in Battle.objects.get().forces.all()} == {"South", "East"}


@pytest.mark.parametrize("kind", ["campaign", "war"])
def test_a_sole_organiser_hands_over_first(request, kind, organiser):
    campaign = request.getfixturevalue(kind)
    campaign = getattr(campaign, "campaign", campaign)
    assert f"Hand over {campaign.name}" in words(delete(organiser))
    assert User.objects.get(pk=organiser.pk).is_active

    membership.set_organiser(campaign=campaign, username="clubmate", organises=True)
    assert delete(organiser).url == "/"
    assert [user.username for user in campaign.organisers.all()] == ["clubmate"]


def test_a_warband_kept_for_someone_can_still_be_claimed(campaign, organiser, stranger):
    kept = membership.found_in_campaign(campaign=campaign, plan=EXAMPLE, kept_for="Ann", by=organiser)
    membership.set_organiser(campaign=campaign, username="clubmate", organises=True)
    delete(organiser)
    membership.claim_warband(token=kept.enrolments.get().claim_token, by=stranger)
    Band(kept, stranger).play(50)
    assert stranger.warbands.get().xp_earned == 50


@pytest.mark.parametrize("kind", ["campaign", "war"])
def test_sides_that_are_not_yet_claimed_outlive_their_importer(request, kind, stranger):
    original = request.getfixturevalue(kind)
    copy = import_campaign(data=export_campaign(getattr(original, "campaign", original)), by=stranger)
    delete(stranger)
    assert Campaign.objects.get(pk=copy.pk).ended_on
    assert stranger.warbands.count() + stranger.kingdoms.count() == 2


def test_an_imported_claim_loses_their_name_too(campaign, organiser, stranger):
    leaver = User.objects.create_user("Zebedee", password=PASSWORD)
    kept = membership.found_in_campaign(campaign=campaign, plan=EXAMPLE, kept_for="Z", by=organiser)
    membership.claim_warband(token=kept.enrolments.get().claim_token, by=leaver)
    copy = import_campaign(data=export_campaign(campaign), by=stranger)
    membership.claim_warband(token=copy.enrolments.get(kept_for="Zebedee").claim_token, by=leaver)
    delete(leaver)
    assert tables_that_mention("Zebedee") == []


def test_a_campaign_that_everyone_has_left_ends(band, campaign, organiser, web):
    band.play(50)
    for enrolment in campaign.enrolments.all():
        membership.leave_campaign(campaign=campaign, warband=enrolment.warband, by=organiser)
    delete(organiser)
    assert Campaign.objects.get().ended_on
    assert web.get(band.url("game", 1)).status_code == 200
