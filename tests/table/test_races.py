"""Two phones at the same moment."""

from tests.campaigns.test_races import pytestmark, race  # noqa: F401
from tests.support import found
from tests.table.support import Phone, tap
from warbands.models import Match, PlayTap
from warbands.rules.taps import Tap
from warbands.services.play import book_taps, discard_play, join_match, start_play


def sending(phone, *taps):
    return lambda: book_taps(warband=phone.band.warband, play_id=phone.play.pk, taps=[Tap(**t) for t in taps])


def test_two_clubmates_who_start_at_once_share_a_game(band, rivals, campaign):
    race(lambda: band.do(start_play, rival=rivals.id), lambda: rivals.do(start_play, rival=band.id))
    assert (Match.objects.count(), campaign.games.count()) == (1, 1)
    assert [Phone(each).place for each in (band, rivals)] == [0, 1]


def test_taps_from_two_phones_are_all_booked_once(phones):
    first, second = tap(), tap()
    race(sending(phones[0], first), sending(phones[1], first, second))
    assert list(PlayTap.objects.values_list("position", "key")) == [(0, first["id"]), (1, second["id"])]


def test_a_tap_as_its_game_is_thrown_away(band):
    band.do(start_play)
    phone = Phone(band)
    assert "cannot be changed" in race(lambda: band.do(discard_play), sending(phone, tap()))


def test_two_visitors_for_the_last_seat(band, stranger, clubmate):
    match, first, second = band.do(start_play).seat.match, found(stranger), found(clubmate)
    answer = race(lambda: first.do(join_match, match=match), lambda: second.do(join_match, match=match))
    assert "The game is full" in answer


def test_joining_a_game_as_it_is_thrown_away(band, stranger):
    match, visitor = band.do(start_play).seat.match, found(stranger)
    assert "discarded" in race(lambda: band.do(discard_play), lambda: visitor.do(join_match, match=match))
