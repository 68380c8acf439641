"""Two writes at once. The first is held open until the second is waiting for it, so each order is forced."""

import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest
from django.db import connection, transaction

from campaigns.models import Campaign, Game, Round
from campaigns.season.games import view_of
from campaigns.services import games, membership, rounds, setup
from campaigns.services._joining import join_reports
from campaigns.services._nights import pair_those_here
from common.refusals import Refusal
from tests.campaigns.conftest import Club
from tests.support import Api, found
from warbands.models import Report
from warbands.services.journal import locked_warband

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite's writers always take turns"),
]


def in_a_thread(pool, act):
    """Its result is the words of its refusal, or else whatever it returned."""

    def run():
        try:
            return act()
        except Refusal as refusal:
            return refusal.message
        finally:
            connection.close()

    return pool.submit(run)


def wait_until_blocked(*futures):
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        assert not any(future.done() for future in futures), "It did not wait for the other write."
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_stat_clear_snapshot()")
            cursor.execute(
                "SELECT count(*) FROM pg_stat_activity "
                "WHERE datname = current_database() AND wait_event_type = 'Lock'"
            )
            if cursor.fetchone()[0] >= len(futures):
                return
        time.sleep(0.01)
    pytest.fail("It never reached a lock.")


def race(first, second):
    """Return what came of `second`, which began before `first` was committed."""
    with ThreadPoolExecutor(1) as pool:
        with transaction.atomic():
            first()
            wait_until_blocked(waiting := in_a_thread(pool, second))
        return waiting.result(60)


@pytest.fixture
def game(club, ann, bob):
    return rounds.plan_round(
        campaign=club.campaign, starts_on=date(2026, 1, 5), by=club.organiser
    ).games.get()


@pytest.fixture
def changes(club, ann, bob, game):
    """Each works from rows that were read before the race, as a request's are."""
    by, round_ = club.organiser, Round.objects.get()
    without_ann = games.GameDetails(warbands=[bob.id])
    return {
        "void": lambda: games.void_game(game=game, reason="Disputed", by=by),
        "delete the game": lambda: games.delete_game(game=Game.objects.get(), by=by),
        "delete the round": lambda: rounds.delete_round(round_=round_),
        "leave": lambda: bob.do(membership.leave_campaign, campaign=club.campaign),
        "edit the sides": lambda: games.edit_game(game=game, details=without_ann, by=by),
    }


@pytest.mark.parametrize("change", ["void", "delete the game", "delete the round", "leave", "edit the sides"])
def test_a_post_game_that_comes_second_is_refused(ann, game, changes, change):
    key = game.pk
    assert "not waiting for a report" in race(changes[change], lambda: ann.play(meeting=key))
    assert not Report.objects.exists()


@pytest.mark.parametrize(
    ("change", "refusal", "status", "sides"),
    [
        ("void", None, "void", [None, None]),
        ("delete the game", "Someone has reported this game, so it can only be voided.", "open", [2, None]),
        ("delete the round", None, "open", [2, None]),
        ("leave", None, "complete", [2, 0]),
        ("edit the sides", "Ann has reported this game, so must stay in it.", "open", [2, None]),
    ],
)
def test_a_change_that_comes_second_sees_the_post_game(ann, game, changes, change, refusal, status, sides):
    assert race(lambda: ann.play(meeting=game.pk, treasure_recovered=2), changes[change]) == refusal
    view = view_of(game)
    assert view.status == status
    assert [side.treasures for side in sorted(view.sides, key=lambda side: side.name)] == sides
    assert Report.objects.get().voided == (change == "void")


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("POST", "/void", {"reason": "Disputed"}),
        ("DELETE", "/void", None),
        ("GET", "/void/preview", None),
        ("GET", "/reinstatement/preview", None),
        ("PUT", "", {"warbands": []}),
        ("DELETE", "", None),
    ],
)
def test_a_game_that_is_being_deleted_gives_a_sentence(club, game, changes, method, path, body):
    api, address = Api(club.organiser), f"/campaigns/{club.campaign.pk}/games/{game.pk}{path}"
    answer = race(changes["delete the game"], lambda: api.refusal(address, body, method))
    assert (answer, Game.objects.count()) == ("That game has been removed.", 0)


