"""Making an uploaded picture small, upright and free of metadata."""

import io
from contextlib import suppress

from django.http import HttpResponse
from PIL import Image, ImageCms, ImageOps

from common.refusals import Refusal

MAX_BYTES = 20 * 1024 * 1024
MAX_PIXELS = 64_000_000
LONGEST_SIDE = 640

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(f"A picture can be {MAX_BYTES // 2**20} MB at most.", field="photo")


def small_jpeg(data: bytes) -> bytes:
    check_size(len(data))
    too_many = Refusal(f"A picture can have {MAX_PIXELS // 10**6} megapixels at most.", field="photo")
    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as original:
            if original.width * original.height > MAX_PIXELS:
                raise too_many
            picture = _shrunk(original)
    except Image.DecompressionBombError:
        raise too_many from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal(
            "That file is not a whole JPEG, PNG, WebP, AVIF or GIF picture.", field="photo"
        ) from None
    # Only the pixels are copied across, so no EXIF, location or comment can follow.
    clean = Image.new("RGB", picture.size, "white")
    clean.paste(picture, mask=picture.getchannel("A"))
    output = io.BytesIO()
    clean.save(output, "JPEG", quality=82, optimize=True)
    return output.getvalue()


def jpeg_response(jpeg: bytes | memoryview) -> HttpResponse:
    """Kept only by the viewer's own browser, since it is as private as its warband."""
    return HttpResponse(
        bytes(jpeg), content_type="image/jpeg", headers={"Cache-Control": "private, max-age=3600"}
    )


def _shrunk(original: Image.Image) -> Image.Image:
    original.draft("RGB", (2 * LONGEST_SIDE, 2 * LONGEST_SIDE))
    profile = original.info.get("icc_profile") if original.mode in ("RGB", "RGBA") else None
    picture = ImageOps.exif_transpose(original).convert("RGBA")
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    if profile:
        # Phones shoot in a wider gamut, which looks dull once its profile is dropped.
        with suppress(ImageCms.PyCMSError, OSError):
            ImageCms.profileToProfile(
                picture, io.BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True
            )
    return picture
