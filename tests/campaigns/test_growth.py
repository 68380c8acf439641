"""What an organiser does to a whole club takes no more queries for a larger one."""

import base64
import json
from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from benchmarks.growth import tap_until
from campaigns.kingdoms.api.table import STEPS_IN_AN_ANSWER
from campaigns.services import rounds
from campaigns.services.membership import leave_campaign
from campaigns.transfer import export_campaign, frostgrave
from common.refusals import Refusal
from tests.support import Api, found, picture
from warbands.models import Photo
from warbands.services.photos import set_small_photo

pytestmark = pytest.mark.slow
DAY = date(2026, 1, 5)


def counted(work, *args, **kwargs):
    with CaptureQueriesContext(connection) as queries:
        result = work(*args, **kwargs)
    return len(queries), result


def tables_of(round_):
    return {frozenset(side.warband_id for side in game.sides.all()) for game in round_.games.all()}


def test_pairing_a_round_by_the_site_and_then_by_hand(club, owner, organiser):
    ids, counts = [], []
    for size in (4, 12):
        ids += [club.enter(owner, f"Band {number}").id for number in range(len(ids), size)]
        planning, round_ = counted(rounds.plan_round, campaign=club.campaign, starts_on=DAY, by=organiser)
        paired = [list(table) for table in tables_of(round_)]
        assert sorted(key for table in paired for key in table) == sorted(ids)
        assert len(paired) == size // 2

        kept, seats = paired[: size // 4], [key for table in paired[size // 4 :] for key in table]
        wanted = kept + [[key] for key in seats]
        editing, _ = counted(rounds.edit_round, round_=round_, starts_on=DAY, tables=wanted, by=organiser)
        assert tables_of(round_) == set(map(frozenset, wanted))
        counts.append((planning, editing))
        rounds.delete_round(round_=round_)
    assert counts[0] == counts[1]


def test_a_table_made_by_hand_holds_warbands_of_the_campaign(club, ann, stranger, organiser):
    for table, words in (([], "1 to 12 sides"), ([ann.id, found(stranger).id], "not in this campaign")):
        with pytest.raises(Refusal, match=words):
            rounds.plan_round(campaign=club.campaign, starts_on=DAY, tables=[table], by=organiser)


def test_pairing_kingdoms_and_paying_their_income(war, owner):
    war.rules(stronghold_income=100)
    counts = []
    for size in (4, 10):
        for number in range(war.campaign.kingdoms.count(), size):
            war.found(owner, f"Realm {number}")
        war.round()  # so that each has a round before it
        queries, round_ = counted(war.round)
        paid = [kingdom.entries.filter(round_number=round_.number) for kingdom in war.campaign.kingdoms.all()]
        assert (round_.battles.count(), list(map(len, paid))) == (size // 2, [1] * size)
        counts.append(queries)
    assert counts[0] == counts[1]


def test_exporting_a_frostgrave_campaign(club, owner):
    counts, large = [], picture((80, 60))
    for size in (2, 6):
        for number in range(club.campaign.enrolments.count(), size, 2):
            stays, goes = club.enter(owner, f"Stays {number}"), club.enter(owner, f"Goes {number}")
            stays.do(set_small_photo, figure=stays.card("wizard").id, jpeg=picture(), large=large)
            club.play({stays: 2, goes: 1})
            leave_campaign(campaign=club.campaign, warband=goes.warband, by=owner)
            goes.play(50)
        queries, data = counted(export_campaign, club.campaign)
        warbands = json.loads(data)["warbands"]
        assert warbands == frostgrave.write_campaign(club.campaign)["warbands"]
        assert [(each["games_played"], len(each["reports"])) for each in warbands] == [(1, 1)] * size
        photos = [(each["name"], photo["id"]) for each in warbands for photo in each["photos"]]
        assert sorted(photos) == sorted((row.warband.name, str(row.pk)) for row in Photo.objects.all())
        assert data.count(base64.b64encode(large)) == size // 2
        counts.append(queries)
    assert counts[0] == counts[1]


def test_exporting_a_kingdoms_campaign_while_bids_are_sealed(war, owner):
    counts = []
    for size in (1, 3):
        for number in range(war.campaign.battles.count(), size):
            battle = war.battle(war.found(owner, f"Realm {number}").name, "South")
            war.engage(battle)
            war.tap(battle, "bid", side="attacker", plus=2)
        queries, data = counted(export_campaign, war.campaign)
        bids = [tap for tap in json.loads(data)["taps"] if tap["action"]["do"] == "bid"]
        assert [(bid["taken_back"], bid["action"]["plus"]) for bid in bids] == [(True, 0)] * size
        counts.append(queries)
    assert counts[0] == counts[1]


def test_a_battle_taps_answer_is_no_larger_after_3000_than_after_300(war, organiser):
    api, sizes = Api(organiser), []
    for taps in (300, 3000):
        battle = war.battle()
        tap_until(battle, taps - 1)
        path = war.api(f"/battles/{battle.pk}/table")
        answer = api.send(path, {"action": {"do": "end_bound", "side": "attacker"}})
        whole, latest = api.ok(path), answer.json()
        assert (len(whole["log"]), whole["earlier_steps"]) == (taps, 0)
        assert whole["log"][latest["earlier_steps"] :] == latest["log"]
        assert len(latest["log"]) == STEPS_IN_AN_ANSWER
        sizes.append(len(answer.content))
    assert sizes[1] == sizes[0] + 2  # a digit more in each of its two counts