def test_editing_a_round_that_is_being_deleted_does_not_bring_it_back(club, changes):
    stale = Round.objects.get()
    edit = lambda: rounds.edit_round(round_=stale, starts_on=date(2026, 2, 2), by=club.organiser)  # noqa: E731
    assert race(changes["delete the round"], edit) == "Round 1 has been removed."
    assert not Round.objects.exists()


def test_two_post_games_at_once_decide_their_game(club, ann, bob, game):
    race(lambda: ann.play(meeting=game.pk, treasure_recovered=2), lambda: bob.play(meeting=game.pk))
    assert club.table("wins", "losses") == [(1, "Ann", 1, 0), (2, "Bob", 0, 1)]


def test_two_voidings_and_two_reinstatements_book_once_each(club, ann, bob, game, changes):
    ann.play(meeting=game.pk, treasure_recovered=2)
    before = ann.warband.entries.count()
    race(changes["void"], changes["void"])
    race(*[lambda: games.reinstate_game(game=Game.objects.get(), by=club.organiser)] * 2)
    assert (ann.warband.entries.count() - before, ann.warband.xp_earned) == (2, 100)


def test_a_post_game_during_the_end_stays_out_of_the_table(club, ann):
    race(lambda: membership.end_campaign(campaign=club.campaign, by=club.organiser), lambda: ann.play(100))
    assert (club.table("score", "games"), ann.warband.xp_earned) == ([(1, "Ann", 0, 0)], 100)


def test_a_change_that_waited_for_a_joining_holds_the_new_campaign(club, owner):
    band = found(owner)

    @transaction.atomic
    def lock_then_try_the_campaign():
        locked_warband(band.warband)
        free = Campaign.objects.select_for_update(skip_locked=True)
        with ThreadPoolExecutor(1) as pool:
            return in_a_thread(pool, transaction.atomic(lambda: list(free))).result(60)

    join = lambda: band.do(membership.join_campaign, campaign=club.campaign)  # noqa: E731
    assert race(join, lock_then_try_the_campaign) == []


def test_two_campaigns_can_reinstate_each_others_warbands_at_once(club, ann, organiser, clubmate):
    other = Club(organiser)
    cy, void = other.enter(clubmate, "Cy"), []
    for band, first, second in ((ann, club, other), (cy, other, club)):
        void.append(first.play({band: 1}))
        games.void_game(game=void[-1], reason="Disputed", by=organiser)
        band.do(membership.leave_campaign, campaign=first.campaign)
        band.do(membership.join_campaign, campaign=second.campaign)
    with ThreadPoolExecutor(2) as pool:
        with transaction.atomic():  # so that both set off together
            setup.locked(club.campaign), setup.locked(other.campaign)
            both = [in_a_thread(pool, lambda g=g: games.reinstate_game(game=g, by=organiser)) for g in void]
            wait_until_blocked(*both)
        assert [each.result(60) for each in both] == [None, None]
    assert (ann.warband.xp_earned, cy.warband.xp_earned) == (50, 50)


def test_two_players_who_join_their_reports_at_once_make_one_game(club, ann, bob):
    for band in (ann, bob):
        band.play()

    def join(band):
        return lambda: join_reports(campaign=club.campaign, reports=[(ann.id, 1), (bob.id, 1)], by=band.by)

    assert view_of(race(join(ann), join(bob))).status == "complete"
    assert Game.objects.count() == 1


def test_two_organisers_who_pair_at_once_make_one_set_of_tables(club, ann, bob):
    rounds.plan_round(campaign=club.campaign, starts_on=date(2026, 1, 5), pair=False, by=club.organiser)

    def pair(round_):
        return lambda: pair_those_here(round_=round_, by=club.organiser)

    assert not race(pair(Round.objects.get()), pair(Round.objects.get())).changes_anything
    assert Game.objects.count() == 1
