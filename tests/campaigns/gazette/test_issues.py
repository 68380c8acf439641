"""What an issue says."""

from datetime import timedelta
from string import Formatter

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.rules._phrases import _PHRASES, Phrasebook, in_words, nth
from campaigns.season._gazette import MOST_PHOTOS, in_a_sentence, issues_of
from campaigns.services import games, membership, setup
from campaigns.services._gazette import post_issue
from tests.campaigns.gazette.support import (
    DEAD,
    chronicle,
    issue,
    night,
    photo,
    plan,
    play_round,
    report,
    section,
)
from tests.support import Api, signed_in


def table(written):
    return [(line.rank, line.name, line.score) for line in written.table]


def test_a_round_has_an_issue_once_a_game_is_decided(club, four):
    ann, bob, cat, dan = four
    first, second = plan(club, (ann, bob), (cat, dan))
    report(first, {ann: 3})
    assert (issue(club, 1), issues_of(club.campaign)) == (None, [])
    report(first, {bob: 1})
    written = issue(club, 1)
    assert written.missing == "One result is still to come: Cat v Dan."
    assert [result.sentence for result in written.results] == ["Ann beat Bob (treasures 3–1)."]
    assert written.table_note == "After round 1, so far."
    assert [(each.number, each.day, each.is_posted) for each in issues_of(club.campaign)] == [
        (1, night(1), False)
    ]
    assert issues_of(club.campaign, posted_only=True) == []
    post_issue(round_=first.round)
    assert [each.number for each in issues_of(club.campaign, posted_only=True)] == [1]

    games.void_game(game=second, reason="No show", by=club.organiser)
    assert issue(club, 1).missing == ""
    games.void_game(game=first, reason="Disputed", by=club.organiser)
    assert (issue(club, 1), issues_of(club.campaign, posted_only=True)) == (None, [])


@pytest.mark.parametrize("scoring", [{}, {"rank_by": "points", "per_treasure": 1, "most_games": 2}])
def test_each_issue_keeps_the_table_that_the_standings_showed_then(club, four, scoring):
    """The rounds share a day, and so do all the reports."""
    ann, bob, cat, dan = four
    club.configure(scoring=scoring)
    shown = []
    for tables in (
        ({ann: 3, bob: 1}, {cat: 2, dan: 0}),
        ({dan: 6, ann: 0}, {bob: 1, cat: 1}),
        ({bob: 5, dan: 1},),
    ):
        play_round(club, *tables, day=night(1))
        shown.append(club.table("score"))
    assert [table(issue(club, number)) for number in (1, 2, 3)] == shown
    ranks = {name: rank for rank, name, _ in shown[0]}
    assert {line.name: line.was for line in issue(club, 2).table} == ranks


def test_an_award_and_a_late_joiner_leave_earlier_issues_alone(club, ann, bob, stranger):
    for _ in range(2):
        play_round(club, {ann: 3, bob: 1})
    first = table(issue(club, 1))
    club.enter(stranger, "Late")
    setup.give_honour(enrolment=club.campaign.enrolments.get(warband=bob.id), reason="Painted", points=900)
    assert table(issue(club, 1)) == first
    assert table(issue(club, 2)) == club.table("score")


@pytest.mark.parametrize(
    ("loser", "upsets"), [(2, []), (1, ["Dan (4th) beat Bob (2nd)."]), (0, ["Dan (4th) beat Ann (1st)."])]
)
def test_an_upset_needs_a_gap_of_two_places(club, four, loser, upsets):
    ann, bob, cat, dan = four
    play_round(club, {ann: 4, dan: 0}, {bob: 3, cat: 1})
    assert section(issue(club, 1), "upsets") == section(issue(club, 1), "climbers") == []
    play_round(club, {dan: 2, four[loser]: 1})
    written = issue(club, 2)
    assert section(written, "upsets") == upsets
    assert (written.kicker == "Upset") == (written.results[0].remark == "Upset") == bool(upsets)


def test_the_headline_follows_the_facts(club, ann, bob):
    play_round(club, {ann: 2, bob: 1})
    play_round(club, {bob: 4, ann: 0})
    (game,) = plan(club, (ann, bob))
    report(game, {ann: 1})
    report(game, {bob: 0}, down={"wizard": DEAD})
    first, second, third = (issue(club, number) for number in (1, 2, 3))
    assert "Ann" in first.headline
    assert "Bob" in second.headline
    assert "Morwen" in third.headline
    assert section(second, "climbers") == ["Bob up 1 place, from 2nd to 1st."]
    assert section(third, "fallen") == ["Morwen, Necromancer of Bob, after 3 games."]
    assert section(second, "fallen") == []
    assert issue(club, 3) == third, "It reads the same each time."
    bob.undo()
    assert issue(club, 3) is None


@pytest.mark.parametrize(
    ("details", "score"),
    [({}, 1), ({"cooperative": True}, 1), ({"cooperative": True, "winners": []}, 0), ({"alone": True}, 1)],
)
def test_a_game_that_nobody_lost_or_won_is_told_too(club, ann, bob, details, score):
    sides = [ann] if details.pop("alone", False) else [ann, bob]
    (game,) = plan(club, sides)
    details = games.GameDetails(warbands=[band.id for band in sides], **details)
    games.edit_game(game=game, details=details, by=club.organiser)
    report(game, dict.fromkeys(sides, score))
    written = issue(club, 1)
    text = " ".join([written.standfirst, *written.story])
    assert "Ann" in text
    assert " beat " not in text
    assert "  " not in text


