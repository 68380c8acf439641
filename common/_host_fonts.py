from functools import cache

import typst
from django.conf import settings


@cache
def host_fonts() -> typst.Fonts:
    return typst.Fonts(font_paths=settings.FONT_DIRS)


@cache
def emoji_font() -> str:
    """The family that draws joined emoji, flags and skin tones, if the host has one."""
    return min((family for family in host_fonts().families() if "emoji" in family.lower()), default="")
