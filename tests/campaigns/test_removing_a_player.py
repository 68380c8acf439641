"""Removing a player whose warbands are not all simply in the campaign."""

from campaigns.access import member_in
from campaigns.services import membership, removals
from tests.campaigns.conftest import Club


def test_a_warband_that_went_elsewhere_before_a_reopening_goes_too(club, ann, bob, stranger):
    second, elsewhere = club.enter(ann.by, "Ann Two"), Club(stranger)
    club.play({second: 2, bob: 1})
    membership.end_campaign(campaign=club.campaign, by=club.organiser)
    second.do(membership.join_campaign, campaign=elsewhere.campaign)
    elsewhere.game(second, elsewhere.enter(stranger, "Secret Rival"))
    membership.reopen_campaign(campaign=club.campaign, by=club.organiser)
    going = {"member": member_in(club.campaign, ann.id), "whole_player": True, "by": club.organiser}
    assert "Secret Rival" not in str(removals.preview_removal(**going))
    removals.remove(**going, bar=True)
    assert club.table() == [(1, "Bob")]
    assert membership.active_enrolment(second.warband).campaign == elsewhere.campaign


def test_the_preview_says_that_a_keeper_keeps_their_access(club, ann):
    club.enter(ann.by, "A Guest's", kept_for="A guest")
    loss = removals.preview_removal(
        member=member_in(club.campaign, ann.id), whole_player=True, by=club.organiser
    )
    assert "access" not in str(loss.going)
    assert "owner's access to the campaign's pages, as the keeper of A Guest's" in loss.staying
