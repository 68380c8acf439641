import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone


def test_a_player_who_keeps_visiting_stays_signed_in(web, monkeypatch):
    start, lifetime = timezone.now(), timedelta(seconds=settings.SESSION_COOKIE_AGE)

    def visit_after(lifetimes):
        monkeypatch.setattr(timezone, "now", lambda: start + lifetimes * lifetime)
        return web.get("/warbands/")

    for lifetimes in (0.9, 1.8, 2.7):
        page = visit_after(lifetimes)
        assert page.status_code == 200
        assert page.cookies["sessionid"]["max-age"] == settings.SESSION_COOKIE_AGE
    assert visit_after(3.8).status_code == 302


def test_a_second_visit_on_one_day_writes_nothing(web):
    with CaptureQueriesContext(connection) as queries:
        assert "sessionid" not in web.get("/warbands/").cookies
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_a_visitor_gets_no_session(site, client):
    assert client.get("/spells/").status_code == 200
    assert not Session.objects.exists()


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite has one write lock.")
@pytest.mark.django_db(transaction=True)
def test_pages_are_read_while_another_holds_the_write_lock(web, client):
    session = web.session
    session["renewed_on"] = "2020-01-01"
    session.save()
    with closing(sqlite3.connect(connection.settings_dict["NAME"], isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert [web.get("/warbands/").status_code, client.get("/accounts/sign-up/").status_code] == [200, 200]
    assert web.session["renewed_on"] == "2020-01-01"
