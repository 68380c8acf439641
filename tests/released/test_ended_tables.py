"""The first release worked out an ended table on each request, so its upgrade has to rank as it did.

`1/ended.json.xz` holds a campaign that it played and ended, and its standings under each of many scorings.
There are ties, allies, a guest, a void game, an open one, a leaver, a new wizard, Transcendence and bonuses.
If this fails, leave the answers alone: see "Files and releases" in docs/internals.md.
"""

import json
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from campaigns.models import Campaign, FinalTable, Game, SeasonSums, Side
from campaigns.transfer import import_campaign
from common.transactions import rolled_back
from tests.released.support import answers, cut_to, frozen

ENDED = json.loads(frozen("1", "ended.json"))


def imported(scoring, by):
    document = json.loads(ENDED["file"])
    document["campaign"]["scoring"] = scoring
    return import_campaign(data=json.dumps(document).encode(), by=by)


def check(campaign, table):
    now = cut_to(table["answer"], answers([], [campaign])[campaign.name])
    assert now == table["answer"], table["scoring"]


def test_the_migration_stores_the_tables_that_the_release_showed(stranger):
    campaign = imported({}, stranger)
    apps = MigrationLoader(None).project_state(("campaigns", "0006_decide_results")).apps
    migration = import_module("campaigns.migrations.0006_decide_results")
    for table in ENDED["tables"]:
        with rolled_back():
            Campaign.objects.update(scoring_values=table["scoring"])
            Side.objects.update(report_number=None, treasures=None, outcome="")
            Game.objects.update(day=None)
            SeasonSums.objects.all().delete()
            FinalTable.objects.all().delete()
            migration.store_results(apps, SimpleNamespace(connection=connection))
            check(campaign, table)


@pytest.mark.slow
def test_so_does_importing_its_file(stranger):
    for table in ENDED["tables"]:
        with rolled_back():
            check(imported(table["scoring"], stranger), table)
