from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support import found
from warbands.models import Warband
from warbands.roster.build import build_roster, roster_of
from warbands.state import states_of


def rosters_and_queries():
    warbands = list(Warband.objects.all())
    with CaptureQueriesContext(connection) as queries:
        return [build_roster(state) for state in states_of(warbands)], len(queries)


def test_many_rosters_take_no_more_queries_than_one_and_are_each_warbands_own(band, owner, clubmate):
    band.play(spell_cast=3)
    _, for_one = rosters_and_queries()
    found(owner, name="Second")
    found(clubmate, name="Third").play(spell_cast=1)
    rosters, for_three = rosters_and_queries()
    assert for_three == for_one
    assert rosters == [roster_of(warband) for warband in Warband.objects.all()]
    assert len(rosters) == 3
