"""A kingdom's page: its build tree, and the next round."""

import pytest

from campaigns.kingdoms._build_tree import DEEPEST, build_tree
from campaigns.kingdoms._next_round import forecast_for
from campaigns.kingdoms.models import Faction
from campaigns.kingdoms.realm import estate_of
from campaigns.kingdoms.services import kingdoms, treasury
from campaigns.kingdoms.services.buildings import MAX_BUILDINGS
from tests.campaigns.kingdoms.support import pts
from tests.support import queries_for, signed_in, words


def build(war, *names):
    for name in names:
        treasury.build(kingdom=war.north, building=name, by=war.organiser)


def outline(branches):
    return {branch.building.name: outline(branch.branches) for branch in branches}


def branches_of(war):
    found, waiting = {}, build_tree(estate_of(war.north))
    for branch in waiting:
        found[branch.building.name] = branch
        waiting += branch.branches
    return found


@pytest.fixture
def club_tree(war):
    war.building("Stables", cost=200, unlocks=["riders"])
    war.building("Keep", cost=300, budget="1 AP")
    war.building("Forge", cost=400, requires=["Keep"], income=50)
    war.building("Tiltyard", cost=600, requires=["Stables", "Forge"], unlocks=["knights", "riders"])


def test_a_building_with_several_prerequisites_is_drawn_once_under_the_deepest(war, club_tree):
    assert outline(build_tree(estate_of(war.north))) == {"Stables": {}, "Keep": {"Forge": {"Tiltyard": {}}}}


def test_each_building_says_what_it_still_needs(war, club_tree):
    assert branches_of(war)["Tiltyard"].needs == [
        "Needs Stables and Forge first, and 1 building before that: 1,500 points (18 AP) in all."
    ]
    build(war, "Stables", "Keep")
    tiltyard = branches_of(war)["Tiltyard"]
    assert tiltyard.needs == ["Needs Forge first: 1,000 points (12 AP) in all."]
    assert tiltyard.gives == ["Unlocks Knights.", "Another building already unlocks Riders."]
    assert [building.name for building in tiltyard.also_after] == ["Stables"]
    build(war, "Forge")
    assert branches_of(war)["Tiltyard"].needs == ["The treasury is 500 points (6 AP) short."]


@pytest.mark.parametrize(("cost", "can_build"), [(999, True), (1000, True), (1001, False)])
def test_a_building_can_be_built_up_to_the_whole_treasury(war, cost, can_build):
    war.building("Keep", cost=cost)
    keep = branches_of(war)["Keep"]
    assert (keep.can_build, bool(keep.needs)) == (can_build, not can_build)


def test_a_building_says_what_it_opens_for_this_faction(war, web, club_tree):
    war.list_for(war.north, barred=["riders"], most={"knights": 2})
    Faction.objects.filter(pk=war.north.faction_id).update(units={"knights": ["Lancers", "<b>"]})
    page = web.get(war.north.get_absolute_url())
    assert "Unlocks Knights (Lancers, &lt;b&gt;, 2 at most)." in page.content.decode()
    assert (
        "Unlocks nothing for Men of Hawkshold, whose list bars Riders. Other buildings need it, though."
    ) in words(page)
    assert "Unlocks Riders." in words(web.get(war.south.get_absolute_url()))


def test_a_building_that_is_no_use_to_the_faction_comes_last(war, club_tree):
    war.building("Kennels", cost=100, unlocks=["beasts"])
    war.list_for(war.north, barred=["beasts", "riders"])
    assert list(outline(build_tree(estate_of(war.north)))) == ["Stables", "Keep", "Kennels"]
    assert list(outline(build_tree(estate_of(war.south)))) == ["Kennels", "Stables", "Keep"]


def test_everyone_sees_the_tree_and_only_those_who_rule_can_build(war, web, clubmate, club_tree):
    seen = words(signed_in(clubmate).get(war.north.get_absolute_url()))
    assert ("Tiltyard" in seen, "Build Keep" in seen) == (True, False)
    assert "Build Keep" in words(web.get(war.north.get_absolute_url()))


