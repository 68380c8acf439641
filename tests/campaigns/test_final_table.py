import json
from datetime import date
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from campaigns.models import FinalTable, Game, SeasonSums, Side
from campaigns.season.final import final_of
from campaigns.services import games, membership, setup
from campaigns.services.audit import audit_results
from campaigns.transfer import export_campaign, import_campaign
from common.refusals import Refusal
from frostledger.accounts.deletion import delete_account
from tests.campaigns.conftest import Club
from tests.support import EXAMPLE, Api, pdf_pages, signed_in, words
from tests.transfer.support import comparable
from warbands.services.settings import edit_warband
from warbands.services.succession import replace_wizard

SCORING = {"rank_by": "points", "per_level": 2, "tie_break": "gold", "most_games": 2}


def end(club):
    membership.end_campaign(campaign=club.campaign, by=club.organiser)


@pytest.fixture
def ended(club, ann, bob):
    """Bob leads by a point. Ann has two levels, and her wizard died in her last game."""
    club.configure(scoring=SCORING, published=True, shows_season=False)
    club.play({ann: 4, bob: 5}, played_on=date(2026, 1, 5))
    ann.level(improve="Fog")
    ann.level(stat="will")
    ann.play(played_on=date(2026, 1, 12), spell_cast=2, down={"wizard": [1]})
    bob.play(played_on=date(2026, 1, 12))
    bob.play(20, played_on=date(2026, 1, 19))
    setup.give_honour(enrolment=bob.warband.enrolments.get(), reason="Best painted", points=2, is_title=True)
    end(club)
    return club


def every_view(club):
    campaign, client, api = club.campaign, signed_in(club.organiser), Api(club.organiser)
    private, public = campaign.get_absolute_url(), f"/clubs/{campaign.public_token}/"
    table, charts = club.url("standings/"), api.ok(f"/campaigns/{campaign.pk}/charts")
    return {
        "pages": [
            words(client.get(url)) for url in (table, f"{table}?sort=level", public, f"{public}embed/")
        ],
        "csv": [client.get(f"{url}standings.csv").content for url in (private, public)],
        "pdf": pdf_pages(client.get(f"{private}standings.pdf").content),
        "api": api.ok(f"/campaigns/{campaign.pk}/standings"),
        "charts": [[(name, values[-1]) for name, values in chart["series"]] for chart in charts],
        "python": club.table("score", "level", "working", "bonuses", "uncounted"),
    }


def new_wizard(band):
    spells = ["Elemental Bolt", "Elemental Ball", "Wall", "Fleet Feet", "Grenade", "Imp", "Bone Dart"]
    band.do(replace_wizard, wizard="Ysolde", school="Elementalist", spells=spells)


def test_nothing_that_a_player_does_afterwards_changes_any_view_of_it(ended, ann, bob):
    before = every_view(ended)
    assert ended.table("score") == [(1, "Bob", 5), (2, "Ann", 4)]
    assert "Bob won the campaign" in before["pages"][0]
    assert "Game 3 does not count: only the first 2 count" in before["pages"][0]
    new_wizard(ann)
    bob.do(edit_warband, name="Another Name")
    ann.play(500)
    assert every_view(ended) == before
    assert "Bob clubmate · rank 1" in words(signed_in(ann.by).get(ended.url(f"warbands/{bob.id}/")))


def test_ending_stores_the_table_that_was_on_show(ended):
    stored = every_view(ended)
    membership.reopen_campaign(campaign=ended.campaign, by=ended.organiser)
    live = every_view(ended)
    assert not FinalTable.objects.exists()
    assert [live[view] for view in ("api", "csv", "charts", "python")] == [
        stored[view] for view in ("api", "csv", "charts", "python")
    ]


def test_an_organiser_must_reopen_it_to_change_the_scoring_or_honours(ended, bob):
    enrolment = bob.warband.enrolments.get()
    for change in (
        lambda: ended.configure(scoring={}),
        lambda: setup.give_honour(enrolment=enrolment, reason="Late", points=9),
        lambda: setup.withdraw_honour(honour=enrolment.honours.get()),
    ):
        with pytest.raises(Refusal, match="An organiser can reopen it"):
            change()
    for page in ("scoring/", f"warbands/{bob.id}/manage/"):
        assert "the standings are final" in words(signed_in(ended.organiser).get(ended.url(page)))
    ended.configure(name="Last Winter", scoring=SCORING)
    assert ended.campaign.name == "Last Winter"


