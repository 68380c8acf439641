import re
from pathlib import Path

import pytest
from django.utils.text import slugify

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_its_links_and_pictures_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            assert anchor in map(slugify, re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8")))


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in readme] == []


def phrases_in_the_product():
    """Return each run of text between quotes or tags, and each half of a `yesno` filter's choices."""
    phrases = set()
    for folder in ("campaigns", "common", "frostledger", "spells", "templates", "warbands"):
        for path in (ROOT / folder).rglob("*"):
            if path.suffix in (".html", ".js", ".py"):
                for run in re.split(r'["`<>{}]', path.read_text("utf-8")):
                    phrases.update(" ".join(part.split()).rstrip(".:") for part in (run, *run.split(",")))
    return phrases


@pytest.mark.slow
def test_each_name_in_bold_is_on_some_page():
    """The pages that Help opens keep bold for buttons, tabs and labels."""
    phrases = phrases_in_the_product()
    chapters = [page for page in PAGES[2:] if page.stem not in ("architecture", "internals", "speed")]
    names = {
        (page.name, " ".join(name.split()))
        for page in chapters
        for name in re.findall(r"\*\*([^*]+)\*\*", page.read_text("utf-8"))
    }
    assert len(names) > 100
    assert sorted((page, name) for page, name in names if name not in phrases) == []
