from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import transaction
from django.test import Client
from hypothesis import settings

from frostledger.accounts.models import User
from tests.campaigns.kingdoms.support import War
from tests.support import (
    PASSWORD,
    Api,
    audit_everything,
    ensure_catalogue,
    found,
    found_second,
    winter_league,
)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Left out of the quick tests as a whole, like anything marked slow.
SLOW = [
    Path(__file__).parent / part
    for part in (
        "books",
        "serving",
        "stories",
        "transfer",
        "warbands/moving",
        "warbands/test_paper_sheets.py",
        "browser/test_moving.py",
        "campaigns/chat",
        "campaigns/club",
        "campaigns/gazette",
        "campaigns/seasons",
        "campaigns/kingdoms/test_board.py",
        "campaigns/kingdoms/test_conquest.py",
        "campaigns/kingdoms/test_in_between.py",
        "campaigns/kingdoms/test_land.py",
        "campaigns/kingdoms/test_nothing_silent.py",
        "campaigns/test_absent_players.py",
        "campaigns/test_final_table.py",
        "campaigns/test_printing.py",
        "campaigns/test_reinstating.py",
        "campaigns/test_members_of_any_kind.py",
        "frostledger/test_leaving.py",
        "frostledger/test_quotas.py",
        "table/test_between.py",
        "table/test_seats.py",
    )
]


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run the slow tests too")
    parser.addoption("--rest", action="store_true", help="run only the slow tests")


@pytest.hookimpl(tryfirst=True)  # so that -m sees the marks added here
def pytest_collection_modifyitems(config, items):
    for item in items:
        if any(map(item.path.is_relative_to, SLOW)):
            item.add_marker(pytest.mark.slow)
    option = config.option
    asks_by_name = option.file_or_dir or option.keyword or "slow" in option.markexpr
    if option.all or (asks_by_name and not option.rest):
        return
    quick = [item for item in items if not item.get_closest_marker("slow")]
    slow = [item for item in items if item.get_closest_marker("slow")]
    items[:] = slow if option.rest else quick
    config.hook.pytest_deselected(items=quick if option.rest else slow)


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        call_command("load_catalogue")


@pytest.fixture
def site(db):
    """The database with its catalogue. Every test that uses it ends by auditing every warband and kingdom."""
    ensure_catalogue()
    yield
    audit_everything()


@pytest.fixture(scope="module")
def module_site(django_db_setup, django_db_blocker):
    """As `site`, for a world that a module shares. Each test asks for `db`, which undoes its changes."""
    with django_db_blocker.unblock(), transaction.atomic():
        ensure_catalogue()
        yield
        audit_everything()
        transaction.set_rollback(True)


def _user(name):
    @pytest.fixture(name=name)
    def fixture(site):
        return User.objects.create_user(name, password=PASSWORD)

    return fixture


_owner, _clubmate, _organiser, _stranger = map(_user, ("owner", "clubmate", "organiser", "stranger"))


@pytest.fixture
def band(owner):
    """The example warband."""
    return found(owner)


@pytest.fixture
def second(owner):
    return found_second(owner)


@pytest.fixture
def campaign(band, organiser, clubmate):
    return winter_league(band, organiser, clubmate)


@pytest.fixture
def war(organiser, owner, clubmate):
    return War(organiser, owner, clubmate)


@pytest.fixture
def web(owner):
    client = Client()
    client.force_login(owner, backend="django.contrib.auth.backends.ModelBackend")
    return client


@pytest.fixture
def api(owner):
    return Api(owner)
