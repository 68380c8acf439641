"""What an import adds to the library: not for hire until it is priced, and taken up once it is defined."""

import pytest
from django.urls import reverse

from campaigns.services.membership import join_campaign
from tests.support import found, words
from tests.warbands.moving.support import bring, describe
from warbands.services._taking_up import changed_names, take_up
from warbands.services.figures import hire_soldier
from warbands.services.library import KINDS, define
from warbands.transfer.own import export_warband


@pytest.fixture
def moved(owner):
    return describe(
        owner,
        wizard={"name": "Morwen", "items": ["Staff", "Moon Lantern"]},
        soldiers=[{"type": "Yeti", "stats": {"fight": 4}}],
        spells=[{"name": "Frost Nip"}],
        vault=["Moon Lantern"],
        base="Windmill",
    )


@pytest.fixture
def redefine(moved):
    library = moved.warband.revision.library

    def change(shelf, **values):
        (entry,) = KINDS[shelf].entries(library)
        return define(library=library, kind=KINDS[shelf], values=entry.definition | values, entry=entry).key

    return change


def test_an_imported_type_is_not_for_hire_until_it_has_a_price(moved, redefine, owner, web):
    other, library = found(owner, soldiers=[]), moved.warband.revision.library
    with other.refused("No price is set yet"):
        other.do(hire_soldier, kind="Yeti")
    form = web.get(reverse("library:edit", args=[library.pk, "soldiers", redefine("soldiers")])).context[
        "form"
    ]
    assert form["price"].value() is None
    redefine("soldiers", price=60)
    assert other.do(hire_soldier, kind="Yeti").gold == -60
    assert changed_names(moved.warband) == []


def test_an_items_price_and_effects_are_taken_up_as_one_step(moved, redefine, stranger):
    key = redefine("items", will=2, sale_price=90, charges=3)
    assert moved.stats("wizard")[4] == 4
    assert moved.do(take_up, key=key).summary == "Took up the library's Moon Lantern"
    with moved.refused("no old version of that"):
        moved.do(take_up, key=key)
    for band in (moved, bring(stranger, export_warband(moved.warband))):
        assert band.stats("wizard")[4] == 6
        assert [(item.sale_price, item.charges) for item in band.roster.vault] == [(90, 3)]
        band.undo()
        assert band.stats("wizard")[4] == 4


def test_soldiers_spells_and_bases_are_taken_up_too(moved, redefine):
    keys = [
        redefine("soldiers", health=16),
        redefine("spells", school="Witch", casting_number=12),
        redefine("holdings", move=1),
    ]
    for key in keys:
        moved.do(take_up, key=key)
    assert (moved.stats("Yeti"), moved.spells) == ((7, 4, 0, 10, 0, 16), {"Frost Nip": 14})


def test_what_its_carrier_can_no_longer_carry_goes_to_the_vault(moved, redefine):
    moved.do(take_up, key=redefine("items", kind="armour", gear="Shield"))
    assert moved.vault == ["Moon Lantern"] * 2


def test_the_library_and_the_vault_lead_to_it(moved, redefine, web):
    key, link = redefine("items", will=2), moved.url("updates")
    pages = (moved.warband.revision.library.get_absolute_url(), moved.url("vault"))
    assert all(link in web.get(page).content.decode() for page in pages)
    assert "New: Moon Lantern, +2 Will" in words(web.get(link))
    web.post(link, {"key": key})
    assert not any(link in web.get(page).content.decode() for page in pages)


def test_in_a_campaign_it_takes_an_organiser(moved, redefine, campaign, web):
    join_campaign(campaign=campaign, warband=moved.warband, by=moved.by)
    key = redefine("items", fight=9)
    assert web.post(moved.url("updates"), {"key": key}).status_code == 403
    assert "An organiser can update the warband" in words(web.get(moved.url("vault")))
