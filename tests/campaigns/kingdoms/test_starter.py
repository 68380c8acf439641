"""A campaign that begins as the house set."""

import pytest

from benchmarks.starter._model import Model, Offer, best_plan
from benchmarks.starter._study import study
from campaigns.kingdoms.models import KingdomsCampaign
from campaigns.kingdoms.realm import estate_of
from campaigns.kingdoms.rules.armies import judge
from campaigns.kingdoms.rules.elements import element_types
from campaigns.kingdoms.services import buildings, kingdoms, setup, treasury
from campaigns.kingdoms.services._starter import create_from_starter
from tests.campaigns.kingdoms.support import army, pts
from tests.limits import check_between, refused
from tests.support import queries_for, signed_in, words

CREATE = "/campaigns/new/kingdoms/"
OURS = "our own house set, not the publisher's"
FIRST_TYPES = {"blades", "spears", "shooters", "warband", "hordes"}


@pytest.fixture
def isle(organiser):
    return create_from_starter(name="Isle", players=2, by=organiser)


def found(campaign, faction, by):
    return kingdoms.found_kingdom(campaign=campaign, name=faction, faction=faction, by=by)


def test_the_starter_has_its_rules_buildings_and_map(isle, owner):
    rules = isle.rules
    assert [size.army_points for size in rules.round_sizes] == [18, 18, 18, 21, 21, 24, 24, 24, 30, 36]
    assert (rules.spoils, rules.conquest, rules.rank_by_land, isle.from_starter) == (
        pts(50),
        True,
        True,
        True,
    )
    assert (isle.buildings.count(), isle.territories.count()) == (12, 11)
    assert [needed.name for needed in isle.buildings.get(name="Tiltyard").requires.all()] == ["Stables"]
    assert isle.buildings.get(name="Citadel").budget == pts("2 AP")
    assert estate_of(found(isle, "Rome", owner)).income == pts(200)


def test_house_rules_are_laid_over_the_starters(organiser):
    house_rules = {"spoils": "1 AP", "conquest": False}
    create_from_starter(name="Isle", players=2, house_rules=house_rules, by=organiser)
    rules = KingdomsCampaign.objects.get().rules
    assert (rules.spoils, rules.conquest, len(rules.round_sizes)) == (pts("1 AP"), False, 10)


@pytest.mark.slow
def test_it_is_for_two_to_sixteen(organiser):
    check_between(
        lambda count: create_from_starter(name="Isle", players=count, by=organiser),
        2,
        16,
        "The number of players must be from 2 to 16.",
    )


def test_a_whole_list_bars_what_it_lacks_and_a_part_list_bars_nothing(isle):
    factions = {faction.name: faction for faction in isle.factions.all()}
    allowed = set(element_types()) - set(factions["Rome"].barred)
    assert allowed == {"blades", "spears", "shooters", "lurkers", "riders", "hero"}
    assert factions["Rome"].units["spears"] == ["Triarii", "Italian Spearmen"]
    assert [name for name in factions if not factions[name].barred] == [
        "Lords of Vlachold",
        "Macedon",
        "Persia",
    ]
    assert [faction.most for faction in factions.values()] == [{"hero": 1}] * 16


@pytest.mark.slow
def test_every_faction_starts_with_foot_alone_and_can_fill_its_first_army(isle, owner):
    for faction in isle.factions.all():
        allowance = estate_of(found(isle, faction.name, owner)).allowance(pts("18 AP"))
        open_types = [key for key in element_types() if not allowance.why_closed(key)]
        assert set(open_types) <= FIRST_TYPES, faction
        assert judge(army(general=open_types[0], **{open_types[0]: 9}), allowance).legal, faction


@pytest.mark.slow
def test_the_services_would_store_each_list_and_building_just_as_it_ships(isle):
    before = list(isle.factions.values()), list(isle.buildings.values())
    for faction in isle.factions.all():
        lists = {name: getattr(faction, name) for name in ("name", "barred", "most", "units")}
        setup.save_faction(faction=faction, **lists)
    for building in isle.buildings.all():
        details = {name: getattr(building, name) for name in ("name", "cost", "income", "budget", "unlocks")}
        buildings.save_building(building=building, requires=list(building.requires.all()), **details)
    assert (list(isle.factions.values()), list(isle.buildings.values())) == before


