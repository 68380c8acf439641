"""PDFs from Typst templates. Data goes in as JSON, so users' text is never read as markup."""

import io
import json
import shutil
import tempfile
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

import typst
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.formats import date_format
from PIL import Image

from common._emoji import COMPOSED_EMOJI, boxed
from common._host_fonts import emoji_font, host_fonts
from common.assets import TEMPLATES
from common.downloads import download
from common.emblems import emblem_svg
from common.heavy import in_its_own_process
from common.refusals import Refusal

PAPERS = {"a4": "a4", "letter": "us-letter"}
INK = "#14213d"
LONGEST_PRINTED_SIDE = 1200  # pixels: over 200 to the inch across two columns
_KEPT_BY_TYPST = 10
_LIGHT_CHARACTERS = 30_000  # about three rosters


@cache
def _compiler(template: str) -> typst.Compiler:
    return typst.Compiler(TEMPLATES / template, root=TEMPLATES, font_paths=host_fonts())


@cache
def _press() -> ThreadPoolExecutor:
    """The one thread that compiles, so that only one document at a time is in memory."""
    return ThreadPoolExecutor(1, "typst")


def typeset(template: str, inputs: dict[str, str], **options: Any) -> bytes:
    inputs = _with_emoji_whole(inputs)
    if sum(map(len, inputs.values())) > _LIGHT_CHARACTERS:
        return in_its_own_process(_typeset_once, template, settings.FONT_DIRS, inputs, options)
    job = _press().submit(lambda: _compiler(template).compile(format="pdf", sys_inputs=inputs, **options))
    _press().submit(_forget_earlier_documents)
    pdf = job.result()
    assert isinstance(pdf, bytes)
    return pdf


def _with_emoji_whole(inputs: dict[str, str]) -> dict[str, str]:
    """Have a composed emoji drawn by the emoji font or as one box, never as a part of itself."""
    if not any(map(COMPOSED_EMOJI.search, inputs.values())):
        return inputs
    if emoji_font():
        return inputs | {"emoji": COMPOSED_EMOJI.pattern, "emoji_font": emoji_font()}
    return {name: boxed(text) for name, text in inputs.items()}


def _typeset_once(template: str, font_dirs: list[str], inputs: dict[str, str], options: Any) -> bytes:
    fonts = typst.Fonts(font_paths=[*font_dirs])
    compiler = typst.Compiler(TEMPLATES / template, root=TEMPLATES, font_paths=fonts)
    pdf = compiler.compile(format="pdf", sys_inputs=inputs, **options)
    assert isinstance(pdf, bytes)
    return pdf


def _forget_earlier_documents() -> None:
    """Typst keeps the layout of its last ten documents, some 10 MB each, and has no setting for that."""
    for _ in range(_KEPT_BY_TYPST - 1):
        _compiler("print/nothing.typ").compile(format="svg")


def paper_size(paper: str) -> str:
    if (size := PAPERS.get(paper.strip().lower())) is None:
        raise Refusal("The paper must be A4 or Letter.", field="paper")
    return size


def _inputs(data: dict[str, Any], paper: str) -> dict[str, str]:
    return {"data": json.dumps(data, ensure_ascii=False), "paper": paper_size(paper)}


def render_pdf(
    template: str, data: dict[str, Any], *, paper: str, pictures: Mapping[str, bytes] | None = None
) -> bytes:
    if pictures:
        return render_illustrated_pdf(template, data, pictures, paper=paper)
    # Tags are slow to write and no use on paper. The site's pages are the form for screen readers.
    return typeset(template, _inputs(data, paper), pdf_tags=False)


def render_illustrated_pdf(
    template: str, data: dict[str, Any], pictures: Mapping[str, bytes], *, paper: str
) -> bytes:
    """The template reads each picture as /pictures/NAME.jpg. The caller bounds their number."""
    inputs = _with_emoji_whole(_inputs(data, paper))
    return in_its_own_process(_typeset_with_pictures, template, settings.FONT_DIRS, inputs, dict(pictures))


def _typeset_with_pictures(
    template: str, font_dirs: list[str], inputs: dict[str, str], pictures: dict[str, bytes]
) -> bytes:
    """Typst's inputs are only text, and it reads files only under one root."""
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        shutil.copytree(TEMPLATES / "print", root / "print", copy_function=shutil.copyfile)
        (root / "pictures").mkdir()
        for name, picture in pictures.items():
            _for_print(picture).save(root / "pictures" / f"{name}.jpg", quality=80)
        compiler = typst.Compiler(root / template, root=root, font_paths=typst.Fonts(font_paths=[*font_dirs]))
        pdf = compiler.compile(format="pdf", sys_inputs=inputs, pdf_tags=False)
    assert isinstance(pdf, bytes)
    return pdf


def _for_print(picture: bytes) -> Image.Image:
    """A damaged picture prints as a grey box, so that it does not cost the club the whole document."""
    try:
        with Image.open(io.BytesIO(picture), formats=["JPEG"]) as original:
            original.thumbnail((LONGEST_PRINTED_SIDE, LONGEST_PRINTED_SIDE))
            return original.convert("RGB")
    except OSError:
        return Image.new("RGB", (4, 3), "lightgrey")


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
