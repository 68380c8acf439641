"""Users' Markdown as safe HTML, and links as QR codes."""

from functools import lru_cache

import segno
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

# Raw HTML is escaped and script links are dropped by the parser. Pictures would let a page track its readers.
_PARSER = MarkdownIt("js-default", {"html": False, "breaks": True}).disable("image")


def from_markdown(text: str) -> SafeString:
    tokens = _PARSER.parse(text)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(6, int(token.tag[1]) + 2)}"  # below the page's own headings
        token.attrs.pop("style", None)
        for link in (child for child in token.children or () if child.type == "link_open"):
            link.attrSet("rel", "nofollow ugc")
    html: str = _PARSER.renderer.render(tokens, _PARSER.options, {})
    return mark_safe(html)


def as_plain_text(text: str) -> str:
    """Return Markdown's words without its marks, for print. A blank line parts its paragraphs."""
    blocks = []
    for token in _PARSER.parse(text):
        if token.type == "inline":
            parts = token.children or ()
            blocks.append("".join("\n" if part.type.endswith("break") else part.content for part in parts))
        elif token.content:
            blocks.append(token.content.rstrip())
    return "\n\n".join(blocks)


def qr_code(url: str) -> SafeString:
    return mark_safe(
        segno.make(url, error="m").svg_inline(omitsize=True, svgclass="qr", light="#fff", title="QR code")
    )


@lru_cache(maxsize=256)
def qr_svg(url: str) -> str:
    """A whole SVG file, for print. The page must leave a clear margin round it."""
    # Every mask scans, and trying all eight takes three times as long.
    code = segno.make(url, error="m", mask=2)
    return str(code.svg_inline(border=0)).replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
