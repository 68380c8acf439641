"""What cannot be undone first says what will go."""

from campaigns.services import setup
from tests.support import Api, confirm, signed_in, words


def code_of(club):
    club.campaign.refresh_from_db()
    return club.campaign.join_code


def test_changing_the_code_first_says_what_stops_working(club, organiser):
    client, old = signed_in(organiser), code_of(club)
    page = client.get(club.url("club/new-code/"))
    assert f"What will go The code {old[:4]}-{old[4:]}" in words(page)
    assert Api(organiser).ok(club.url("code"))["going"] == page.context["loss"].going
    assert code_of(club) == old
    assert "no longer work" in words(confirm(client, page))
    assert code_of(club) != old


def test_a_confirmation_that_is_sent_twice_acts_once(club, organiser):
    client = signed_in(organiser)
    page = client.get(club.url("club/new-code/"))
    confirm(client, page)
    new = code_of(club)
    assert "booked once" in words(confirm(client, page))
    assert code_of(club) == new


def test_a_stale_confirmation_asks_again(club, organiser):
    client = signed_in(organiser)
    page = client.get(club.url("club/new-code/"))
    setup.renew_code(campaign=club.campaign)
    new = code_of(club)
    again = confirm(client, page)
    assert "nothing was done" in words(again)
    assert code_of(club) == new
    confirm(client, again)
    assert code_of(club) != new


def test_a_bare_post_acts_at_once(club, organiser):
    old = code_of(club)
    signed_in(organiser).post(club.url("club/new-code/"))
    assert code_of(club) != old
