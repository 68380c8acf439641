"""The army builder: saving through signing in, printing, the budget's unit, and armies for a kingdom."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest
from django.test import Client

from campaigns.kingdoms.models import Army, Faction
from campaigns.kingdoms.services import armies, kingdoms
from tests.campaigns.kingdoms.support import HOST, pts
from tests.support import Api, pdf_pages, signed_in, words

DRAFT = {
    "drafted": 1,
    "name": "Raiders",
    "budget": "1500",
    "count-blades": 2,
    "name-blades-0": "Ülf & Sons",
    "name-blades-1": "",
    "general": "blades-1",
}
PASSWORD = "a long winter's road"


def long_draft(elements):
    names = {f"name-hordes-{place}": f"{place:Ü>40}" for place in range(elements)}
    return DRAFT | {"count-hordes": elements} | names


def sign_in(client, url, user):
    user.set_password(PASSWORD)
    user.save()
    return client.post(url, {"username": user.username, "password": PASSWORD}, follow=True)


@pytest.mark.parametrize("draft", [DRAFT, long_draft(198)], ids=["small", "too long for an address"])
def test_signing_in_saves_the_army(client, owner, draft):
    asked = client.post("/armies/new/", draft | {"save": ""}, follow=True)
    assert "Sign in or sign up, and Raiders will be saved." in words(asked)
    page = sign_in(client, asked.redirect_chain[-1][0], owner)
    army = owner.armies.get()
    assert (page.request["PATH_INFO"], army.budget) == (army.get_absolute_url(), pts(1500))
    assert len(army.choices) == 2 + draft.get("count-hordes", 0)
    assert "Ülf & Sons" in [choice.name for choice in army.choices]
    assert "Raiders is saved." in words(page)


def test_an_army_from_each_of_two_tabs_is_saved(client, owner):
    for name in ("First", "Second"):
        to_sign_in = client.post("/armies/new/", DRAFT | {"name": name, "save": ""}).url
    sign_in(client, to_sign_in, owner)
    assert {army.name for army in owner.armies.all()} == {"First", "Second"}


def test_signing_up_saves_it_once_however_often_it_was_sent(site, client):
    for _ in range(2):
        to_sign_in = client.post("/armies/new/", DRAFT | {"save": ""}).url
    account = {"username": "newcomer", "password1": PASSWORD, "password2": PASSWORD}
    page = client.post(to_sign_in.replace("sign-in", "sign-up"), account, follow=True)
    assert "Raiders is saved." in words(page)
    back = client.get(to_sign_in, follow=True)
    assert back.request["PATH_INFO"] == Army.objects.get(owner__username="newcomer").get_absolute_url()


def test_signing_in_on_another_browser_shows_the_draft_and_says_that_it_is_not_saved(client, web, owner):
    page = words(web.get(client.post("/armies/new/", DRAFT | {"save": ""}).url, follow=True))
    assert "This army is not saved yet" in page
    assert "4 of 18 AP" in page
    assert not owner.armies.exists()


def test_changes_sent_after_being_signed_out_come_back_and_say_that_they_are_not_saved(client, owner):
    army = armies.save_army(army=Army(owner=owner), name="Host", budget=pts(2000), choices=HOST)
    page = words(sign_in(client, client.post(army.get_absolute_url(), DRAFT | {"save": ""}).url, owner))
    assert "This army is not saved yet" in page
    assert "4 of 18 AP" in page
    assert owner.armies.get().name == "Host"


def test_the_sheets_address_holds_the_list_and_no_secret(site, client):
    address = client.post("/armies/new/", DRAFT | {"print": "letter", "csrfmiddlewaretoken": "x"}).url
    assert urlsplit(address).path == "/armies/sheet.pdf"
    assert "csrf" not in address
    assert parse_qs(urlsplit(address).query)["paper"] == ["letter"]
    (sheet,) = pdf_pages(Client().get(address).content)
    assert "Raiders" in sheet
    assert "Ülf & Sons" in sheet


def test_the_address_keeps_the_element_that_lowering_a_count_kept(site, client):
    lowered = DRAFT | {"count-blades": 1, "name-blades-0": "", "name-blades-1": "Guard", "print": "a4"}
    query = parse_qs(urlsplit(client.post("/armies/new/", lowered).url).query)
    assert (query["name-blades-0"], query["general"]) == (["Guard"], ["blades-0"])


@pytest.mark.slow
def test_a_list_too_long_for_an_address_is_printed_at_once(site, client):
    sheet = client.post("/armies/new/", long_draft(198) | {"print": "a4"})
    assert "198 × Hordes" in "".join(pdf_pages(sheet.content))


def test_a_list_that_cannot_be_printed_stays_on_the_page(site, client):
    page = client.post("/armies/new/", DRAFT | {"budget": "lots", "print": "a4"})
    assert "is not a number" in words(page)
    assert page.context["form"].choices[0].name == "Ülf & Sons"


@pytest.mark.parametrize(
    ("drawn", "sent", "shown", "means"),
    [
        (("1500", "bgfw"), ("1500", "hott"), "18", "1500"),
        (("1,600 pts", "bgfw"), ("1,600 pts", "hott"), "19.2", "1600"),
        (("18", "hott"), ("18", "bgfw"), "1500", "1500"),
        (("19", "hott"), ("19", "bgfw"), "1583⅓", "19 AP"),
        (("0.01", "hott"), ("0.01", "bgfw"), "0.01 AP", "0.01 AP"),
        (("18 AP", "bgfw"), ("18 AP", "hott"), "18", "1500"),
        # Too few points for one element, so they were meant as AP.
        (("83", "bgfw"), ("83", "hott"), "83", "83 AP"),
        (("83⅓", "bgfw"), ("83⅓", "hott"), "1", "1 AP"),
        (("84", "bgfw"), ("84", "hott"), "1.008", "84"),
        # Too many AP for a battle, so they were meant as points.
        (("499", "hott"), ("499", "bgfw"), "41583⅓", "499 AP"),
        (("500", "hott"), ("500", "bgfw"), "500", "500"),
        # Both changed at once, as they can without scripts.
        (("2000", "bgfw"), ("30", "hott"), "30", "2500"),
        (("1500", "bgfw"), ("1500", "bgfw"), "1500", "1500"),
    ],
)
def test_switching_the_unit_keeps_the_budget(site, client, drawn, sent, shown, means):
    fields = dict(zip(("was_budget", "was_unit", "budget", "unit"), drawn + sent, strict=True))
    page = client.get("/armies/new/", DRAFT | fields)
    assert (page.context["form"]["budget"].value(), page.context["army"].budget) == (shown, pts(means))
    assert f'name="was_budget" value="{shown}"' in page.content.decode()


def test_switching_the_unit_of_a_bad_amount_keeps_what_was_typed(site, client):
    fields = {"was_budget": "lots", "budget": "lots", "was_unit": "bgfw", "unit": "hott"}
    assert "“lots” is not a number" in words(client.get("/armies/new/", DRAFT | fields))


@pytest.fixture(params=["left", "handed over"])
def orphan(request, war, organiser, stranger):
    """A saved army whose kingdom its owner no longer plays."""
    kingdom = war.found(organiser, "East", kept_for="Cy")
    war.list_for(kingdom, barred=["hero"])
    army = Army(owner=organiser, kingdom=kingdom)
    armies.save_army(army=army, name="Host", budget=pts(1500), choices=HOST)
    if request.param == "left":
        kingdoms.leave(kingdom=kingdom, by=organiser)
    else:
        kind = war.campaign.its_kind
        kind.hand_over(kind.member(kingdom), stranger)
    return army


def test_an_army_outlasts_its_kingdom_on_the_page(orphan, war):
    web, draft = signed_in(orphan.owner), DRAFT | {"kingdom": orphan.kingdom_id, "count-hero": 1}
    page = words(web.get(orphan.get_absolute_url()))
    assert re.search("East (has left its campaign|now belongs to another player)", page)
    assert "marks Hero with an X" in page
    for printed in (
        web.post("/armies/sheet.pdf", draft),
        web.post(orphan.get_absolute_url(), draft | {"print": "a4"}, follow=True),
    ):
        assert "marks Hero with an X" in pdf_pages(printed.content)[0]
    muster = f"{war.battle(choices=None).get_absolute_url()}attacker/muster/?from={orphan.pk}"
    assert web.get(muster).context["form"].choices == orphan.choices
    web.post(orphan.get_absolute_url(), draft | {"save": ""})
    assert (Army.objects.get().name, Army.objects.get().kingdom) == ("Raiders", orphan.kingdom)


def test_an_army_outlasts_its_kingdom_in_the_api(orphan):
    api, route = Api(orphan.owner), f"/armies/{orphan.pk}"
    read = api.ok(route)
    body = {"name": "Renamed", "budget": 1500, "elements": read["elements"], "kingdom": read["kingdom"]}
    assert api.ok(route, body, "PUT") == read | {"name": "Renamed"}
    assert "Renamed" in pdf_pages(api.send(f"{route}/sheet.pdf").content)[0]
    assert api.send("/armies", body).status_code == 404


def test_a_kingdoms_list_is_applied_only_for_those_who_may_read_it(war, clubmate, stranger):
    war.list_for(war.north, barred=["blades"])
    draft = DRAFT | {"kingdom": war.north.pk}
    assert "marks Blades" in pdf_pages(signed_in(clubmate).get("/armies/sheet.pdf", draft).content)[0]
    (sheet,) = pdf_pages(signed_in(stranger).get("/armies/sheet.pdf", draft).content)
    assert ("Ülf & Sons" in sheet, "North" in sheet, "marks Blades" in sheet) == (True, False, False)
    page = words(signed_in(stranger).get("/armies/new/", draft))
    assert "planned for a kingdom that is not yours" in page
    assert "A legal army" in page


def test_an_element_can_be_named_from_its_factions_units(war, web):
    Faction.objects.filter(pk=war.north.faction_id).update(
        units={"blades": ["Swordsmen", 'The "Old" <Guard>']}
    )
    muster = f"{war.battle(choices=None).get_absolute_url()}attacker/muster/"
    draft = DRAFT | {"count-hero": 1}
    for page in (web.get("/armies/new/", draft | {"kingdom": war.north.pk}), web.get(muster, draft)):
        html = page.content.decode()
        assert re.findall(r'list="([\w-]+)"', html) == ["units-blades"] * 2
        offered = re.search(r'<datalist id="units-blades">(.*?)</datalist>', html)[1]
        assert re.findall('value="(.*?)"', offered) == ["Swordsmen", "The &quot;Old&quot; &lt;Guard&gt;"]
    assert b"datalist" not in web.get("/armies/new/", draft).content
