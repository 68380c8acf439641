"""What cannot be undone first says what will go."""

from campaigns.services import membership, setup
from tests.support import Api, confirm, signed_in, words
from warbands.services import items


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


def test_stepping_down_first_says_what_goes(club, organiser, stranger):
    membership.set_organiser(campaign=club.campaign, username="stranger", organises=True)
    client = signed_in(organiser)
    assert 'name="ask"' in client.get(club.url("club/organisers/")).content.decode()
    page = client.post(club.url("club/organisers/"), {"remove": "stranger", "ask": ""})
    assert "since they have no warband in it" in words(page)
    assert club.campaign.organisers.count() == 2
    confirm(client, page)
    assert list(club.campaign.organisers.all()) == [organiser]


def test_moving_base_asks_only_at_a_loss(band, web, api):
    band.play()
    band.adjust(gold=1000)
    for location in ("Inn", "Tower"):
        assert web.post(band.url("base"), {"location": location, "ask": ""}).status_code == 302
    band.do(items.buy, item="Kennel")
    assert 'name="ask"' in web.get(band.url("base")).content.decode()
    page = web.post(band.url("base"), {"location": "Crypt", "ask": ""})
    going = api.ok(f"/warbands/{band.id}/base/preview", {"location": "Crypt"})["going"]
    assert going == page.context["loss"].going == ["Your Kennel, with no refund", "The Tower"]
    assert band.state.base.name == "Tower"
    confirm(web, page)
    assert [held.name for held in band.state.holdings] == ["Crypt"]


def test_back_after_a_dismissal_leads_to_the_roster(band, web):
    thug = band.card("Thug").id
    web.post(band.url("dismiss", thug))
    back = web.get(band.url("figure", thug), follow=True)
    assert back.redirect_chain == [(band.url("roster"), 302)]
    assert "no longer in the warband" in words(back)
