import pytest

from tests.books.articles import after, attached, do, reader


@pytest.fixture
def band(owner):
    return reader(owner, "Grave Mutations")


def mutate(band, who, number):
    do(band, "Roll a mutation", *(int(digit) or 10 for digit in f"{number:03}"[-3:]), who=who)


def test_three_dice_name_the_mutation(band):
    for number in (4, 613, 1000):
        mutate(band, "Thug", number)
    assert attached(band, "Thug") == ["Cyclops", "Stubby Legs (613)", "Three Lives"]
    assert band.stats("Thug")[0] == 4


def test_a_wizards_mutations_are_not_the_apprentices(band):
    mutate(band, "wizard", 123)
    mutate(band, "wizard", 87)
    assert (band.stats("wizard"), band.stats("apprentice")) == ((8, 2, 0, 10, 6, 12), (6, 0, 0, 10, 2, 12))


@pytest.mark.parametrize(
    ("number", "rolls", "lives"),
    [(762, [7], False), (164, [1, 9], True), (955, [1, 1, 9], True), (136, [20, 20, 4], False)],
)
def test_mutations_change_the_survival_roll(band, number, rolls, lives):
    mutate(band, "Thug", number)
    band.play(down={"Thug": rolls})
    assert bool(band.state.soldiers) == lives


def test_three_lives_are_two_deaths_ignored(band):
    mutate(band, "Thug", 1000)
    for left in (1, 1, 0):
        band.play(down={"Thug": [1]})
        assert len(band.state.soldiers) == left


def test_a_soul_bargain_leaves_a_demon(band):
    mutate(band, "Thug", 800)
    band.play(down={"Thug": [1]})
    assert attached(band, "Thug") == ["Soul Claimed"]


def test_eggs_an_addiction_and_rot_follow_each_game(band):
    for number in (39, 347, 698):
        mutate(band, "Thug", number)
    band.play(further=after(band, "Addiction", "do", who="Thug"))
    assert (band.warband.gold, band.stats("Thug")[5]) == (1990, 9)
    band.play()
    assert (band.warband.gold, band.stats("Thug")[5]) == (1995, 6)
