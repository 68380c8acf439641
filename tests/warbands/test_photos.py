import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from common import pictures
from common.refusals import Refusal
from tests.support import picture, signed_in, words
from warbands.services.photos import set_photo
from warbands.services.settings import share, stop_sharing

ORIENTATION, CAMERA_MAKE = 0x0112, 0x010F


def test_a_photo_is_made_small_upright_and_anonymous():
    exif = Image.Exif()
    exif[ORIENTATION], exif[CAMERA_MAKE] = 6, "A telltale camera"
    jpeg = pictures.small_jpeg(picture((2000, 1000), exif=exif, comment="A telltale comment"))
    assert Image.open(io.BytesIO(jpeg)).size == (320, 640)
    assert b"telltale" not in jpeg


@pytest.mark.parametrize(
    ("mode", "kind"), [("RGBA", "PNG"), ("P", "GIF"), ("CMYK", "JPEG"), ("RGB", "WEBP"), ("L", "PNG")]
)
def test_ordinary_pictures_are_read(mode, kind):
    output = io.BytesIO()
    Image.new(mode, (8, 6)).save(output, kind)
    result = Image.open(io.BytesIO(pictures.small_jpeg(output.getvalue())))
    assert (result.format, result.size) == ("JPEG", (8, 6))
    assert mode != "RGBA" or result.getpixel((0, 0)) == (255, 255, 255)


@pytest.mark.parametrize(
    "data", [b"", b"<svg/>", picture((400, 400), "PNG")[:200]], ids=["empty", "svg", "cut short"]
)
def test_anything_else_is_refused(data):
    with pytest.raises(Refusal, match="not a whole JPEG"):
        pictures.small_jpeg(data)


@pytest.mark.parametrize(
    ("limit", "reason"), [("MAX_BYTES", "MB at most"), ("MAX_JPEG_PIXELS", "megapixels at most")]
)
def test_limits(monkeypatch, limit, reason):
    monkeypatch.setattr(pictures, limit, 100)
    with pytest.raises(Refusal, match=reason):
        pictures.small_jpeg(picture())


def test_a_photo_is_as_private_as_its_warband_and_undoable(band, web, client, stranger):
    thug = band.card("Thug").id
    refused = web.post(
        band.url("figure", thug), {"name": "Hob", "photo": SimpleUploadedFile("a.jpg", b"text")}
    )
    assert "not a whole JPEG" in words(refused)
    web.post(band.url("figure", thug), {"name": "Hob", "photo": SimpleUploadedFile("a.jpg", picture())})
    photo = band.card("Thug").photo
    private, shared = band.url("photo", photo), f"{share(warband=band.warband)}photos/{photo}.jpg"
    assert shared in client.get(band.warband.share_url).content.decode()
    assert [
        who.get(url).status_code
        for who, url in ((web, private), (client, shared), (signed_in(stranger), private))
    ] == [200, 200, 404]
    stop_sharing(warband=band.warband)
    assert client.get(shared).status_code == 404
    band.do(set_photo, figure=thug, picture=None)
    assert web.get(private).status_code == 404
    band.undo()
    assert web.get(private).status_code == 200


def test_the_api_takes_the_bytes(band, api):
    path = f"/warbands/{band.id}/figures/{band.card('wizard').id}/photo"
    assert api.ok(path, picture(), "PUT", **{"Idempotency-Key": "one"})["wizard"]["has_photo"]
    assert api.send(path)["Content-Type"] == "image/jpeg"
