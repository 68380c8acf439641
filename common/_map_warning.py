from common._emoji import COMPOSED_EMOJI, boxed
from common.fonts import MOST_NAMED, font_warning
from common.text import listed


def map_warning(names: list[str]) -> str:
    """As `font_warning`, for a map. Typst cannot set a composed emoji inside a drawing, with any font."""
    emoji = list(dict.fromkeys(COMPOSED_EMOJI.findall(" ".join(names))))[:MOST_NAMED]
    sentence = f"The printed map shows an empty box for {listed(emoji)}." if emoji else ""
    return f"{font_warning([boxed(name) for name in names])} {sentence}".strip()
