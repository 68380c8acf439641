import pytest

from common.refusals import Refusal
from tests.books.articles import after
from tests.books.readers import BOTH_EDITIONS, find, hire, marks, reader, rite
from tests.support import attempt
from warbands.services.bases import move_to_base
from warbands.services.consumables import use_item
from warbands.services.items import buy, sell

MALCOR = "The Maze of Malcor"
ASTROMANCER = {
    "school": "Astromancer",
    "spells": ["Alignment", "Starfall", "Meteor Strike", "Wall", "Push", "Fog", "Leap", "Heal"],
}


@pytest.fixture(params=BOTH_EDITIONS)
def band(owner, request):
    return reader(owner, request.param, MALCOR)


def test_each_treasure_brings_a_lost_scroll(band):
    assert find(band, MALCOR, 11, 8, 20, 6) == ["Sandalwood Brace", "Scroll of Speak with the Dead"]


@pytest.mark.parametrize("edition", [1, 2])
def test_a_lost_school_is_played_only_by_agreement(owner, edition):
    with pytest.raises(Refusal, match="Pentangle wizards"):
        reader(owner, edition, MALCOR, **ASTROMANCER)
    band = reader(owner, edition, MALCOR, options=["Pentangle wizards"], **ASTROMANCER)
    assert (band.spells["Starfall"], band.spells["Push"], band.spells["Leap"]) == (12, 10, 12)


def test_a_lost_spell_is_not_learned_without_that_agreement(band):
    band.adjust(xp=100, add_item="Grimoire of Charm")
    band.play()
    with band.refused("Pentangle wizards"):
        band.level(learn="Charm")


def test_the_dead_help_one_casting(band):
    band.house_rules(books=[MALCOR], scrolls_work_between_games=True)
    band.do(use_item, item=band.give("Scroll of Speak with the Dead").pk)
    band.cast("Raise Zombie", band.needs("Raise Zombie")[0] - 4)
    assert (band.card("Zombie").role, marks(band)) == ("summoned", [])
    band.undo()
    assert marks(band) == ["Counsel of the dead"]


def test_their_help_ends_with_the_coming_game(band):
    band.teach("Speak with the Dead", "Imbue Instrument")
    band.cast("Speak with the Dead", 16)
    band.play(spells=[attempt("Imbue Instrument", 13)])
    assert (marks(band), band.vault) == ([], [])


def test_imbue_instrument_makes_one(band):
    band.teach("Imbue Instrument")
    band.play(spells=[attempt("Imbue Instrument", 14)])
    band.carry(band.item("Imbued Instrument"), "wizard")
    assert band.stats("wizard")[4] == 6


def test_a_scroll_case_holds_two(band):
    for name in "Scroll Case", "Scroll of Fog", "Scroll of Leap":
        band.give(name, to="Thug")
    third = band.give("Scroll of Wall")
    with band.refused("1 item slot"):
        band.carry(third, "Thug")


def test_a_porter_needs_its_rod_and_carries_only_potions_and_scrolls(band):
    with band.refused("Porter Control Rod"):
        hire(band, "Collegium Porter")
    band.give("Porter Control Rod")
    assert hire(band, "Collegium Porter") == 0
    band.give("Potion of Healing", to="Collegium Porter")
    ring = band.give("Ring of Will")
    with band.refused("can carry only"):
        band.carry(ring, "Collegium Porter")


def test_a_ring_chain_allows_a_second_ring(owner):
    band = reader(owner, 2, MALCOR)
    for name in "Ring Chain", "Ring of Will", "Ring of Protection":
        band.give(name, to="wizard")
    assert (band.stats("wizard")[3:5], band.card("wizard").slots_used) == ((11, 5), 4)


def test_the_book_of_murders_is_read_once_a_game(band):
    band.give("Book of Murders")
    rite(band, "Book of Murders: Read it before the game")
    assert (band.warband.xp_earned, band.stats("wizard")[5]) == (5, 13)
    with band.refused("Only 1 attempt"):
        rite(band, "Book of Murders: Read it before the game")


def test_the_gem_hammer_pays_for_each_game_that_its_thief_lives_through(band):
    band.give("Gem Hammer", to="Thief")
    wounded, absent, killed = {"Thief": [5]}, {}, {"Thief": [1]}
    assert [band.play(down=down).gold for down in (wounded, absent, killed)] == [20, 0, 0]


def test_tookroot_lasts_five_games(band):
    band.adjust(add_injury="Psychological Scars")
    band.give("Tookroot (5)", to="wizard")
    for _ in range(5):
        assert band.stats("wizard")[4] == 4
        band.play()
    assert band.stats("wizard")[4] == 3


def test_the_repair_shop_mends_a_gondola_by_5(band):
    band.give("Sky Gondola")
    band.play()
    band.do(move_to_base, location="Tower")
    band.do(buy, item="Gondola Repair Shop")
    rite(band, "Sky Gondola: Record its damage", times=12)
    band.play()
    assert band.state.counters == {"Sky Gondola damage": 7}


def test_the_last_scenario_earns_up_to_500(band):
    awards = {"Wizard shades killed": 5, "Malcor was destroyed, by anyone": 1}
    entry = band.play(scenario="The Headmaster's Office", scenario_awards=awards, spell_cast=30)
    assert entry.xp == 500


def test_a_nightmare_takes_20_experience_from_a_game_against_its_caster(band):
    rite(band, "Suffer a Nightmare")
    assert band.play(50).xp - band.play(50, further=after(band, "Nightmare", "do", who="wizard")).xp == 20


def test_true_gold_rolls_twice_for_a_treasure(band):
    band.teach("True Gold")
    band.cast("True Gold", 14)
    band.play(treasure=[(f"table={MALCOR}", 1, 1, 1, 1, 1, 2, 1, 2, "take_second")])
    assert band.vault == ["Potion Bag", "Scroll of Meteor Strike"]


def test_the_book_of_the_pentangle_adds_10_to_a_lost_scroll(owner):
    band = reader(owner, 2, MALCOR)
    band.give("Book of the Pentangle")
    sold = [band.do(sell, item=band.give(f"Scroll of {spell}").pk).gold for spell in ("Charm", "Fog")]
    assert sold == [40, 30]
