"""Before, during and after a game, and correcting one."""

from datetime import date, timedelta

from django.utils import timezone

from common.dice import Throw
from tests.limits import check_between, check_most, nothing_stored, refused, taken_back
from tests.support import attempt, found, words
from warbands.rules.taps import Tap
from warbands.services import play
from warbands.services.corrections import Correction, correct_game
from warbands.services.figures import hire_soldier
from warbands.services.games import Casualty, PostGame, record_game
from warbands.services.preparation import leave_behind
from warbands.services.treasure import roll_open_treasure


def test_a_report_is_for_the_next_game_only(band):
    band.do(record_game, game=PostGame(), number=1)
    with refused("Game 1 is already recorded, so nothing more was booked."):
        band.do(record_game, game=PostGame(), number=1)
    with refused("A game was undone since you began, so this is now game 2."):
        band.do(record_game, game=PostGame(), number=3)


def test_a_game_may_be_dated_tomorrow_and_no_later(band, monkeypatch):
    monkeypatch.setattr(timezone, "localdate", lambda: date(2026, 3, 1))
    check_most(
        lambda days: band.play(played_on=date(2026, 3, 1) + timedelta(days)),
        1,
        "A game cannot be recorded before it is played.",
    )


def test_there_are_no_more_rolls_than_treasures_and_market_stalls(band):
    check_most(
        lambda n: band.play(treasure=[(1, 1)] * n, treasure_recovered=2),
        2,
        "There are rolls for 3 treasures, but 2 recovered.",
    )
    band.house_rules(black_market_rolls=2)
    check_most(lambda n: band.play(market=[Throw()] * n), 2, "These rules have 2 black market rolls.")


def test_a_treasure_is_rolled_for_once(band):
    with refused("There is no treasure left to roll for."):
        band.do(roll_open_treasure, throws={})
    band.play(treasure=[None])
    with refused("Choose a treasure to roll for."):
        band.do(roll_open_treasure, throws={})
    throws = {str(band.state.open_treasure[0].pk): Throw()}
    band.do(roll_open_treasure, throws=throws)
    with refused("That treasure has already been rolled for."):
        band.do(roll_open_treasure, throws=throws)


def test_a_report_names_only_those_who_played_and_each_once(band):
    state = band.state
    with refused("Tam is listed as a casualty twice."):
        band.do(record_game, game=PostGame(casualties=[Casualty(state.apprentice.pk)] * 2))
    with refused("No captain played in this game."):
        band.play(captain_kills=1)
    band.adjust(misses_next_game=True)
    with refused("Morwen missed this game, so cannot have gone down in it."):
        band.play(down={"wizard": [9]})
    with refused("The wizard missed this game, so “Enemy soldiers put out” must be 0."):
        band.play(soldier_killed=1)


def test_a_spell_is_tried_at_its_own_time_and_only_so_often(band):
    band.teach("Write Scroll")
    band.house_rules(spell_attempts=2)
    with refused("That caster cannot cast Write Scroll before a game."):
        band.cast("Write Scroll", 20)
    with refused("Choose what Write Scroll does: “Bone Dart”, … or “Write Scroll”."):
        band.play(spells=[attempt("Write Scroll", 20)])
    check_most(
        lambda n: band.play(spells=[attempt("Write Scroll", 1, choice="Fog")] * n),
        2,
        "Morwen has no attempts left at Write Scroll for this game.",
    )
    for _ in range(2):
        band.cast("Raise Zombie", 1)
    with refused("Morwen has no attempts left at Raise Zombie for this game."):
        band.cast("Raise Zombie", 1)


def test_a_spell_may_need_twenty_and_no_more(owner):
    band = found(owner, soldiers=[])
    band.teach("Animate Construct")
    assert band.spells["Animate Construct"] == 12  # and 6 more for a large one
    for _ in (19, 20):
        band.adjust(spell="Animate Construct", spell_by=1)
        with taken_back():
            band.cast("Animate Construct", 20, choice="Large Construct")
            assert len(band.state.soldiers) == 1
    band.adjust(spell="Animate Construct", spell_by=1)
    with refused("That needs a roll of 21, which is impossible on a d20."):
        band.cast("Animate Construct", 20, choice="Large Construct")


def test_a_game_starts_with_a_legal_number_of_players_and_soldiers(band):
    check_between(
        lambda n: play.start_play(warband=band.warband, players=n), 1, 12, "The players must be from 1 to 12."
    )
    band.house_rules(max_soldiers=7)
    with refused("Only 7 soldiers may play. Choose who stays behind first."):
        play.start_play(warband=band.warband)
    band.do(leave_behind, figure=band.state.soldiers[0].pk)
    assert play.start_play(warband=band.warband).number == 1


def test_a_game_takes_only_so_many_taps(band, monkeypatch):
    monkeypatch.setattr(play, "MAX_TAPS", 3)
    game = play.start_play(warband=band.warband)

    def book(count):
        taps = [Tap(id=f"abcdefg{n}", text="A tap") for n in range(count)]
        play.book_taps(warband=band.warband, play_id=game.pk, taps=taps)

    book(1)
    check_most(book, 3, "A game can have 3 taps at most.")


def test_a_correction_needs_a_standing_game_and_figures_who_were_there(owner):
    band = found(owner, soldiers=[])
    band.play()
    band.do(hire_soldier, kind="Thug", name="Hob")

    def correct(number=1, **changes):
        band.do(correct_game, number=number, correction=Correction(reason="A slip", **changes))

    with refused("The Pale Hand has no game 2."):
        correct(2, void=True)
    with refused("That figure was not in the warband for game 1."):
        correct(casualties=[Casualty(band.state.soldiers[0].pk)])
    correct(void=True)
    with refused("Game 1 is void."):
        correct(void=True)


def test_a_post_game_with_an_unfinished_step_is_shown_again_and_not_booked(band, web):
    typed = {"number": "1", "step": "Preview", "tally-spell_cast": "1000"}
    with nothing_stored():
        page = web.post(band.url("post_game"), typed)
    assert page.context["step"] == "Experience"
    assert "This must be from 0 to 999." in words(page)
