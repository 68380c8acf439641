"""What a warband's possessions do to a survival roll."""

import pytest

from tests.books.post_game import THAW, correct, item, replayed, texts, void
from tests.support import attempt, found, found_second, throw
from warbands.services.consumables import uses_between_games
from warbands.services.games import Casualty

DEAD, WOUNDED, FINE = 1, 5, 20  # for a soldier
INJURED, CLOSE_CALL = 3, 7  # for a caster


@pytest.fixture
def reader(owner):
    return found(owner, {"books": [THAW]}, soldiers=["Thug", "Thief"])


def charm(band, who="Thug", name="Charm", **hook):
    return band.give(item(name, survival=hook, slots=0, in_vault=who is None).name, who)


def fates(entry):
    return [line.facts["fate"] for line in entry.lines if line.kind == "survival"]


def has(band, name):
    return any(each.name == name for each in band.state.items)


@pytest.mark.parametrize(
    ("hook", "rolls", "fate"),
    [
        ({"bonus": 1}, (4,), "badly_wounded"),
        ({"bonus": -4}, (8,), "dead"),
        ({"bonus": -4}, (1,), "dead"),
        ({"bonus": 5}, (20,), "recovered"),
        ({"keep": "best"}, (DEAD, FINE), "recovered"),
        ({"keep": "worst", "dice": 3}, (FINE, FINE, DEAD), "dead"),
        ({"reroll": True}, (DEAD, FINE), "dead"),
        ({"reroll": True}, ("use-charm", WOUNDED, DEAD), "dead"),
        ({"reroll": True}, ("use-charm", FINE, DEAD), "recovered"),
        ({"becomes": {"badly_wounded": "recovered"}}, (WOUNDED,), "recovered"),
        ({"table": [{"roll": [1, 20], "fate": "badly_wounded"}]}, (DEAD,), "badly_wounded"),
        ({"bonus": 5, "once_a_game": True}, (DEAD,), "dead"),
        ({"bonus": 5, "once_a_game": True}, ("use-charm", DEAD), "badly_wounded"),
    ],
)
def test_a_hook_changes_its_bearers_roll_alone(reader, hook, rolls, fate):
    charm(reader, **hook)
    entry = reader.play(down={"Thug": rolls, "Thief": (4, FINE, "use-charm")})
    assert fates(entry) == [fate, "dead"]
    assert replayed(reader) == texts(entry)


def test_one_that_is_used_up_goes_only_when_it_changes_something(reader):
    charm(reader, becomes={"dead": "recovered"}, uses_up=True)
    reader.play(down={"Thug": (FINE,)})
    assert has(reader, "Charm")
    assert fates(reader.play(down={"Thug": (DEAD,)})) == ["recovered"]
    assert not has(reader, "Charm")


@pytest.mark.parametrize(
    ("bonus", "roll", "expected"), [(1, 4, ["badly_wounded", "dead"]), (-1, 5, ["dead", "badly_wounded"])]
)
def test_one_from_the_vault_covers_one_roll_a_game(reader, bonus, roll, expected):
    charm(reader, None, bonus=bonus, covers=["soldier"], once_a_game=True)
    assert fates(reader.play(down={"Thug": (roll, "use-charm"), "Thief": (roll, "use-charm")})) == expected


def test_the_crystal_rose_through_the_api_and_a_correction(reader, api):
    reader.give("Crystal Rose", "Thug")
    thug = reader.card("Thug")
    casualty = {"figure": str(thug.id), "rolls": [DEAD, FINE]}
    asked = api.ok(f"/warbands/{reader.id}/games/preview", {"casualties": [casualty]})["questions"]
    assert asked[f"survival-{thug.number}"][0]["text"] == "Crystal Rose: give up Dead, and keep a new roll"
    misspelt = {"casualties": [casualty | {"use": ["Crystal Nose"]}]}
    assert "nothing called “Crystal Nose”" in api.refusal(f"/warbands/{reader.id}/games", misspelt)
    api.ok(f"/warbands/{reader.id}/games", {"casualties": [casualty | {"use": ["crystal rose"]}]})
    assert reader.card("Thug").items == []
    correct(reader, casualties=[Casualty(thug.id, throw(FINE))])
    assert [each.name for each in reader.card("Thug").items] == ["Crystal Rose"]


