import pytest

from campaigns.season.games import view_of
from campaigns.season.standings import standings
from campaigns.services import games, setup
from campaigns.services.membership import found_in_campaign
from tests.support import EXAMPLE, Band


class Club:
    def __init__(self, organiser):
        self.organiser = organiser
        self.campaign = setup.create_campaign(name="Winter League", by=organiser)

    def url(self, path=""):
        return f"/campaigns/{self.campaign.pk}/{path}"

    def enter(self, by, name="The Pale Hand", **options):
        plan = type(EXAMPLE)(**vars(EXAMPLE) | {"name": name})
        return Band(
            found_in_campaign(campaign=self.campaign, plan=plan, by=by, dice_seed="seed", **options), by
        )

    def configure(self, **settings):
        setup.edit_campaign(campaign=self.campaign, **settings)

    def game(self, *bands, **details):
        details = games.GameDetails(warbands=[band.id for band in bands], **details)
        return games.create_game(campaign=self.campaign, details=details, by=self.organiser)

    def play(self, treasures, **details):
        """`treasures` gives each side's count."""
        game = self.game(*treasures, **details)
        for band, count in treasures.items():
            band.play(meeting=game.pk, treasure_recovered=count)
        return game

    def outcomes(self, game):
        return [side.outcome for side in view_of(game).sides]

    def table(self, *figures):
        self.campaign.refresh_from_db()
        return [
            (row.rank, row.warband.name, *(getattr(row.tally, name) for name in figures))
            for row in standings(self.campaign)
        ]


@pytest.fixture
def club(organiser):
    return Club(organiser)


@pytest.fixture
def ann(club, owner):
    return club.enter(owner, "Ann")


@pytest.fixture
def bob(club, clubmate):
    return club.enter(clubmate, "Bob")
