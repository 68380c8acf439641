"""What the club's other parts keep through a file, and into the next season."""

import pytest

from campaigns.models import Webhook
from campaigns.services._chat import connect_chat
from campaigns.services._gazette import post_issue, set_leader
from campaigns.services._next_season import start_next_season
from campaigns.services.membership import end_campaign
from campaigns.transfer import export_campaign, import_campaign
from tests.support import Api, pdf_pages, picture, signed_in

pytestmark = pytest.mark.slow


def test_the_crest_and_chat_go_on_and_the_gazette_and_news_travel(either):
    by, path = either.organiser, f"/campaigns/{either.campaign.pk}"
    either.win(either.game_of(round_ := either.plan(pair=True), "Ash"), "Ash")
    set_leader(round_=round_, leader="Well played", by=by)
    post_issue(round_=round_)
    Api(by).ok(f"{path}/crest", picture(), "PUT")
    Api(either.users["Ash"]).ok(
        f"{path}/members/{either.ids['Ash']}/story", {"text": "Out of the north"}, "PUT"
    )
    connect_chat(campaign=either.campaign, address="https://chat.invalid/api/webhooks/1/secret-key")
    end_campaign(campaign=either.campaign, by=by)
    following = start_next_season(campaign=either.campaign, by=by)

    crests = {campaign.portraits.get(member=None).picture_id for campaign in (either.campaign, following)}
    assert [signed_in(None).get(f"/clubs/crests/{crest}.jpg").status_code for crest in crests] == [200, 200]
    assert not Webhook.objects.get(campaign=following.pk).posts.exists()

    data = export_campaign(either.campaign)
    assert b"secret-key" not in data
    copy = import_campaign(data=data, by=by)
    assert [event.text for event in copy.events.reverse()] == either.news()
    yearbook = " ".join(pdf_pages(signed_in(by).get(f"/campaigns/{copy.pk}/yearbook.pdf").content))
    assert "Well played" in yearbook
    assert "Out of the north" in yearbook
