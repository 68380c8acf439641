from datetime import date

import pytest
from icalendar import Calendar

from campaigns.services.rounds import delete_round, edit_round, plan_round
from common.refusals import Refusal
from tests.support import signed_in, words

DAY = date(2026, 1, 6)


@pytest.fixture
def bands(club, ann, bob, stranger):
    return [ann, bob, club.enter(stranger, "Cat"), club.enter(club.organiser, "Dan")]


def plan(club, **details):
    return plan_round(campaign=club.campaign, by=club.organiser, **{"starts_on": DAY, **details})


def tables(round_):
    return {frozenset(side.warband.name for side in game.sides.all()) for game in round_.games.all()}


def test_three_rounds_of_four_have_no_rematch(club, bands):
    assert len({table for _ in range(3) for table in tables(plan(club))}) == 6


def test_pairings_are_edited_by_hand_around_games_already_played(club, bands):
    ann, bob, cat, dan = bands
    round_ = plan(club, tables=[[ann.id, bob.id], [cat.id, dan.id]], scenario="The Keep")
    organiser, url = signed_in(club.organiser), club.url("rounds/1/")
    seats = {f"table-{band.id}": seat for band, seat in zip(bands, ("1", "2", "1", "2"), strict=True)}
    organiser.post(url, {"starts_on": DAY} | seats)
    assert tables(round_) == {frozenset(["Ann", "Cat"]), frozenset(["Bob", "Dan"])}
    ann.play(meeting=round_.games.get(sides__warband=ann.id).pk)
    with pytest.raises(Refusal, match="plays once in a round"):
        edit_round(round_=round_, starts_on=DAY, tables=[[cat.id, bob.id]], by=club.organiser)
    delete_round(round_=round_)
    assert [game.round for game in club.campaign.games.all()] == [None]


def test_pairing_afresh_leaves_out_those_with_no_table(club, bands):
    round_ = plan(club)
    seats = {f"table-{band.id}": "1" for band in bands[:3]}
    signed_in(club.organiser).post(club.url("rounds/1/"), {"starts_on": DAY, "pair": ""} | seats)
    assert tables(round_) == {frozenset(["Ann", "Bob", "Cat"])}


def test_a_round_cannot_end_before_it_starts(club):
    page = signed_in(club.organiser).post(
        club.url("rounds/new/"), {"starts_on": DAY, "ends_on": "2026-01-01"}
    )
    assert "cannot end before it starts" in words(page)


def test_the_calendar_keeps_names_as_text(club, ann, bob, client):
    name = "A;B,C\\ END:VEVENT Ведьма"
    club.configure(name=name)
    plan(club, ends_on=date(2026, 1, 12), scenario="The Keep")
    response = client.get(f"/clubs/calendar/{club.campaign.calendar_token}.ics")
    (event,) = Calendar.from_ical(response.content).walk("VEVENT")
    assert str(event["summary"]) == f"{name}: round 1, The Keep"
    assert (event.decoded("dtstart"), event.decoded("dtend")) == (DAY, date(2026, 1, 13))
    assert set(str(event["description"]).split(" v ")) == {"Ann", "Bob"}


def test_a_calendar_with_no_rounds_has_an_event_and_an_escaped_name(club, client):
    club.configure(name="A;B,C\\")
    feed = client.get(f"/clubs/calendar/{club.campaign.calendar_token}.ics").content
    assert rb"X-WR-CALNAME:A\;B\,C\\" + b"\r\n" in feed
    (event,) = Calendar.from_ical(feed).walk("VEVENT")
    assert {"UID", "DTSTAMP", "DTSTART"} < set(event)
