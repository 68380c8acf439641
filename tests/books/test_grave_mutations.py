import pytest

from tests.books.articles import attached, do, reader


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
