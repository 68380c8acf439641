"""Two players who each record or add the same game end with one."""

from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from campaigns.models import Game
from campaigns.season._loose_reports import loose_reports
from campaigns.season.owed import every_task
from campaigns.services._joining import join_reports
from common.refusals import Refusal
from tests.support import Api, signed_in, words


@pytest.fixture
def apart(bands):
    bands.grow_to(3)
    bands.band("Ash").play(treasure_recovered=3)
    bands.band("Beech").play(treasure_recovered=1)
    return bands


def join(bands, *names, by=None):
    reports = [(bands.ids[name], 1) for name in names]
    return join_reports(campaign=bands.campaign, reports=reports, by=by or bands.users[names[0]])


def test_each_player_is_offered_the_others_report_and_two_taps_make_one_game(apart):
    pages = {name: signed_in(apart.users[name]) for name in ("Ash", "Beech")}
    assert "Yes, it was against Beech (their game 1)" in words(pages["Ash"].get(apart.url()))
    assert "Yes, it was against Ash (their game 1)" in words(
        pages["Beech"].get(apart.band("Beech").url("game", 1))
    )
    ash, beech = (f"{apart.ids[name]}/1" for name in pages)
    page = pages["Ash"].post(apart.url("games/join/"), {"reports": f"{ash} {beech}"}, follow=True)
    assert "once beech confirms it" in words(page)
    assert "Was this your game 1?" in [task.text for task in every_task(apart.users["Beech"])]
    page = pages["Beech"].post(apart.url("games/join/"), {"reports": f"{beech} {ash}"}, follow=True)
    assert "The reports now count as one game." in words(page)
    assert join(apart, "Ash", "Beech") == Game.objects.get()
    assert apart.news("result") == ["Ash beat Beech (treasures 3–1)."]
    assert loose_reports(apart.campaign, apart.ids.values()) == []


def test_an_organiser_joins_all_at_once(apart):
    apart.band("Cedar").play(treasure_recovered=2)
    reports = [{"warband": str(key), "game": 1} for key in apart.ids.values()]
    game = Api(apart.organiser).ok(f"/campaigns/{apart.campaign.pk}/joined-reports", {"reports": reports})
    assert (game["status"], game["winners"]) == ("complete", [str(apart.ids["Ash"])])


@pytest.mark.parametrize(("days", "games"), [(0, 1), (7, 2)])
def test_they_go_to_their_rounds_game_unless_that_is_still_to_come(bands, days, games):
    bands.plan(days=days, pair=True)
    for name in bands.ids:
        bands.band(name).play()
    join(bands, "Ash", "Beech", by=bands.organiser)
    assert Game.objects.count() == games


def test_reports_of_other_days_are_not_offered(bands):
    bands.band("Ash").play()
    bands.band("Beech").play(played_on=timezone.localdate() - timedelta(days=2))
    assert loose_reports(bands.campaign, bands.ids.values()) == []


def test_what_cannot_be_joined(apart):
    with pytest.raises(Refusal, match="two or more different warbands"):
        join(apart, "Ash", "Ash")
    page = signed_in(apart.users["Ash"]).post(
        apart.url("games/join/"), {"reports": f"{apart.ids['Ash']}/1 {apart.ids['Cedar']}/1"}, follow=True
    )
    assert "has been undone or voided" in words(page)
    with pytest.raises(PermissionDenied):
        join(apart, "Ash", "Beech", by=apart.users["Cedar"])
    apart.band("Cedar").play()
    join(apart, "Beech", "Cedar")
    with pytest.raises(Refusal, match="Game 1 of Beech already belongs to another game"):
        join(apart, "Ash", "Beech")
    assert Game.objects.count() == 1


def test_the_second_player_to_add_a_game_is_shown_the_first(either):
    ash, beech = map(str, either.ids.values())
    if either.campaign.is_kingdoms:
        path, sent = either.url("battles/new/"), {"attacker": ash, "defender": beech, "size": "1500"}
    else:
        path, sent = either.url("games/new/"), {"warbands": [ash, beech]}
    rows, second = either.campaign.its_kind.game_rows(), signed_in(either.users["Beech"])
    signed_in(either.users["Ash"]).post(path, sent)
    assert "Ash v Beech is already arranged" in words(second.post(path, sent))
    assert rows.count() == 1
    second.post(path, sent | {"another": ""})
    assert rows.count() == 2


def test_a_three_way_does_not_become_two_games(apart):
    apart.band("Cedar").play()
    join(apart, "Ash", "Beech")
    assert loose_reports(apart.campaign, [apart.ids["Cedar"]]) == []
    with pytest.raises(Refusal, match="Game 1 of Beech looks like Ash v Beech"):
        join(apart, "Cedar", "Beech")
    assert Game.objects.count() == 1


def test_a_latecomer_is_not_put_in_a_game_that_was_recorded_on_its_own(bands):
    round_ = bands.plan(pair=True)
    bands.band("Ash").play()
    assert bands.grow_to(3).pair(round_).left_over == [bands.ids["Cedar"]]
