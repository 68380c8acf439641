"""PDFs from Typst templates. Data goes in as JSON, so users' text is never read as markup."""

import json
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

import typst
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.formats import date_format

from common.assets import TEMPLATES
from common.downloads import download
from common.emblems import emblem_svg
from common.heavy import in_its_own_process
from common.refusals import Refusal

PAPERS = {"a4": "a4", "letter": "us-letter"}
INK = "#14213d"
_KEPT_BY_TYPST = 10
_LIGHT_CHARACTERS = 30_000  # about three rosters


@cache
def _fonts() -> typst.Fonts:
    return typst.Fonts(font_paths=settings.FONT_DIRS)


@cache
def _compiler(template: str) -> tuple[typst.Compiler, ThreadPoolExecutor]:
    """A compiler runs once at a time. Each has its own thread.

    A lock would do as much, but then every server thread would keep a document's worth of freed memory.
    """
    return typst.Compiler(TEMPLATES / template, root=TEMPLATES, font_paths=_fonts()), ThreadPoolExecutor(1)


def typeset(template: str, inputs: dict[str, str], **options: Any) -> bytes:
    if sum(map(len, inputs.values())) > _LIGHT_CHARACTERS:
        return in_its_own_process(_typeset_once, template, settings.FONT_DIRS, inputs, options)
    compiler, thread = _compiler(template)
    pdf = thread.submit(lambda: compiler.compile(format="pdf", sys_inputs=inputs, **options)).result()
    assert isinstance(pdf, bytes)
    _forget_earlier_documents()
    return pdf


def _typeset_once(template: str, font_dirs: list[str], inputs: dict[str, str], options: Any) -> bytes:
    fonts = typst.Fonts(font_paths=[*font_dirs])
    compiler = typst.Compiler(TEMPLATES / template, root=TEMPLATES, font_paths=fonts)
    pdf = compiler.compile(format="pdf", sys_inputs=inputs, **options)
    assert isinstance(pdf, bytes)
    return pdf


def _forget_earlier_documents() -> None:
    """Typst keeps the layout of its last ten documents, some 10 MB each, and has no setting for that."""
    compiler, thread = _compiler("print/nothing.typ")
    for _ in range(_KEPT_BY_TYPST - 1):
        thread.submit(compiler.compile, format="svg")


def render_pdf(template: str, data: dict[str, Any], *, paper: str) -> bytes:
    if (size := PAPERS.get(paper.strip().lower())) is None:
        raise Refusal("The paper must be A4 or Letter.", field="paper")
    # Tags are slow to write and no use on paper. The site's pages are the form for screen readers.
    return typeset(template, {"data": json.dumps(data), "paper": size}, pdf_tags=False)


def masthead(name: str, *subtitle: str, emblem: str) -> dict[str, Any]:
    """What theme.typ puts at the head and foot of a page."""
    return {
        "name": name,
        "subtitle": " · ".join(filter(None, subtitle)),
        "printed": date_format(timezone.localdate()),
        "emblem": emblem_svg(emblem, colour=INK),
        "totals": [],
    }


def paper_of(request: HttpRequest) -> str:
    return request.GET.get("paper", "a4")


def pdf_response(pdf: bytes, *, title: str) -> HttpResponse:
    return download(pdf, title=title, kind="pdf")
