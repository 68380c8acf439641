import pytest
from django.db import connection

from campaigns.access import member_in
from campaigns.models import Campaign
from campaigns.services import claims, membership
from campaigns.services._invitations import bring_along
from campaigns.services._next_season import start_next_season
from tests.campaigns.test_races import race

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite's writers always take turns"),
]


def test_two_taps_start_one_season(world, organiser):
    membership.end_campaign(campaign=world.campaign, by=organiser)

    def start(name):
        return lambda: start_next_season(campaign=world.campaign, name=name, by=organiser).name

    assert race(start("Spring"), start("Summer")) == "Spring"
    assert Campaign.objects.count() == 2


def test_two_taps_bring_one_veteran(world, owner):
    spring = world.follow(veterans=True)

    def bring():
        return bring_along(campaign=spring, member_id=world.north, by=owner).name

    assert race(bring, bring) == "North"
    assert len(spring.its_kind.members(campaign=spring.pk)) == 1


def test_a_claim_that_crosses_with_bringing_along_gives_both_seasons(world, organiser, stranger):
    spring, link = world.follow(veterans=True), member_in(world.campaign, world.east).claim_token
    race(
        lambda: bring_along(campaign=spring, member_id=world.east, by=organiser),
        lambda: claims.claim(token=link, by=stranger),
    )
    assert [side.player for side in spring.its_kind.members(campaign=spring.pk)] == ["stranger"]
