import io
import struct
import zlib

import pytest
from PIL import Image, ImageOps

from common import pictures
from common.refusals import Refusal
from tests.support import picture

ORIENTATION = 0x0112


def exif_of(*tags):
    """Each is a number, a type, a count and four bytes of value, however ill they agree."""
    entries = b"".join(struct.pack("<HHI4s", *tag) for tag in tags)
    return b"Exif\0\0II*\0" + struct.pack("<IH", 8, len(tags)) + entries + bytes(4)


def turned(orientation):
    return ORIENTATION, 3, 1, struct.pack("<I", orientation)


def shrunk(data):
    return Image.open(io.BytesIO(pictures.small_jpeg(data)))


def claiming(kind, width, height):
    """A picture's header with another size in it."""
    data = bytearray(picture(kind=kind))
    if kind == "JPEG":
        struct.pack_into(">HH", data, data.index(b"\xff\xc0") + 5, height, width)
    else:
        struct.pack_into(">II", data, 16, width, height)
        struct.pack_into(">I", data, 29, zlib.crc32(data[12:29]))
    return bytes(data)


@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_orientation_comes_out_as_pillow_would_turn_it(orientation):
    original, output = Image.new("RGB", (64, 32), "white"), io.BytesIO()
    original.paste("black", (0, 0, 16, 16))
    original.save(output, "JPEG", exif=exif_of(turned(orientation)))
    wanted, got = ImageOps.exif_transpose(Image.open(output)), shrunk(output.getvalue())
    assert got.size == wanted.size
    assert got.convert("1", dither=0).tobytes() == wanted.convert("1", dither=0).tobytes()


@pytest.mark.parametrize(
    "tag", [(0x011A, 2, 3, b"72\0\0"), (0x010F, 11, 1, b"\0\0\x80?"), (0x8769, 2, 2, b"x")]
)
def test_an_ill_typed_tag_does_not_stop_a_picture_being_turned(tag):
    assert shrunk(picture((40, 30), exif=exif_of(turned(6), tag))).size == (30, 40)


@pytest.mark.parametrize("tag", [(ORIENTATION, 2, 4, b"top\0"), turned(99)])
def test_a_senseless_orientation_is_ignored(tag):
    assert shrunk(picture((40, 30), exif=exif_of(tag))).size == (40, 30)


def test_a_64_megapixel_phone_picture_is_stored_upright():
    output = io.BytesIO()
    Image.new("L", (9248, 6936)).save(output, "JPEG", exif=exif_of(turned(6)))
    assert shrunk(output.getvalue()).size == (480, 640)


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize(("kind", "most_rows"), [("PNG", 7_000), ("JPEG", 17_000)])
def test_the_limit_on_pixels(kind, most_rows):
    assert all(pictures.is_heavy(claiming(kind, 10_000, rows)) for rows in (most_rows - 1, most_rows))
    for rows in (most_rows + 1, 60_000):
        with pytest.raises(Refusal, match="70 megapixels at most, or a JPEG 170"):
            pictures.small_jpeg(claiming(kind, 10_000, rows))


def test_the_limit_on_bytes():
    for size in (40 * 2**20 - 1, 40 * 2**20):
        assert shrunk(picture().ljust(size, b"\0")).size == (40, 30)
    with pytest.raises(Refusal, match="40 MB at most"):
        pictures.small_jpeg(picture().ljust(40 * 2**20 + 1, b"\0"))


def test_a_large_picture_that_is_cut_short_is_refused_in_the_same_words():
    with pytest.raises(Refusal, match="not a whole JPEG") as refusal:
        pictures.small_jpeg(claiming("PNG", 2000, 2000)[:-40])
    assert refusal.value.field == "photo"
