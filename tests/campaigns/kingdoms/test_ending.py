import json
from contextlib import suppress
from random import Random

import pytest
from django.db import transaction
from django.urls import reverse

from campaigns.kingdoms.models import Faction, Force, Kingdom
from campaigns.kingdoms.services import kingdoms
from campaigns.models import FinalTable
from campaigns.services.audit import audit_campaign
from campaigns.services.membership import end_campaign, reopen_campaign
from campaigns.services.setup import edit_campaign
from campaigns.transfer import export_campaign, import_campaign
from common.refusals import Refusal
from frostledger.accounts.deletion import delete_account
from tests.support import Api, pdf_pages, signed_in, words
from tests.transfer.support import comparable, spoiled


@pytest.fixture
def ended(war, organiser):
    war.found(organiser, "East", kept_for="Edda")
    war.territory("Vale")
    war.report(war.battle(territory="Vale", wager="1 AP"), defender=[4])
    edit_campaign(campaign=war.campaign, published=True)
    end_campaign(campaign=war.campaign, by=organiser)
    return war


def rows(user, campaign):
    return comparable(Api(user).ok(f"/kingdom-campaigns/{campaign.pk}/standings")["rows"])


def test_its_scoring_cannot_change_until_it_is_reopened(ended, organiser):
    assert "has ended" in Api(organiser).refusal(ended.api("/rules"), {"per_loss": 9}, method="PUT")
    assert "has ended" in words(
        signed_in(organiser).post(
            ended.url("lists/rules/"), {"per_win": 0, "per_draw": 0, "per_loss": 9, "cas_a_bound": 4}
        )
    )
    assert ended.table("score")[0] == (1, "North", 3)
    reopen_campaign(campaign=ended.campaign, by=organiser)
    ended.rules(per_loss=9)
    assert ended.table("score")[0] == (1, "South", 9)


def test_every_view_reads_the_stored_table(ended, organiser, stranger):
    client, public = signed_in(organiser), ended.campaign.public_token
    urls = [reverse(f"public:{name}", args=[public]) for name in ("standings", "embed")]
    before = rows(organiser, ended.campaign)
    kingdoms.claim_kingdom(token=Kingdom.objects.get(name="East").claim_token, by=stranger)
    Kingdom.objects.filter(name="East").update(name="Renamed")
    Faction.objects.update(name="Renamed")
    Force.objects.update(lost=[], ap_lost=0)
    assert rows(organiser, ended.campaign) == before
    assert (before[0]["working"], before[0]["ap_destroyed"]) == (
        [["1 win", 3], ["0 draws", 0], ["0 losses", 0]],
        4,
    )
    texts = [words(client.get(url)) for url in (ended.url(), *urls)]
    texts.append(client.get(reverse("campaigns:csv", args=[ended.campaign.pk])).content.decode())
    texts += pdf_pages(client.get(reverse("campaigns:pdf", args=[ended.campaign.pk])).content)
    for text in texts:
        assert ("Edda" in text, "East" in text, "Renamed" in text) == (True, True, False)


def test_a_deleted_account_loses_only_its_name(ended, owner, organiser):
    before = rows(organiser, ended.campaign)
    delete_account(user=owner)
    first, *rest = rows(organiser, ended.campaign)
    assert first["player"].startswith("former-player-")
    assert [first | {"player": "owner"}, *rest] == before


@pytest.mark.parametrize("has_table", [True, False])
def test_it_travels_in_a_file(ended, organiser, stranger, has_table):
    document = json.loads(export_campaign(ended.campaign))
    if not has_table:
        del document["final_table"]
    copy = import_campaign(data=json.dumps(document).encode(), by=stranger)
    Kingdom.objects.filter(campaign=copy.pk).update(kept_for="Someone else")
    assert rows(stranger, copy) == rows(organiser, ended.campaign)


@pytest.mark.slow
def test_a_file_with_spoiled_deeds_or_table_imports_or_is_refused(ended, stranger):
    random, document, client, imported = (
        Random(1),
        json.loads(export_campaign(ended.campaign)),
        signed_in(stranger),
        0,
    )
    newer = {name: document[name] for name in ("deeds", "final_table")}
    for _ in range(120):
        data = json.dumps(document | json.loads(spoiled(newer, random))).encode()
        with transaction.atomic(), suppress(Refusal):
            copy = import_campaign(data=data, by=stranger)
            assert client.get(copy.get_absolute_url()).status_code == 200
            rows(stranger, copy)
            imported += 1
            transaction.set_rollback(True)
    assert 10 < imported < 110


def test_a_file_with_a_figure_too_large_to_show_is_refused(ended, stranger):
    document = json.loads(export_campaign(ended.campaign))
    document["final_table"]["rows"][0]["figures"]["treasury"] = 10**35
    with pytest.raises(Refusal, match="treasury"):
        import_campaign(data=json.dumps(document).encode(), by=stranger)


def test_a_table_that_does_not_fit_its_campaign_is_refused(ended, stranger):
    data = export_campaign(ended.campaign)
    for spoil, message in (
        (lambda file: file["campaign"].update(ended_on=None), "only a campaign that has ended"),
        (lambda file: file["final_table"]["rows"].pop(), "one for each kingdom that has not left"),
    ):
        spoil(document := json.loads(data))
        with pytest.raises(Refusal, match=message):
            import_campaign(data=json.dumps(document).encode(), by=stranger)


def test_the_audit_misses_its_table(ended):
    with transaction.atomic():
        FinalTable.objects.all().delete()
        assert audit_campaign(ended.campaign) == ["It has ended, but has no final table."]
        transaction.set_rollback(True)
