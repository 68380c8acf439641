import pytest

from tests.books.readers import (
    BOTH_EDITIONS,
    at_level,
    find,
    gains,
    hire,
    marks,
    reader,
    rite,
    types,
)
from warbands.roster.places import roster_places
from warbands.services.house_rules import set_numbers

PITS = "Into the Breeding Pits"
ELIXIR = "Elixir of the Beastcrafter"


@pytest.fixture(params=BOTH_EDITIONS)
def band(owner, request):
    return reader(owner, request.param, PITS)


def rise_to(band, *tiers):
    for tier in tiers:
        at_level(band, 5 * len(tier))
        band.adjust(xp=100, add_item=ELIXIR)
        rite(band, f"Become Beastcrafter {tier}", choose=["Scales"] * (tier == "III"))


@pytest.mark.parametrize(
    ("rolls", "item"),
    [((1,), "The Iron Collar"), ((10,), "Scroll of Nightmare"), ((18, 19), "Grimoire of Animal Mutation")],
)
def test_treasure(band, rolls, item):
    assert find(band, PITS, *rolls) == [item]


def test_each_tier_takes_an_elixir_and_a_level_and_makes_soldiers_dearer(band):
    for tier, surcharge in ("I", 2), ("II", 10), ("III", 20):
        rise_to(band, tier)
        assert (band.warband.level, band.warband.xp_banked, band.vault) == (5 * len(tier) + 1, 0, [])
        assert hire(band, "Trap Expert") == 50 + surcharge
    assert (hire(band, "War Hound"), band.stats("wizard")[3]) == (10, 11)


def test_the_tiers_come_in_order(band):
    band.adjust(xp=100, add_item=ELIXIR)
    for level, tier, lack in (4, "I", "level 5"), (10, "II", "needs: Beastcrafter I."):
        at_level(band, level)
        with band.refused(lack):
            rite(band, f"Become Beastcrafter {tier}")


def test_the_elixir_is_not_brewed_until_its_cost_is_known(band):
    band.teach("Brew Potion")
    band.give("Book of the Beastcrafter")
    with band.refused("not known"):
        band.cast("Brew Potion", 20, choice=ELIXIR)
    band.do(set_numbers, changes={"items": {ELIXIR: {"ingredients": 120}}})
    band.cast("Brew Potion", 20, choice=ELIXIR)
    assert (band.warband.gold, ELIXIR in band.vault) == (880, True)


def test_a_beastcrafter_has_more_companions(band):
    band.teach("Animal Companion")
    needs = band.needs("Animal Companion")[0]
    rise_to(band, "I", "II")
    band.cast("Animal Companion", needs - 1, choice="Boar")
    band.play()
    band.cast("Animal Companion", 20, choice="Ice Spider")
    will = 1 + band.state.rules.edition
    assert (band.stats("Boar")[4], band.stats("Ice Spider")[4]) == (2 + will, will)
    band.play()
    with band.refused("already has companions"):
        band.cast("Animal Companion", 20, choice="Wolf")


def test_animal_mutation_is_for_the_third_tier_and_once_for_each_animal(band):
    band.adjust(xp=100, add_item="Grimoire of Animal Mutation")
    band.play()
    with band.refused("Beastcrafter III"):
        band.level(learn="Animal Mutation")
    rise_to(band, "I", "II", "III")
    band.level(learn="Animal Mutation")
    hound = band.card("War Hound").number
    band.cast("Animal Mutation", 18, choice=f"rite-{hound}/animal-mutation-savage")
    assert (gains(band, "War Hound"), marks(band, "War Hound")) == ((0, 1, 0, 0, -1, 0), ["Savage"])
    band.play()
    with band.refused("may have 1 Animal mutation"):
        band.cast("Animal Mutation", 20, choice=f"rite-{hound}/animal-mutation-swift")


def test_the_iron_collar_fits_a_hound_and_no_man(band):
    collar = band.give("The Iron Collar")
    with band.refused("Only for: War Hound or Wolf"):
        band.carry(collar, "Thug")
    band.carry(collar, "War Hound")
    assert gains(band, "War Hound") == (0, 2, 0, 2, 1, 0)


def test_the_bone_binders_zombie_stays_in_no_place(band):
    band.give("Book of the Bone Binder", to="wizard")
    band.cast("Raise Zombie", 20, choice="Bound Zombie")
    band.play()
    assert (types(band)[-1], roster_places(band.state).taken) == ("Bound Zombie", 3)
