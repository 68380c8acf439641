"""An import is built apart from the site, and arrives whole or not at all."""

import base64
import json
import uuid

import pytest
from django.db import connection

from common import drafts
from common.refusals import Busy, Refusal
from common.transfer import columns
from frostledger.accounts.deletion import delete_account
from tests.support import picture
from warbands.models import SoldierType, Warband
from warbands.services.house_rules import library_of
from warbands.services.library import KINDS, define
from warbands.transfer.own import export_warband
from warbands.transfer.uploads import import_document, read_upload


@pytest.mark.parametrize(("count", "status"), [(29, 200), (30, 200), (31, 422)])
def test_a_file_holds_only_so_many_large_pictures(band, api, monkeypatch, count, status):
    monkeypatch.setattr(columns, "is_heavy", lambda data: True)
    document, jpeg = json.loads(export_warband(band.warband)), base64.b64encode(picture(kind="PNG")).decode()
    document["warband"]["photos"] = [{"id": str(uuid.uuid4()), "jpeg": jpeg} for _ in range(count)]
    answer = api.send("/imports", document)
    assert answer.status_code == status
    assert ("30 pictures of over a megapixel at most" in answer.text) == (status == 422)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite's imports are drafted.")
def test_content_that_is_added_meanwhile_stops_the_import(owner, monkeypatch):
    def define_yeti():
        define(library=library_of(owner, 1), kind=KINDS["soldiers"], values={"name": "Yeti"})

    monkeypatch.setattr(drafts, "resume_the_booking", define_yeti)  # the last step before it is copied
    with pytest.raises(Busy, match="changed during the import"), drafts.importing(owner):
        define_yeti()
    assert SoldierType.objects.filter(name="Yeti").count() == 1


def test_an_import_that_outlasts_its_account_saves_nothing(band, stranger):
    document = read_upload(export_warband(band.warband))
    delete_account(user=stranger)
    with pytest.raises(Refusal, match="account has been closed"):
        import_document(document=document, by=stranger)
    assert Warband.objects.count() == 1
