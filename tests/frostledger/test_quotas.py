"""One account cannot fill the site, and what it has stays usable."""

import io
import uuid

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from campaigns.kingdoms.services.setup import create_campaign as create_kingdoms
from campaigns.services.setup import create_campaign
from campaigns.transfer import export_campaign
from common import quotas, throttle
from common.refusals import Refusal
from frostledger._storage import rows_of
from frostledger.accounts.models import User
from frostledger.accounts.views import entering
from tests.frostledger.test_accounts import sign_up
from tests.support import PASSWORD, Api, found, picture, signed_in, words
from warbands.services.play import start_play
from warbands.services.settings import edit_warband
from warbands.transfer.own import export_warband


@pytest.fixture(autouse=True)
def fresh_paces(monkeypatch):
    monkeypatch.setattr(quotas, "_paces", {})
    monkeypatch.setattr(throttle, "_minute", lambda: 600)


def leave_room(settings, user, room):
    settings.QUOTA_MB = (quotas.bytes_stored(user) + room) / 2**20


def test_warbands_are_counted_however_they_arrive(settings, band, owner, api, campaign, clubmate):
    settings.QUOTA_WARBANDS = 3
    found(owner)
    assert "this would make 4" in api.refusal("/campaigns/imports", export_campaign(campaign))
    file = export_warband(band.warband)
    api.ok("/imports", file)
    assert "can have 3 warbands on this site, and this would make 4" in api.refusal("/imports", file)
    with pytest.raises(Refusal, match="Ask the site's host"):
        found(owner)
    assert owner.warbands.count() == 3
    found(clubmate)


def test_campaigns_of_both_kinds_count_for_whoever_started_them(settings, owner, clubmate, api):
    settings.QUOTA_CAMPAIGNS = 3
    first = create_campaign(name="One", by=owner)
    create_kingdoms(name="Two", by=owner)
    file = export_campaign(first)
    api.ok("/campaigns/imports", file)
    first.organisers.set([clubmate])
    for create in (create_campaign, create_kingdoms):
        with pytest.raises(Refusal, match="can start 3 campaigns"):
            create(name="Four", by=owner)
    assert "can start 3 campaigns" in api.refusal("/campaigns/imports", file)
    create_campaign(name="Mine", by=clubmate)


def test_a_file_needs_room_for_all_of_its_bytes(settings, band, owner, api, web):
    file = export_warband(band.warband)
    api.ok("/warbands")
    leave_room(settings, owner, len(file) - 1)
    assert "owner has no room left" in api.refusal("/imports", file)
    page = web.post("/warbands/import/", {"file": SimpleUploadedFile("band.json", file)})
    assert "owner has no room left" in words(page)
    leave_room(settings, owner, len(file))
    api.ok("/imports", file)


def test_a_full_account_plays_on_but_adds_no_photos(settings, band, owner, api):
    photo = f"/warbands/{band.id}/figures/{band.card('Thug').id}/photo"
    api.ok(photo, picture(), "PUT")
    leave_room(settings, owner, -1)
    assert "no room left" in api.refusal(photo, picture((50, 50)), "PUT")
    assert api.ok(f"/warbands/{band.id}/games", {})["games_played"] == 1
    assert api.send(photo).status_code == api.send(f"/warbands/{band.id}/export").status_code == 200
    api.ok(photo, method="DELETE")


def test_a_full_account_is_held_to_a_players_pace_and_can_still_leave(
    settings, monkeypatch, band, owner, web
):
    monkeypatch.setattr(quotas, "CHANGES_A_DAY_WHEN_FULL", 2)
    monkeypatch.setattr(quotas, "_MEASURED_EVERY", 0)
    api, games = Api(owner), f"/warbands/{band.id}/games"
    assert [api.send(games, {}).status_code for _ in range(3)] == [200] * 3
    leave_room(settings, owner, -1)
    sent = [api.send(games, {}, **{"Idempotency-Key": str(number)}) for number in range(3)]
    assert [answer.status_code for answer in sent] == [200, 200, 429]
    assert "it can make 2 changes a day" in sent[-1].json()["detail"]
    assert web.post(band.url("adjust"), {}).status_code == 429
    assert web.get(band.url("roster")).status_code == 200
    api.client.cookies = web.cookies
    assert api.send(games, {}).status_code == 429
    batch = {"play": str(start_play(warband=band.warband).pk), "have": 0, "taps": []}
    assert web.post(band.url("taps"), batch, "application/json").status_code == 200
    batch["taps"] = [{"id": uuid.uuid4().hex, "text": "A tap"}]
    assert "2 changes a day" in web.post(band.url("taps"), batch, "application/json").json()["detail"]
    assert web.post("/accounts/password/", {}).status_code == 200
    assert web.post("/accounts/delete/", {"password": PASSWORD}).status_code == 302


def test_the_host_imports_past_any_quota(settings, band, owner, tmp_path):
    settings.QUOTA_WARBANDS, settings.QUOTA_MB = 1, 0
    (file := tmp_path / "band.json").write_bytes(export_warband(band.warband))
    call_command("import_warband", str(file), owner="owner", stdout=io.StringIO())
    assert owner.warbands.count() == 2


def test_text_counts_for_its_owner_alone(band, owner, clubmate):
    mine, theirs = quotas.bytes_stored(owner), quotas.bytes_stored(clubmate)
    band.do(edit_warband, notes="x" * 3000)
    assert quotas.bytes_stored(owner) >= mine + 3000
    assert quotas.bytes_stored(clubmate) == theirs


def test_every_table_that_players_add_to_is_measured(owner):
    ours = {
        m for m in apps.get_models() if m._meta.app_label in ("warbands", "campaigns", "kingdoms", "spells")
    }
    unmeasured = ours - {rows.model for rows in rows_of(owner)}
    assert [model.__name__ for model in unmeasured if not model._meta.parents] == ["School"]


def test_one_address_makes_only_so_many_accounts_a_day(site, monkeypatch):
    monkeypatch.setattr(entering, "ACCOUNTS_A_DAY", 2)
    pages = [sign_up(signed_in(None), name) for name in ("ann", "bob", "cy")]
    assert [page.status_code for page in pages] == [302, 302, 200]
    assert "Too many accounts" in words(pages[-1])
    assert User.objects.count() == 2


def test_a_members_game_counts_for_them_and_not_for_the_campaigns_starter(campaign, band, api, organiser):
    theirs, starters = quotas.bytes_stored(band.by), quotas.bytes_stored(organiser)
    api.ok(f"/campaigns/{campaign.pk}/games", {"warbands": [str(band.id)], "story": "x" * 2000})
    assert quotas.bytes_stored(band.by) > theirs + 2000
    assert quotas.bytes_stored(organiser) == starters
