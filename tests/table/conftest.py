import pytest

from tests.support import Band
from tests.table.support import Phone
from warbands.models import Warband
from warbands.services.play import start_play


@pytest.fixture
def rivals(campaign, clubmate):
    return Band(Warband.objects.get(name="The Rivals"), clubmate)


@pytest.fixture
def phones(band, rivals):
    """Two clubmates who have chosen each other."""
    band.do(start_play, rival=rivals.id)
    rivals.do(start_play, rival=band.id)
    return Phone(band), Phone(rivals)
