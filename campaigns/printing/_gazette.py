"""The gazette on paper. templates/print/newspaper.typ only lays it out."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any
from uuid import UUID

from markdown_it import MarkdownIt
from markdown_it.token import Token

from campaigns.models import Campaign
from campaigns.rules._issue import Brief, Issue, Photo, Result
from campaigns.season._gazette import Chronicle
from common.emblems import emblem_svg
from common.numbers import plain
from common.pdf import INK, masthead, render_pdf

# What fits on two pages at a size that can be read.
MOST_RESULTS = 24
MOST_ITEMS = 24
MOST_OF_THE_LESSER = 10  # of the hurt, and of the finds
MOST_BREAKS = 20
CREST = "crest"

# Plain text, and whether it is bold and whether italic.
Run = tuple[str, bool, bool]

_LESSER = ("hurt", "finds")
_MARKDOWN = MarkdownIt("js-default", {"html": False, "breaks": True}).disable(["image", "table"])


def gazette_pdf(chronicle: Chronicle, issue: Issue, *, paper: str, crest: bytes | None = None) -> bytes:
    pictures = stored_pictures(chronicle.campaign, (photo.id for photo in issue.photos))
    pictures |= {CREST: crest} if crest else {}
    data = {"paper": paper_data(chronicle, pictures), "issue": issue_data(issue, pictures)}
    return render_pdf("print/gazette.typ", data, paper=paper, pictures=pictures)


def stored_pictures(campaign: Campaign, keys: Iterable[UUID]) -> dict[str, bytes]:
    rows = campaign.pictures.filter(pk__in=list(keys)).values_list("pk", "jpeg")
    return {str(key): bytes(jpeg) for key, jpeg in rows}


def paper_data(chronicle: Chronicle, pictures: dict[str, bytes]) -> dict[str, Any]:
    """Return what every issue of a campaign shares."""
    campaign = chronicle.campaign
    return masthead(campaign.name, campaign.game_title, emblem=campaign.its_kind.emblem) | {
        "title": chronicle.title,
        "motto": chronicle.motto,
        "crest": CREST if CREST in pictures else None,
    }


def issue_data(issue: Issue, pictures: dict[str, bytes]) -> dict[str, Any]:
    """A photo that is not among `pictures` is left out."""
    unlisted = len(issue.results) - MOST_RESULTS
    words = ("number", "label", "dateline", "kicker", "headline", "standfirst", "story", "missing")
    return {name: getattr(issue, name) for name in (*words, "score_heading", "table_note")} | {
        "feature": _result(issue.feature, emblems=True),
        "figures": _briefs(issue.figures),
        "results": [_result(result) for result in issue.results[:MOST_RESULTS]],
        "results_note": f"Scores are {issue.score_name}."
        + f" {unlisted} more are on the site." * (unlisted > 0),
        "table": [(line.rank, line.move, line.name, plain(line.score)) for line in issue.table],
        "sections": [
            {
                "heading": section.heading,
                "emblem": emblem_svg(section.emblem, colour=INK),
                "items": _briefs(section.items, MOST_OF_THE_LESSER if section.key in _LESSER else MOST_ITEMS),
                "note": section.note,
            }
            for section in issue.sections
        ],
        "photos": [photo_data(photo) for photo in issue.photos if str(photo.id) in pictures],
        "illustration": issue.illustration and issue.illustration._asdict(),
        "coming": issue.coming and asdict(issue.coming) | {"tables": _briefs(issue.coming.tables)},
        "leader": paragraphs_of(issue.leader),
    }


def photo_data(photo: Photo) -> dict[str, Any]:
    return {"name": str(photo.id), "caption": photo.caption, "shape": photo.shape}


def _briefs(briefs: Sequence[Brief], most: int = MOST_ITEMS) -> list[tuple[str, str]]:
    shown = [(brief.lead, brief.text) for brief in briefs[:most]]
    return shown + [("", f"And {len(briefs) - len(shown)} more, on the site.")] * (len(briefs) > most)


def _result(result: Result, *, emblems: bool = False) -> dict[str, Any]:
    sides = [
        {
            "name": side.name,
            "score": "" if side.score is None else plain(side.score),
            "won": side.won,
            "emblem": emblem_svg(side.emblem, colour=INK) if emblems else None,
        }
        for side in result.sides
    ]
    return {"label": result.label, "remark": result.remark, "sides": sides}


def paragraphs_of(markdown: str) -> list[list[Run]]:
    paragraphs, marker, is_heading = [], "", False
    for token in _MARKDOWN.parse(markdown):
        if token.type == "list_item_open":
            marker = f"{token.info}. " if token.info else "• "
        elif token.type in ("heading_open", "heading_close"):
            is_heading = token.nesting > 0
        elif token.type == "inline":
            paragraphs.append([(marker, False, False), *_runs(token.children or (), is_heading)])
            marker = ""
        elif token.content:  # a block of code
            paragraphs.append([(" ".join(token.content.split()), False, False)])
    return _within_a_page(paragraphs)


def plain_paragraphs(text: str) -> list[list[Run]]:
    return _within_a_page([[(line, False, False)] for line in text.splitlines() if line.strip()])


def _within_a_page(paragraphs: list[list[Run]]) -> list[list[Run]]:
    """Very many short lines are run together, or they would shrink the whole page."""
    breaks = sum(text == "\n" for runs in paragraphs for text, _, _ in runs)
    if len(paragraphs) + breaks <= MOST_BREAKS:
        return paragraphs
    runs = (run for paragraph in paragraphs for run in (*paragraph, (" ", False, False)))
    return [[(text.replace("\n", " "), bold, italic) for text, bold, italic in runs]]


def _runs(tokens: Iterable[Token], is_heading: bool) -> Iterable[Run]:
    depth = {"strong": int(is_heading), "em": 0}
    for token in tokens:
        if token.tag in depth:
            depth[token.tag] += token.nesting
        elif text := "\n" if token.tag == "br" else token.content:
            yield text, depth["strong"] > 0, depth["em"] > 0
