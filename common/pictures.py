"""Making an uploaded picture small, upright and free of metadata."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.http import HttpResponse
from PIL import ExifTags, Image, ImageCms

from common.heavy import in_its_own_process
from common.refusals import Refusal

MAX_BYTES = 40 * 1024 * 1024
MAX_PIXELS = 70_000_000
MAX_JPEG_PIXELS = 170_000_000  # a JPEG can be decoded at an eighth of its size
LONGEST_SIDE = 640

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")
_LIGHT_PIXELS = 1_000_000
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


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(f"A picture can be {MAX_BYTES // 2**20} MB at most.", field="photo")


def is_heavy(data: bytes) -> bool:
    with _opened(data) as original:
        return original.width * original.height > _LIGHT_PIXELS


def small_jpeg(data: bytes) -> bytes:
    check_size(len(data))
    return in_its_own_process(_small_jpeg, data) if is_heavy(data) else _small_jpeg(data)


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
        picture = _shrunk(original)
    # Only the pixels are copied across, so no EXIF, location or comment can follow.
    clean = Image.new("RGB", picture.size, "white")
    clean.paste(picture, mask=picture.getchannel("A"))
    output = io.BytesIO()
    clean.save(output, "JPEG", quality=82, optimize=True)
    return output.getvalue()


def _shrunk(original: Image.Image) -> Image.Image:
    original.draft("RGB", (2 * LONGEST_SIDE, 2 * LONGEST_SIDE))
    profile = original.info.get("icc_profile") if original.mode in ("RGB", "RGBA") else None
    picture = original.convert("RGBA")
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    with suppress(Exception):  # damaged EXIF fails in many ways, and none is worth losing the picture for
        picture = picture.transpose(_UPRIGHT[int(original.getexif()[ExifTags.Base.Orientation])])
    if profile:
        # Phones shoot in a wider gamut, which looks dull once its profile is dropped.
        with suppress(ImageCms.PyCMSError, OSError):
            ImageCms.profileToProfile(
                picture, io.BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True
            )
    return picture
