"""What each release stored still opens, and says what it said then."""

from collections import Counter

import pytest
from django.core.management import call_command

from campaigns.kinds import every_kind
from campaigns.models import Campaign, Kind
from campaigns.transfer import import_campaign
from common.transfer.documents import read_document
from frostledger.accounts.models import User
from frostledger.backups import files, schema
from tests.released.support import RELEASES, answers, cut_to, exports, frozen
from tests.support import signed_in
from warbands.models import Play, Report, Warband
from warbands.roster.careers import careers_of
from warbands.services.past_games import PastGame, lines_about
from warbands.transfer.own import import_own


def test_the_first_release_is_kept():
    assert "1" in RELEASES


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.slow
def test_a_backup_restores(transactional_db, site, tmp_path, release):
    (backup := tmp_path / "site.sqlite3").write_bytes(frozen(release, "backup.sqlite3"))
    call_command("restore", str(backup))
    then = exports(release)["answers"]
    assert cut_to(then, answers(Warband.objects.all(), Campaign.objects.all())) == then
    for warband in Warband.objects.all():
        assert signed_in(warband.owner).get(f"{warband.get_absolute_url()}journal/").status_code == 200
    if release == "1":  # whose organisers published a table and no more
        assert set(Campaign.objects.values_list("published", "shows_season")) == {
            (True, False),
            (False, False),
        }
    assert_tables_are_numbered()
    (play,) = Play.objects.exclude(taps=None)
    page = signed_in(play.warband.owner).get(f"{play.warband.get_absolute_url()}games/new/")
    assert page.context["form"].game().tallies["spell_cast"] == 1
    reports = Report.objects.filter(voided=False).select_related("warband")
    assert reports
    for report in reports:  # each can be played again, for a correction
        past, lines = PastGame(report.warband, report), lines_about(report.warband, report.number)
        played = past.preview(past.recorded)
        if not report.warband.entries.filter(action="correction", game=report.number):
            assert {x.text for x in played.lines if x.dice} == {x.text for x in lines if x.dice}
        outings = (each for career in careers_of(report.warband).values() for each in career.outings)
        fates = [each.fate for each in outings if each.game == report.number and each.fate]
        assert Counter(fates) == Counter(x.facts["fate"] for x in played.lines if x.kind == "survival")
        assert (played.entry.gold, played.entry.xp) == (sum(x.gold for x in lines), sum(x.xp for x in lines))


@pytest.mark.slow
def test_upgrading_a_backup_leaves_the_sites_own_database_alone(db, tmp_path, django_assert_num_queries):
    (draft := tmp_path / "site.sqlite3").write_bytes(frozen("1", "backup.sqlite3"))
    with files.opened(draft) as backup, django_assert_num_queries(0):
        with backup.cursor() as cursor:  # so that the final tables are worked out too
            cursor.execute("UPDATE campaigns_campaign SET ended_on = '2026-12-01'")
        tables = schema.bring_to(backup, schema.known()).get_model("campaigns.FinalTable").objects
        assert set(tables.using(backup.alias).values_list("campaign__kind", flat=True)) == set(Kind.values)


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.slow
def test_its_files_import(site, release):
    stored, user = exports(release), User.objects.create_user("importer")
    warbands = [import_own(document=read_document(file.encode()), by=user) for file in stored["warbands"]]
    campaigns = [import_campaign(data=file.encode(), by=user) for file in stored["campaigns"]]
    assert cut_to(stored["answers"], answers(warbands, campaigns)) == stored["answers"]
    assert_tables_are_numbered()


def assert_tables_are_numbered():
    for kind in every_kind():
        tables = list(kind.game_rows().exclude(round=None).values_list("round", "table_number"))
        assert len(set(tables)) == len(tables) > 0
        assert all(number for _, number in tables)
