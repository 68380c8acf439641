"""What a link shows in a chat, and what an invitation tells someone who is not signed in."""

import html
import re
from urllib.robotparser import RobotFileParser

import pytest
from django.contrib.staticfiles import finders

from campaigns.services._portraits import set_crest
from campaigns.services.setup import edit_campaign, set_campaign_books, set_campaign_rules
from tests.books.test_choosing import everything
from tests.frostledger.routes import every_page, route_ids, standing_cast
from tests.stories.support import photo
from tests.support import signed_in, words
from warbands.services.settings import edit_warband, share

OURS = "http://testserver/static/frostledger/pictures/preview.jpg"
# Each page's title, and the start of its picture's address. The last five send a visitor to sign in.
PREVIEWS = {
    "home": ("Frostledger", "/static/"),
    "shared:roster": ("The Pale Hand", "/shared/"),
    "public:standings": ("Winter League", "/clubs/crests/"),
    "public:results": ("Winter League", "/clubs/crests/"),
    "public:roster": ("The Pale Hand", "/clubs/"),
    "public:roster-kingdoms": ("North", "/clubs/crests/"),
    "public:standings-kingdoms": ("Four Crowns", "/clubs/crests/"),
    "campaigns:join": ("Join Winter League", "/clubs/crests/"),
    "campaigns:join-kingdoms": ("Join Four Crowns", "/clubs/crests/"),
    "campaigns:claim": ("Claim The Pale Hand", "/clubs/crests/"),
    "kingdoms:claim": ("Claim " + "E" * 60, "/clubs/crests/"),
    "campaigns:found": ("Join a Frostgrave campaign", "/static/"),
    "kingdoms:found": ("Join a Kingdoms campaign", "/static/"),
    "campaigns:season_invitation": ("You are invited to the next season", "/static/"),
    "campaigns:appointment": ("You are invited to help run a campaign", "/static/"),
    "table:join": ("Join a game of Frostgrave", "/static/"),
}


def preview_of(response):
    tags = re.findall(r'<meta property="og:(\w+)" content="([^"<>]*)">', response.content.decode())
    return {name: html.unescape(value) for name, value in tags}


def invitation_to(campaign):
    return signed_in(None).get(f"/campaigns/join/{campaign.join_code}/")


@pytest.mark.slow
def test_every_link_that_is_sent_round_has_a_preview_whose_picture_a_visitor_can_fetch(site, client):
    cast = standing_cast()
    ids, pages = route_ids(cast.band, cast.campaign), {str(page): page for page in every_page()}
    for name, (title, picture) in PREVIEWS.items():
        response = client.get(pages[name].url(ids), follow=True)
        preview = preview_of(response)
        assert preview["title"] == title
        assert preview["description"]
        assert preview["url"] == response.wsgi_request.build_absolute_uri()
        assert preview["image"].startswith(f"http://testserver{picture}"), name
        assert client.head(preview["image"])["Content-Type"] == "image/jpeg", name


def test_a_roster_is_summed_up_and_its_name_stays_text(band, client):
    band.do(edit_warband, name='"><b>Ours & yours')
    preview = preview_of(client.get(share(warband=band.warband)))
    assert (preview["title"], preview["image"]) == ('"><b>Ours & yours', OURS)
    assert preview["description"] == (
        "A level 0 Necromancer warband, with 0 games played. Frostgrave, first edition."
    )


def test_an_invitation_keeps_an_unpublished_crest_and_the_players_names_to_itself(campaign, organiser):
    set_crest(campaign=campaign, picture=photo(), by=organiser)
    page = invitation_to(campaign)
    assert preview_of(page)["image"] == OURS
    secrets = ("/crests/", "clubmate", "The Rivals", str(campaign.pk))
    assert [secret for secret in secrets if secret in page.content.decode()] == []
    assert organiser.username not in words(page)


def test_an_invitation_says_what_a_frostgrave_campaign_is(campaign, organiser):
    assert "Game Frostgrave, first edition Playing 2 warbands House rules None" in words(
        invitation_to(campaign)
    )
    edit_campaign(campaign=campaign, rules_text='**Thursdays**, at "The Bell". ' + "Bring dice. " * 30)
    set_campaign_rules(
        campaign=campaign, house_rules={"books": ["Thaw of the Lich Lord"], "captain_price": 99}, by=organiser
    )
    page = invitation_to(campaign)
    assert "<strong>Thursdays</strong>" in page.content.decode()
    assert "Books Thaw of the Lich Lord 1 house rule A captain's price 99" in words(page)
    description = preview_of(page)["description"]
    assert description.startswith('Frostgrave, first edition. 2 warbands. Thursdays, at "The Bell". Bring')
    assert len(description) <= 200


def test_an_optional_rule_is_a_house_rule_nowhere(campaign, organiser):
    set_campaign_books(campaign=campaign, **everything(1), by=organiser)
    campaign.refresh_from_db()
    rules = campaign.frostgrave.rules
    assert (bool(rules.options), rules.has_house_rules) == (True, False)
    assert "House rules None" in words(invitation_to(campaign))
    assert "by the book" in words(signed_in(organiser).get(f"/campaigns/{campaign.pk}/rules/"))


def test_an_invitation_says_what_a_kingdoms_campaign_is(war):
    war.rules(per_win=5, starting_treasury=0)
    text = words(invitation_to(war.campaign))
    assert "Kingdoms, with HoTT armies" in text
    assert "Playing 2 kingdoms 1 house rule Score for a win 5" in text


@pytest.mark.parametrize("then", ["", "/nowhere/", "/warbands/", "//elsewhere.example/table/join/a/"])
def test_signing_in_is_otherwise_no_invitation(db, client, then):
    assert preview_of(client.get("/accounts/sign-in/", {"next": then})) == {}


def test_robots_let_a_chat_fetch_what_a_search_engine_may_not(db, client):
    robots = RobotFileParser()
    robots.parse(client.get("/robots.txt").content.decode().splitlines())
    for link in ("/shared/a/", "/campaigns/join/A/"):
        assert [robots.can_fetch(agent, link) for agent in ("Twitterbot", "Googlebot")] == [True, False]


def test_the_home_page_leads_to_founding_and_has_its_pictures(site, client):
    page = client.get("/").content.decode()
    assert 'href="/warbands/new/">Found a warband' in page
    pictures = re.findall(r'"/static/([^"]+\.webp)"', page)
    assert len(pictures) == 10
    assert all(map(finders.find, pictures))
