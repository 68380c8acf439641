"""What the titles leave out, and what a game of three sides does to head to head."""

import pytest

from campaigns.printing.standings import standings_sheet
from campaigns.rules._titles import Feats, earned_titles, some_of, withheld_titles
from campaigns.services import membership
from tests.support import Api, pdf_pages, signed_in, words


@pytest.mark.parametrize(("level", "is_given"), [(2, True), (3, True), (4, False)])
def test_a_title_that_too_many_share_is_withheld_and_says_so(level, is_given):
    feats = [Feats(2, 0, 0, 0, 0, 0)] * level
    withheld = ["Nobody is Hoarder (most treasures: 2), since more than 3 are level: A, B, C and D."]
    assert len(list(earned_titles(feats))) == is_given
    assert list(withheld_titles(feats, "ABCD")) == ([] if is_given else withheld)


def test_a_long_list_of_names_is_cut_short():
    assert [some_of("ABCDEFGHI"[:count])[-13:] for count in (7, 8, 9)] == [
        "D, E, F and G",
        "E, F, G and H",
        "H and 1 other",
    ]


@pytest.fixture
def passed_over(club, ann, bob, stranger):
    club.configure(scoring={"most_games": 1}, published=True, shows_season=False)
    gone = club.enter(stranger, "Quitters")
    club.enter(stranger, "Idlers")
    club.play({ann: 1, gone: 5})
    club.play({ann: 2, bob: 1})
    gone.do(membership.leave_campaign, campaign=club.campaign)


NOTES = [
    "Moneybags passes over a warband with no game that counts: Idlers.",
    "Hoarder and Conqueror leave out 1 result that the ranking does not count, of Ann. "
    "Spells, kills and deaths count in any game that is not void.",
]


def test_the_titles_say_who_is_left_out_before_and_after_the_end(club, passed_over, owner):
    named = [*NOTES, "The titles leave out Quitters, which left the campaign."]
    unnamed = " ".join([*NOTES, "The titles leave out 1 warband, which left the campaign."])
    for ends in (False, True):
        if ends:
            membership.end_campaign(campaign=club.campaign, by=club.organiser)
        assert " ".join(named) in words(signed_in(owner).get(club.url("standings/")))
        assert Api(owner).ok(club.url("standings"))["left_out_of_titles"] == named
        public = words(signed_in(None).get(f"/clubs/{club.campaign.public_token}/"))
        assert unnamed in public
        assert "Quitters" not in public
    assert unnamed in words(signed_in(owner).get(club.url("hall-of-fame/")))


@pytest.mark.slow
def test_the_printed_titles_say_so_too(club, passed_over):
    assert " ".join(NOTES) in pdf_pages(standings_sheet(club.campaign, paper="a4"))[0]


def test_head_to_head_explains_why_two_losers_are_level(club, ann, bob, stranger):
    web, cy = signed_in(bob.by), club.enter(stranger, "Cy")
    club.play({ann: 3, bob: 1})
    assert "three or more" not in words(web.get(club.url(f"warbands/{bob.id}/")))
    club.play({ann: 3, bob: 2, cy: 1})
    page = words(web.get(club.url(f"warbands/{bob.id}/")))
    assert "Ann Includes 1 game of three or more sides. 2L" in page
    assert "Cy Includes 1 game of three or more sides. Both lost it to another side, which counts" in page
    season = words(web.get(club.url("season/")))
    assert "2. Bob 2L* D*" in season
    assert "that both lost, or shared the win, count as a draw" in season
