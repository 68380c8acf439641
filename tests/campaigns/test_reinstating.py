import json
from datetime import date

import pytest

from campaigns.models import Campaign, Game
from campaigns.season.games import view_of
from campaigns.season.standings import standings
from campaigns.services import games, membership, rounds
from campaigns.services.setup import create_campaign
from campaigns.transfer import export_campaign, import_campaign
from common.refusals import Refusal
from tests.campaigns.conftest import Club
from tests.support import Api, Band, signed_in, words
from warbands.models import Action
from warbands.services.corrections import Correction, correct_game
from warbands.services.journal import changing
from warbands.services.settings import edit_warband, set_archived
from warbands.services.undo import take_back, undo

FIGURES = ("score", "games", "wins", "losses", "treasure", "gold")


@pytest.fixture
def game(club, ann, bob):
    game = club.game(ann, bob)
    ann.play(meeting=game.pk, treasure=[(2, 10), None, None])
    bob.play(meeting=game.pk, treasure_recovered=1)
    return game


def void(club, game):
    games.void_game(game=game, reason="Disputed", by=club.organiser)


def reinstate(club, game):
    games.reinstate_game(game=game, by=club.organiser)


def leave(club, band):
    band.do(membership.leave_campaign, campaign=club.campaign)


def join(club, band):
    return band.do(membership.join_campaign, campaign=club.campaign)


BETWEEN = {
    "archives": lambda club, band: band.do(set_archived, archived=True),
    "edits its notes": lambda club, band: band.do(edit_warband, notes="Robbed"),
    "leaves and rejoins": lambda club, band: (leave(club, band), join(club, band)),
    "sees the campaign end and reopen": lambda club, band: [
        step(campaign=club.campaign, by=club.organiser)
        for step in (membership.end_campaign, membership.reopen_campaign)
    ],
}


@pytest.mark.parametrize("between", BETWEEN)
def test_the_result_comes_back_whatever_the_winner_does(club, ann, game, between):
    table = club.table(*FIGURES)
    void(club, game)
    BETWEEN[between](club, ann)
    assert club.table("games", "score") == [(1, "Ann", 0, 0), (1, "Bob", 0, 0)]
    reinstate(club, game)
    assert (club.outcomes(game), club.table(*FIGURES)) == (["win", "loss"], table)


def test_a_winner_that_has_left_still_wins_and_brings_nothing_from_outside_on_rejoining(club, ann, game):
    table = club.table(*FIGURES)
    void(club, game)
    leave(club, ann)
    reinstate(club, game)
    assert (club.outcomes(game), ann.warband.xp_earned) == (["win", "loss"], 150)
    with ann.refused("no longer in"):
        ann.undo()
    enrolment = join(club, ann)
    assert (enrolment.xp_brought, enrolment.flags, club.table(*FIGURES)) == (0, [], table)


def test_it_is_experience_from_outside_in_a_campaign_joined_since(club, ann, game, stranger):
    other, table = Club(stranger), club.table(*FIGURES)
    other.configure(scoring={"counts_brought_xp": False})
    void(club, game)
    membership.end_campaign(campaign=club.campaign, by=club.organiser)
    join(other, ann)
    ann.play(30)
    membership.reopen_campaign(campaign=club.campaign, by=club.organiser)
    reinstate(club, game)
    assert club.table(*FIGURES) == table
    assert other.table("score", "games", "wins") == [(1, "Ann", 30, 1, 0)]


def test_a_reinstatement_after_leaving_travels_in_the_file(club, ann, game, stranger):
    table = club.table(*FIGURES)
    void(club, game)
    leave(club, ann)
    ann.do(edit_warband, notes="Secret plans")
    reinstate(club, game)
    data = export_campaign(club.campaign)
    assert b"Secret" not in data
    twin = Club(stranger)
    twin.campaign = import_campaign(
        data=export_campaign(import_campaign(data=data, by=stranger)), by=stranger
    )
    assert (twin.outcomes(twin.campaign.games.get()), twin.table(*FIGURES)) == (
        ["win", "loss"],
        club.table(*FIGURES),
    )
    join(twin, Band(twin.campaign.enrolments.get(status="left").warband, stranger))
    assert twin.table(*FIGURES) == table


def test_a_file_cannot_bring_back_a_report_that_was_voided_by_itself(club, ann, game, stranger):
    ann.do(correct_game, number=1, correction=Correction(reason="Mine", void=True), by=club.organiser)
    leave(club, ann)
    document = json.loads(export_campaign(club.campaign))
    document["sides"][0]["report_number"] = 1
    with pytest.raises(Refusal, match=r"sides\[0\].report_number.*was not voided with this game"):
        import_campaign(data=json.dumps(document).encode(), by=stranger)


def test_voiding_or_reinstating_twice_books_once(club, ann, game):
    before, stale = ann.warband.entries.count(), Game.objects.get()
    for step, xp in ((void, 0), (reinstate, 150)):
        step(club, game)
        step(club, stale)
        assert ann.warband.xp_earned == xp
    assert ann.warband.entries.count() == before + 2


def test_only_the_report_that_the_game_last_had_comes_back(club, ann, bob, game):
    for band in (ann, bob):
        band.do(correct_game, number=1, correction=Correction(reason="Wrong", void=True), by=club.organiser)
    ann.play(meeting=game.pk, treasure_recovered=2)
    void(club, game)
    reinstate(club, game)
    assert [side.treasures for side in view_of(game).sides] == [2, None]


