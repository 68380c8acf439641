import re

import pytest
from django.contrib.staticfiles import finders

from frostledger._help.manual import chapter_from, chapter_names, read_chapter
from frostledger._help.topics import TOPICS, topic_for
from tests.frostledger.routes import page_routes
from tests.support import signed_in, words

NOT_OUR_PAGES = ("admin", "healthz", "no_such_route")


def help_link(response):
    return re.search(r'href="([^"]*)">Help</a>', response.content.decode())[1]


def anchors_of(name):
    return [heading.anchor for heading in read_chapter(name).headings]


def test_every_page_has_a_topic():
    pages = [name for name, path in page_routes() if "." not in path and name not in NOT_OUR_PAGES]
    assert [name for name in pages if topic_for(name) is None] == []


def test_the_table_names_only_real_routes_and_each_once():
    routes = {name for name, _ in page_routes()}
    known = routes | {name.partition(":")[0] + ":" for name in routes}
    named = " ".join(TOPICS.values()).split()
    assert [route for route in named if route.removesuffix("@kingdoms") not in known] == []
    assert len(named) == len(set(named))


def test_every_topic_is_a_heading_of_the_manual():
    headings = {f"{name}#{anchor}" for name in chapter_names() for anchor in anchors_of(name)}
    assert set(TOPICS) - headings - set(chapter_names()) == {""}


def test_help_opens_the_part_about_the_page(band, campaign, war, web, client):
    assert help_link(web.get(band.url("levels"))) == f"/help/{topic_for('warbands:levels')}".replace(
        "#", "/#"
    )
    assert help_link(web.get(f"/campaigns/{campaign.pk}/standings/")).startswith("/help/organisers/#")
    kingdoms = signed_in(war.campaign.organisers.get()).get(f"/campaigns/{war.campaign.pk}/standings/")
    assert help_link(kingdoms).startswith("/help/kingdoms/#")
    assert help_link(client.get("/nowhere/")) == "/help/"


def test_a_visitor_reaches_every_chapter_from_the_index(db, client):
    links = re.findall(r'href="/help/([\w-]+)/"', client.get("/help/").content.decode())
    assert sorted(links) == chapter_names()
    page = client.get("/help/players/")
    assert "For players" in words(page)
    assert finders.find(re.search(r'<img src="/static/([^"]+)"', page.content.decode())[1])
    assert client.get("/help/nothing/").status_code == 404


def test_headings_have_githubs_anchors():
    chapter = chapter_from("x", "# Top\n## A kingdom's `page_two`\n## Items, bases & more\n### Top\n## Top")
    anchors = [heading.anchor for heading in chapter.headings]
    assert anchors == ["top", "a-kingdoms-page_two", "items-bases--more", "top-1", "top-2"]
    assert '<h3 id="top-1">' in chapter.html
    assert "<h1" not in chapter.html


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("[a](players.md)", '<a href="/help/players/">'),
        ("[a](players.md#levels)", '<a href="/help/players/#levels">'),
        ("[a](#here)", '<a href="#here">'),
        ("[a](https://example.org/a.md)", '<a href="https://example.org/a.md">'),
        ("[a](../README.md)", "<a>a</a>"),
        ("| a |\n|--:|\n| 1 |", '<td class="num">1</td>'),
        ("`<table>` <b>", "<code>&lt;table&gt;</code> &lt;b&gt;"),
    ],
)
def test_markdown_is_fitted_to_the_site(markdown, html):
    assert html in chapter_from("x", markdown).html
