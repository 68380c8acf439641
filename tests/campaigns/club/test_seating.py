from dataclasses import replace
from random import Random
from uuid import UUID, uuid4

import pytest

from campaigns.rules._seating import Candidate, seat
from campaigns.rules._summaries import GameSummary, SideSummary, Stage

EVERYONE = [Candidate(UUID(int=number), f"player {number}", number % 4) for number in range(1, 13)]


def game(members, table, key=None, **details):
    sides = [SideSummary(name=str(member.int), member=member) for member in members]
    return GameSummary(
        id=key or uuid4(), url="", sides=sides, stage=Stage.TO_PLAY, round_id=1, table=table, **details
    )


def after(games, here, **options):
    away = {one.id for one in EVERYONE} - {one.id for one in here}
    seating = seat(here, away, games, round_id=1, **options)
    gone = {each.id for each in seating.broken_up} | {table.game for table in seating.tables}
    kept = [each for each in games if each.id not in gone]
    return seating, [*kept, *(game(table.members, table.number, table.game) for table in seating.tables)]


@pytest.mark.parametrize("three_ways", [True, False])
@pytest.mark.parametrize("seed", range(12))
def test_as_players_come_and_go_each_has_one_table_and_few_are_moved(seed, three_ways):
    random, games, here = Random(seed), [], []
    for _ in range(25):
        newcomer = random.choice(EVERYONE)
        here = [one for one in here if one != newcomer] if newcomer in here else [*here, newcomer]
        games = [replace(each, has_begun=True) if random.random() < 0.04 else each for each in games]
        begun = [each for each in games if each.has_begun]
        seating, games = after(games, here, three_ways=three_ways)

        seated = [member for each in games for member in each.members]
        assert len(seated) == len(set(seated))
        assert len({each.table for each in games}) == len(games)
        assert all(each in games for each in begun)
        assert set(seating.left_over) == {one.id for one in here} - set(seated)
        assert len(seating.left_over) <= 1
        assert len(seating.tables) <= 2
        for each in games:
            assert len(each.members) in ((2, 3) if three_ways else (2,))
            assert each.has_begun or set(each.members) <= {one.id for one in here}
        if three_ways and seating.left_over:
            assert all(each.has_begun for each in games)
        assert not after(games, here, three_ways=three_ways)[0].changes_anything


def test_a_latecomer_makes_a_three_way_and_the_next_one_splits_it():
    _, games = after([], EVERYONE[:4], three_ways=True)
    seating, games = after(games, EVERYONE[:5], three_ways=True)
    assert sorted(len(each.members) for each in games) == [2, 3]
    assert not seating.broken_up
    seating, games = after(games, EVERYONE[:6], three_ways=True)
    assert sorted((each.table, len(each.members)) for each in games) == [(1, 2), (2, 2), (3, 2)]
    assert not seating.broken_up


def test_a_game_for_one_that_an_organiser_set_stays():
    solo = game([EVERYONE[0].id], 7)
    seating, games = after([solo], EVERYONE[:3], three_ways=True)
    assert solo in games
    assert [table.number for table in seating.tables] == [1]