def test_a_report_whose_voiding_was_undone_is_not_paid_twice(club, ann, game):
    table = club.table(*FIGURES)
    void(club, game)
    with changing(ann.warband, Action.UNDO, by=club.organiser) as change:  # as the first release allowed
        take_back(change, ann.warband.entries.last())
    assert club.table("score") == [(1, "Ann", 0), (1, "Bob", 0)]
    reinstate(club, game)
    assert club.table(*FIGURES) == table


def test_a_void_report_stays_void_once_its_warband_is_out_of_the_game(club, ann, bob, game):
    ann.do(correct_game, number=1, correction=Correction(reason="Not there", void=True), by=club.organiser)
    games.edit_game(game=game, details=games.GameDetails(warbands=[bob.id]), by=club.organiser)
    with ann.refused("Game 1 stays void, since Ann is no longer one of its sides."):
        ann.do(undo, by=club.organiser)


def test_both_previews_show_the_winner_and_ranks_and_book_nothing(club, ann, bob, game):
    bob.play(10)
    organiser, api = signed_in(club.organiser), Api(club.organiser)
    path = f"/campaigns/{club.campaign.pk}/games/{game.pk}"
    for page, route, step, xp, sentences in (
        ("void", "void", void, -150, ["Ann v Bob: it is void. Before, Ann won.", "Bob goes from 2nd to 1st"]),
        (
            "reinstate",
            "reinstatement",
            reinstate,
            150,
            ["Ann v Bob: Ann wins. Before, it was void.", "Ann goes from 2nd to 1st"],
        ),
    ):
        before = ann.json, club.table(*FIGURES)
        text, answer = words(organiser.get(f"{path}/{page}/")), api.ok(f"{path}/{route}/preview")
        assert all(sentence in text and sentence in " ".join(answer["standings"]) for sentence in sentences)
        assert {each["warband"]: each["xp"] for each in answer["warbands"]}["Ann"] == xp
        assert (ann.json, club.table(*FIGURES)) == before
        step(club, game)
    assert api.ok(f"{path}/reinstatement/preview") == {"warbands": [], "standings": [], "warnings": []}


def test_the_page_reinstates_and_a_stale_link_says_so(club, game):
    organiser, page = signed_in(club.organiser), club.url(f"games/{game.pk}/reinstate/")
    void(club, game)
    assert page.encode() in organiser.get(game.get_absolute_url()).content
    assert "void already" in words(organiser.get(club.url(f"games/{game.pk}/void/"), follow=True))
    assert "The game is reinstated" in words(organiser.post(page, follow=True))
    assert "That game is not void" in words(organiser.get(page, follow=True))


def test_a_rounds_void_game_is_listed_and_warns_of_a_second_pairing(club, ann, bob, web):
    plan = {"starts_on": date(2026, 1, 5), "by": club.organiser}
    round_ = rounds.plan_round(campaign=club.campaign, **plan)
    void(club, game := round_.games.get())
    assert "Mon 5 Jan Round 1, table 1 Void" in words(web.get(club.url("games/")))
    assert "Not playing in this round: Ann, Bob" in words(web.get(club.url("rounds/")))
    organiser, path = signed_in(club.organiser), f"/campaigns/{club.campaign.pk}/games/{game.pk}"
    assert "paired again" not in words(organiser.get(f"{path}/reinstate/"))
    rounds.edit_round(round_=round_, tables=[[ann.id]], **plan)
    warning = "Ann has been paired again in round 1, so this is a second game in that round."
    assert warning in words(organiser.get(f"{path}/reinstate/"))
    assert Api(club.organiser).ok(f"{path}/void", method="DELETE")["warnings"] == [warning]
    void(club, game)
    rounds.delete_round(round_=round_)
    assert "No date Void" in words(web.get(club.url("games/")))


def test_a_removed_game_or_round_is_not_brought_back_by_a_stale_write(club, ann, bob):
    plan = {"starts_on": date(2026, 1, 5), "by": club.organiser}
    round_ = rounds.plan_round(campaign=club.campaign, **plan)
    game = round_.games.get()
    rounds.delete_round(round_=Campaign.objects.get().rounds.get())
    details = games.GameDetails(warbands=[ann.id])
    for write in (
        void,
        reinstate,
        lambda *_: games.edit_game(game=game, details=details, by=club.organiser),
        lambda *_: view_of(game),
    ):
        with pytest.raises(Refusal, match="That game has been removed"):
            write(club, game)
    with pytest.raises(Refusal, match="Round 1 has been removed"):
        rounds.edit_round(round_=round_, **plan)
    assert [row.tally.games for row in standings(club.campaign)] == [0, 0]


def test_reinstating_kills_nobody_in_another_campaign(club, ann, bob):
    game = club.game(ann, bob)
    ann.play(meeting=game.pk, down={"wizard": [1]}, treasure_recovered=1)
    bob.play(meeting=game.pk)
    void(club, game)
    ann.do(membership.leave_campaign, campaign=club.campaign)
    ann.do(membership.join_campaign, campaign=create_campaign(name="Elsewhere", by=ann.by))
    reinstate(club, game)
    assert (club.outcomes(game), ann.state.wizard.name) == (["win", "loss"], "Morwen")
