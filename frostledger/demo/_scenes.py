"""Simple pictures for the demo, drawn from shapes."""

import io
from random import Random

from PIL import Image, ImageColor, ImageDraw, ImageOps

from common.pictures import Prepared, prepare

_WIDTH, _HEIGHT = 1200, 800
_SKIES = (("#0e1a38", "#7fa3d4"), ("#2a1c45", "#e0a37c"), ("#123040", "#a9d3d6"), ("#3a4660", "#dfe6f0"))
_GOLD = "#e9b949"


def _prepared(picture: Image.Image) -> Prepared:
    output = io.BytesIO()
    picture.save(output, "JPEG", quality=95)
    return prepare(output.getvalue())


def _mixed(one: str, other: str, share: float) -> tuple[int, ...]:
    pairs = zip(ImageColor.getrgb(one), ImageColor.getrgb(other), strict=True)
    return tuple(round(first + (second - first) * share) for first, second in pairs)


def _landscape(random: Random, *, frozen: bool) -> Image.Image:
    top, horizon = random.choice(_SKIES)
    picture = ImageOps.colorize(Image.linear_gradient("L"), top, horizon, whitepoint=170)
    picture = picture.resize((_WIDTH, _HEIGHT))
    draw = ImageDraw.Draw(picture)
    draw.circle((random.randint(150, 1050), random.randint(90, 170)), 48, fill="#f6f1dc")
    for base, share, gap in ((540, 0.6, 10), (600, 0.25, 130)):
        left = random.randint(-60, 0)
        while left < _WIDTH:
            width = random.randint(70, 140)
            _tower(draw, left, base, width, random.randint(110, 330), _mixed(top, horizon, share), random)
            left += width + random.randint(0, gap * 2)
    far, near = ("#c9d8ec", "#eef4fc") if frozen else ("#55733f", "#6f8f4c")
    draw.ellipse((-400, 520, 900, 900), fill=far)
    draw.ellipse((300, 535, 1700, 900), fill=far)
    draw.ellipse((-500, 600, 1700, 1100), fill=near)
    for _ in range(160 * frozen):
        draw.circle((random.randrange(_WIDTH), random.randrange(_HEIGHT)), random.randint(1, 3), fill="white")
    return picture


def _tower(
    draw: ImageDraw.ImageDraw,
    left: int,
    base: int,
    width: int,
    height: int,
    stone: tuple[int, ...],
    random: Random,
) -> None:
    top = base - height
    draw.rectangle((left, top, left + width, base + 40), fill=stone)
    if random.random() < 0.4:
        draw.polygon((left - 8, top, left + width // 2, top - width, left + width + 8, top), fill=stone)
    else:
        for step in range(0, width - 12, 26):
            draw.rectangle((left + step, top - random.randint(4, 24), left + step + 14, top), fill=stone)
    if random.random() < 0.5:
        middle = left + width // 2
        draw.rounded_rectangle((middle - 7, top + 36, middle + 7, top + 70), 7, fill=_GOLD)


def _figure(draw: ImageDraw.ImageDraw, x: int, y: int, size: float, cloak: str, *, leader: bool) -> None:
    """Draw a miniature on its base, standing at x and y."""

    def at(*offsets: float) -> list[float]:
        return [(y if place % 2 else x) + offset * size for place, offset in enumerate(offsets)]

    draw.ellipse(at(-44, -10, 44, 18), fill="#20263a")
    draw.ellipse(at(-42, -14, 42, 10), fill="#8f9bb3")
    draw.polygon(at(-32, 0, -15, -92, 15, -92, 32, 0), fill=cloak)
    draw.polygon(at(4, 0, 5, -92, 15, -92, 32, 0), fill=_mixed(cloak, "black", 0.25))
    draw.ellipse(at(-15, -120, 15, -88), fill="#e6c3a0")
    draw.line(at(38, 0, 38, -140), fill="#5b4026", width=round(4 * size))
    if leader:
        draw.polygon(at(-27, -110, 2, -168, 27, -110), fill=cloak)
        draw.ellipse(at(28, -158, 48, -138), fill="#bdf0ff")
    else:
        draw.pieslice(at(-17, -124, 17, -92), 180, 360, fill="#7c879b")
        draw.polygon(at(32, -138, 38, -162, 44, -138), fill="#dde3ee")
        draw.ellipse(at(-40, -72, -4, -34), fill=_GOLD, outline="#5b4026", width=round(3 * size))


def skirmish(random: Random, ours: str, theirs: str, *, frozen: bool) -> Prepared:
    picture = _landscape(random, frozen=frozen)
    draw = ImageDraw.Draw(picture)
    draw.rounded_rectangle((560, 660, 640, 712), 10, fill="#6b4524", outline=_GOLD, width=5)
    for rank in range(3):
        for cloak, side in ((ours, -1), (theirs, 1)):
            x = 600 + side * (450 - rank * 135 + random.randint(-35, 35))
            _figure(draw, x, 660 + rank * 45, 1 + rank * 0.2, cloak, leader=rank == 2)
    return _prepared(picture)


def group_photo(random: Random, cloak: str, *, frozen: bool) -> Prepared:
    picture = _landscape(random, frozen=frozen)
    draw = ImageDraw.Draw(picture)
    for place in (-3, 3, -2, 2, -1, 1, 0):
        _figure(
            draw, 600 + place * 155, 700 - abs(place) * 22, 1.9 - abs(place) * 0.2, cloak, leader=not place
        )
    return _prepared(picture.crop((0, 160, _WIDTH, 780)))


def miniature(random: Random, cloak: str) -> Prepared:
    picture = _landscape(random, frozen=True).crop((200, 0, 1000, _HEIGHT))
    _figure(ImageDraw.Draw(picture), 390, 710, 3.8, cloak, leader=True)
    return _prepared(picture)


def crest(field: str, *, frozen: bool) -> Prepared:
    picture = Image.new("RGB", (512, 512), field)
    draw = ImageDraw.Draw(picture)
    draw.circle((256, 256), 228, outline=_GOLD, width=14)
    if frozen:
        draw.polygon((196, 400, 206, 220, 176, 220, 256, 80, 336, 220, 306, 220, 316, 400), fill="white")
        draw.rounded_rectangle((240, 250, 272, 320), 16, fill=field)
    else:
        draw.polygon((140, 350, 110, 170, 195, 245, 256, 125, 317, 245, 402, 170, 372, 350), fill=_GOLD)
    return _prepared(picture)
