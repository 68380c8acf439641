from urllib.parse import parse_qs, urlsplit

import pytest

from campaigns.kingdoms.models import Army
from campaigns.kingdoms.printing import army_sheet
from campaigns.kingdoms.rules.armies import Choice, Trait
from campaigns.kingdoms.rules.elements import element_types
from campaigns.kingdoms.services.armies import describe_army
from campaigns.services.setup import edit_campaign
from tests.campaigns.kingdoms.support import HOST, pts
from tests.support import Api, pdf_pages, queries_for, signed_in, words

DRAFT = {
    "drafted": 1,
    "budget": "19",
    "unit": "hott",
    "count-blades": " 2",
    "count-hero": "+1",
    "general": "blades-1",
}


def test_a_visitor_builds_and_prints_an_army(site, client):
    page = words(client.get("/armies/new/", DRAFT))
    assert "1,583⅓ points are 19 AP" in page
    assert "A legal army, with 11 AP to spare" in page
    assert "marks Hero with an X" in words(client.get("/armies/new/", DRAFT | {"barred": "hero"}))
    (sheet,) = pdf_pages(
        client.post("/armies/sheet.pdf", DRAFT | {"name-hero-0": "#Ülf *the* $bold$"}).content
    )
    assert "#Ülf *the* $bold$ Hero, mounted 4 +5 +5 500 200 500" in sheet


def test_lowering_a_count_drops_a_plain_element(site, client):
    rows = {"name-blades-0": "", "name-blades-1": "Guard", "name-blades-2": "", "general": "blades-2"}
    form = client.get("/armies/new/", DRAFT | rows).context["form"]
    assert [(choice.name, choice.general) for choice in form.choices[:2]] == [("Guard", False), ("", True)]


def test_a_draft_survives_signing_in_and_is_then_saved(web, client, owner):
    to_sign_in = client.post(
        "/armies/new/", DRAFT | {"save": "", "name": "Raiders", "mercenary-hero-0": "on"}
    ).url
    (draft,) = parse_qs(urlsplit(to_sign_in).query)["next"]
    assert "8 of 19 AP" in words(web.get(draft))
    web.post("/armies/new/", parse_qs(urlsplit(draft).query) | {"save": ""})
    army = owner.armies.get()
    assert (army.name, army.budget.army_points) == ("Raiders", 19)
    assert [(choice.general, choice.mercenary) for choice in army.choices] == [
        (False, False),
        (True, False),
        (False, True),
    ]
    assert "A legal army, with 11 AP to spare" in words(web.get(army.get_absolute_url()))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"budget": "lots"}, "is not a number"),
        ({"count-hordes": "199"}, "200 elements at most"),
        ({"count-god": "x"}, "God: “x” is not"),
    ],
)
def test_bad_input_keeps_the_rest_and_saves_nothing(web, owner, change, message):
    response = web.post("/armies/new/", DRAFT | {"save": "", "name-hero-0": "Ulf"} | change)
    assert message in words(response)
    assert not owner.armies.exists()
    assert 'name="count-hero" value="+1"' in response.content.decode()


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("each", [1, 9])
@pytest.mark.slow
def test_the_largest_sheet_is_one_page(war, paper, each):
    war.list_for(
        war.north, traits=[Trait(name=f"Trait {n}", cost=n, effect="long words " * 18) for n in range(8)]
    )
    choices = [Choice(type=key, name="W" * 40) for key in element_types()] * each
    (sheet,) = pdf_pages(
        army_sheet(
            describe_army(Army(kingdom=war.north), name="W" * 60, budget=pts(2000), choices=choices),
            paper=paper,
        )
    )
    for text in (
        "Not a legal army",
        "Trait 7",
        "+1 after the roll",
        "Move mercenaries",
        "Aerial Hero Ensorcelled",
    ):
        assert text in sheet


def test_an_organiser_fills_in_the_lists(war, organiser):
    client = signed_in(organiser)
    faction = {
        "name": "Men of Hawkshold",
        "barred-god": "on",
        "most-hero": "1",
        "trait-0-name": "Rally",
        "trait-0-cost": "2",
    }
    client.post(war.url(f"factions/{war.north.faction_id}/"), faction)
    client.post(
        war.url("buildings/new/"), {"name": "Stables", "cost": "3 AP", "unlocks": ["knights", "riders"]}
    )
    client.post(
        war.url("lists/rules/"), {"per_win": "5", "per_draw": "1", "cas_a_bound": "3", "spoils": " 1,500 "}
    )
    page = words(client.get(war.url("lists/")))
    for text in (
        "X God Hero: 1 at most Rally 2 CAs",
        "Stables Unlocks Knights and Riders. 250",
        "Score for a win 5",
        "1,500 points (18 AP)",
    ):
        assert text in page


