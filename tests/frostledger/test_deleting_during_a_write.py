"""An account is deleted part of the way through its own write. On PostgreSQL these try the locks too."""

import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, count, takewhile

import pytest
from django.db import connection

from campaigns.models import Campaign
from campaigns.services import membership, setup
from common.refusals import Refusal
from frostledger.accounts.deletion import delete_account
from frostledger.accounts.models import User
from tests.support import EXAMPLE, PASSWORD, Api, found, signed_in, winter_league, words

pytestmark = pytest.mark.django_db(transaction=True)

PATIENCE = 30  # seconds, which only a failure takes


def someone_waits_for_a_lock():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
        )
        return bool(cursor.fetchall())


class Interleaving:
    """Deletes the account, in another thread, just before the write's query number `at`."""

    def __init__(self, user, at, pool):
        self.user, self.left, self.pool = User.objects.get(pk=user.pk), at, pool
        self.deletion, self.is_done = None, threading.Event()

    def __call__(self, execute, *query):
        if self.left == 0 and not self.deletion:
            self.deletion = self.pool.submit(self.delete)
            self.let_it_run()
        self.left -= 1
        return execute(*query)

    def delete(self):
        try:
            delete_account(user=self.user)
        finally:
            connection.close()
            self.is_done.set()

    def let_it_run(self):
        """Until it has finished, or waits for a lock that the write holds."""
        if connection.vendor == "sqlite":
            assert connection.connection.in_transaction or self.is_done.wait(PATIENCE)
            return
        for _ in range(PATIENCE * 200):
            if self.is_done.wait(0.005) or someone_waits_for_a_lock():
                return
        pytest.fail("The deletion neither finished nor waited.")


def api_report(user, band):
    api = Api(user)
    return lambda: api.send(f"/warbands/{band.id}/games", {"tallies": {"spell_cast": 1}})


def page_rename(user, band):
    client = signed_in(user)
    return lambda: client.post(band.url("manage"), {"name": "Ash", "csrfmiddlewaretoken": "drawn"})


def api_found(user, band):
    api = Api(user)
    plan = {"name": "Ash", "school": EXAMPLE.school, "wizard": "Ash", "spells": EXAMPLE.spells}
    return lambda: api.send("/warbands", plan)


def page_email(user, band):
    client = signed_in(user)
    return lambda: client.post("/accounts/email/", {"email": "ash@example.org", "password": PASSWORD})


def page_token(user, band):
    client = signed_in(user)
    return lambda: client.post("/accounts/", {"label": "Bot"})


def page_password(user, band):
    client, new = signed_in(user), "another long password"
    form = {"old_password": PASSWORD, "new_password1": new, "new_password2": new}
    return lambda: client.post("/accounts/password/", form)


def try_at(at, write, *, club=None):
    """Return the write's answer, or None if it has fewer queries than that."""
    user = User.objects.create_user(f"leaver{at}", password=PASSWORD)
    band = found(user)
    if club:
        membership.join_campaign(campaign=club, warband=band.warband, by=user)
    send = write(user, band)
    with ThreadPoolExecutor(1) as pool:
        with connection.execute_wrapper(interleaving := Interleaving(user, at, pool)):
            response = send()
        if not interleaving.deletion:
            assert response.status_code in (200, 302)
            return None
        interleaving.deletion.result()
    user.refresh_from_db()
    assert (user.is_active, user.email, user.has_usable_password()) == (False, "", False)
    assert [warband.pk for warband in user.warbands.all()] == ([band.id] if club else [])
    return response


@pytest.mark.slow
@pytest.mark.parametrize(
    ("write", "in_a_campaign"),
    [
        (api_report, False),
        (api_report, True),
        (page_rename, False),
        (api_found, False),
        (page_email, False),
        (page_token, False),
        (page_password, False),
    ],
)
def test_wherever_they_meet_one_goes_first(site, band, organiser, clubmate, write, in_a_campaign):
    club = winter_league(band, organiser, clubmate) if in_a_campaign else None
    points = chain(range(6), count(6, 5))
    answers = takewhile(bool, (try_at(at, write, club=club) for at in points))
    statuses = {answer.status_code for answer in answers}
    assert max(statuses) < 500
    assert statuses & {404, 422}


def test_a_write_that_comes_second_gets_a_sentence(site):
    # The session and the user are read, and then the warband.
    response = try_at(3, page_rename)
    assert response.status_code == 404
    assert "This account has just been deleted" in words(response)


def test_joining_a_campaign_that_went_with_its_organiser_is_refused(band, organiser):
    campaign = setup.create_campaign(name="Short-lived", by=organiser)
    delete_account(user=organiser)
    with pytest.raises(Refusal, match="Short-lived has been deleted"):
        membership.join_campaign(campaign=campaign, warband=band.warband, by=band.by)
    assert not Campaign.objects.exists()
