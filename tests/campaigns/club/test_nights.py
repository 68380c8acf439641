import re
from datetime import time, timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone
from icalendar import Calendar

from campaigns.access import member_in
from campaigns.season import _nights as nights
from campaigns.season.owed import every_task
from campaigns.services import removals, rounds
from campaigns.services._nights import Evening, Pairing
from campaigns.services.membership import end_campaign
from campaigns.transfer import export_campaign, import_campaign
from common.refusals import Refusal
from tests.campaigns.either import NAMES
from tests.support import Api, confirm, queries_for, signed_in, words
from warbands.services.play import start_play
from warbands.services.settings import set_archived

EVENING = Evening(starts_at=time(19, 30), place="The <b>back</b> room", briefing="Bring **dice**.")


def seated(either, round_):
    return sorted(name for table in either.tables(round_).values() for name in table)


def test_only_those_who_are_in_are_paired(either):
    round_ = either.grow_to(6).plan()
    either.answer(round_, True, "Ash", "Beech", "Cedar", "Elm")
    either.answer(round_, False, "Fir")
    either.pair(round_)
    assert seated(either, round_) == ["Ash", "Beech", "Cedar", "Elm"]
    assert list(either.tables(round_)) == [1, 2]


def test_while_nobody_is_in_all_who_are_not_out_are_paired(either):
    round_ = either.grow_to(3).plan()
    either.answer(round_, False, "Beech")
    either.pair(round_)
    assert either.tables(round_) == {1: ["Ash", "Cedar"]}


def test_two_latecomers_move_nobody_and_a_played_game_is_never_touched(either):
    round_ = either.grow_to(4).plan()
    either.answer(round_, True, "Ash", "Beech")
    either.pair(round_)
    either.win(either.game_of(round_, "Ash"), "Ash")
    either.answer(round_, True, "Cedar")
    assert either.pair(round_).left_over == [either.ids["Cedar"]]
    either.answer(round_, True, "Dogwood")
    either.answer(round_, False, "Beech")
    either.pair(round_, how=Pairing.AFRESH)
    assert either.tables(round_) == {1: ["Ash", "Beech"], 2: ["Cedar", "Dogwood"]}


def test_a_latecomer_joins_a_game_which_keeps_its_address_unless_it_is_on_the_phones(bands):
    round_ = bands.grow_to(5).plan()
    bands.answer(round_, True, *NAMES[:4])
    bands.pair(round_)
    begun = bands.game_of(round_, "Ash")
    other = next(game for game in nights.Night(round_).games if game != begun)
    bands.band("Ash").do(start_play, meeting=begun.id)
    bands.answer(round_, True, "Elm")
    bands.pair(round_)
    joined = bands.game_of(round_, "Elm")
    assert (joined.id, joined.table, len(joined.sides)) == (other.id, other.table, 3)


def test_in_a_round_paired_ahead_only_fitting_in_keeps_those_who_have_not_answered(either):
    round_ = either.plan(pair=True)
    either.grow_to(4).answer(round_, True, "Cedar", "Dogwood")
    either.pair(round_, how=Pairing.LATECOMERS)
    assert either.tables(round_) == {1: ["Ash", "Beech"], 2: ["Cedar", "Dogwood"]}
    either.pair(round_)
    assert either.tables(round_) == {2: ["Cedar", "Dogwood"]}


def test_the_register_pairs_in_one_tap_and_asks_before_it_breaks_up_a_game(either):
    round_, client = either.grow_to(4).plan(), signed_in(either.organiser)
    path = either.url("rounds/1/attendance/")

    def tick(**answers):
        sent = {f"coming-{either.ids[name]}": answer for name, answer in answers.items()}
        return client.post(path, sent | {"pair": "", "register": ""}, follow=True)

    assert "Round 1 is paired." in words(tick(Ash="in", Beech="in"))
    assert "Everyone who is here has a table." in words(tick())
    asking = tick(Beech="out", Cedar="in")
    assert "at table 1, with anything that was set up for it" in words(asking)
    assert either.tables(round_) == {1: ["Ash", "Beech"]}
    assert "beech is out, so table 1 needs pairing again" in words(client.get(either.url("tonight/")))
    confirm(client, asking)
    assert either.tables(round_) == {1: ["Ash", "Cedar"]}


