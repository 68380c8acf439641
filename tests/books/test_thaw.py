import pytest

from tests.books.readers import BOTH_EDITIONS, at_level, find, hire, marks, reader, rite, types
from tests.support import attempt, words
from warbands.rules.survival import using

THAW = "Thaw of the Lich Lord"


@pytest.fixture(params=BOTH_EDITIONS)
def band(owner, request):
    return reader(owner, request.param, THAW)


def become_a_lich(band):
    band.teach("Lichdom")
    band.play(spells=[attempt("Lichdom", 20)])


@pytest.mark.parametrize(
    ("rolls", "item"),
    [((14,), "Crystal Rose"), ((18,), "Grimoire of Revenant"), ((11, 2, 1), "Ivory Scroll (Curse)")],
)
def test_treasure(band, rolls, item):
    assert find(band, THAW, *rolls) == [item]


def test_a_lich_pays_150_for_a_level_and_has_its_own_limits(band):
    become_a_lich(band)
    rules = band.state.rules
    assert (band.card("wizard").statuses, rules.xp_per_level) == (["Lich"], 150)
    assert rules.stat_caps == {"will": 10, "health": 25}
    band.teach("Familiar")
    with band.refused("Familiar can be neither learned nor cast"):
        band.cast("Familiar", 20)
    with band.refused("already has Lich"):
        band.play(spells=[attempt("Lichdom", 20)])


def test_a_lichs_companion_is_undead(band):
    become_a_lich(band)
    band.teach("Animal Companion")
    band.cast("Animal Companion", 20, choice="Wolf")
    assert marks(band, "Wolf") == ["Undead companion"]


@pytest.mark.parametrize(
    ("roll", "level", "will", "health", "injuries"),
    [
        (15, 9, 4, 13, 0),
        (14, 7, 3, 12, 1),
        (10, 7, 3, 12, 1),
        (9, 5, 2, 11, 2),
        (5, 5, 2, 11, 2),
        (4, 2, 2, 8, 3),
    ],
)
def test_what_a_failed_lichdom_costs(owner, roll, level, will, health, injuries):
    band = reader(owner, 2, THAW)
    band.teach("Lichdom")
    at_level(band, 10)
    band.play(spells=[attempt("Lichdom", roll, *(1, 7, 11)[:injuries])])
    assert (band.warband.level, *band.stats("wizard", "levelled")[4:]) == (level, will, health)
    assert (len(band.card("wizard").injuries), band.card("wizard").statuses) == (injuries, [])


def test_a_homunculus_costs_50_a_try_and_2_health_until_it_is_destroyed(band):
    band.teach("Homunculus")
    band.play(spells=[attempt("Homunculus", 15)])
    assert (band.warband.gold, marks(band)) == (950, [])
    band.play(spells=[attempt("Homunculus", 16)])
    assert (band.warband.gold, band.stats("wizard")[5], band.stats("wizard", "levelled")[5]) == (900, 12, 14)
    rite(band, "Homunculus: Destroy the homunculus (Morwen)")
    assert band.stats("wizard")[5] == 14


def test_a_homunculus_saves_its_wizard_at_a_price(band):
    band.teach("Homunculus")
    band.play(spells=[attempt("Homunculus", 16)])
    at_level(band, 5)
    earned = band.warband.xp_earned
    band.play(60, down={"wizard": [1]})
    assert (band.warband.level, band.warband.xp_earned, marks(band)) == (3, earned, ["Second body"])
    assert (band.stats("wizard", "levelled")[5], band.card("wizard").absent) == (12, False)


def test_a_revenant_has_no_will_and_can_be_raised_again(band):
    band.teach("Revenant")
    before = band.stats("Thug")
    for _ in range(2):
        band.play(down={"Thug": [1]}, spells=[attempt("Revenant", 14)])
        assert (band.stats("Thug"), marks(band, "Thug")) == ((*before[:4], 0, before[5]), ["Revenant"])


def test_other_undead_cannot_be_revenants(band):
    become_a_lich(band)
    band.teach("Revenant", "Animal Companion")
    band.cast("Animal Companion", 20, choice="Wolf")
    with band.refused("is or has: undead"):
        band.play(down={"Wolf": [1]}, spells=[attempt("Revenant", 20)])


def test_one_rangifer_joins_for_its_book(band):
    with band.refused("Book of the Rangifer"):
        hire(band, "Rangifer")
    find(band, THAW, 17)
    assert hire(band, "Rangifer") == 100
    with band.refused("may have 1 rangifer"):
        hire(band, "Rangifer")


def test_a_rangifer_leaves_a_lich(band):
    band.give("Book of the Rangifer")
    hire(band, "Rangifer")
    become_a_lich(band)
    assert "Rangifer" not in types(band)
    with band.refused("undead"):
        hire(band, "Rangifer")


def test_the_crystal_rose_rolls_survival_again(band):
    band.give("Crystal Rose", to="Thug")
    band.play(down={"Thug": [1, using("Crystal Rose"), 15]})
    assert (band.card("Thug").items, band.vault) == ([], [])


def test_an_armoured_skeleton_is_paid_for_only_if_it_rises(band):
    band.give("Book of Bones", to="wizard")
    band.cast("Raise Zombie", 1, choice="Armoured Skeleton")
    assert band.warband.gold == 1000
    band.cast("Raise Zombie", 20, choice="Armoured Skeleton", caster="apprentice")
    assert (band.warband.gold, band.stats("Armoured Skeleton")) == (970, (6, 2, 0, 12, 0, 1))


def test_the_dark_cauldron_helps_from_the_vault(band):
    band.teach("Revenant")
    band.give("Dark Cauldron")
    band.play(down={"Thug": [1]}, spells=[attempt("Revenant", 13)])
    assert marks(band, "Thug") == ["Revenant"]


def test_a_grimoire_of_lichdom_is_destroyed_for_50_experience(band):
    band.give("Grimoire of Lichdom")
    rite(band, "Destroy a Grimoire of Lichdom")
    assert (band.warband.xp_earned, band.vault) == (50, [])


def test_the_eyes_of_amoto_are_shared_out(band):
    band.give("Eyes of Amoto")
    rite(band, "Eyes of Amoto: Split the pair")
    assert band.vault == ["Eye of Amoto"] * 2


def test_the_lich_lords_destroyer_hires_for_less(band):
    price = band.state.rules.apprentice_price
    band.play(
        scenario="The Final Battle", scenario_awards={"Earned the reputation Death of the Lich Lord": 1}
    )
    assert (hire(band, "Bard"), band.state.rules.apprentice_price) == (95, price - 10)


def test_a_book_is_no_house_rule(band, web):
    assert "edition, by the book." in words(web.get(band.url("rules")))
