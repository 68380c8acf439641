"""Which characters no font has.

Typst falls back to any font that it can find, and otherwise prints an empty box without a word. PDF/A forbids
that box, so a trial PDF/A gets the answer from the very code that draws the page.
"""

import json
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice

import typst

from common._emoji import COMPOSED_EMOJI
from common._host_fonts import emoji_font
from common.pdf import typeset
from common.text import listed

MOST_NAMED = 12


def font_warning(*data: object) -> str:
    """A sentence about what a template's data would lose in print, or nothing."""
    text = json.dumps(data, ensure_ascii=False)
    emoji = list(dict.fromkeys(COMPOSED_EMOJI.findall(text)))
    characters = list(dict.fromkeys(char for char in COMPOSED_EMOJI.sub("", text) if not char.isascii()))
    lost = chain(_missing(emoji) if emoji_font() else emoji, _missing(characters))
    missing = list(islice(lost, MOST_NAMED + 1))
    if not missing:
        return ""
    names = [_name(each) for each in missing[:MOST_NAMED]]
    names += ["some others"] * (len(missing) > MOST_NAMED)
    return (
        f"This site has no font for {listed(names, 'or')}, so {'each' if missing[1:] else 'it'} "
        "will print as an empty box. Change the text, or ask the site's host to add a font."
    )


def _name(sign: str) -> str:
    return sign if len(sign) > 1 or sign.isprintable() else f"U+{ord(sign):04X}"


def _missing(signs: list[str]) -> Iterator[str]:
    """By halves, since Typst reports only the first fault."""
    # Each character is tried apart, since in a joined emoji a missing one vanishes and is no fault.
    if not signs or not (fault := _fault(" ".join("".join(signs)))):
        return
    if half := len(signs) // 2:
        yield from _missing(signs[:half])
        yield from _missing(signs[half:])
    elif "could not be displayed" in fault:  # PDF/A has other rules, such as on a font's licence
        yield signs[0]


@lru_cache(maxsize=1024)
def _fault(characters: str) -> str:
    inputs = {"characters": characters, "paper": "a4"}
    try:
        typeset("print/characters.typ", inputs, pdf_standards=["a-2b"], timestamp=0)
    except typst.TypstError as error:
        return error.message
    return ""
