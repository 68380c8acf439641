"""A visitor's warbands: made with no account, and kept by signing up or in."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from common import _temporary_accounts, heavy, quotas
from common.models import Library
from common.refusals import Refusal
from frostledger.accounts._temporary import delete_expired_accounts
from frostledger.accounts.forms import SignUpForm
from frostledger.accounts.models import User
from tests.support import PASSWORD, Band, confirm, pdf_pages, words
from tests.warbands.test_founding import FORM
from warbands.models import SoldierType, Warband
from warbands.services.figures import hire_soldier
from warbands.services.house_rules import library_of
from warbands.services.library import KINDS, define
from warbands.services.play import start_play
from warbands.transfer.own import export_warband

NEW = "/warbands/new/"
SIGN_UP = {"username": "ann", "password1": PASSWORD, "password2": PASSWORD}
TEMPORARY = User.objects.filter(is_temporary=True)


def found_as_visitor(client):
    warband = Warband.objects.get(pk=client.post(NEW, FORM).url.split("/")[2])
    return Band(warband, warband.owner)


@pytest.fixture
def mine(site, client):
    return found_as_visitor(client)


@pytest.mark.slow
def test_a_visitor_founds_prints_and_shares_under_no_name(mine, client):
    for tab in (
        *(mine.url(name) for name in ("roster", "levels", "vault", "journal", "manage")),
        "/warbands/",
    ):
        assert words(client.get(tab)).count("Kept in this browser only, for 90 days") == 1, tab
    assert "The Pale Hand" in pdf_pages(client.get(mine.url("sheet")).content)[0]
    client.post(mine.url("share"))
    assert "The Pale Hand" in words(Client().get(mine.warband.share_url))
    assert Client().get(mine.url("roster")).url.startswith("/accounts/sign-in/")
    for page in ("roster", "journal", "manage", "export", "play"):
        response = client.get(mine.url(page), follow=True)
        assert response.status_code == 200
        assert mine.by.username.encode() not in response.content


def test_only_a_warband_that_is_founded_makes_a_temporary_account(site, client):
    assert "Necromancer" in words(client.get(NEW))
    assert "Fleet Feet" in words(client.post(NEW, FORM | {"refresh": ""}))
    assert "costs 640 gc" in words(client.post(NEW, FORM | {"hire-knight": "4"}))
    assert not User.objects.exists()
    assert not Library.objects.exists()


def test_a_double_tap_and_an_older_tab_reach_one_temporary_account(site):
    first, twin = Client(enforce_csrf_checks=True), Client(enforce_csrf_checks=True)
    tap, older = ({"csrfmiddlewaretoken": str(first.get(NEW).context["csrf_token"])} for _ in range(2))
    twin.cookies.load({name: cookie.value for name, cookie in first.cookies.items()})
    assert first.post(NEW, FORM | tap).url == twin.post(NEW, FORM | tap).url
    twin.post(NEW, FORM | older | {"name": "The Other"})
    assert [warband.name for warband in TEMPORARY.get().warbands.all()] == ["The Other", "The Pale Hand"]


def test_an_invitation_leads_through_signing_up_with_the_warband_kept(campaign, mine, client):
    for page in ("/accounts/", "/campaigns/new/", f"/campaigns/join/{campaign.join_code}/found/"):
        assert client.get(page).url == f"/accounts/sign-up/?next={page}"
    join = f"/campaigns/join/{campaign.join_code}/"
    client.post(join, {"warband": mine.id})
    assert not mine.warband.enrolments.exists()
    assert "The Pale Hand" in words(client.get("/accounts/sign-up/"))
    assert client.post(f"/accounts/sign-up/?next={join}", SIGN_UP).url == join
    client.post(join, {"warband": mine.id})
    assert mine.warband.enrolments.get().player == "ann"
    assert {entry.author for entry in mine.warband.entries.all()} == {"ann"}
    assert not TEMPORARY.exists()


def test_signing_in_joins_the_temporary_accounts_own_content_to_the_players(owner, mine, client):
    for user, names in ((owner, ["Ogre"]), (mine.by, ["Ogre", "Imp Handler"])):
        for name in names:
            define(library=library_of(user, 1), kind=KINDS["soldiers"], values={"name": name, "price": 5})
    page = client.post("/accounts/sign-in/", {"username": "owner", "password": PASSWORD}, follow=True)
    assert "The Pale Hand is now in your account. Your account already had a custom Ogre" in words(page)
    library = Library.objects.get()
    assert (mine.warband.owner, mine.warband.revision.library) == (owner, library)
    own = SoldierType.objects.filter(library=library).values_list("name", "retired")
    assert sorted(own) == [("Imp Handler", False), ("Ogre", False), ("Ogre", True)]


@pytest.mark.parametrize(
    ("page", "form"),
    [("/accounts/sign-in/", {"username": "owner", "password": PASSWORD}), ("/accounts/sign-up/", SIGN_UP)],
)
def test_someone_else_leaves_the_warband_for_whoever_made_it(owner, mine, client, page, form):
    assert "Not mine: leave The Pale Hand in this browser" in words(client.get(page))
    client.post(page, form | {"not_mine": "on"})
    assert client.get("/accounts/").status_code == 200
    assert client.get(mine.url("roster")).status_code == 404
    client.post("/accounts/sign-out/")
    assert "Kept in this browser only" in words(client.get(mine.url("roster")))


def test_a_link_to_an_accounts_warband_leads_past_the_temporary_account_to_signing_in(band, mine, client):
    match = band.do(start_play).seat.match
    for page in (band.url("roster"), f"/table/{match.pk}/", library_of(band.by, 1).get_absolute_url()):
        assert client.get(page).url == f"/accounts/sign-in/?next={page}"
    assert client.get(mine.url("game", 7)).status_code == 404


def test_a_second_tap_on_sign_up_is_told_to_sign_in(mine, client, monkeypatch):
    def lose_to_the_first(form):
        Session.objects.all().delete()
        TEMPORARY.update(is_temporary=False, username="ann")
        raise Refusal("That username has just been taken.")

    monkeypatch.setattr(SignUpForm, "create", lose_to_the_first)
    response = client.post("/accounts/sign-up/", SIGN_UP)
    assert "has just been taken" in words(response)
    assert "sessionid" not in response.cookies


def test_the_admins_sign_in_keeps_the_warband_too(owner, mine, client):
    User.objects.filter(pk=owner.pk).update(is_staff=True)
    page = client.post("/admin/login/?next=/admin/", {"username": "owner", "password": PASSWORD}, follow=True)
    assert "The Pale Hand is now in your account" in words(page)
    assert mine.warband.owner == owner


@pytest.mark.slow
def test_a_temporary_account_joins_a_clubs_game_and_can_still_be_forgotten(band, campaign, mine, client):
    match = band.do(start_play).seat.match
    assert client.post(f"/table/join/{match.join_token}/", {"warband": mine.id}, follow=True).context["play"]
    confirm(client, client.get("/accounts/delete-warbands/"))
    assert not TEMPORARY.exists()
    assert [seat.name for seat in match.seats.all()] == ["The Pale Hand", "Player 2"]


def test_a_closed_accounts_session_does_not_cost_its_next_user_their_warband(owner, web):
    User.objects.update(is_active=False)
    mine = found_as_visitor(web)
    web.post("/accounts/sign-up/", SIGN_UP)
    assert mine.warband.owner.username == "ann"


def test_a_wrong_password_leaves_the_warband_where_it_is(owner, mine, client):
    client.post("/accounts/sign-in/", {"username": "owner", "password": "wrong"})
    assert client.get(mine.url("roster")).status_code == 200


def test_signing_out_asks_first_and_then_leaves_nothing(mine, client):
    define(library=library_of(mine.by, 1), kind=KINDS["soldiers"], values={"name": "Ogre", "price": 5})
    mine.do(hire_soldier, kind="Ogre")
    asking = client.post("/accounts/sign-out/", follow=True)
    assert "The Pale Hand, with its history" in words(asking)
    assert Warband.objects.exists()
    client.post("/accounts/delete-warbands/", dict(asking.context["carried"]))
    assert (User.objects.count(), Warband.objects.count(), Library.objects.count()) == (0, 0, 0)


@pytest.mark.slow
def test_a_temporary_account_goes_only_after_its_session_could_have_ended(band, mine, client):
    away, recent = found_as_visitor(Client()), found_as_visitor(Client())
    User.objects.update(last_login=timezone.now() - timedelta(days=93))
    TEMPORARY.filter(pk=recent.by.pk).update(last_login=timezone.now() - timedelta(days=91))
    session = client.session
    session["renewed_on"] = "2020-01-01"
    session.save()
    client.get(mine.url("roster"))
    newcomer = found_as_visitor(Client())
    assert not User.objects.filter(pk=away.by.pk).exists()
    delete_expired_accounts()
    assert set(Warband.objects.values_list("pk", flat=True)) == {band.id, mine.id, recent.id, newcomer.id}


def test_an_invitation_only_site_has_no_temporary_accounts(site, client, settings):
    settings.SIGN_UP = "invitation"
    for page in (NEW, "/warbands/import/", "/warbands/import/paper/"):
        assert client.get(page).url == client.post(page, FORM).url == f"/accounts/sign-in/?next={page}"
    assert not User.objects.exists()


def test_temporary_accounts_are_limited(mine, client, monkeypatch):
    monkeypatch.setattr(_temporary_accounts, "ACCOUNTS_A_DAY", 1)
    assert "Too many people on this network" in words(Client().post(NEW, FORM))
    monkeypatch.setattr(quotas, "TEMPORARY_MB", 0)
    file = SimpleUploadedFile("band.json", export_warband(mine.warband))
    assert "0 MB without an account" in words(client.post("/warbands/import/", {"file": file}))
    monkeypatch.setattr(quotas, "TEMPORARY_WARBANDS", 2)
    found_as_visitor(client)
    assert "2 warbands without an account" in words(client.post(NEW, FORM))
    assert TEMPORARY.get().warbands.count() == 2


def test_a_temporary_account_cannot_be_found_by_name(mine):
    with pytest.raises(User.DoesNotExist):
        User.objects.get_by_natural_key(mine.by.username)


@pytest.mark.slow
@pytest.mark.parametrize("page", ["/warbands/import/", "/warbands/import/paper/"])
def test_a_visitor_brings_a_warband_in(band, client, page):
    file = SimpleUploadedFile("band.json", export_warband(band.warband))
    paper = {"name": "The Pale Hand", "school": "Necromancer", "wizard_name": "Mo", "spell1_name": "Leap"}
    assert client.get(page).status_code == 200
    assert "Imported The Pale Hand" in words(
        client.post(page, paper | {"file": file, "confirm": 1}, follow=True)
    )
    assert TEMPORARY.get().warbands.count() == 1


@pytest.mark.slow
def test_a_bad_file_and_a_preview_leave_no_temporary_account(band, client, monkeypatch):
    def upload(content):
        return client.post("/warbands/import/", {"file": SimpleUploadedFile("band.json", content)})

    monkeypatch.setattr(_temporary_accounts, "ACCOUNTS_A_DAY", 1)
    assert upload(b"not a warband").context["form"].errors
    preview = upload(export_warband(band.warband))
    assert not TEMPORARY.exists()
    assert client.get("/").status_code == 200
    client.post("/warbands/import/", {"packed": preview.context["form"]["packed"].value(), "confirm": ""})
    assert client.get(TEMPORARY.get().warbands.get().get_absolute_url()).status_code == 200


def test_a_visitors_previews_share_one_allowance_in_the_queue(site, client, monkeypatch):
    monkeypatch.setattr(heavy, "_waiting", ["127.0.0.1"] * heavy.MOST_WAITING_FOR_ONE)
    page = client.post("/warbands/import/", {"file": SimpleUploadedFile("band.json", b"{}")})
    assert "still working on your other files" in words(page)
