"""A co-operative game's Won and Lost buttons."""

import pytest

from campaigns.forms.games import GameForm
from campaigns.season.games import view_of
from tests.support import signed_in


@pytest.mark.parametrize("is_solo", [False, True])
def test_a_co_operative_game_is_won_or_lost_by_all(club, ann, bob, is_solo):
    bands = [ann] if is_solo else [ann, bob]
    game = club.play(dict.fromkeys(bands, 1), cooperative=True)
    web, url = signed_in(club.organiser), club.url(f"games/{game.pk}/edit/")

    def save(**changes):
        """Send the form as it was drawn, hidden boxes too, but for `changes`."""
        drawn = {name: value for name, value in web.get(url).context["form"].initial.items() if value}
        assert web.post(url, drawn | changes).status_code == 302
        game.refresh_from_db()
        return club.outcomes(game)

    assert save() == ([None] if is_solo else ["win", "win"])
    assert not game.declared
    for choice, outcome in (("won", "win"), ("lost", "loss"), ("won", "win")):
        assert save(shared_result=choice) == save() == [outcome] * len(bands)


def test_won_and_lost_are_ignored_in_a_contest(club, ann, bob):
    entrants = [side.enrolment for side in view_of(club.game(ann, bob)).sides]
    form = GameForm({"warbands": [str(ann.id), str(bob.id)], "shared_result": "lost"}, entrants=entrants)
    assert form.is_valid()
    assert form.details().winners is None