def test_a_game_outside_a_round_goes_in_the_issue_that_it_falls_before_or_in(club, ann, bob):
    for _ in range(2):
        play_round(club, {ann: 1, bob: 0})
    day = timedelta(days=1)
    for played_on in (night(1) - day, night(1), night(1) + day, night(2) + day):
        club.play({ann: 0, bob: 1}, played_on=played_on)
    whole = chronicle(club.campaign)
    assert [(whole.write(place).label, len(whole.write(place).results)) for place in range(3)] == [
        ("Round 1", 3),
        ("Round 2", 2),
        ("January 2026", 1),
    ]
    assert [result.label for result in whole.issue(2).results] == ["Table 1", "Outside the round"]
    assert table(whole.write(2)) == club.table("score")


def test_an_ended_campaign_waits_for_nothing(club, four):
    ann, bob, cat, dan = four
    report(plan(club, (ann, bob), (cat, dan))[0], {ann: 1, bob: 0})
    plan(club, (ann, cat))
    membership.end_campaign(campaign=club.campaign, by=club.organiser)
    written = issue(club, 1)
    assert (written.missing, written.coming) == ("One result never came in: Cat v Dan.", None)


def test_it_lists_the_next_rounds_tables(club, four):
    ann, bob, cat, dan = four
    play_round(club, {ann: 1, bob: 0})
    assert issue(club, 1).coming is None
    plan(club, (ann, cat), (bob, dan))
    coming = issue(club, 1).coming
    assert (coming.heading, coming.details) == ("Next: round 2", "Tuesday 13 January 2026")
    assert [(each.lead, each.text) for each in coming.tables] == [("1", "Ann v Cat"), ("2", "Bob v Dan")]


@pytest.mark.parametrize("count", [MOST_PHOTOS - 1, MOST_PHOTOS, MOST_PHOTOS + 1])
def test_each_game_has_a_photo_before_any_has_two(club, four, count):
    ann, bob, cat, dan = four
    quiet, big = play_round(club, {ann: 1, bob: 0}, {cat: 5, dan: 0})
    for _ in range(count - 2):
        photo(club, big, size=(30, 40))
    wide, other = photo(club, big, caption="Wide"), photo(club, quiet)
    photos = issue(club, 1).photos
    assert [(each.id, each.caption) for each in photos[:2]] == [(wide.pk, "Wide"), (other.pk, "Ann v Bob")]
    assert len(photos) == min(count, MOST_PHOTOS)


def test_a_kingdoms_round_is_written_by_the_same_press(war):
    shown = []
    for outcome, lost in (("attacker", {"defender": [1]}), ("defender", {"attacker": [1, 4]})):
        number = war.round(pair_kingdoms=False).number
        war.report(war.battle(round=number, territory=war.territory(f"Vale {number}").pk), outcome, **lost)
        shown.append(war.table("score"))
    first, second = issue(war, 1), issue(war, 2)
    assert [table(first), table(second)] == shown
    assert section(second, "climbers") == ["South up 1 place, from 2nd to 1st."]
    assert section(second, "fallen") == ["North: Blades and Hero."]
    assert section(second, "finds")[0].startswith("South: Vale 2")


def test_queries_do_not_grow_with_the_rounds_or_the_sides(club, four, war):
    def queries(campaign):
        with CaptureQueriesContext(connection) as captured:
            whole = chronicle(campaign)
            written = [whole.write(place) for place in range(len(whole.periods))]
            whole.annals.profiles()
        return len(captured), len(written)

    def play(*tables):
        photo(club, play_round(club, *tables)[0])
        war.report(war.battle(round=war.round(pair_kingdoms=False).number), defender=[1])
        return queries(club.campaign), queries(war.campaign)

    ann, bob, cat, dan = four
    few = play({ann: 1, bob: 0})
    play({ann: 1, cat: 0}, {bob: 2, dan: 0})
    assert play({ann: 1, dan: 0}, {bob: 2, cat: 0}) == tuple((count, 3) for count, _ in few)


@pytest.mark.parametrize("key", [key for key, stock in _PHRASES.items() if stock[1:]])
def test_no_phrase_comes_twice_running(key):
    parts = {name: "x" for phrase in _PHRASES[key] for _, name, _, _ in Formatter().parse(phrase) if name}
    book = Phrasebook("seed", 1)
    first = book.say(key, **parts)
    assert first == Phrasebook("seed", 1).say(key, **parts)
    assert first not in (book.say(key, **parts), Phrasebook("seed", 2).say(key, **parts))


def test_numbers_and_names_sit_well_in_a_sentence():
    assert list(map(in_words, (7, 20, 24, 60))) == ["seven", "twenty", "twenty-four", "60"]
    assert list(map(nth, (1, 12, 22, 113))) == ["1st", "12th", "22nd", "113th"]
    assert list(map(in_a_sentence, ("Ann", "כפור"))) == ["Ann", "\u200eכפור\u200e"]


def test_no_climber_comes_of_a_past_table_that_would_lack_the_items(club, ann, bob):
    bob.adjust(by=club.organiser, add_item="Staff of Power (2)")
    ann.adjust(by=club.organiser, gold=50)
    club.configure(scoring={"rank_by": "gold", "counts_items": True})
    for _ in range(2):
        play_round(club, {ann: 0, bob: 0})
    api = Api(club.organiser)
    first, last = (api.ok(club.url(f"gazette/{number}")) for number in (1, 2))
    assert first["table"] == []
    assert [(row["rank"], row["was"]) for row in last["table"]] == [(1, None), (2, None)]
    for path in ("gazette/1/", "gazette/1/gazette.pdf"):
        assert signed_in(club.organiser).get(club.url(path)).status_code == 200
