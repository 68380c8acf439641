import pytest

from common._names import Match, Names, search

THINGS = [
    *("Banish", "Enchant Armour", "Inn", "The Mausoleum", "Man-at-Arms", "Thug", "Knight", "Large Construct"),
    *(
        "Potion of Healing",
        "Control Demon",
        "Mind Lock",
        "Orb of Power (8)",
        "Wand of Power (1)",
        "Fool's Gold",
    ),
    *(
        "Staff of Power (1)",
        "Staff of Power (2)",
        "Bow (+1 Shoot)",
        "Light Armour (+1 Armour)",
        "Strike Dead",
    ),
]
NAMES = Names.of(THINGS)


@pytest.mark.parametrize(
    ("written", "meant", "asides"),
    [
        ("Banish (learned)", "Banish", ["learned"]),
        ("banish [new] - game 3", "Banish", ["new", "game 3"]),
        ("Enchant Armor", "Enchant Armour", []),
        ("The Inn", "Inn", []),
        ("mausoleum", "The Mausoleum", []),
        ("Man-at-arms WOUNDED", "Man-at-Arms", ["WOUNDED"]),
        ("badly wounded thugs", "Thug", ["badly wounded"]),
        ("Men at arms", "Man-at-Arms", []),
        ("Construct (large)", "Large Construct", []),
        ("a healing potion", "Potion of Healing", []),
        ("Bind Demon", "Control Demon", []),
        ("Leather Armor +1 Armor", "Light Armour (+1 Armour)", []),
        ("Orb of Power (5)", "Orb of Power (8)", ["5"]),
        ("Wand of Power", "Wand of Power (1)", []),
        ("Fool’s  gold", "Fool's Gold", []),
        ("strike dead", "Strike Dead", []),
    ],
)
def test_a_name_that_can_mean_one_thing_is_matched(written, meant, asides):
    assert NAMES.sure(written) == Match(meant, tuple(asides))


@pytest.mark.parametrize(
    ("written", "likely"),
    [
        ("Bannish", ["Banish"]),
        ("Will Power", ["Mind Lock"]),
        ("Wand of Power (3)", ["Wand of Power (1)"]),
        ("Staff of Power", ["Staff of Power (1)", "Staff of Power (2)"]),
        ("Bow (-1 Shoot)", ["Bow (+1 Shoot)"]),
        ("Thug (Knight)", ["Knight", "Thug"]),
        ("Old Thug", ["Thug"]),
        ("Xyzzy", []),
        ("the", []),
        ("()", []),
    ],
)
def test_anything_less_sure_is_only_suggested(written, likely):
    assert NAMES.sure(written) is None
    assert sorted(NAMES.likely(written)[: max(1, len(likely))]) == likely


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("armor", ["Enchant Armour", "Light Armour (+1 Armour)"]),
        ("the inn", ["Inn"]),
        ("potions", ["Potion of Healing"]),
        ("bind", ["Control Demon"]),
        ("banish", ["Banish", "Thug"]),
        ("Bannish", ["Banish"]),
        ("Knight (wounded)", ["Knight"]),
        ("xyzzy", []),
        (" ", THINGS),
    ],
)
def test_a_search_finds_names_first_and_forgives_a_slip(query, found):
    about = {"Thug": "Cannot be banished."}
    assert search(query, THINGS, names=lambda name: [name], about=lambda name: about.get(name, "")) == found
