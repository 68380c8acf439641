import json
import re
from contextlib import suppress
from datetime import date
from pathlib import Path
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import transaction

from campaigns.kingdoms.rules.armies import Trait
from campaigns.kingdoms.services import treasury
from campaigns.models import Campaign
from campaigns.services import games, membership, rounds, setup
from campaigns.transfer import export_campaign, import_campaign
from common.refusals import Refusal
from common.transfer import documents
from tests.campaigns.conftest import Club
from tests.campaigns.kingdoms.support import pts
from tests.support import Api, signed_in, words
from tests.transfer.support import spoiled
from warbands.services.library import KINDS, define
from warbands.state import State

PAGES = {
    "frostgrave": ["", "games/", "rounds/", "season/", "rules/"],
    "kingdoms": ["", "battles/", "board/", "lists/"],
}


def version_1(kind):
    return Path(__file__).with_name(f"{kind}-version-1.json").read_bytes()


@pytest.fixture
def frostgrave(organiser, owner, clubmate):
    club = Club(organiser)
    setup.set_campaign_rules(campaign=club.campaign, house_rules={"xp": {"spell_cast": 20}}, by=organiser)
    define(library=club.campaign.revision.library, kind=KINDS["scenarios"], values={"name": "The Ice Bridge"})
    ann, bob = club.enter(owner, "Ann"), club.enter(clubmate, "Bob")
    (paired,) = rounds.plan_round(
        campaign=club.campaign, starts_on=date(2026, 1, 5), by=organiser
    ).games.all()
    ann.play(meeting=paired.pk, treasure_recovered=2, spell_cast=3)
    bob.play(meeting=paired.pk, treasure_recovered=1, down={"Thug": [1]})
    games.void_game(
        game=club.play({bob: 3}, guests=[games.Guest("A visitor", 1)]), reason="Misplayed", by=organiser
    )
    setup.give_honour(enrolment=club.campaign.enrolments.get(warband=ann.id), reason="Best painted", points=5)
    club.configure(scoring={"rank_by": "points"}, rules_text="Be *nice*.")
    return club.campaign


@pytest.fixture
def kingdoms(war, owner):
    war.rules(stronghold_income="1 AP", spoils=50)
    war.list_for(war.north, barred=["god"], most={"hero": 2}, traits=[Trait(name="Rally", cost=1)])
    war.building("Tower", cost=100, requires=[war.building("Market", cost=100, income=25).pk])
    war.territory("Vale", "South")
    treasury.build(kingdom=war.north, building="Market", by=owner)
    treasury.pay(kingdom=war.north, amount=pts(5), reason="Dues", by=owner)
    treasury.undo(kingdom=war.north, by=owner)
    war.round(pair_kingdoms=False)
    war.correct(
        war.report(war.battle(round=1, territory="Vale", wager=30), "defender"), "attacker", defender=[1]
    )
    war.engage(war.battle())
    return war.campaign


@pytest.mark.parametrize("kind", PAGES)
def test_a_campaign_comes_back_whole(request, organiser, kind):
    original, web = request.getfixturevalue(kind), signed_in(organiser)
    file = SimpleUploadedFile("club.json", web.get(f"{original.get_absolute_url()}export.json").content)
    assert "is imported" in words(web.post("/campaigns/import/", {"file": file}, follow=True))
    copy = Campaign.objects.exclude(pk=original.pk).get()
    for page in PAGES[kind]:
        # The importer is waited for on behalf of the players whose sides they keep.
        old, new = (
            re.sub(
                "Waiting for you .*? Standings",
                "Standings",
                words(web.get(campaign.get_absolute_url() + page)),
            )
            for campaign in (original, copy)
        )
        assert new == old
    assert (copy.join_code != original.join_code, copy.published) == (True, False)


def test_players_claim_their_warbands_and_play_on(frostgrave, stranger, owner):
    copy = import_campaign(data=export_campaign(frostgrave), by=stranger)
    ann = membership.claim_warband(token=copy.enrolments.get(kept_for="owner").claim_token, by=owner)
    assert Api(owner).ok(f"/warbands/{ann.pk}/games", {"tallies": {"spell_cast": 1}})["xp_earned"] == 160 + 20