def test_a_stale_register_does_not_overwrite_a_players_own_answer(either):
    round_, ash = either.plan(), either.ids["Ash"]
    path = either.url("rounds/1/attendance/")
    page = signed_in(either.users["Ash"]).post(path, {f"coming-{ash}": "out"}, follow=True)
    assert "You are out of round 1." in words(page)
    signed_in(either.organiser).post(path, {f"coming-{ash}": "in", f"was-{ash}": "in", "register": ""})
    assert nights.Night(round_).answers == {ash: False}


@pytest.mark.parametrize("sent", [{"coming-junk": "in"}, {"coming-{ash}": "maybe"}])
def test_a_form_that_the_page_did_not_draw_is_refused(bands, sent):
    bands.plan()
    sent = {name.format(ash=bands.ids["Ash"]): value for name, value in sent.items()}
    page = signed_in(bands.organiser).post(bands.url("rounds/1/attendance/"), sent, follow=True)
    assert "Reload the page and try again" in words(page)


def test_who_may_answer_and_for_what(either):
    round_ = either.grow_to(3).plan()
    with pytest.raises(PermissionDenied):
        either.answer(round_, True, "Ash", by=either.users["Beech"])
    either.answer(round_, True, "Ash", "Beech", "Cedar")
    removals.remove(member=member_in(either.campaign, either.ids["Cedar"]), by=either.organiser)
    with pytest.raises(Refusal, match="is not in"):
        either.answer(round_, True, "Cedar")
    either.pair(round_)
    assert seated(either, round_) == ["Ash", "Beech"]
    end_campaign(campaign=either.campaign, by=either.organiser)
    with pytest.raises(Refusal, match="has ended"):
        either.answer(round_, False, "Ash")
    page = signed_in(either.organiser).post(either.url("rounds/1/pair/"), follow=True)
    assert "has ended" in words(page)


def test_an_archived_warband_cannot_come(bands):
    round_ = bands.plan()
    bands.band("Ash").do(set_archived, archived=True)
    with pytest.raises(Refusal, match="Ash is not in play"):
        bands.answer(round_, True, "Ash")


def test_the_campaign_opens_on_the_question_and_then_on_the_game(either):
    round_, client = either.plan(days=3, evening=EVENING), signed_in(either.users["Ash"])
    front = words(client.get(either.url()))
    assert "19:30 · The <b>back</b> room Are you coming? In Out" in front
    assert [task.text for task in every_task(either.users["Ash"])] == ["Are you coming to round 1?"]
    either.answer(round_, True, "Ash")
    assert every_task(either.users["Ash"]) == []
    either.answer(round_, True, "Beech")
    either.pair(round_)
    front = words(client.get(either.url()))
    assert "round 1 Against Beech beech Table 1" in front
    assert "19:30 · The <b>back</b> room" in front
    assert "Next club night" not in front
    assert front.count("Are you coming?") == 1  # beside the game, for one who must drop out


def test_a_game_to_play_opens_that_game(bands):
    round_ = bands.plan(days=7, pair=True)
    [task] = every_task(bands.users["Ash"])
    assert (task.text, task.url) == ("Play your game", bands.game_of(round_, "Ash").url)