def test_a_homunculus_takes_the_wizards_death_levels_and_experience(reader):
    reader.teach("Homunculus")
    reader.play(300, spells=[attempt("Homunculus", 20)])
    for stat in ("will", "fight", "shoot"):
        reader.level(stat=stat)
    before = reader.json
    entry = reader.play(120, down={"wizard": (1,)})
    assert (entry.xp, reader.warband.level) == (0, 1)
    assert [each.name for each in reader.card("wizard").attachments] == ["Second body"]
    assert replayed(reader, 2) == texts(entry)
    void(reader, 2)
    assert (reader.json["wizard"], reader.warband.level) == (before["wizard"], 3)
    reader.undo()
    correct(reader, 2, casualties=[])
    assert (reader.json["wizard"], reader.warband.xp_banked, reader.warband.level) == (
        before["wizard"],
        120,
        3,
    )


def test_a_figure_may_leave_instead_of_dying(reader):
    charm(reader, instead_of_death={"fate": "leaves", "gold": -10})
    entry = reader.play(down={"Thug": (DEAD,)})
    assert (entry.gold, reader.vault) == (-10, ["Charm"])
    assert [figure.departure for figure in reader.state.everyone if figure.departure] == ["left"]


@pytest.mark.parametrize("roll", [1, CLOSE_CALL])
@pytest.mark.parametrize(
    ("answer", "kept"), [([], "Ring of Life"), (["Boots of Leaping"], "Boots of Leaping")]
)
def test_an_item_is_saved_from_a_death_or_a_close_call(reader, api, roll, answer, kept):
    charm(reader, "apprentice", saves_items=1, uses_up=True)
    for name in ("Boots of Leaping", "Ring of Life"):
        reader.give(name, "apprentice")
    casualty = {"figure": str(reader.card("apprentice").id), "rolls": [roll], "save": answer}
    api.ok(f"/warbands/{reader.id}/games", {"casualties": [casualty]})
    assert [each.name for each in reader.state.items] == [kept]
    assert replayed(reader) == texts(reader.warband.entries.last())


@pytest.mark.parametrize(
    ("limbs", "left"),
    [(["Animated foot"], []), (["Animated foot", "Animated hand"], ["Climbing Claws", "Fighting Claws"])],
)
def test_a_false_limb_takes_its_injury_and_loses_the_upgrades_that_can_only_be_on_it(owner, limbs, left):
    band = found_second(owner, house_rules={"books": ["Fireheart"]})
    tam = str(band.card("apprentice").id)
    for injury in ("Lost Toes", "Lost Fingers"):
        band.adjust(figure=tam, add_injury=injury)
    upgrades = (f"Prosthetic upgrade: {name}" for name in {"Toe Ring", "Climbing Claws", *left})
    for name in (*limbs, *upgrades):
        band.adjust(figure=tam, add_attachment=name)
    upkeep = {f"after-2-animated-{limb}-1-1": throw("do") for limb in ("foot", "hand")}
    assert fates(band.play(down={"apprentice": (INJURED, 1)}, further=upkeep)) == ["badly_wounded"]
    card = band.card("apprentice")
    assert [each.name for each in card.attachments] == [*limbs, *left]
    assert [line.times for line in card.injuries] == [1, 1]


def test_nothing_is_spent_on_one_who_is_never_revived(reader):
    reader.teach("Lichdom")
    reader.play(spells=[attempt("Lichdom", 20)])
    elixir = reader.give("Elixir of Life")
    reader.play(down={"wizard": (1, "revive")})
    assert (reader.state.wizard, reader.vault) == (None, ["Elixir of Life"])
    assert [option.closed for option in uses_between_games(reader.state, elixir)] == [
        "Nothing can bring Morwen back."
    ]
