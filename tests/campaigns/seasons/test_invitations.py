import html
import re

import pytest

from campaigns.access import member_in
from campaigns.models import Campaign
from campaigns.services import claims, membership, removals
from campaigns.services._invitations import bring_along, decline
from frostledger.accounts.deletion import delete_account
from frostledger.accounts.models import User
from tests.campaigns.conftest import Club
from tests.campaigns.seasons.conftest import follow, waiting_for
from tests.limits import refused
from tests.support import Api, queries_for, signed_in, words

INVITED = [("Spring", "Will you play the next season?")]
KEEPING = [("Spring", "Enter the players with no account")]


def test_a_player_takes_up_an_invitation_with_a_fresh_side(world, owner, stranger):
    following, web = world.follow(), signed_in(owner)
    url = f"/campaigns/{following.pk}/invitation/"
    assert (waiting_for(owner), waiting_for(stranger)) == (INVITED, [])
    assert (
        signed_in(stranger).get(url).status_code == web.get(following.get_absolute_url()).status_code == 404
    )
    page = web.get(url)
    assert "so North stays behind" in words(page)
    assert following.join_code in page.content.decode()
    with refused("Spring is for new …s only, so North cannot join."):
        bring_along(campaign=following, member_id=world.north, by=owner)
    world.enter(following, owner, "New")
    assert waiting_for(owner) == []
    assert web.get(url).url == following.get_absolute_url()
    with refused("owner has joined Spring already."):
        decline(campaign=following, member_id=world.north, by=owner)


def test_a_player_declines_and_then_brings_a_veteran_once(world, owner):
    following, web = world.follow(veterans=True), signed_in(owner)
    url = f"/campaigns/{following.pk}/invitation/"
    assert "owner is not playing in Spring." in words(web.post(url, {"decline": world.north}, follow=True))
    assert waiting_for(owner) == []
    assert [each["reply"] for each in Api(owner).ok("/campaigns/invitations")] == ["declined"]
    assert "can still change your mind" in words(web.get(url))
    assert "did not say which invitation" in words(web.post(url, {"bring": "x"}, follow=True))
    for _ in range(2):
        assert "North has joined Spring." in words(web.post(url, {"bring": world.north}, follow=True))
    (north,) = following.its_kind.members(campaign=following.pk)
    assert (north.owner, north.is_flagged) == (owner, False)
    (seen,) = Api(owner).ok(f"/campaigns/{following.pk}/invitations")
    assert (seen["reply"], seen["veteran"]) == ("taken_up", str(north.id))


def test_nobody_answers_for_another_but_an_organiser_may_withdraw(world, owner, clubmate, organiser):
    following = world.follow(veterans=True)
    for service in (bring_along, decline):
        with refused("You have no invitation to Spring for that …."):
            service(campaign=following, member_id=world.south, by=owner)
    with refused("Only clubmate can bring South along."):
        bring_along(campaign=following, member_id=world.south, by=organiser)
    Api(organiser).ok(f"/campaigns/{following.pk}/invitations/{world.south}", None, "DELETE")
    assert waiting_for(clubmate) == []
    assert signed_in(clubmate).get(f"/campaigns/{following.pk}/invitation/").status_code == 404
    with refused("The invitation of South has been used or withdrawn."):
        bring_along(campaign=following, member_id=world.south, by=clubmate)


def test_an_invitation_is_no_way_back_in_after_a_removal(world, owner, organiser):
    following = world.follow(veterans=True)
    removals.remove(member=member_in(following, world.enter(following, owner, "New")), by=organiser)
    assert waiting_for(owner) == Api(owner).ok("/campaigns/invitations") == []
    assert Api(owner).send(f"/campaigns/{following.pk}/invitations/{world.north}", {}).status_code == 404


