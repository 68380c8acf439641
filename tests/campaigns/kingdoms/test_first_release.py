"""A campaign that the first release played, and got wrong, opens with its numbers and can then be put right.

North beat South for Vale (300 then, 5 now) and for Moor (100), and a round paid. East took Moor from North;
the first report for Moor was corrected to South and East's was withdrawn, which left North with it and its
income. East took Fen while North and South had staked it twice: one battle is reported, and one under way.
"""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from campaigns.kingdoms.models import Battle, Deed, KingdomsCampaign, Tap
from campaigns.kingdoms.realm import Realm
from campaigns.kingdoms.rules.amounts import Points
from campaigns.kingdoms.services import reports, treasury
from campaigns.kingdoms.standings import final_table, standings
from campaigns.models import FinalTable
from campaigns.season.final import final_of
from campaigns.services.membership import reopen_campaign
from campaigns.transfer import import_campaign
from common.refusals import Refusal
from tests.transfer.test_campaign_files import version_1

AS_RELEASED = {
    "North": (1400, ["Vale", "Moor"]),
    "South": (1000, []),
    "East": (1050, ["Fen"]),
    "West": (1000, []),
}


@pytest.fixture
def old(organiser):
    import_campaign(data=version_1("corrected-kingdoms"), by=organiser)
    return KingdomsCampaign.objects.get()


def estates(campaign):
    return {
        estate.kingdom.name: (estate.treasury.bgfw, [land.name for land in estate.territories])
        for estate in Realm(campaign).estates.values()
    }


def test_it_opens_with_the_same_numbers(old):
    assert estates(old) == AS_RELEASED
    rows = [(row.rank, row.name, row.score) for row in standings(Realm(old)) if row.final]
    assert rows == [(1, "North", 6), (2, "South", 3), (2, "East", 3)]
    assert Tap.objects.last().phone_of == "org"
    assert [(b.territory, b.lapsed_stake.name) for b in Battle.objects.exclude(lapsed_stake=None)] == [
        (None, "Fen")
    ]


def test_its_deeds_are_always_traced_the_same(old):
    """If this or the next fails, see "Files and releases" in docs/internals.md."""
    deeds = Deed.objects.values_list("kind", "territory__name", "kingdom__name", "amount")
    assert [(*deed, amount.bgfw) for *deed, amount in deeds] == [
        ("report", "Vale", "North", 0),
        ("report", "Moor", "South", 0),
        ("report", "Fen", "East", 0),
        ("leaving", None, "West", 0),
        ("report", None, "North", 0),
        ("income", "Vale", "North", 300),
        ("carried_over", "Moor", "North", 0),
        ("income", "Moor", "North", 100),
        ("income", "Fen", "East", 50),
    ]


@pytest.mark.parametrize(
    ("worded", "parts"), [("1,500", 450_000), ("12.25", 3675), ("1,583⅓", 475_000), ("166⅔", 50_000)]
)
def test_the_amounts_in_its_wording_are_always_read_the_same(worded, parts):
    assert Points.parse(worded).parts == parts


def test_the_migration_gives_a_database_what_an_import_gives_a_file(old):
    def deeds():
        return list(
            Deed.objects.values_list("kind", "territory", "kingdom", "battle", "amount", "round_number")
        )

    imported = deeds()
    Deed.objects.all().delete()
    FinalTable.objects.all().delete()
    migration = import_module("campaigns.kingdoms.migrations.0004_trace_the_past")
    migration.trace_the_past(apps, SimpleNamespace(connection=connection))
    assert (deeds(), final_of(old), estates(old)) == (imported, final_table(old), AS_RELEASED)


@pytest.mark.parametrize(
    ("territory", "changes"),
    [
        ("Vale", {"North": (1100, ["Moor"]), "South": (1300, ["Vale"])}),
        ("Moor", {"North": (1300, ["Vale"]), "South": (1100, ["Moor"])}),
        ("Fen", {}),
    ],
)
def test_a_correction_then_moves_what_it_should(old, organiser, territory, changes):
    reopen_campaign(campaign=old, by=organiser)
    battle = Battle.objects.exclude(outcome="").get(territory__name=territory, forces__kingdom__name="South")
    report = reports.Report(outcome="defender", ending="conceded")
    reports.correct_battle(battle=battle, report=report, reason="Again", by=organiser)
    assert estates(old) == AS_RELEASED | changes


def test_the_income_of_a_report_that_it_withdrew_is_put_right_by_hand(organiser):
    """North won Vale, a round paid its 300, and the report was withdrawn. See docs/upgrading.md."""
    import_campaign(data=version_1("withdrawn-kingdoms"), by=organiser)
    campaign, battle = KingdomsCampaign.objects.get(), Battle.objects.get()
    assert estates(campaign) == {"North": (1300, []), "South": (1000, [])}
    with pytest.raises(Refusal, match="no withdrawn report"):
        reports.reinstate_battle(battle=battle, by=organiser)
    report = reports.Report(outcome="defender", ending="conceded")
    reports.report_battle(battle=battle, report=report, by=organiser)
    assert estates(campaign) == {"North": (1300, []), "South": (1000, ["Vale"])}
    for name, amount in (("North", -300), ("South", 300)):
        kingdom = campaign.kingdoms.get(name=name)
        treasury.adjust(kingdom=kingdom, amount=Points.of(amount), reason="Vale's income", by=organiser)
    reports.correct_battle(battle=battle, report=report, reason="Again", by=organiser)
    assert estates(campaign) == {"North": (1000, []), "South": (1300, ["Vale"])}
