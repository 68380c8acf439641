"""A large club, played out through the services."""

from dataclasses import replace
from datetime import timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.services import setup
from campaigns.services.games import GameDetails, create_game
from campaigns.services.membership import found_in_campaign
from campaigns.transfer import export_campaign, import_campaign
from common.books import books_for
from common.dice import Throw
from frostledger.accounts.models import User
from frostledger.demo.playing import play_and_spend
from warbands.services.founding import random_plan
from warbands.services.games import PostGame, record_game

CAMPAIGN = "The Benchmark League"
WARBANDS, GAMES = 200, 2000
# Those whose pages are timed. They hire, level up and hand out items, while the rest only play.
VETERANS = 30


@transaction.atomic
def build_campaign() -> None:
    random, organiser = Random(1), User.objects.create(username="organiser")
    campaign = setup.create_campaign(name=CAMPAIGN, by=organiser)
    warbands = [
        found_in_campaign(
            campaign=campaign,
            plan=replace(
                random_plan(campaign.frostgrave.rules, random),
                name=f"{'Veteran' if number < VETERANS else 'Warband'} {number}",
            ),
            dice_seed=str(number),
            by=User.objects.create(username=f"player-{number}"),
        )
        for number in range(WARBANDS)
    ]
    for weeks_ago in range(2 * GAMES // WARBANDS, 0, -1):
        random.shuffle(warbands)
        day = timezone.localdate() - timedelta(weeks=weeks_ago)
        for pair in zip(warbands[::2], warbands[1::2], strict=True):
            details = GameDetails(warbands=[warband.pk for warband in pair], played_on=day)
            game = create_game(campaign=campaign, details=details, by=organiser)
            for warband in pair:
                if warband.name.startswith("Veteran"):
                    play_and_spend(warband, game, treasures=random.randint(1, 4), random=random)
                else:
                    report = PostGame(
                        meeting=game.pk,
                        tallies={
                            "spell_cast": random.randint(2, 7),
                            "treasure_recovered": (found := random.randint(1, 4)),
                        },
                        treasure=[Throw()] * found,
                    )
                    record_game(warband=warband, game=report, by=warband.owner)


def switch_every_book_on() -> None:
    campaign = Campaign.objects.get(name=CAMPAIGN)
    books = [book.name for book in books_for(campaign.frostgrave.rules.edition)]
    setup.set_campaign_books(campaign=campaign, books=books, options=[], by=campaign.organisers.get())


def multiply(times: int) -> None:
    """Other clubs, each a copy of the first by way of its file."""
    data = export_campaign(Campaign.objects.get(name=CAMPAIGN))
    for number in range(1, times):
        copy = import_campaign(data=data, by=User.objects.create(username=f"organiser-{number}"))
        setup.edit_campaign(campaign=copy, name=f"Another league {number}")