def test_a_warband_that_stays_finished_in_a_reopened_campaign_gains_no_points(ended, ann, stranger):
    ann.do(replace_wizard, wizard="Ysolde", school="Necromancer", spells=EXAMPLE.spells)
    ann.do(membership.join_campaign, campaign=Club(stranger).campaign)
    membership.reopen_campaign(campaign=ended.campaign, by=ended.organiser)
    assert ended.table("score") == [(1, "Bob", 5), (2, "Ann", 4)]


def test_a_deleted_account_loses_its_name_and_nothing_else(ended, bob):
    before = every_view(ended)
    delete_account(user=bob.by)
    alias = bob.warband.owner.username
    assert "clubmate" not in str(FinalTable.objects.get().contents)
    assert str(every_view(ended)).replace(alias, "clubmate").split() == str(before).split()


def test_a_name_that_was_claimed_afterwards_goes_with_the_account(club, stranger):
    club.enter(club.organiser, kept_for="Zebedee")
    end(club)
    membership.claim_warband(token=club.campaign.enrolments.get().claim_token, by=stranger)
    assert final_of(club.campaign).rows[0].player == "Zebedee"
    delete_account(user=stranger)
    assert final_of(club.campaign).rows[0].player.startswith("former-player-")


@pytest.mark.parametrize("has_table", [True, False])
def test_an_imported_campaign_has_the_same_table(ended, ann, stranger, has_table):
    new_wizard(ann)
    ann.do(edit_warband, name="Another Name")
    document = json.loads(export_campaign(ended.campaign))
    assert "account" not in document["final_table"]["rows"][0]
    if not has_table:
        del document["final_table"]
    copy = import_campaign(data=json.dumps(document).encode(), by=stranger)
    tables = [
        comparable(Api(user).ok(f"/campaigns/{campaign.pk}/standings"))
        for user, campaign in ((ended.organiser, ended.campaign), (stranger, copy))
    ]
    assert tables[0] == tables[1]


def test_a_file_names_the_bonuses_and_the_games_left_out(ended):
    row = json.loads(export_campaign(ended.campaign))["final_table"]["rows"][0]
    assert row["bonuses"] == [["Best painted", 2]]
    assert row["uncounted"] == [[3, "only the first 2 count"]]
    assert row["labels"] == {"school": "Necromancer", "school_key": "necromancer"}


@pytest.mark.slow
def test_a_wrong_table_in_a_file_is_refused_by_name(ended, stranger):
    data = export_campaign(ended.campaign)
    for spoil, message in (
        (lambda file, rows: file["campaign"].update(ended_on=None), "only a campaign that has ended"),
        (lambda file, rows: rows[0]["figures"].pop("wins"), r"rows\[0\].figures.*needs “wins”"),
        (lambda file, rows: rows[0].update(transcended_on="May"), "transcended_on"),
        (lambda file, rows: rows.append(rows[0]), "a warband can have only one"),
        (lambda file, rows: rows.pop(), "each should have a row"),
        (lambda file, rows: (rows.pop(), file["final_table"].pop("titles")), "one for each warband"),
    ):
        document = json.loads(data)
        spoil(document, document["final_table"]["rows"])
        with pytest.raises(Refusal, match=message):
            import_campaign(data=json.dumps(document).encode(), by=stranger)


def test_names_and_reasons_stay_text_in_the_table(club, owner, web):
    club.enter(club.organiser, "<i>Ann", kept_for="<i>Cy")
    club.enter(owner)
    setup.give_honour(enrolment=club.campaign.enrolments.first(), reason="<i>Art", points=1, is_title=True)
    page = web.get(club.url("standings/")).content.decode()
    assert "<i>" not in page
    assert all(f"&lt;i&gt;{text}" in page for text in ("Ann", "Cy", "Art"))


def test_the_upgrade_stores_what_the_services_do(ended, stranger, owner, clubmate):
    running = Club(stranger)
    cy, di = running.enter(owner, "Cy"), running.enter(clubmate, "Di")
    running.play({cy: 1, di: 1})
    running.play({cy: 1}, guests=[games.Guest("Gus", 2)])
    void = running.play({cy: 3, di: 1})
    cy.play(meeting=running.game(cy, di).pk)
    di.do(membership.leave_campaign, campaign=running.campaign)
    games.void_game(game=void, reason="Disputed", by=stranger)
    final = final_of(ended.campaign)

    Side.objects.update(report_number=None, treasures=None, outcome="")
    Game.objects.update(day=None)
    SeasonSums.objects.all().delete()
    FinalTable.objects.all().delete()
    apps = MigrationLoader(None).project_state(("campaigns", "0006_decide_results")).apps
    migration = import_module("campaigns.migrations.0006_decide_results")
    migration.store_results(apps, SimpleNamespace(connection=connection))
    assert (audit_results(running.campaign), final_of(ended.campaign)) == ([], final)
