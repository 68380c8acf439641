from datetime import date

import pytest

from campaigns.season import history
from campaigns.season.standings import League
from campaigns.services.rounds import plan_round
from common.charts import LineChart, Series
from tests.support import EXAMPLE, queries_for, signed_in, words
from warbands.services.succession import replace_wizard

JANUARY, FEBRUARY = date(2026, 1, 6), date(2026, 2, 3)


@pytest.fixture
def season(club, ann, bob):
    """Ann wins twice by a little; Bob takes the most in his one win, spends it, and has gold."""
    club.play({ann: 2, bob: 1}, played_on=JANUARY)
    club.play({ann: 1, bob: 0}, played_on=JANUARY)
    club.play({ann: 0, bob: 5}, played_on=FEBRUARY)
    bob.level(stat="will")
    ann.adjust(by=club.organiser, gold=40)


@pytest.mark.parametrize(
    ("scoring", "table"),
    [
        ({}, [(1, "Bob", 300), (2, "Ann", 150)]),
        ({"rank_by": "level"}, [(1, "Bob", 1), (2, "Ann", 0)]),
        ({"rank_by": "gold"}, [(1, "Ann", 40), (2, "Bob", 0)]),
        ({"rank_by": "treasure"}, [(1, "Bob", 6), (2, "Ann", 3)]),
        ({"rank_by": "wins"}, [(1, "Ann", 2), (2, "Bob", 1)]),
        ({"rank_by": "points", "per_treasure": 1}, [(1, "Ann", 9), (1, "Bob", 9)]),
        ({"rank_by": "points", "per_treasure": 1, "tie_break": "experience"}, [(1, "Bob", 9), (2, "Ann", 9)]),
        ({"games_a_month": 1}, [(1, "Bob", 300), (2, "Ann", 100)]),
    ],
)
def test_the_campaign_chooses_how_to_rank(club, season, scoring, table):
    club.configure(scoring=scoring)
    assert club.table("score") == table


def test_only_games_with_another_player_may_be_made_to_count(club, ann, bob, owner):
    club.configure(scoring={"needs_a_member": True})
    ann.play(500)
    club.play({ann: 4, club.enter(owner, "Ann too"): 0})
    club.play({ann: 1, bob: 0})
    assert club.table("score", "games")[0] == (1, "Ann", 50, 1)


def test_the_page_sorts_and_shows_the_working_with_bonuses_and_titles(club, season, ann, web):
    organiser = signed_in(club.organiser)
    organiser.post(
        club.url(f"warbands/{ann.id}/manage/"), {"reason": "Best painted", "points": "+200", "is_title": "on"}
    )
    text = words(web.get(club.url("standings/")))
    for expected in (
        "Experience earned 150 Best painted +200",
        "Best painted Ann",
        "Hoarder Bob Most treasures: 6",
        "Conqueror Ann",
    ):
        assert expected in text
    rows = web.get(club.url(), {"sort": "treasure"}, follow=True).context["rows"]
    assert [(row["rank"], row["name"]) for row in rows] == [("2", "Bob"), ("1", "Ann")]


def test_the_ranking_form_saves_what_it_shows(club):
    organiser = signed_in(club.organiser)
    drawn = {field.name: field.value() for field in organiser.get(club.url("scoring/")).context["form"]}
    organiser.post(
        club.url("scoring/"),
        {name: value for name, value in drawn.items() if value is not None} | {"rank_by": "wins"},
    )
    club.campaign.refresh_from_db()
    assert club.campaign.scoring_values == {"rank_by": "wins"}


def test_a_players_score_survives_the_wizards_death(club, ann, web):
    ann.play(300, down={"wizard": [1]})
    ann.do(replace_wizard, wizard="Ysolde", school="Necromancer", spells=EXAMPLE.spells)
    ann.play(50)
    assert club.table("score", "games") == [(1, "Ann", 350, 2)]
    assert "The fallen Morwen , Necromancer" in words(web.get(club.url("season/")))


def test_the_season_over_time(club, season, ann):
    league = League(club.campaign)
    experience, rank = history.season_charts(league)
    assert experience.labels == ["6 Jan", "3 Feb"]
    assert [(line.name, line.values) for line in experience.series] == [
        ("Bob", [50, 300]),
        ("Ann", [150, 150]),
    ]
    assert [line.values for line in rank.series] == [[2, 1], [1, 2]]
    enrolment = league.enrolments[ann.id]
    assert history.progress_charts(enrolment)[0].series[0].values == [0, 100, 150, 150]
    assert [
        record.brief for (one, _), record in history.head_to_head(league).items() if one == enrolment
    ] == ["2W L"]


@pytest.mark.parametrize("values", [[0], [0, 0], [3, None, 7], [-120, 950], [1, 123_456]])
def test_a_chart_keeps_every_point_inside_its_axes(values):
    chart = LineChart(title="", axis="", labels=list(map(str, values)), series=[Series("A", values)])
    heights = [float(point.split(",")[1]) for point in chart.strokes[0].points.split()]
    ticks = [float(y) for y, _ in chart.y_ticks()]
    assert len(heights) == len(values) - values.count(None)
    assert 2 <= len(ticks) <= 8
    assert min(ticks) <= min(heights) <= max(heights) <= max(ticks)


@pytest.mark.parametrize(
    "page", ["", "standings/", "news/", "tonight/", "games/", "rounds/", "season/", "club/", None]
)
@pytest.mark.slow
def test_queries_do_not_grow_with_the_club(club, ann, bob, web, page):
    url = "/warbands/" if page is None else club.url(page)

    def grow(name):
        newcomer = club.enter(club.organiser, name)
        club.play({ann: 1, newcomer: 2}, played_on=JANUARY)
        ann.play(down={"soldier": [1]})
        plan_round(
            campaign=club.campaign, starts_on=FEBRUARY, tables=[[ann.id, newcomer.id]], by=club.organiser
        )
        return queries_for(web, url)

    few, _ = grow("First")
    grow("Second")
    many, text = grow("Third")
    assert few == many
    assert "Third" in text
