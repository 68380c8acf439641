from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from tests.support import EXAMPLE, Api

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(owner, requests):
    def send(request):
        client, (path, body, headers) = request
        try:
            return client.send(path, body, **headers).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(requests)) as pool:
        return sorted(pool.map(send, [(Api(owner), request) for request in requests]))


def test_one_level_cannot_be_spent_twice_at_once(band, owner):
    band.play(100)
    statuses = at_once(
        owner, [(f"/warbands/{band.id}/levels", {"improve": spell}, {}) for spell in EXAMPLE.spells]
    )
    assert statuses == [200] + [422] * 6
    assert (band.warband.level, band.warband.xp_banked) == (1, 0)


def test_simultaneous_repeats_book_once(band, owner):
    request = (f"/warbands/{band.id}/games", {"tallies": {"spell_cast": 3}}, {"Idempotency-Key": "one"})
    assert at_once(owner, [request] * 6) == [200] * 6
    assert (band.warband.games_played, band.warband.xp_earned) == (1, 30)
