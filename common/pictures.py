"""Making an uploaded picture small, upright and free of metadata."""

import io
import math
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Protocol

from django.http import HttpRequest, HttpResponse
from PIL import ExifTags, Image, ImageCms

from common.heavy import in_its_own_process
from common.refusals import Refusal

MAX_BYTES = 40 * 1024 * 1024
MAX_PIXELS = 70_000_000
MAX_JPEG_PIXELS = 170_000_000  # a JPEG can be decoded at an eighth of its size
LONGEST_SIDE = 640
FULL_SIDE = 1600
MOST_STORED_BYTES = 2**20  # which is also the most that a file may hold of one picture

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")
_LIGHT_PIXELS = 1_000_000
_QUALITIES = (82, 60, 40, 20)
# By EXIF orientation. Pillow's exif_transpose also rewrites the other tags, and fails on an ill-typed one.
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

warnings.simplefilter("ignore", Image.DecompressionBombWarning)  # the limits above take its place


@dataclass(frozen=True)
class Prepared:
    """A picture as it is stored: a light JPEG with its size, and a large one if there was more to keep."""

    jpeg: bytes
    width: int
    height: int
    large: bytes | None = None

    @property
    def bytes_stored(self) -> int:
        return len(self.jpeg) + len(self.large or b"")


class Stored(Protocol):
    @property
    def jpeg(self) -> bytes | memoryview: ...

    @property
    def large(self) -> bytes | memoryview | None: ...


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(f"A picture can be {MAX_BYTES // 2**20} MB at most.", field="photo")


def is_heavy(data: bytes) -> bool:
    with _opened(data) as original:
        return original.width * original.height > _LIGHT_PIXELS


def small_jpeg(data: bytes) -> bytes:
    check_size(len(data))
    return in_its_own_process(_small_jpeg, data) if is_heavy(data) else _small_jpeg(data)


def prepare(data: bytes) -> Prepared:
    """Return an upload as it is stored. This is slow, so call it before taking any lock."""
    check_size(len(data))
    return in_its_own_process(_prepare, data) if is_heavy(data) else _prepare(data)


def prepare_each(uploads: Sequence[bytes]) -> list[Prepared | Refusal]:
    """As `prepare`, with one process for them all. A bad one does not spoil the others."""
    for data in uploads:
        with suppress(Refusal):
            if is_heavy(data):
                return in_its_own_process(_prepare_each, uploads)
    return _prepare_each(uploads)


def prepare_again(data: bytes) -> Prepared | None:
    """Return a JPEG that the site could have stored, without saving it again, which would blur it."""
    with _opened(data) as original:
        if original.format != "JPEG" or max(original.size) > FULL_SIDE:
            return None
        is_light = max(original.size) <= LONGEST_SIDE
        light = _flattened(original, LONGEST_SIDE)
    return Prepared(data, *light.size) if is_light else Prepared(_saved(light), *light.size, large=data)


def smaller(jpeg: bytes, side: int) -> bytes:
    """Return a stored picture with no side longer than `side`."""
    with _opened(jpeg) as original:
        return jpeg if max(original.size) <= side else _saved(_flattened(original, side))


def full_size(picture: Stored) -> bytes:
    return bytes(picture.large or picture.jpeg)


def picture_response(request: HttpRequest, picture: Stored) -> HttpResponse:
    """Answer with the light picture, or for `?size=full` the large one."""
    return jpeg_response(full_size(picture) if request.GET.get("size") == "full" else picture.jpeg)


def jpeg_response(jpeg: bytes | memoryview) -> HttpResponse:
    """Kept only by the viewer's own browser, since it is as private as its warband."""
    return HttpResponse(
        bytes(jpeg), content_type="image/jpeg", headers={"Cache-Control": "private, max-age=3600"}
    )


@contextmanager
def _opened(data: bytes) -> Iterator[Image.Image]:
    too_many = Refusal(
        f"A picture can have {MAX_PIXELS // 10**6} megapixels at most, or a JPEG {MAX_JPEG_PIXELS // 10**6}.",
        field="photo",
    )
    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as original:
            most = MAX_JPEG_PIXELS if original.format in ("JPEG", "MPO") else MAX_PIXELS
            if original.width * original.height > most:
                raise too_many
            yield original
    except Image.DecompressionBombError:
        raise too_many from None
    except (OSError, ValueError, SyntaxError, RuntimeError):
        raise Refusal(
            "That file is not a whole JPEG, PNG, WebP, AVIF or GIF picture.", field="photo"
        ) from None


def _small_jpeg(data: bytes) -> bytes:
    with _opened(data) as original:
        return _saved(_flattened(original, LONGEST_SIDE))


def _prepare(data: bytes) -> Prepared:
    with _opened(data) as original:
        picture = _flattened(original, FULL_SIDE)
    large = _saved(picture) if max(picture.size) > LONGEST_SIDE else None
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    return Prepared(_saved(picture), *picture.size, large=large)


def _prepare_each(uploads: Sequence[bytes]) -> list[Prepared | Refusal]:
    outcomes: list[Prepared | Refusal] = []
    for data in uploads:
        try:
            check_size(len(data))
            outcomes.append(_prepare(data))
        except Refusal as refusal:
            outcomes.append(refusal)
    return outcomes


def _saved(picture: Image.Image) -> bytes:
    for quality in _QUALITIES:
        output = io.BytesIO()
        picture.save(output, "JPEG", quality=quality, optimize=True)
        if output.tell() <= MOST_STORED_BYTES:
            break
    return output.getvalue()


def _flattened(original: Image.Image, side: int) -> Image.Image:
    picture = _shrunk(original, side)
    # Only the pixels are copied across, so no EXIF, location or comment can follow.
    clean = Image.new("RGB", picture.size, "white")
    clean.paste(picture, mask=picture.getchannel("A"))
    return clean


def _shrunk(original: Image.Image, side: int) -> Image.Image:
    scale = side / max(original.size)
    original.draft("RGB", (math.ceil(original.width * scale), math.ceil(original.height * scale)))
    profile = original.info.get("icc_profile") if original.mode in ("RGB", "RGBA") else None
    picture = original.convert("RGBA")
    picture.thumbnail((side, side))
    with suppress(Exception):  # damaged EXIF fails in many ways, and none is worth losing the picture for
        picture = picture.transpose(_UPRIGHT[int(original.getexif()[ExifTags.Base.Orientation])])
    if profile:
        # Phones shoot in a wider gamut, which looks dull once its profile is dropped.
        with suppress(ImageCms.PyCMSError, OSError):
            ImageCms.profileToProfile(
                picture, io.BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True
            )
    return picture
