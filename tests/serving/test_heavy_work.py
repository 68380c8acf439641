"""Pictures, long PDFs and imports give their memory back, and hold up nobody's game."""

import base64
import io
import json
import sys
import uuid
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest
from PIL import Image
from pypdf import PdfReader

from campaigns.services.membership import found_in_campaign
from campaigns.services.rounds import plan_round
from campaigns.services.setup import create_campaign
from common.locks import file_lock, is_locked
from tests.serving.server import eventually, token_of
from tests.support import EXAMPLE, found, picture
from warbands.models import Photo
from warbands.transfer.own import export_warband

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Memory is read from /proc.")
WORKER_MEGABYTES = 180


def huge_webp(side):
    output = io.BytesIO()
    Image.new("RGB", (side, side), "teal").save(output, "WEBP", lossless=True, method=0)
    return output.getvalue()


def with_pictures(band, count):
    document = json.loads(export_warband(band.warband))
    jpeg = base64.b64encode(huge_webp(2000)).decode()
    document["warband"]["photos"] = [{"id": str(uuid.uuid4()), "jpeg": jpeg} for _ in range(count)]
    return json.dumps(document).encode()


def test_four_huge_pictures_at_once_fit_in_three_gigabytes(host, serve, band, owner):
    host.launcher = ["prlimit", f"--data={3 * 10**9}"]
    server, token, webp = serve().ready(), token_of(owner), huge_webp(8000)
    paths = [f"/api/v1/warbands/{band.id}/figures/{card.id}/photo" for card in band.roster.figures[:4]]
    most_at_once = 0
    with ThreadPoolExecutor(4) as pool:
        sent = [pool.submit(server.send, "PUT", path, webp, token) for path in paths]

        def all_answered():
            nonlocal most_at_once
            most_at_once = max(most_at_once, len(server.workers(of=server.workers())))
            return all(request.done() for request in sent)

        eventually(all_answered, 300)
    assert [request.result().status for request in sent] == [200] * 4
    assert (most_at_once, Photo.objects.count()) == (1, 4)
    assert server.megabytes("VmHWM") < WORKER_MEGABYTES


def test_a_round_pack_of_120_warbands_leaves_the_worker_small(host, serve, organiser):
    campaign = create_campaign(name="A convention", by=organiser)
    bands = [found_in_campaign(campaign=campaign, plan=EXAMPLE, by=organiser).pk for _ in range(120)]
    tables = list(zip(bands[::2], bands[1::2], strict=True))
    plan_round(campaign=campaign, starts_on=date(2026, 1, 5), tables=tables, by=organiser)
    server, token = serve().ready(), token_of(organiser)
    assert server.send("GET", f"/api/v1/warbands/{bands[0]}/sheet.pdf", headers=token).status == 200
    pack = server.send("GET", f"/api/v1/campaigns/{campaign.pk}/rounds/1/pack.pdf", headers=token)
    assert len(PdfReader(io.BytesIO(pack.body)).pages) > 120
    assert server.megabytes() < WORKER_MEGABYTES


def test_nested_lists_are_refused_before_they_are_parsed(serve, owner):
    server = serve().ready()
    lists = b'{"format": "frostledger", "a": [' + b"[[[[[[[[[[]]]]]]]]]]," * 620_000 + b"0]}"
    for path in ("/api/v1/imports", "/api/v1/campaigns/imports"):
        assert "values at most" in server.send("POST", path, lists, token_of(owner)).json["detail"]
    assert server.megabytes("VmHWM") < WORKER_MEGABYTES


def test_others_write_during_a_long_import_and_its_twin_is_booked_once(
    serve, band, owner, clubmate, settings, shared_folder
):
    other, file = found(clubmate), with_pictures(band, 6)
    settings.DATA_DIR = shared_folder
    server, keyed = serve().ready(), [*token_of(owner), ("Idempotency-Key", "one")]
    playing = "POST", f"/api/v1/warbands/{other.id}/games", b"{}", token_of(clubmate)
    # The import cannot get past its first picture until that lock is let go.
    with ThreadPoolExecutor(2) as pool, file_lock("processes"):
        twins = [pool.submit(server.send, "POST", "/api/v1/imports", file, keyed) for _ in range(2)]
        eventually(lambda: is_locked("files"))
        assert server.send(*playing).status == 200
        assert owner.warbands.count() == 1, "The game was booked only after the import."
    first, second = (twin.result() for twin in twins)
    assert (first.status, first.json) == (200, second.json)
    assert (owner.warbands.count(), Photo.objects.count(), other.warband.games_played) == (2, 6, 1)


def test_a_photo_sent_twice_with_one_key_is_booked_once(serve, band, owner):
    server, keyed = serve().ready(), [*token_of(owner), ("Idempotency-Key", "one")]
    path, entries = f"/api/v1/warbands/{band.id}/figures/{band.card('Thug').id}/photo", band.warband.entries
    before = entries.count()
    with ThreadPoolExecutor(2) as pool:
        twins = [pool.submit(server.send, "PUT", path, picture((2000, 1500)), keyed) for _ in range(2)]
    assert [twin.result().status for twin in twins] == [200, 200]
    assert (entries.count(), Photo.objects.count()) == (before + 1, 1)