def test_tonight_names_the_players_and_who_still_owes_a_result(bands):
    round_, client = bands.plan(pair=True, evening=EVENING), signed_in(bands.users["Ash"])
    bands.band("Ash").play(meeting=bands.game_of(round_, "Ash").id, treasure_recovered=2)
    page = client.get(bands.url("tonight/"))
    assert "Still to report beech Beech · table 1" in words(page)
    assert "<strong>dice</strong>" in page.text
    assert "Table 1: Ash (ash) v Beech (beech)" in page.context["chat_text"]
    assert "Still to report: beech." in words(client.get(bands.url("tonight/?screen")))


def test_a_finished_night_leads_on_to_the_standings(bands):
    def main_buttons():
        page = signed_in(bands.organiser).get(bands.url("tonight/"))
        return re.findall(r'class="btn btn-primary"[^>]*>([^<]+)', page.text)

    game = bands.game_of(bands.plan(pair=True), "Ash")
    assert main_buttons() == []
    for name in ("Ash", "Beech"):
        bands.band(name).play(meeting=game.id)
    assert main_buttons() == ["See the standings"]


@pytest.mark.parametrize(("host", "warned"), [("localhost:8000", True), ("192.168.1.20:8000", False)])
def test_an_invitation_that_no_phone_can_open_says_so(bands, settings, host, warned):
    settings.ALLOWED_HOSTS = ["*"]
    page = signed_in(bands.organiser).get(bands.url("club/"), headers={"host": host})
    assert f"http://{host}/campaigns/join/" in page.text
    assert ("works only on this computer" in page.text) == warned


def test_tonight_lasts_into_the_small_hours(bands, monkeypatch):
    last_night, next_week = bands.plan(days=-1), bands.plan(days=6)
    midnight = timezone.localtime().replace(hour=0, minute=0)
    for hours, round_ in ((4, last_night), (6, next_week)):
        monkeypatch.setattr(timezone, "now", lambda hours=hours: midnight + timedelta(hours=hours))
        assert nights.current_round(bands.campaign) == round_


@pytest.mark.parametrize("path", ["", "tonight/", "tonight/?screen", "news/", "organise/"])
def test_the_queries_of_a_page_do_not_grow_with_the_club(either, path):
    client, counts = signed_in(either.organiser), []
    for size in (2, 6):
        round_ = either.grow_to(size).plan(days=-size, pair=True)
        either.win(either.game_of(round_, "Ash"), "Ash")
        either.plan(days=8 - size, pair=True)
        counts.append(queries_for(client, either.url(path))[0])
    assert counts[0] == counts[1]


def test_the_api_keeps_an_evening_that_an_edit_leaves_out(either):
    api, kingdoms = Api(either.organiser), either.campaign.is_kingdoms
    path = f"/{'kingdom-campaigns' if kingdoms else 'campaigns'}/{either.campaign.pk}/rounds"
    body = {"starts_on": "2027-01-09"} | ({"size": 1500} if kingdoms else {})
    api.ok(path, body | {"starts_at": "19:30", "place": " The  Crown "})
    edited = api.ok(f"{path}/1", body | {"briefing": "Bring dice"}, "PUT")
    assert [edited[name] for name in ("starts_at", "place", "briefing")] == [
        "19:30:00",
        "The Crown",
        "Bring dice",
    ]
    assert "no time zone" in api.refusal(f"{path}/1", body | {"starts_at": "19:30+01:00"}, "PUT")
    said = {"kingdom" if kingdoms else "warband": str(either.ids["Ash"]), "coming": True}
    answers = api.ok(f"/campaigns/{either.campaign.pk}/rounds/1/attendance", said)
    assert [(one["name"], one["coming"], one["table"]) for one in answers] == [
        ("Ash", True, 1),
        ("Beech", None, 1),
    ]


def test_the_calendar_has_the_time_and_place(bands):
    round_ = bands.plan(evening=EVENING)
    feed = signed_in(None).get(f"/clubs/calendar/{bands.campaign.calendar_token}.ics")
    [event] = Calendar.from_ical(feed.content).events
    assert (event.start.date(), event.start.time(), event["location"]) == (
        round_.starts_on,
        time(19, 30),
        EVENING.place,
    )