@pytest.mark.slow
def test_the_longest_chain_is_drawn_in_order_with_no_more_queries(war, web):
    war.building("Hall 0")
    few, _ = queries_for(web, war.north.get_absolute_url())
    halls = [war.campaign.buildings.get()]
    for number in range(1, MAX_BUILDINGS):
        halls.append(war.campaign.buildings.create(name=f"Hall {number}"))
        halls[-1].requires.add(halls[-2])
    many, page = queries_for(web, war.north.get_absolute_url())
    assert many == few
    assert "Needs Hall 198 first, and 198 buildings before that" in page
    level = build_tree(estate_of(war.north))
    for _ in range(DEEPEST):
        (level,) = [branch.branches for branch in level]
    assert [branch.building for branch in level] == halls[DEEPEST:]


def test_a_circle_of_prerequisites_from_a_file_is_still_drawn(war):
    egg = war.building("Egg")
    egg.requires.add(war.building("Hen", requires=["Egg"]))
    assert outline(build_tree(estate_of(war.north))) == {"Egg": {}, "Hen": {}}
    assert branches_of(war)["Egg"].needs[0].startswith("Needs Hen first")


def test_the_forecast_is_what_the_next_round_then_pays_and_allows(war, web, club_tree):
    war.rules(stronghold_income=100, round_sizes="18, 21 AP")
    vale = war.territory("Vale", "North", income=75)
    build(war, "Keep", "Forge")
    war.round()
    page = web.get(war.north.get_absolute_url())
    for line in (
        "Round 2, as things stand",
        "Income Brings the treasury to 750 points (9 AP) 225 points, or 2.7 AP",
        "The stronghold 100 points, or 1.2 AP Vale 75 points, or 0.9 AP Forge 50 points, or 0.6 AP",
        "The army may spend 22 AP 1,833⅓ points, or 22 AP",
        "battle size 1,750 points, or 21 AP Keep 83⅓ points, or 1 AP",
    ):
        assert line in words(page)
    assert f'{vale.pk}/"><strong>Vale' in page.content.decode()
    battle = war.round(size="21 AP").battles.get()
    assert war.treasuries()[0] == 750
    assert war.muster(battle).forces.get(kingdom=war.north).army.budget == pts("22 AP")


def test_a_round_that_is_planned_but_not_begun_is_the_next(war):
    war.round()
    for size in (1750, 3000):
        war.round(size=size, pay_income=False, pair_kingdoms=False)
    forecast = forecast_for(estate_of(war.north))
    assert (forecast.number, forecast.budget) == (2, pts(1750))


def test_an_army_is_planned_for_the_battle_to_come_and_then_for_the_next_round(war, web):
    war.rules(round_sizes="18, 21 AP")
    battle, address = war.round().battles.get(), f"/armies/new/?kingdom={war.north.pk}"
    assert web.get(address).context["army"].budget == pts("18 AP")
    war.report(war.muster(battle))
    assert web.get(address).context["army"].budget == pts("21 AP")


def test_a_kingdom_that_has_left_has_no_next_round(war, organiser):
    kingdoms.leave(kingdom=war.north, by=organiser)
    assert "Next round" not in words(signed_in(organiser).get(war.north.get_absolute_url()))


def test_a_kingdom_with_no_land_is_told_that_it_cannot_conquer(war, web):
    def is_told():
        return "cannot conquer until an organiser gives it" in words(web.get(war.north.get_absolute_url()))

    assert not is_told()
    war.rules(conquest=True)
    assert is_told()
    war.territory("Vale", "North")
    assert not is_told()


def test_the_swatches_mark_the_colours_of_other_kingdoms(war, web):
    page = words(web.get(f"{war.north.get_absolute_url()}manage/"))
    assert (page.count("In use"), f"{war.south.colour.title()} In use" in page) == (1, True)
