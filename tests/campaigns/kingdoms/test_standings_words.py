"""What the standings are ranked by, and that "points" are only ever money."""

import re

import pytest

from campaigns.kingdoms.models import Territory
from campaigns.services.membership import end_campaign
from tests.support import pdf_pages, signed_in, words


@pytest.fixture
def fought(war):
    """North has the score, and South the land. No amount of money is under 100 points."""
    war.rules(per_win=7)
    Territory.objects.filter(pk=war.territory("Seat", "South").pk).update(kind="capital")
    war.report(war.muster(war.round().battles.get()), "draw")
    war.report(war.battle(round=war.round(pair_kingdoms=False).number), defender=[1])
    return war


def test_a_table_by_land_ranks_by_it_and_says_how_ties_go(fought, web):
    fought.rules(rank_by_land=True)
    page = web.get(fought.url("standings/"))
    assert re.findall(r'<td class="num"><strong>(\d+)', page.content.decode()) == ["2", "0"]
    (sheet,) = pdf_pages(web.get(fought.url("standings.pdf")).content)
    for text in (words(page), sheet):
        assert "ap destroyed score land" in text.lower()
        assert "Ties go by score, and then by enemy AP destroyed." in text
    assert "0 1 1 1,200 0 1 2" in sheet


def test_a_table_by_score_has_no_land_column(fought, web):
    page = web.get(fought.url("standings/"))
    assert re.findall(r'<td class="num"><strong>(\d+)', page.content.decode()) == ["8", "1"]
    assert "Territories Treasury AP destroyed Score 1 North" in words(page)


@pytest.mark.parametrize("by_land", [False, True])
@pytest.mark.slow
def test_points_never_means_a_score(fought, organiser, by_land):
    fought.rules(rank_by_land=by_land)
    web = signed_in(organiser)
    paths = ["", "standings/", "standings.csv", "standings.pdf", "news/", "hall-of-fame/", "rounds/2/night/"]
    paths += ["gazette/1/", "gazette/2/", "gazette/2/gazette.pdf", "lists/", "settings/"]
    paths += ["rounds/2/night/?screen=1", "battles/", f"kingdoms/{fought.north.pk}/"]

    def not_money(path):
        answer = web.get(fought.url(path), follow=True)
        assert answer.status_code == 200, path
        text = " ".join(pdf_pages(answer.content)) if path.endswith(".pdf") else words(answer)
        text = re.sub(r"(\d{3}|\b0) points|(in|BG:FW) points", "", text)
        return [f"{path}: {found}" for found in re.findall(r"(?i).{0,30}\b(?:points?|pts)\b", text)]

    found = [line for path in paths for line in not_money(path)]
    end_campaign(campaign=fought.campaign, by=organiser)
    assert found + [line for path in [*paths, "yearbook.pdf"] for line in not_money(path)] == []