def test_publishing_shows_the_table_and_board_but_no_army(war, client):
    war.territory("Vale", "North")
    war.round()
    war.report(war.battle(wager="1 AP"), defender=[4])
    public = f"/clubs/{war.campaign.public_token}/"
    assert client.get(public).status_code == 404
    edit_campaign(campaign=war.campaign, published=True)
    assert "Vale North 100 pts" in words(client.get(public))
    assert b"/kingdoms/" not in client.get(public).content
    assert "X-Frame-Options" not in client.get(f"{public}embed/")
    row = client.get(f"{public}standings.csv").content.decode().splitlines()[1]
    assert row == '1,"North","owner","Men of Hawkshold",3,1,1,0,0,4,0,1,1183.33,14.2'
    assert (
        b"SUMMARY:North v South" in client.get(f"/clubs/calendar/{war.campaign.calendar_token}.ics").content
    )


@pytest.mark.parametrize("page", ["", "battles/", "board/", "lists/", "club/", "kingdoms/{}/"])
@pytest.mark.slow
def test_queries_do_not_grow_with_the_campaign(war, web, organiser, page):
    def grow(name):
        war.found(organiser, name)
        war.territory(name, name)
        war.building(name, requires=[building.pk for building in war.campaign.buildings.all()])
        war.round()
        war.report(war.battle("North", name, territory=name, wager=1))

    url = war.url(page.format(war.north.pk))
    grow("East")
    few, _ = queries_for(web, url)
    grow("West")
    grow("Middle")
    many, text = queries_for(web, url)
    assert (many, "Middle" in text) == (few, True)


def test_a_campaign_through_the_api(organiser, owner):
    host, guest = Api(organiser), Api(owner)
    campaign = host.ok("/kingdom-campaigns", {"name": "Crowns", "house_rules": {"stronghold_income": "3 AP"}})
    path = f"/kingdom-campaigns/{campaign['id']}"
    for api, name in ((host, "North"), (guest, "South")):
        south = api.ok(
            f"{path}/kingdoms", {"join_code": campaign["join_code"], "name": name, "faction": "rome"}
        )
    host.ok(f"{path}/buildings", {"name": "Barracks", "cost": 100, "budget": 100})
    (battle,) = host.ok(f"{path}/rounds", {"size": 1500, "starts_on": "2026-01-05"})["battles"]
    built = guest.ok(f"{path}/kingdoms/{south['id']}/buildings", {"building": "barracks"})
    assert built["treasury"] == {"bgfw": "150", "hott": "1.8", "army_points": 1}
    elements, battle = [choice.model_dump() for choice in HOST], f"{path}/battles/{battle}"
    for role in ("attacker", "defender"):
        armies = host.ok(f"{battle}/armies/{role}", {"elements": elements}, "PUT")
    assert [armies[role]["army"]["budget"]["hott"] for role in ("attacker", "defender")] == ["19.2", "18"]
    guest.ok(f"{battle}/table", {"action": {"do": "begin", "side": "attacker"}})
    table = guest.ok(
        f"{battle}/table", {"action": {"do": "mark", "side": "defender", "element": 0, "lost": True}}
    )
    assert table["beaten"] == "defender"
    assert guest.ok(f"{battle}/report", {})["ending"] == "general_lost"
    assert [
        (row["name"], row["score"], row["ap_destroyed"]) for row in guest.ok(f"{path}/standings")["rows"]
    ] == [("South", 3, 2), ("North", 0, 0)]
    assert host.ok(f"{battle}/corrections", {"reason": "A slip", "outcome": "draw", "ending": "time"})[
        "defender"
    ]["lost"] == [0]
    saved = guest.ok("/armies", {"budget": "10 AP", "elements": elements, "kingdom": south["id"]})
    assert saved["verdict"]["problems"] == ["The army costs 12 AP, which is 1 over its budget of 11."]
