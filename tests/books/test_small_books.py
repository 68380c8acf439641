"""Perilous Dark, The Frostgrave Folio and The Wizards' Conclave."""

from tests.books.articles import after, buy, do, hire, reader, sell
from warbands.services.bases import move_to_base

FOLIO = "The Frostgrave Folio"


def test_a_werewolf_needs_its_book_and_is_cheaper_for_a_beastcrafter(owner):
    band = reader(owner, "Perilous Dark", "Into the Breeding Pits")
    with band.refused("Book of the Werewolf"):
        hire(band, "Werewolf")
    band.give("Book of the Werewolf")
    assert hire(band, "Werewolf").gold == -200
    band.undo()
    band.adjust(add_attachment="Beastcrafter I")
    assert hire(band, "Werewolf").gold == -102
    with band.refused("may have 1 Werewolf"):
        hire(band, "Werewolf")


def test_a_bookcase_raises_the_price_of_grimoires(owner):
    band = reader(owner, FOLIO)
    band.play()
    band.do(move_to_base, location="Crypt")
    buy(band, "Protected Bookcase")
    assert sell(band, "Grimoire of Fog") == 210


def test_the_script_and_the_oil_improve_a_construct(owner):
    band = reader(owner, FOLIO, edition=1)
    band.teach("Animate Construct")
    band.give("Script of the Golem")
    band.give("Construct Oil")
    band.cast("Animate Construct", 20, choice="Small Construct", caster="apprentice")
    do(band, "Construct Oil: Oil a construct", 20)
    move, *_, health = band.stats("Small Construct")
    assert (move, health, band.item("Construct Oil").charges) == (7, 12, 2)


def test_the_golem_table_takes_any_number_of_rolls(owner):
    band = reader(owner, FOLIO)
    band.play(treasure=[(roll, f"table={FOLIO}") for roll in (4, 17)])
    assert band.vault == ["Book of the Construct (Golem)", "Construct Hammer"]


def test_only_the_wizard_wields_the_betrayers_blade(owner):
    band = reader(owner, "The Wizards' Conclave")
    blade = band.give("The Betrayer's Blade", to="wizard")
    assert band.stats("wizard")[1] == 4
    with band.refused("Only for: wizard"):
        band.carry(blade, "apprentice")


def test_a_werewolf_leaves_when_its_upkeep_cannot_be_paid(owner):
    band = reader(owner, "Perilous Dark", gold=239, soldiers=[])
    band.give("Book of the Werewolf")
    hire(band, "Werewolf")
    for soldiers in (1, 0):
        band.play()
        assert (band.warband.gold, len(band.state.soldiers)) == (19, soldiers)


def test_the_book_of_null_teaches_on_anything_but_a_one(owner):
    band = reader(owner, FOLIO, edition=1)
    band.give("The Book of Null")
    assert [band.play(further=after(band, "The Book of Null", roll)).xp for roll in (1, 2)] == [0, 10]


def test_the_eyes_of_eternity_give_one_second_roll(owner):
    band = reader(owner, "The Wizards' Conclave")
    band.give("Eyes of Eternity", to="Thug")
    band.play(down={"Thug": [1, 9, "use-eyesofeternity"]})
    assert (len(band.state.soldiers), band.state.items) == (1, [])
