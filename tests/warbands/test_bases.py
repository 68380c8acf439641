import pytest

from tests.support import found, found_second, throw, words
from warbands.services.bases import move_to_base
from warbands.services.figures import hire_soldier
from warbands.services.items import buy
from warbands.services.preparation import leave_behind


def settled(band, location):
    band.play()
    band.adjust(gold=1000)
    band.do(move_to_base, location=location)
    return band


def test_a_base_comes_after_the_first_game_and_resources_after_a_base(band):
    with band.refused("after your first game"):
        band.do(move_to_base, location="Inn")
    with band.refused("need a base"):
        band.do(buy, item="Kennel")


def test_an_inn_and_a_kennel_each_add_a_place(owner):
    band = settled(found(owner, soldiers=["Thug"] * 8), "Inn")
    band.do(buy, item="Kennel")
    band.do(hire_soldier, kind="Thug")
    with band.refused("is full"):
        band.do(hire_soldier, kind="Thug")
    band.do(hire_soldier, kind="War Hound")
    assert not band.roster.too_many_to_field
    with band.refused("already has that"):
        band.do(buy, item="Kennel")
    with band.refused("only 8 soldiers"):
        band.do(move_to_base, location="Tower")


def test_at_a_second_edition_inn_one_stays_behind_for_one_game(owner, web):
    band = settled(found_second(owner, soldiers=["Archer"] * 4 + ["Thug"] * 4), "Inn")
    band.do(hire_soldier, kind="Knight")
    with band.refused("no more than that can have gone down"):
        band.play(down={card.name: [20] for card in band.roster.soldiers})
    assert web.get(band.url("post_game")).url == band.url("before_game")
    band.do(leave_behind, figure=band.card("Thug").id)
    assert "Only 4 specialists may play" in words(web.get(band.url("before_game")))
    web.post(band.url("before_game"), {"come": band.card("Thug").id})
    web.post(band.url("before_game"), {"stay": band.card("Knight").id})
    assert not band.roster.too_many_to_field
    with band.refused("missed this game"):
        band.play(down={"Knight": [1]})
    band.play()
    assert band.roster.too_many_to_field == "8 soldiers"


def test_a_discount_reaches_only_later_hires(second):
    settled(second, "Tower").do(buy, item="Carrier Pigeons")
    assert second.warband.gold == 225 + 1000 - 50
    assert [second.do(hire_soldier, kind=kind).gold for kind in ("Archer", "Thug")] == [-65, 0]


def test_moving_loses_the_resources_and_their_bonuses(band):
    band.teach("Reveal Secret")
    settled(band, "Tower").do(buy, item="Crystal Ball")
    assert band.needs("Reveal Secret") == (13, 15)
    band.do(move_to_base, location="Crypt")
    assert (band.needs("Reveal Secret"), band.needs("Raise Zombie"), band.json["resources"]) == (
        (16, 18),
        (6, 8),
        [],
    )


@pytest.mark.parametrize(
    ("edition", "location", "thrown", "gold", "xp", "vault"),
    [
        ("band", "Brewery", (), 10, 0, []),
        ("band", "Laboratory", (), 0, 20, []),
        ("band", "Library", (20, 4, 7), 0, 0, ["Grimoire of Imp"]),
        ("band", "Treasury", (18,), 0, 0, []),
        ("band", "Treasury", (18, "roll"), 18, 0, []),
        ("band", "Treasury", (20, 1, 7, "roll"), 70, 0, []),
        ("second", "Treasury", (17,), 117, 40, []),
        ("second", "Temple", (16,), 0, 40, ["Potion of Healing"]),
        ("second", "Temple", (15,), 0, 40, []),
    ],
)
def test_income(request, edition, location, thrown, gold, xp, vault):
    band = settled(request.getfixturevalue(edition), location)
    entry = band.play(base=throw(*thrown))
    assert (entry.gold, entry.xp, band.vault) == (gold, xp, vault)


def test_a_laboratory_pays_outside_the_cap(second):
    assert settled(second, "Laboratory").play(500).xp == 320


def test_the_treasurys_trap_takes_the_owners_pick(band):
    settled(band, "Treasury").play(base=throw(1, "roll", f"victim={band.card('War Hound').id}"))
    assert [card.type_name for card in band.roster.figures if card.misses_next_game] == ["War Hound"]


def test_a_second_edition_brewery_stiffens_soldiers_only(second):
    settled(second, "Brewery")
    assert (second.stats("Thug")[4], second.stats("wizard")[4]) == (0, 4)


def test_a_sarcophagus_spares_the_wizard_alone(band, web):
    band.play()
    band.adjust(gold=200)
    web.post(band.url("base"), {"location": "crypt"})
    web.post(band.url("base"), {"item": "sarcophagus-of-healing"})
    assert band.play(down={"wizard": [5], "apprentice": [5]}).gold == 0
    assert [card.misses_next_game for card in band.roster.casters] == [False, True]
