"""A visitor signs up in one tab part of the way through another's write. PostgreSQL tries the locks."""

from concurrent.futures import ThreadPoolExecutor
from itertools import chain, count, takewhile

import pytest
from django.db import connection
from django.test import Client

from tests.frostledger.test_deleting_during_a_write import Interleaving
from tests.frostledger.test_temporary_accounts import SIGN_UP, TEMPORARY, found_as_visitor
from tests.support import words

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]


class SigningUp(Interleaving):
    def __init__(self, temporary, at, pool, *, cookies):
        super().__init__(temporary, at, pool)
        self.tab, self.form = Client(), SIGN_UP | {"username": f"ann{at}"}
        self.tab.cookies.load({name: cookie.value for name, cookie in cookies.items()})

    def delete(self):
        try:
            assert self.tab.post("/accounts/sign-up/", self.form).status_code == 302
        finally:
            connection.close()
            self.is_done.set()


def rename_at(at):
    """Return the write's answer, or None if it has fewer queries than that."""
    mine = found_as_visitor(client := Client())
    with ThreadPoolExecutor(1) as pool:
        with connection.execute_wrapper(other := SigningUp(mine.by, at, pool, cookies=client.cookies)):
            response = client.post(mine.url("manage"), {"name": "Ash", "csrfmiddlewaretoken": "drawn"})
        if not other.deletion:
            return None
        other.deletion.result()
    assert not TEMPORARY.exists()
    assert (
        {entry.author for entry in mine.warband.entries.all()}
        == {mine.warband.owner.username}
        == {f"ann{at}"}
    )
    assert (mine.warband.name == "Ash") == (response.get("Location") == mine.url("roster"))
    return response


def test_the_write_is_kept_whole_or_says_that_it_was_not(site):
    answers = list(takewhile(bool, map(rename_at, chain(range(5), count(5, 8)))))
    assert {answer.status_code for answer in answers} == {302, 404}
    assert all("moved to an account" in words(answer) for answer in answers if answer.status_code == 404)