def test_a_kept_veteran_stays_its_players_and_a_claim_gives_both_seasons(
    world, organiser, stranger, clubmate
):
    following = world.follow(veterans=True)
    assert waiting_for(organiser) == KEEPING
    signed_in(organiser).post(f"/campaigns/{following.pk}/invitations/", {"bring": world.east})
    assert waiting_for(organiser) == []
    (east,), old_link = (
        following.its_kind.members(campaign=following.pk),
        member_in(world.campaign, world.east).claim_token,
    )
    assert east.player == "Jo"
    east = claims.change_keeping(member=east, player="Joanna", new_link=True)
    assert member_in(world.campaign, world.east).player == "Joanna"
    with refused("That claim link has been used or replaced. Ask your organiser for a new one."):
        claims.claim(token=old_link, by=clubmate)
    claims.claim(token=east.claim_token, by=stranger)
    assert Campaign.objects.with_member(stranger).count() == 2
    assert {(side.player, side.claim_token) for side in claims.everywhere(east)} == {("stranger", "")}


def test_the_first_seasons_link_claims_all_three(world, organiser, stranger):
    link, side, season = member_in(world.campaign, world.east).claim_token, world.east, world.campaign
    for _ in range(2):
        season = follow(season, organiser, veterans=True)
        side = bring_along(campaign=season, member_id=side, by=organiser).id
    claims.claim(token=link, by=stranger)
    assert member_in(season, side).player == "stranger"
    assert Campaign.objects.with_member(stranger).count() == 3


def test_a_claim_before_the_reply_passes_the_invitation_on(world, organiser, stranger):
    world.follow()
    claims.claim(token=member_in(world.campaign, world.east).claim_token, by=stranger)
    assert (waiting_for(stranger), waiting_for(organiser)) == (INVITED, [])


def test_a_fresh_season_offers_the_organiser_each_kept_player(world, organiser):
    following, web = world.follow(), signed_in(organiser)
    url = f"/campaigns/{following.pk}/invitations/"
    link = re.search(r'href="([^"]*=Jo)"', web.get(url).content.decode())[1]
    assert 'value="Jo"' in web.get(html.unescape(link)).content.decode()
    world.enter(following, organiser, "New East", kept_for=" jo ")
    assert waiting_for(organiser) == []
    assert "Jo East Playing" in words(web.get(url))


def test_a_kept_side_comes_along_after_its_keeper_has_gone(world, organiser, owner, stranger):
    for by in (None, owner):  # appointed, and then accepting
        membership.set_organiser(campaign=world.campaign, username="owner", organises=True, by=by)
    following = world.follow(veterans=True)
    delete_account(user=organiser)
    east = bring_along(campaign=following, member_id=world.east, by=owner)
    assert claims.claim(token=east.claim_token, by=stranger).player == "stranger"


def test_a_kept_warband_stays_kept_in_any_campaign(club, organiser, clubmate, stranger):
    kept, ours, theirs = club.enter(organiser, kept_for="Jo"), Club(organiser), Club(clubmate)
    membership.end_campaign(campaign=club.campaign, by=organiser)
    assert "It stays kept for Jo" in words(
        signed_in(organiser).get(f"/campaigns/join/{ours.campaign.join_code}/")
    )
    here = kept.do(membership.join_campaign, campaign=ours.campaign)
    kept.do(membership.leave_campaign, campaign=ours.campaign)
    there = kept.do(membership.join_campaign, campaign=theirs.campaign)
    assert (here.kept_for, there.kept_for, there.claim_token) == ("Jo", "Jo", "")
    with refused("The organisers of another campaign keep The Pale Hand for Jo."):
        claims.change_keeping(member=member_in(theirs.campaign, kept.id), new_link=True)
    membership.claim_warband(token=here.claim_token, by=stranger)
    assert member_in(theirs.campaign, kept.id).player == "stranger"


@pytest.mark.slow
def test_the_list_of_invitations_takes_as_many_queries_for_more_players(world, organiser):
    second = world.follow(veterans=True)
    few, _ = queries_for(web := signed_in(organiser), f"/campaigns/{second.pk}/invitations/")
    for number in range(3):
        world.enter(second, User.objects.create_user(f"player-{number}"), f"Own {number}")
        world.enter(second, organiser, f"Kept {number}", kept_for=f"Guest {number}")
    many, text = queries_for(web, f"/campaigns/{follow(second, organiser, veterans=True).pk}/invitations/")
    assert many == few
    assert "player-2" in text
    assert "Guest 2" in text
