"""An ended campaign of either kind offers no form that it would refuse."""

import re

import pytest

from campaigns.models import Campaign
from campaigns.services.membership import end_campaign
from tests.frostledger.routes import route_ids
from tests.support import signed_in, words

CLOSED = """
    campaigns:edit_rules campaigns:keep campaigns:add_game campaigns:edit_game campaigns:void_game
    campaigns:reinstate_game campaigns:add_round campaigns:edit_round kingdoms:rules kingdoms:add_faction
    kingdoms:faction kingdoms:add_building kingdoms:building kingdoms:add_territory kingdoms:territory
    kingdoms:pay kingdoms:adjust kingdoms:add_round kingdoms:edit_round kingdoms:add_battle
    kingdoms:edit_battle kingdoms:report kingdoms:reinstate kingdoms:muster"""


@pytest.mark.slow
def test_its_forms_say_that_it_has_ended_and_nothing_links_to_them(band, campaign, organiser):
    client, pages = signed_in(organiser), list(route_ids(band, campaign).pages())
    for each in Campaign.objects.all():
        end_campaign(campaign=each, by=organiser)
    closed = {url for name, url in pages if name in CLOSED.split()}
    assert len(closed) == len(CLOSED.split())
    for url in closed:
        assert "has ended. An organiser can reopen it." in words(client.get(url, follow=True)), url
    links = {
        (name, link)
        for name, url in pages
        if name.startswith(("campaigns:", "kingdoms:")) and not url.endswith((".pdf", ".json", ".jpg"))
        for link in re.findall(r'href="([^"?#]*)', client.get(url).content.decode())
        if link in closed
    }
    assert links == set()
