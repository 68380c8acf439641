"""Two seasons of either kind, through the services."""

import pytest

from campaigns.kingdoms.access import as_kingdoms
from campaigns.kingdoms.services.kingdoms import found_kingdom
from campaigns.models import Campaign
from campaigns.services import membership
from campaigns.services._invitations import bring_along, invitation_tasks
from campaigns.services._next_season import start_next_season
from tests.campaigns.conftest import Club


def follow(campaign, by, **choices):
    """End a campaign, and return its next season."""
    membership.end_campaign(campaign=campaign, by=by)
    return Campaign.objects.get(pk=start_next_season(campaign=campaign, by=by, **choices).pk)


def club_of(campaign, organiser):
    club = Club.__new__(Club)
    club.campaign, club.organiser = campaign, organiser
    return club


def next_club(club, *veterans, **choices):
    """Return the club in its next season, with these warbands brought along."""
    following = follow(club.campaign, club.organiser, **{"veterans": bool(veterans)} | choices)
    for band in veterans:
        bring_along(campaign=following, member_id=band.id, by=band.by)
    return club_of(following, club.organiser)


def waiting_for(user):
    return [(task.owner.name, task.text) for task in invitation_tasks(user)]


class World:
    """North is the owner's and has beaten South, the clubmate's. East is kept for Jo."""

    def __init__(self, request, organiser, owner, clubmate):
        self.organiser = organiser
        if request.param == "frostgrave":
            club = request.getfixturevalue("club")
            self.campaign = club.campaign
            north, south = club.enter(owner, "North"), club.enter(clubmate, "South")
            club.play({north: 3, south: 1})
            self.north, self.south = north.id, south.id
        else:
            war = request.getfixturevalue("war")
            self.campaign = war.campaign
            war.report(war.battle())
            self.north, self.south = war.north.pk, war.south.pk
        self.east = self.enter(self.campaign, organiser, "East", kept_for="Jo")

    def enter(self, campaign, by, name, **keeping):
        if campaign.is_kingdoms:
            return found_kingdom(
                campaign=as_kingdoms(campaign), name=name, faction="Orc Army", by=by, **keeping
            ).pk
        return club_of(campaign, self.organiser).enter(by, name, **keeping).id

    def follow(self, **choices):
        return follow(self.campaign, self.organiser, **{"name": "Spring"} | choices)


@pytest.fixture(params=["frostgrave", "kingdoms"])
def world(request, organiser, owner, clubmate):
    return World(request, organiser, owner, clubmate)
