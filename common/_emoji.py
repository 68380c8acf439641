"""Emoji that are made of several characters, which only an emoji font can draw as one."""

import re

_PICTURE = "[\u2190-\u2bff\U0001f000-\U0001faff]\ufe0f?"
_SKIN_TONE = "[\U0001f3fb-\U0001f3ff]"
_FLAG = "[\U0001f1e6-\U0001f1ff]{2}|\U0001f3f4[\U000e0020-\U000e007f]+"
_KEYCAP = "[0-9#*]\ufe0f?\u20e3"
_JOINED = f"{_PICTURE}{_SKIN_TONE}?(?:\u200d{_PICTURE}{_SKIN_TONE}?)+"

# Typst is given this pattern too, so it keeps to what both languages read alike.
COMPOSED_EMOJI = re.compile(f"{_FLAG}|{_KEYCAP}|{_JOINED}|{_PICTURE}{_SKIN_TONE}")


def boxed(text: str) -> str:
    """Return the text with one empty box in place of each composed emoji."""
    return COMPOSED_EMOJI.sub("□", text)
