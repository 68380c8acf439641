import pytest

from campaigns.season import history
from campaigns.season.standings import League
from campaigns.services import games, membership
from campaigns.services._invitations import bring_along
from campaigns.transfer import export_campaign, import_campaign
from common.numbers import signed
from tests.books.test_own_content import define, stock
from tests.campaigns.seasons.conftest import club_of, next_club
from tests.limits import refused
from tests.support import found, signed_in, words
from warbands.models import ItemType
from warbands.services import figures, items
from warbands.services._taking_up import changed_names


@pytest.fixture
def seasoned(club, ann):
    """Ann has 2 levels, a third still to spend, 500 gc and a staff."""
    for stat in ("fight", "will"):
        ann.play(100)
        ann.level(stat=stat)
    ann.play(100)
    ann.adjust(by=club.organiser, gold=500 - ann.warband.gold, add_item="Staff of Power (2)")
    return ann


def flags(club, band):
    return club.campaign.enrolments.get(warband=band.id).flags


def test_a_fresh_season_refuses_last_seasons_warband(club, ann):
    spring = next_club(club, name="Spring")
    why = "Spring is for new warbands only, and Ann was in Winter League."
    assert why in words(signed_in(ann.by).get(f"/campaigns/join/{spring.campaign.join_code}/"))
    with refused(why):
        ann.do(membership.join_campaign, campaign=spring.campaign)


def test_a_veteran_is_flagged_only_for_what_changed_since_the_end(club, seasoned, bob):
    spring = next_club(club, seasoned)
    bob.adjust(gold=900)
    bob.do(membership.join_campaign, campaign=spring.campaign)
    assert flags(spring, seasoned) == []
    assert flags(spring, bob)[0].startswith("Since it left:")
    assert "900" in flags(spring, bob)[0]


def test_flags_that_were_never_accepted_come_along(club, owner):
    outsider = found(owner)
    outsider.play(100)
    outsider.do(membership.join_campaign, campaign=club.campaign)
    assert flags(next_club(club, outsider), outsider) == [
        "It brings 100 experience from outside the campaign."
    ]


@pytest.mark.parametrize(
    ("scoring", "after_a_game"),
    [
        ({}, 100),
        ({"counts_brought_xp": False}, 100),
        ({"rank_by": "level"}, 1),
        ({"rank_by": "gold"}, 30),
        ({"rank_by": "gold", "counts_items": True}, 30),
        ({"rank_by": "points", "per_level": 10, "xp_per_point": 50, "gold_per_point": 10}, 15),
    ],
)
def test_no_ranking_counts_what_a_veteran_brought(club, seasoned, scoring, after_a_game):
    club.configure(scoring=scoring)
    spring = next_club(club, seasoned)
    assert spring.table("score", "games") == [(1, "Ann", 0, 0)]
    seasoned.play(100)
    seasoned.level(stat="fight")
    seasoned.play()
    seasoned.level(stat="will")
    seasoned.adjust(by=club.organiser, gold=30)
    assert spring.table("score") == [(1, "Ann", after_a_game)]


def test_the_head_start_shows_in_the_working_the_charts_the_final_table_and_files(club, seasoned, clubmate):
    club.configure(scoring={"tie_break": "level", "second_tie_break": "gold"})
    spring = next_club(club, seasoned)
    spring.play({seasoned: 1, spring.enter(clubmate, "New"): 2})
    assert history.season_charts(League(spring.campaign))[0].series[1].values == [50]
    for _ in ("running", "ended"):
        copy = import_campaign(data=export_campaign(spring.campaign), by=club.organiser)
        for campaign in (spring.campaign, copy):
            page = words(signed_in(club.organiser).get(f"/campaigns/{campaign.pk}/standings/"))
            assert f"Experience earned 350 Head start from last season {signed(-300)}" in page
            assert "Tie-break on level: 0. Tie-break on gold: 0." in page
        if not spring.campaign.ended_on:
            membership.end_campaign(campaign=spring.campaign, by=club.organiser)


def test_catching_up_with_the_veterans_does_not_lead_the_table(club, seasoned, bob, stranger):
    club.configure(catch_up=True)
    spring = next_club(club, seasoned)
    newcomer = spring.enter(stranger, "New")
    bring_along(campaign=spring.campaign, member_id=bob.id, by=bob.by)
    assert (newcomer.warband.xp_earned, bob.warband.xp_earned) == (200, 0)
    assert spring.table("score") == [(1, "Ann", 0), (1, "Bob", 0), (1, "New", 0)]


def test_the_clubs_own_content_works_on_even_after_a_season_away(club, ann):
    stock(club.campaign.revision.library)
    by = club.organiser
    ann.adjust(by=by, add_spell="Rime", add_item="Lantern")
    ann.carry(ann.item("Lantern"), "wizard")
    before = ann.needs("Rime"), ann.stats("wizard")
    summer = next_club(next_club(club), veterans=True)
    ann.do(membership.join_campaign, campaign=summer.campaign)
    library = summer.campaign.revision.library
    assert (ann.needs("Rime"), ann.stats("wizard")) == before
    assert flags(summer, ann) == changed_names(ann.warband) == []
    assert ann.item("Lantern").source.library == library
    define(library, "items", ItemType.objects.get(library=library, name="Lantern"), name="Lantern", will=2)
    assert changed_names(ann.warband) == ["Lantern"]
    for season in (club, summer):
        copy = import_campaign(data=export_campaign(season.campaign), by=by)
        assert club_of(copy, by).table("score") == season.table("score")


def test_a_veterans_own_soldier_is_this_seasons(club, ann):
    stock(club.campaign.revision.library)
    ann.adjust(by=club.organiser, gold=100)
    ann.do(figures.dismiss, figure=ann.card("Thug").id)
    ann.do(figures.hire_soldier, kind="Yeti")
    spring = next_club(club, veterans=True)
    ann.adjust(gold=1)
    bring_along(campaign=spring.campaign, member_id=ann.id, by=ann.by)
    assert ann.state.figure(ann.card("Yeti").id).source.library == spring.campaign.revision.library
    assert not any("Yeti" in flag for flag in flags(spring, ann))


def test_reopening_leaves_a_veteran_as_it_finished(club, seasoned, bob):
    club.configure(scoring={"rank_by": "gold", "counts_items": True})
    before, spring = club.table("score"), next_club(club, seasoned)
    seasoned.do(items.discard, item=seasoned.item("Staff of Power (2)").pk)
    membership.end_campaign(campaign=spring.campaign, by=club.organiser)
    membership.reopen_campaign(campaign=club.campaign, by=club.organiser)
    membership.reopen_campaign(campaign=spring.campaign, by=club.organiser)
    assert club.table("score") == before
    with refused("Bob is already in Winter League."):
        bring_along(campaign=spring.campaign, member_id=bob.id, by=bob.by)
    seasoned.do(membership.leave_campaign, campaign=spring.campaign)
    with refused("Ann has gone on to Winter League 2, so it cannot go back a season."):
        seasoned.do(membership.join_campaign, campaign=club.campaign)


def test_a_game_that_last_season_reinstates_counts_only_there(club, ann, bob):
    game = club.play({ann: 3, bob: 1})
    games.void_game(game=game, reason="Disputed", by=club.organiser)
    spring = next_club(club, ann)
    membership.reopen_campaign(campaign=club.campaign, by=club.organiser)
    games.reinstate_game(game=game, by=club.organiser)
    assert club.table("score")[0] == (1, "Ann", 150)
    assert spring.table("score") == [(1, "Ann", 0)]
