"""Stories and pictures beside the rest of a season."""

from random import Random

import pytest

from campaigns.access import member_in
from campaigns.season._portraits import portrait_shown, portraits_in
from campaigns.services import _portraits as portraits
from campaigns.services import games
from campaigns.services._invitations import bring_along
from campaigns.services._next_season import start_next_season
from campaigns.services.membership import end_campaign, reopen_campaign
from tests.campaigns.either import Kingdoms, Warbands
from tests.campaigns.gazette.support import chronicle
from tests.stories.moves import story_move
from tests.stories.support import photo
from tests.support import Band
from warbands.services import _portrait as own


def next_season(winter):
    """Return our side as the season after has it."""
    end_campaign(campaign=winter.campaign, by=winter.organiser)
    spring = start_next_season(campaign=winter.campaign, veterans=True, by=winter.organiser)
    bring_along(campaign=spring, member_id=winter.ours.id, by=winter.ours.owner)
    return member_in(spring, winter.ours.id)


def banner_in(side):
    return portraits_in(side.campaign)[side.id].jpeg


def test_a_banner_taken_down_after_the_end_does_not_come_back(winter, organiser):
    winter.portray()
    end_campaign(campaign=winter.campaign, by=organiser)
    portraits.write_story(member=winter.ours, text="For the yearbook", by=winter.ours.owner)
    portraits.remove_banner(member=winter.ours, by=organiser)
    reopen_campaign(campaign=winter.campaign, by=organiser)
    assert banner_in(winter.ours) is None
    assert portrait_shown(winter.campaign, winter.ours.id).taken_down
    end_campaign(campaign=winter.campaign, by=organiser)
    assert portraits_in(winter.campaign)[winter.ours.id].story == "For the yearbook"


@pytest.mark.parametrize("season", [0, 1])
def test_a_veterans_banner_is_taken_down_from_both_seasons(winter, organiser, season):
    winter.portray()
    sides = winter.ours, next_season(winter)
    portraits.remove_banner(member=sides[season], by=organiser)
    assert list(map(banner_in, sides)) == [None, None]


@pytest.mark.parametrize("season", [0, 1])
def test_taking_a_banner_down_stops_at_a_season_that_others_organise(winter, organiser, clubmate, season):
    winter.portray()
    sides = winter.ours, next_season(winter)
    sides[1 - season].campaign.organisers.set([clubmate])
    portraits.remove_banner(member=sides[season], by=organiser)
    assert (banner_in(sides[season]), banner_in(sides[1 - season])) == (None, photo().jpeg)


def test_a_newer_banner_outlasts_the_one_that_last_season_kept(winter, organiser, owner):
    winter.portray()
    veteran = next_season(winter)
    own.set_banner(warband=veteran.row.warband, picture=photo(1), by=owner)
    portraits.remove_banner(member=winter.ours, by=organiser)
    assert (banner_in(winter.ours), banner_in(veteran)) == (None, photo(1).jpeg)


def test_the_gazette_leaves_out_the_photos_of_a_side_that_is_no_longer_in_the_game(winter, organiser):
    east, _, theirs = winter.keep(), winter.add(), winter.add(member=winter.theirs)
    details = games.GameDetails(warbands=[winter.theirs.id, east.id])
    games.edit_game(game=winter.game, details=details, by=organiser)
    for side in (winter.theirs, east):
        Band(side.row.warband, side.owner).play(meeting=winter.game.pk)
    assert [each.id for each in chronicle(winter.campaign).write(0).photos] == [theirs.pk]


@pytest.mark.slow
@pytest.mark.parametrize("kind", [Warbands, Kingdoms])
def test_random_stories_keep_their_laws_as_a_round_is_paired_again(organiser, kind):
    club, random = kind(organiser).grow_to(4), Random(1)
    round_ = club.plan(pair=True)
    club.win(club.game_of(round_, "Ash"), "Ash")
    for _ in range(3):
        for _ in range(8):
            story_move(club.campaign, random, organiser)
        club.grow_to(len(club.ids) + 1).answer(round_, True, *club.ids)
        club.pair(round_)
    assert club.campaign.pictures.exists()
    assert club.campaign.accounts.exclude(text="").exists()
