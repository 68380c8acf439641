"""A campaign's kingdoms, factions, buildings and territories."""

from campaigns.kingdoms import standings
from campaigns.kingdoms.models import Faction
from campaigns.kingdoms.rules.armies import Trait
from campaigns.kingdoms.services import buildings, kingdoms, setup, territories, treasury
from tests.limits import check_between, check_most, refused
from tests.support import Api, words


def test_a_campaign_has_room_for_so_many_of_each(war, owner, monkeypatch):
    def faction(name):
        setup.save_faction(faction=Faction(campaign=war.campaign), name=name)

    for what, module, add in [
        ("kingdoms", kingdoms, lambda name: war.found(owner, name)),
        ("factions", setup, faction),
        ("buildings", buildings, war.building),
        ("territories", territories, war.territory),
    ]:
        rows = getattr(war.campaign, what)
        monkeypatch.setattr(module, f"MAX_{what.upper()}", most := rows.count() + 2)
        add("One")
        add("Two")
        with refused(f"A campaign can have {most} {what} at most."):
            add("Three")
    # A full list can still be changed.
    war.list_for(war.north, note="Proud")
    assert war.building("Hall", row=war.campaign.buildings.first()).name == "Hall"
    assert war.territory("Vale", row=war.campaign.territories.first()).name == "Vale"


def test_a_factions_list_stays_within_its_limits(war):
    check_most(
        lambda n: war.list_for(war.north, traits=[Trait(name="Rally")] * n),
        8,
        "A faction can have 8 traits at most.",
    )
    check_between(
        lambda n: war.list_for(war.north, traits=[Trait(name="Rally", cost=n)]),
        0,
        99,
        "A trait's cost must be from 0 to 99.",
    )
    check_between(
        lambda n: war.list_for(war.north, most={"hero": n}), 0, 200, "A limit must be from 0 to 200."
    )


def test_a_territory_has_a_short_name_and_a_place_on_the_board(war):
    war.territory("Vale")
    check_between(lambda n: war.territory("Moor", place=n), 1, 2, "The place must be from 1 to 2.")
    check_most(lambda n: war.territory("x" * n), 30, "The name can be 30 characters at most, and has 31.")


def test_what_is_in_use_cannot_be_deleted(war, owner, organiser):
    market, hall, vale = war.building("Market"), war.building("Hall"), war.territory("Vale")
    war.building("Keep", requires=["Hall"])
    treasury.build(kingdom=war.north, building="Market", by=owner)
    war.battle(territory="Vale", choices=None)
    with refused("Market has been built by North, so it cannot be removed."):
        buildings.delete_building(building=market)
    with refused("Hall is a prerequisite of Keep. Change that first."):
        buildings.delete_building(building=hall)
    with refused("Nobody could ever build Hall and Keep: the prerequisites go in a circle."):
        war.building("Hall", row=hall, requires=["Keep"])
    with refused("Orc Army is the faction of South, so it cannot be removed."):
        setup.delete_faction(faction=war.south.faction)
    with refused("Vale is the stake of North v South, so it cannot be removed."):
        territories.delete_territory(territory=vale, by=organiser)


def test_a_kingdom_needs_its_own_name_and_the_campaigns_choices(war, owner):
    for name, details, said in [
        ("NORTH", {}, "The campaign already has a kingdom called NORTH."),
        ("East", {"faction": "Robots"}, "The campaign has no faction “Robots”."),
        ("East", {"colour": "tartan"}, "The colour must be blue, … or …."),
        ("East", {"kept_for": "Gran"}, "Only an organiser can keep a kingdom for someone else."),
    ]:
        with refused(said):
            war.found(owner, name, **details)
    with refused("That claim link has been used or replaced. Ask your organiser for a new one."):
        kingdoms.claim_kingdom(token="", by=owner)
    war.battle()
    with refused("The kingdom has mustered an army, so only an organiser can change its faction."):
        kingdoms.edit_kingdom(kingdom=war.north, faction="Orc Army", by=owner)


def test_a_chart_draws_only_so_many_kingdoms(war, monkeypatch):
    war.rules(stronghold_income=10)
    war.round(pair_kingdoms=False)
    for most, drawn in ((3, 2), (2, 2), (1, 1)):
        monkeypatch.setattr(standings, "MOST_LINES", most)
        assert len(standings.growth_charts([war.north, war.south])[0].series) == drawn


def test_an_army_is_checked_with_counts_from_0_to_999(db):
    answers = [
        Api().send("/armies/check", {"bgfw_points": 1000, "elements": {"blades": count}})
        for count in (-1, 0, 999, 1000)
    ]
    assert [answer.status_code for answer in answers] == [422, 200, 200, 422]
    assert answers[-1].json()["detail"] == "A count of elements must be from 0 to 999."


def test_a_sheet_is_not_printed_from_a_list_with_a_bad_value(db, client):
    page = client.post("/armies/sheet.pdf", {"budget": "plenty"}, follow=True)
    assert "“plenty” is not a number." in words(page)


def test_a_barred_type_keeps_its_limit_for_when_it_is_allowed_again(war, organiser):
    war.list_for(war.north, barred=["hero"], most={"hero": 1})
    faction = war.campaign.factions.get(pk=war.north.faction_id)
    assert (faction.most, faction.limits) == ({"hero": 1}, {})
