import pytest

from tests.support import EXAMPLE, Api, found, words
from warbands.services.bases import move_to_base
from warbands.services.figures import hire_soldier
from warbands.services.items import buy


@pytest.fixture
def lone(owner):
    return found(owner, soldiers=["Thug"])


@pytest.fixture
def shelf(lone):
    return f"/libraries/{lone.warband.revision.library_id}"


def test_a_soldier_of_your_own_is_yours_alone_and_edits_never_reach_back(lone, api, shelf, stranger):
    key = api.ok(f"{shelf}/soldiers", {"name": "Rangifer", "price": 40, "fight": 3, "health": 12})["key"]
    assert lone.do(hire_soldier, kind="rangifer").gold == -40
    api.ok(f"{shelf}/soldiers/{key}", {"name": "Deer", "fight": 1}, "PUT")
    assert lone.stats("Rangifer") == (6, 3, 0, 10, 0, 12)
    other = found(stranger, soldiers=[])
    with other.refused("no soldier called"):
        other.do(hire_soldier, kind="Deer")
    api.ok(f"{shelf}/soldiers/{key}", method="DELETE")
    with lone.refused("no soldier called"):
        lone.do(hire_soldier, kind="Deer")


def test_an_item_of_your_own_has_its_effects(lone, api, shelf):
    item = {
        "name": "Rime Staff",
        "kind": "weapon",
        "gear": "staff",
        "price": 100,
        "will": 2,
        "spell": "fog",
        "spell_bonus": 1,
    }
    api.ok(f"{shelf}/items", item)
    lone.do(buy, item="Rime Staff")
    lone.carry(lone.item("Rime Staff"), "wizard")
    assert (lone.stats("wizard")[4], lone.needs("Fog"), lone.card("wizard").slots_used) == (6, (9, 12), 1)


def test_a_base_of_your_own_has_its_effects(lone, api, shelf):
    api.ok(f"{shelf}/holdings", {"name": "Forge", "kind": "base", "armour": 1, "gold_per_game": 15})
    lone.play()
    lone.do(move_to_base, location="Forge")
    assert (lone.play().gold, lone.stats("Thug")[3]) == (15, 11)


def test_a_spell_of_your_own_can_be_learned_and_cast(lone, api, shelf):
    spell = {
        "name": "Rime Skin",
        "school": "Witchcraft",
        "casting_number": 8,
        "cast": "before a game",
        "armour": 2,
    }
    api.ok(f"{shelf}/spells", spell)
    lone.adjust(xp=100, add_item="Grimoire of Rime Skin")
    lone.level(learn="Rime Skin")
    lone.cast("Rime Skin", 10)
    assert (lone.spells["Rime Skin"], lone.stats("wizard")[3]) == (10, 12)
    assert Api().ok("/spells?q=rime") == []


def test_a_scenario_of_your_own_from_the_page(lone, web, shelf):
    awards = {
        "award-0-label": "Lanterns lit",
        "award-0-xp": "15",
        "award-0-most": "4",
        "award-1-most": "1",
        "award-2-most": "1",
    }
    assert "Lantern Night" in words(
        web.post(f"{shelf}/scenarios/new/", {"name": "Lantern Night"} | awards, follow=True)
    )
    assert lone.play(scenario="lantern night", scenario_awards={"Lanterns lit": 3}).xp == 45


@pytest.mark.parametrize("kind", ["soldiers", "items", "holdings", "spells", "scenarios"])
def test_each_form_saves_and_reopens_with_only_a_name(web, shelf, kind):
    drawn = {field.html_name: field.value() for field in web.get(f"{shelf}/{kind}/new/").context["form"]}
    filled = {name: value for name, value in drawn.items() if value not in (None, False) or value == 0}
    web.post(f"{shelf}/{kind}/new/", filled | {"name": "Ours", "school": "Witch", "specialist": ""})
    (entry,) = next(entries for name, _, entries in web.get(f"{shelf}/").context["shelves"] if name == kind)
    assert web.get(f"{shelf}/{kind}/{entry.key}/").context["form"]["name"].value() == "Ours"


@pytest.mark.parametrize(
    ("kind", "values", "reason"),
    [
        ("soldiers", {"name": "warhound"}, "already one called War Hound"),
        ("soldiers", {"name": " ! "}, "letter or a digit"),
        ("soldiers", {"name": "Giant", "health": 0}, "“health” is wrong"),
        ("items", {"name": "Blade", "gear": "Sword"}, "not ordinary gear"),
        ("spells", {"name": "Zap", "school": "Wizardry"}, "no school called"),
        ("scenarios", {"name": "Twice", "awards": [{"label": "A"}, {"label": "a"}]}, "label of its own"),
        ("dragons", {}, "The kinds of custom content are"),
    ],
)
def test_bad_definitions_are_refused(api, shelf, kind, values, reason):
    assert reason in api.refusal(f"{shelf}/{kind}", values)


def test_a_campaigns_content_is_for_its_warbands(band, campaign, organiser):
    Api(organiser).ok(f"/libraries/{campaign.revision.library_id}/items", {"name": "Club Pin", "price": 0})
    band.do(buy, item="Club Pin")
    assert band.vault == ["Club Pin"]


def test_editing_a_spell_leaves_those_who_know_it_and_items_that_help_it(lone, api, shelf):
    spell = {"name": "Огонь", "school": "Necromancer"}
    key = api.ok(f"{shelf}/spells", spell)["key"]
    api.ok(f"{shelf}/spells", spell | {"name": "Лёд"})
    api.ok(f"{shelf}/items", {"name": "Tinderbox", "spell": "Огонь", "spell_bonus": 3})
    lone.teach("Огонь", "Лёд")
    lone.give("Tinderbox", to="wizard")
    api.ok(f"{shelf}/spells/{key}", spell | {"name": "Flame", "cast": "before a game", "fight": 20}, "PUT")
    assert (lone.needs("Огонь")[0], lone.needs("Лёд")[0]) == (7, 10)
    with lone.refused("cannot cast"):
        lone.cast("Огонь", 20)


def test_a_retired_starting_item_does_not_block_a_fresh_start(lone, api, shelf):
    key = api.ok(f"{shelf}/items", {"name": "Charm"})["key"]
    lone.house_rules(starting_items=["Charm", "Fate Stone"])
    api.ok(f"{shelf}/items/{key}", method="DELETE")
    lone.play(down={"wizard": [1]})
    roster = api.ok(f"/warbands/{lone.id}/wizard", {"school": "Necromancer", "spells": EXAMPLE.spells})
    assert [item["name"] for item in roster["vault"]] == ["Fate Stone"]
