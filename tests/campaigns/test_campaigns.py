import pytest

from campaigns.models import Campaign
from campaigns.services import campaign_with_code, create_campaign, join_campaign
from campaigns.standings import standings
from tests.support import Api, found, queries_for, signed_in, words


def test_creating_and_joining_from_the_pages(band, web, organiser):
    signed_in(organiser).post("/campaigns/new/", {"name": "Winter League", "edition": 1})
    campaign = Campaign.objects.get()
    invitation = web.post("/campaigns/", {"code": campaign.join_code}).url
    for _ in range(2):
        assert web.post(invitation, {"warband": band.id}).url == campaign.get_absolute_url()
    assert [row.warband for row in standings(campaign)] == [band.warband]
    assert "Winter League" in words(web.get(band.url("roster")))


def test_a_code_is_read_however_it_is_typed(campaign, web):
    code = campaign.join_code
    for typed in (f" {code[:4].lower()}-{code[4:]} ", f"https://club.example/campaigns/join/{code}/"):
        assert campaign_with_code(typed) == campaign
    assert "No campaign has that code" in words(web.post("/campaigns/", {"code": "guess"}))


def test_a_warband_is_in_one_campaign(band, campaign, organiser):
    with band.refused("already in Winter League"):
        band.do(join_campaign, campaign=create_campaign(name="Another", by=organiser))


def test_undo_does_not_take_a_warband_out_of_the_campaigns_rules(band, organiser):
    band.play()
    campaign = create_campaign(name="League", house_rules={"xp": {"spell_cast": 20}}, by=organiser)
    band.do(join_campaign, campaign=campaign)
    band.undo()
    assert band.play(spell_cast=1).xp == 20


def test_standings_rank_earned_experience_and_equals_share(band, campaign, owner):
    second = found(owner, name="Also")
    second.do(join_campaign, campaign=campaign)
    band.play(treasure=[None] * 3)
    band.level(stat="will")
    second.play(treasure=[None])
    second.play(treasure=[None] * 2)
    second.play(treasure=[None])
    second.undo()
    rows = Api(owner).ok(f"/campaigns/{campaign.pk}/standings")["rows"]
    assert [(row["rank"], row["games"], row["level"], row["treasures"]) for row in rows] == [
        (1, 2, 0, 3),
        (1, 1, 1, 3),
        (3, 0, 0, 0),
    ]


@pytest.mark.parametrize("page", ["standings", "list"])
def test_queries_do_not_grow_with_the_club(campaign, owner, web, page):
    url = campaign.get_absolute_url() if page == "standings" else "/campaigns/"
    few, _ = queries_for(web, url)
    for _ in range(3):
        found(owner).do(join_campaign, campaign=campaign)
    many, text = queries_for(web, url)
    assert few == many
    assert "5 warbands" in text


def test_an_invitation_names_its_campaign_to_a_visitor(campaign, client):
    assert "Winter League" in words(client.get(f"/campaigns/join/{campaign.join_code}/"))


def test_leaving_ends_the_campaigns_rights_and_rules(band, campaign, web, clubmate):
    leave = f"/campaigns/{campaign.pk}/leave/"
    assert signed_in(clubmate).post(leave, {"warband": band.id}).status_code == 403
    web.post(leave, {"warband": band.id})
    assert signed_in(clubmate).get(band.url("roster")).status_code == 404
    assert band.warband.rules.players_may_adjust
