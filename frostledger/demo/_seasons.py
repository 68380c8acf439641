"""A made-up club in its second season, with veterans and a hall of fame."""

from dataclasses import replace
from datetime import timedelta
from random import Random

from django.utils import timezone

from campaigns.models import Campaign
from campaigns.services import games, membership, setup
from campaigns.services._invitations import bring_along
from campaigns.services._next_season import start_next_season
from frostledger.accounts.models import User
from frostledger.demo.playing import play_and_spend
from warbands.models import Warband
from warbands.services import founding

_SIDES = (
    ("The Thawing Host", "Chronomancer"),
    ("The Last Candle", "Soothsayer"),
    ("The Marrow Guild", "Necromancer"),
    ("The Quiet Knives", "Illusionist"),
)


def build(users: list[User], random: Random) -> None:
    """The demo's player has yet to answer their invitation, and its organiser that of a kept player."""
    player, organiser, *others = users
    first = setup.create_campaign(name="Demo Crown League 1", by=organiser)
    scoring = {"rank_by": "points", "gold_per_point": 100, "counts_items": True}
    setup.edit_campaign(
        campaign=first, scoring=scoring, rules_text="A **demo** league. All of it is made up."
    )
    warbands = [
        membership.found_in_campaign(
            campaign=first,
            plan=replace(founding.random_plan(first.frostgrave.rules, random, school=school), name=name),
            kept_for="Demo Visitor" if user == organiser else None,
            by=user,
            dice_seed=name,
        )
        for user, (name, school) in zip((*others[:2], player, organiser), _SIDES, strict=True)
    ]
    _play(first, warbands[:3], (3, 2, 1), weeks_ago=4, random=random)
    _play(first, warbands[2:], (4, 2), weeks_ago=3, random=random)
    membership.end_campaign(campaign=first, by=organiser)
    second = start_next_season(campaign=first, veterans=True, by=organiser)
    for warband in warbands[:2]:
        bring_along(campaign=second, member_id=warband.pk, by=warband.owner)
    _play(second, warbands[:2], (2, 3), weeks_ago=0, random=random)


def _play(
    campaign: Campaign, warbands: list[Warband], treasures: tuple[int, ...], *, weeks_ago: int, random: Random
) -> None:
    day = timezone.localdate() - timedelta(weeks=weeks_ago)
    details = games.GameDetails(warbands=[warband.pk for warband in warbands], played_on=day)
    game = games.create_game(campaign=campaign, details=details, by=warbands[0].owner)
    for warband, count in zip(warbands, treasures, strict=True):
        warband.refresh_from_db()
        play_and_spend(warband, game, treasures=count, random=random)
