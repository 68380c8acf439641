"""A made-up club in its second season, with veterans and a hall of fame."""

from dataclasses import replace
from datetime import date, timedelta
from random import Random

from django.utils import timezone

from campaigns.models import Game
from campaigns.services import games, membership, rounds, setup
from campaigns.services._invitations import bring_along
from campaigns.services._next_season import start_next_season
from frostledger.accounts.models import User
from frostledger.demo._nights import backdate_news
from frostledger.demo.playing import play_and_spend
from warbands.models import Warband
from warbands.services import founding

_SIDES = (
    ("The Thawing Host", "Chronomancer"),
    ("The Last Candle", "Soothsayer"),
    ("The Marrow Guild", "Necromancer"),
    ("The Quiet Knives", "Illusionist"),
)
# Each round's tables, by place in the above, and their treasures.
_ROUNDS = (
    (((0, 1, 2),), ((3, 2, 1),)),
    (((2, 3), (0, 1)), ((4, 2), (2, 3))),
    (((0, 2), (1, 3)), ((1, 4), (2, 3))),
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
    for weeks_ago, (tables, treasures) in zip((6, 5, 4), _ROUNDS, strict=True):
        day = timezone.localdate() - timedelta(weeks=weeks_ago)
        seated = [[warbands[place] for place in table] for table in tables]
        round_ = rounds.plan_round(
            campaign=first,
            starts_on=day,
            tables=[[one.pk for one in table] for table in seated],
            by=organiser,
        )
        for game, table, counts in zip(round_.games.all(), seated, treasures, strict=True):
            games.edit_game(game=game, details=_details(table, day), by=organiser)
            _play(game, table, counts, random)
        backdate_news(first, day)
    membership.end_campaign(campaign=first, by=organiser)
    second = start_next_season(campaign=first, veterans=True, by=organiser)
    for warband in warbands[:2]:
        bring_along(campaign=second, member_id=warband.pk, by=warband.owner)
    details = _details(warbands[:2], timezone.localdate())
    _play(games.create_game(campaign=second, details=details, by=organiser), warbands[:2], (2, 3), random)


def _details(warbands: list[Warband], day: date) -> games.GameDetails:
    return games.GameDetails(warbands=[warband.pk for warband in warbands], played_on=day)


def _play(game: Game, warbands: list[Warband], treasures: tuple[int, ...], random: Random) -> None:
    for warband, count in zip(warbands, treasures, strict=True):
        warband.refresh_from_db()
        play_and_spend(warband, game, treasures=count, random=random)