def test_a_warband_that_has_left_is_as_it_was_then(frostgrave, owner, stranger):
    ann = owner.warbands.get()
    membership.leave_campaign(campaign=frostgrave, warband=ann, by=owner)
    api = Api(owner)
    api.ok(f"/warbands/{ann.pk}", {"notes": "Secret plans"}, "PATCH")
    api.ok(f"/warbands/{ann.pk}/undo", {})
    api.ok(
        f"/warbands/{ann.pk}/games", {"treasure": [], "tallies": {"spell_cast": 9}, "scenario": "Secret raid"}
    )
    data = export_campaign(frostgrave)
    assert b"Secret " not in data
    left = import_campaign(data=data, by=stranger).enrolments.get(status="left").warband
    assert (left.games_played, left.xp_earned) == (1, 160)


@pytest.mark.parametrize("order", [list, reversed])
def test_the_clubs_content_stays_on_offer_beside_a_players_twin(frostgrave, stranger, order):
    document = json.loads(export_campaign(frostgrave))
    (ours,) = document["content"]["scenarios"]
    document["content"]["scenarios"] = list(order([ours, ours | {"key": "own-" + "0" * 12, "retired": True}]))
    copy = import_campaign(data=json.dumps(document).encode(), by=stranger)
    assert [entry.retired for entry in KINDS["scenarios"].entries(copy.revision.library)] == [False]


def test_a_finished_warband_ends_where_its_journal_does(frostgrave, organiser):
    membership.end_campaign(campaign=frostgrave, by=organiser)
    document = json.loads(export_campaign(frostgrave))
    document["enrolments"][0]["final"]["position"] = 1
    with pytest.raises(Refusal, match=r"enrolments\[0\].final.position"):
        import_campaign(data=json.dumps(document).encode(), by=organiser)


def test_a_host_imports_a_file_past_the_limit(stranger, tmp_path, monkeypatch):
    monkeypatch.setattr(documents, "MAX_VALUES", 10)
    (file := tmp_path / "club.json").write_bytes(version_1("frostgrave"))
    assert "10 values at most" in Api(stranger).refusal("/campaigns/imports", file.read_bytes())
    call_command("import_campaign", str(file), owner="stranger")
    assert Campaign.objects.get().organisers.get() == stranger


def test_a_sealed_bid_stays_out_of_the_file(kingdoms, war, stranger):
    battle, files = kingdoms.battles.get(outcome=""), []
    for plus in (0, 3):
        with transaction.atomic():
            war.tap(battle, "bid", side="attacker", plus=plus)
            files.append(export_campaign(kingdoms))
            transaction.set_rollback(True)
    assert files[0] == files[1]


@pytest.mark.parametrize(
    ("kind", "route", "expected"),
    [
        ("frostgrave", "campaigns", [("Ann", 8), ("Bob", 0)]),
        ("kingdoms", "kingdom-campaigns", [("North", 3), ("South", 0)]),
    ],
)
def test_version_1_still_opens(stranger, kind, route, expected):
    api = Api(stranger)
    rows = api.ok(f"/{route}/{api.ok('/campaigns/imports', version_1(kind))['id']}/standings")["rows"]
    assert [(row["name"], row["score"]) for row in rows] == expected


@pytest.mark.parametrize("kind", PAGES)
@pytest.mark.slow
def test_a_spoiled_file_imports_or_is_refused(stranger, kind):
    random, document, web, imported = Random(1), json.loads(version_1(kind)), signed_in(stranger), 0
    for _ in range(80):
        with transaction.atomic(), suppress(Refusal):
            campaign = import_campaign(data=spoiled(document, random), by=stranger)
            imported += 1
            battles = (
                []
                if kind == "frostgrave"
                else [f"battles/{battle.pk}/table/" for battle in campaign.battles.all()]
            )
            for page in [*PAGES[kind], *battles]:
                assert web.get(campaign.get_absolute_url() + page, follow=True).status_code < 500
            transaction.set_rollback(True)
    assert 3 < imported < 77


def test_a_wizard_who_knows_like_spells_from_two_libraries_travels(band, organiser):
    club, hoarfrost = Club(organiser), {"name": "Hoarfrost", "school": "Witch"}
    define(library=band.warband.revision.library, kind=KINDS["spells"], values=hoarfrost)
    band.teach("Hoarfrost")
    band.do(membership.join_campaign, campaign=club.campaign)
    define(library=club.campaign.revision.library, kind=KINDS["spells"], values=hoarfrost)
    band.adjust(by=organiser, add_spell="Hoarfrost")
    copy = import_campaign(data=export_campaign(club.campaign), by=organiser)
    known = State(copy.enrolments.get().warband).spells
    assert [spell.name for spell in known].count("Hoarfrost") == 2