def test_an_organiser_numbers_the_tables_but_not_over_a_played_game(bands):
    round_ = bands.grow_to(4).plan()
    first, second = ([bands.ids[name] for name in pair] for pair in (NAMES[:2], NAMES[2:4]))
    edit = {"round_": round_, "starts_on": round_.starts_on, "by": bands.organiser}
    rounds.edit_round(tables={5: first, 2: second}, **edit)
    assert bands.tables(round_) == {2: ["Cedar", "Dogwood"], 5: ["Ash", "Beech"]}
    bands.win(bands.game_of(round_, "Ash"), "Ash")
    with pytest.raises(Refusal, match="Table 5 has a game with a report"):
        rounds.edit_round(tables={5: second}, **edit)


def test_kept_sides_are_one_line_of_the_organisers_list(either):
    for name in ("Cy", "Di"):
        either.ids[name] = either.enter(either.organiser, name, kept_for=f"Guest {name}")
    round_ = either.plan()
    either.answer(round_, True, "Ash", "Cy")
    either.pair(round_)
    either.answer(round_, True, "Beech", "Di")
    either.pair(round_)
    if not either.campaign.is_kingdoms:
        for name in ("Ash", "Beech"):
            either.band(name).play(meeting=either.game_of(round_, name).id)
    assert [task.text for task in every_task(either.organiser)] == [
        "2 things to do for players with no account"
    ]
    page = words(signed_in(either.organiser).get(either.url("organise/")))
    assert "Guest Cy:" in page
    assert "Guest Di:" in page


@pytest.mark.slow
def test_a_night_and_its_news_travel_in_the_file(either):
    round_ = either.grow_to(4).plan(evening=EVENING)
    either.answer(round_, True, *NAMES[:4])
    either.pair(round_)
    either.win(either.game_of(round_, "Ash"), "Ash")
    copy = import_campaign(data=(data := export_campaign(either.campaign)), by=either.organiser)
    night = nights.Night(copy.rounds.get())
    assert (night.round.starts_at, night.round.place, len(night.coming)) == (time(19, 30), EVENING.place, 4)
    assert {game.table: sorted(side.name for side in game.sides) for game in night.games} == either.tables(
        round_
    )
    assert [event.text for event in copy.events.reverse()] == either.news()
    assert copy.events.get(kind="result").game in [game.id for game in night.games]
    with pytest.raises(Refusal, match="no time zone"):
        import_campaign(
            data=data.replace(b'"starts_at":"19:30"', b'"starts_at":"19:30Z"'), by=either.organiser
        )


@pytest.mark.parametrize("how", list(Pairing))
def test_the_opponent_of_a_warband_that_was_archived_is_paired_again(bands, how):
    round_ = bands.grow_to(4).plan(pair=True)
    bands.band("Beech").do(set_archived, archived=True)
    bands.pair(round_, how=how)
    assert list(bands.tables(round_).values()) == [["Ash", "Cedar", "Dogwood"]]


def test_a_player_who_has_played_is_asked_about_the_next_round_and_not_this(either):
    round_, client = either.plan(pair=True), signed_in(either.users["Ash"])
    either.win(either.game_of(round_, "Ash"), "Ash")
    front = words(client.get(either.url()))
    assert "You have played this round Round 1" in front
    assert "Are you coming" not in front
    either.plan(days=7)
    front = client.get(either.url())
    assert "Next club night Round 2" in words(front)
    assert either.url("rounds/2/attendance/") in front.text


def test_organise_leads_to_a_round_only_until_its_games_are_decided(either):
    client, round_ = signed_in(either.organiser), either.plan(pair=True)
    assert "Run round 1" in words(client.get(either.url("organise/")))
    either.win(either.game_of(round_, "Ash"), "Ash")
    assert "Run round 1" not in words(client.get(either.url("organise/")))