def test_the_hall_of_heroes_gives_one_hero(isle, owner, organiser):
    rome = found(isle, "Rome", owner)

    def is_legal(heroes):
        return judge(army(blades=4, hero=heroes), estate_of(rome).allowance(pts(1500))).legal

    assert not is_legal(1)
    treasury.adjust(kingdom=rome, amount=pts(800), reason="A gift", by=organiser)
    for name in ("Keep", "Hall of Heroes"):
        treasury.build(kingdom=rome, building=name, by=owner)
    assert (is_legal(1), is_legal(2)) == (True, False)


def test_a_wrong_house_rule_leaves_no_campaign(organiser):
    with refused("The field “round_sizes” is wrong: “lots” is not a number."):
        create_from_starter(name="Isle", players=2, house_rules={"round_sizes": "lots"}, by=organiser)


def test_the_page_offers_the_starter_first_and_makes_it_once(web):
    page = words(web.get(CREATE))
    assert page.index(OURS) < page.index("Create the campaign") < page.index("Start blank instead")
    for _ in range(2):
        web.post(CREATE, {"name": "Isle", "players": "3", "csrfmiddlewaretoken": "one-drawing"})
    campaign = KingdomsCampaign.objects.get()
    assert campaign.territories.count() == 16
    assert OURS in words(web.get(f"/campaigns/{campaign.pk}/lists/"))


@pytest.mark.parametrize("sent", [{}, {"players": "4", "blank": ""}, {"players": "", "blank": ""}])
def test_a_blank_campaign_is_as_it_was(web, sent):
    web.post(CREATE, {"name": "Ours", **sent})
    campaign = KingdomsCampaign.objects.get()
    assert (campaign.house_rules, campaign.buildings.count(), campaign.territories.count()) == ({}, 0, 0)
    assert all(faction.is_empty and not faction.units for faction in campaign.factions.all())
    assert OURS not in words(web.get(f"/campaigns/{campaign.pk}/lists/"))


@pytest.mark.parametrize(("players", "said"), [("17", "must be from 2 to 16"), ("", "is required")])
def test_a_wrong_count_keeps_the_name(web, players, said):
    response = web.post(CREATE, {"name": "Isle", "players": players})
    assert said in words(response)
    assert b'value="Isle"' in response.content
    assert not KingdomsCampaign.objects.exists()


def test_the_lists_in_play_come_first_and_the_rest_are_folded(isle, owner, organiser):
    client, url = signed_in(organiser), f"/campaigns/{isle.pk}/lists/"
    found(isle, "Wuxing", owner)
    few, page = queries_for(client, url)
    assert page.index("Wuxing") < page.index("15 factions not in play") < page.index("Carthage")
    found(isle, "Rome", owner)
    more, page = queries_for(client, url)
    assert "Only Blades, Spears, Shooters, Lurkers, Riders and Hero. Hero: 1 at most" in page
    assert page.index("Triarii") < page.index("14 factions not in play")
    assert more == few


def test_a_tenth_more_wins_as_often_as_the_model_says():
    assert [Model().chance(edge, 0, 20) for edge in (-2, 0, 2)] == pytest.approx([0.4, 0.5, 0.6])


@pytest.mark.parametrize(("cost", "order"), [(100, ("Mine", "Keep")), (150, ("Keep",))])
def test_the_best_plan_buys_income_only_if_it_brings_strength_sooner(cost, order):
    mine = Offer("Mine", cost, income=200, budget_ap=0, dearest_type_ap=0, requires=frozenset())
    keep = Offer("Keep", 300, income=0, budget_ap=1, dearest_type_ap=0, requires=frozenset())
    assert best_plan((mine, keep), (100,) * 4, (20,) * 4, Model()).order == order


@pytest.mark.slow
def test_a_tiny_simulation_comes_out_the_same_through_the_services(site):
    leaders, land, _, bought, factions, policies = study(seasons=1, checked=1, clubs=[2])
    assert "| Control, 2 players | 1 |" in leaders
    assert "| 2 | 3 | 100% |" in land
    assert "| Keep | 300 | 16 | 2 |" in bought
    assert (len(factions.splitlines()), len(policies.splitlines())) == (2 + 16, 2 + 5)
    assert not KingdomsCampaign.objects.exists()
