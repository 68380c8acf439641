"""Turns the Markdown in docs/ into HTML, with the anchors that GitHub gives its headings."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from urllib.parse import urlsplit

from django.templatetags.static import static
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token
from PIL import Image

from common.assets import MANUAL

_PARSER = MarkdownIt("js-default")
# Wide tables and code scroll by themselves, so the keyboard must be able to reach them.
_SCROLLERS = {
    "<table>": '<div class="panel flush scroller" tabindex="0"><table class="ledger">',
    "</table>": "</table></div>",
    "<pre>": '<pre class="panel" tabindex="0">',
}


@dataclass(frozen=True)
class Heading:
    level: int
    text: str
    anchor: str


@dataclass(frozen=True)
class Chapter:
    """One file of the manual. Its first heading is its title, which `html` leaves out."""

    name: str
    headings: list[Heading]
    html: SafeString

    @property
    def title(self) -> Heading:
        return self.headings[0]

    @property
    def sections(self) -> list[Heading]:
        return [heading for heading in self.headings if heading.level == 2]


@cache
def chapter_names() -> list[str]:
    return sorted(path.stem for path in MANUAL.glob("*.md"))


@cache
def read_chapter(name: str) -> Chapter:
    return chapter_from(name, (MANUAL / f"{name}.md").read_text(encoding="utf-8"))


def address_of(topic: str) -> str:
    """Return the address of "players" or "players#levels". No topic at all is the index."""
    name, mark, anchor = topic.partition("#")
    return reverse("help:chapter", args=[name]) + mark + anchor if name else reverse("help:index")


def chapter_from(name: str, markdown: str) -> Chapter:
    tokens = _PARSER.parse(markdown)
    headings = _anchor_headings(tokens)
    for token in tokens:
        if token.attrs.pop("style", None) == "text-align:right":  # the content policy forbids styles
            token.attrSet("class", "num")
        for child in token.children or ():
            if child.type == "link_open":
                _point_link(child)
            elif child.type == "image":
                _point_picture(child)
    html: str = _PARSER.renderer.render(tokens, _PARSER.options, {})
    html = re.sub(r"<h1.*?</h1>", "", html, count=1)
    for plain, scrolling in _SCROLLERS.items():
        html = html.replace(plain, scrolling)
    return Chapter(name, headings, mark_safe(html))


def _anchor_headings(tokens: list[Token]) -> list[Heading]:
    headings = []
    seen: Counter[str] = Counter()
    for place, token in enumerate(tokens):
        if token.type == "heading_open":
            text = "".join(part.content for part in tokens[place + 1].children or ())
            slug = re.sub(r"[^\w\- ]", "", text.lower()).replace(" ", "-")
            anchor = f"{slug}-{seen[slug]}" if seen[slug] else slug
            seen[slug] += 1
            token.attrSet("id", anchor)
            headings.append(Heading(int(token.tag[1]), text, anchor))
    return headings


def _point_link(link: Token) -> None:
    target = urlsplit(str(link.attrs["href"]))
    if target.scheme or not target.path:
        return
    name = target.path.removesuffix(".md")
    if name in chapter_names():
        link.attrSet("href", address_of(f"{name}#{target.fragment}".rstrip("#")))
    else:
        del link.attrs["href"]  # a file of the source, which an installed site lacks


def _point_picture(picture: Token) -> None:
    path = str(picture.attrs["src"])
    picture.attrs |= {"src": static(f"manual/{path}"), "loading": "lazy"}
    if not path.endswith(".svg"):
        # With its room kept, a picture that arrives late does not push the heading out of sight.
        with Image.open(MANUAL / path) as image:
            picture.attrs |= {"width": image.width, "height": image.height}
