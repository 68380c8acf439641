"""A library beside the books: its names, creatures and treasure tables, swaps and packs."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.services.setup import create_campaign
from campaigns.transfer import export_campaign, import_campaign
from common.refusals import Refusal
from common.transfer.documents import read_document
from tests.books.test_choosing import THAW
from tests.limits import refused
from tests.support import Api, Band, confirm, found, signed_in, words
from tests.warbands.test_house_rules import as_drawn
from warbands.models import ItemType
from warbands.services import library as content
from warbands.services._swapping import swap
from warbands.services.figures import hire_soldier
from warbands.services.house_rules import library_of
from warbands.services.items import buy
from warbands.transfer import _packs
from warbands.transfer._packs import export_pack, import_pack
from warbands.transfer.own import export_warband, import_own

ROWS = [
    {"up_to": 5, "gold": 30},
    {"up_to": 10, "item": "lantern", "count": 2},
    {"up_to": 15, "item": "Scroll of Rime"},
    {"up_to": 18, "item": "Grimoire"},
    {"up_to": 20, "table": "potions", "gold_per_pip": 10},
]
EVERY_KIND = {
    "spells": {"name": "Rime", "school": "Witch"},
    "items": {"name": "Lantern", "will": 1, "spell": "Rime", "spell_bonus": 1},
    "holdings": {"name": "Forge", "gold_per_game": 5},
    "soldiers": {"name": "Yeti", "price": 60, "fight": 3},
    "scenarios": {"name": "Ice Bridge", "awards": [{"label": "Crossed", "xp": 20}]},
    "creatures": {"name": "Frost Wyrm", "fight": 5, "keywords": "Large, Strong", "bounty": 25},
    "tables": {"name": "Club Hoard", "rows": ROWS},
}


def define(library, shelf, entry=None, **values):
    return content.define(library=library, kind=content.KINDS[shelf], values=values, entry=entry)


def stock(library):
    return {shelf: define(library, shelf, **values) for shelf, values in EVERY_KIND.items()}


def retire(library, shelf, entry):
    content.set_retired(library=library, kind=content.KINDS[shelf], entry=entry, retired=True)


def pack(**shelves):
    return json.dumps(
        {"format": "frostledger", "version": 2, "kind": "pack", "edition": 1, **shelves}
    ).encode()


def hoard(band, *rolls, **more):
    game = {"tallies": {"treasure_recovered": 1}, "treasure": [{"table": "Club Hoard", "rolls": rolls}]}
    return Api(band.by).ok(f"/warbands/{band.id}/games", game | more)


@pytest.fixture
def lone(owner):
    return found(owner, {"books": [THAW]}, soldiers=[])


@pytest.fixture
def library(lone):
    return lone.warband.revision.library


@pytest.fixture
def elsewhere(stranger):
    return library_of(stranger, 1)


def test_an_entry_keeps_a_name_that_a_book_has_and_stays_editable(lone, library, elsewhere):
    rose = define(library, "items", name="Crystal Rose", price=10)
    define(library, "items", rose, name="Crystal Rose", price=20, will=1)
    retire(library, "items", rose)
    content.set_retired(library=library, kind=content.KINDS["items"], entry=rose, retired=False)
    assert lone.do(buy, item="crystal rose").gold == -20
    import_own(document=read_document(export_warband(lone.warband)), by=elsewhere.owner)
    assert [entry.retired for entry in content.KINDS["items"].entries(elsewhere)] == [False]


def test_so_does_one_whose_name_the_core_has_since_taken(library):
    own = define(library, "items", name="Lamp")
    ItemType.objects.create(name="Lamp", kind="magic_item", edition=1)
    assert define(library, "items", own, name="Lamp", price=5).price == 5


def test_swapping_an_item_on_the_page(lone, library, web):
    rose = define(library, "items", name="The Crystal Rose")
    define(library, "tables", name="Club Hoard", rows=[{"up_to": 20, "item": "The Crystal Rose"}])
    lone.give("The Crystal Rose", to="wizard")
    assert f"{THAW} has its own Crystal Rose." in words(web.get(library.get_absolute_url()))
    url = f"{library.get_absolute_url()}items/{rose.key}/swap/"
    page = web.get(url)
    assert "The Pale Hand has The Crystal Rose, no effect. It becomes Crystal Rose" in words(page)
    assert "has its own" not in words(confirm(web, page))
    item = lone.item("Crystal Rose")
    assert (item.source.book, item.traits, bool(item.carrier_id)) == (THAW, item.source.traits, True)
    assert "already been swapped" in words(web.post(url, follow=True))
    lone.undo()
    assert lone.item("The Crystal Rose").source == rose
    assert "has its own Crystal Rose" in words(web.get(library.get_absolute_url()))
    hoard(lone, 1)
    assert lone.vault == ["Crystal Rose"]


def test_swapping_a_soldier_in_a_campaign(band, campaign, organiser):
    library = campaign.revision.library
    bard = define(library, "soldiers", name="Bard")
    band.adjust(by=organiser, remove_spell="Fog")
    band.play(down={"Thug": [1]})
    band.do(hire_soldier, kind="Bard")
    band.adjust(by=organiser, figure=str(band.card("Bard").id), stat="shoot", stat_by=1)
    api, path = Api(organiser), f"/libraries/{library.pk}/soldiers/{bard.key}/swap"
    assert f"{THAW} is off" in api.ok(path)["staying"][-1]
    assert api.ok(path, {})["retired"]
    assert band.stats("Bard") == (6, 2, 1, 11, 4, 12)
    copy = import_campaign(data=export_campaign(campaign), by=organiser)
    assert Band(copy.enrolments.get(warband__name=band.warband.name).warband, organiser).card("Bard")


def test_swapping_a_spell_takes_its_grimoires_and_bonuses_along(lone, library):
    own = define(library, "spells", name="Revenant", school="Witch", casting_number=8)
    define(library, "items", name="Lantern", spell="Revenant", spell_bonus=1)
    lone.teach("Revenant")
    lone.give("Grimoire of Revenant")
    lone.give("Lantern", to="wizard")
    theirs = swap(library=library, kind=content.KINDS["spells"], entry=own, by=lone.by)
    assert (lone.spells["Revenant"], lone.needs("Revenant")[0]) == (14, 13)
    assert lone.item("Grimoire of Revenant").spell == theirs


def test_a_swapped_item_goes_on_working(second):
    library = second.warband.revision.library
    for name in ("Amulet of Charisma", "Scroll of Nightmare"):
        own = define(library, "items", name=name)
        second.give(name)
        swap(library=library, kind=content.KINDS["items"], entry=own, by=second.by)
    amulet, scroll = second.item("Amulet of Charisma"), second.item("Scroll of Nightmare")
    assert (bool(amulet.effects.unlock), amulet.is_locked, scroll.spell.name) == (True, False, "Nightmare")


@pytest.mark.parametrize(
    ("shelf", "values"),
    [("items", {"name": "Wand of Casting"}), ("holdings", {"name": "Stable", "kind": "base"})],
)
def test_no_swap_is_offered_that_a_copy_cannot_make(second, shelf, values):
    library = second.warband.revision.library
    own = define(library, shelf, **values)
    with second.refused("no book has one with that name"):
        swap(library=library, kind=content.KINDS[shelf], entry=own, by=second.by)


def test_a_clubs_table_is_rolled_after_a_game(lone, library):
    entries = stock(library)
    define(library, "items", entries["items"], name="Lamp")
    assert "Club Hoard (1 a game)" in words(
        signed_in(lone.by).post(lone.url("post_game"), {"step": "Treasure", "tally-treasure_recovered": 1})
    )
    gold = lone.warband.gold
    for rolls in ([5], [6], [15], [16, 1, 1], [20, 3, 1]):
        hoard(lone, *rolls)
    assert lone.warband.gold - gold == 30 + 30
    assert [name.partition(" of ")[0] for name in lone.vault] == [
        "Grimoire",
        "Lamp",
        "Lamp",
        "Potion",
        "Scroll",
    ]


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ([], "No row covers a roll of 1. …"),
        ([{"up_to": 19}], "No row covers a roll of 20. …"),
        (
            [{"up_to": 10}, {"up_to": 10}],
            "Each row must go higher than the one before it, and 10 follows 10.",
        ),
        ([{"up_to": 21}], "The field “rows[0].up_to” is wrong: it should be less than or equal to 20."),
        ([{"gold": 5}], "Each row needs the roll that it goes up to…"),
        ([{"up_to": 20, "item": "Xyzzy"}], "There is no item called “Xyzzy”."),
        ([{"up_to": 20, "item": "Kennel"}], "Kennel belongs to a base, and cannot be treasure."),
    ],
)
def test_a_table_that_makes_no_sense_is_refused(library, rows, reason):
    with refused(reason):
        define(library, "tables", name="Hoard", rows=rows)


def test_a_creature_is_in_its_catalogue_alone(lone, library, stranger):
    stock(library)
    wyrm = lone.state.catalogue.creatures.find("frost wyrm")
    assert (wyrm.fight, wyrm.effects.keywords, wyrm.effects.bounty) == (5, ("Large", "Strong"), 25)
    assert found(stranger).state.catalogue.creatures.get("Frost Wyrm") is None
    with refused("A creature can have 20 traits, …"):
        define(library, "creatures", name="Hydra", keywords="a," * 21)


def test_each_kinds_form_saves_what_it_showed(library, web):
    entries = stock(library)
    define(library, "spells", entries["spells"], name="Hoarfrost", school="Witch")
    retire(library, "items", entries["items"])
    before = export_pack(library)
    for shelf, entry in entries.items():
        url = f"{library.get_absolute_url()}{shelf}/{entry.key}/"
        assert web.post(url, as_drawn(web, url)).status_code == 302, shelf
    assert export_pack(library) == before
    assert b"Scroll of Hoarfrost" in before


def test_a_campaigns_file_carries_every_kind(campaign, organiser, band):
    stock(campaign.revision.library)
    hoard(band, 6)
    copy = import_campaign(data=export_campaign(campaign), by=organiser)
    assert export_pack(copy.revision.library) == export_pack(campaign.revision.library)
    theirs = Band(copy.enrolments.get(warband__name=band.warband.name).warband, organiser)
    hoard(theirs, 6)
    assert {item.source.library for item in theirs.state.items} == {copy.revision.library}


def test_a_pack_goes_to_another_campaign_and_twice_adds_nothing(library, web, organiser):
    stock(library)
    data = web.get(f"{library.get_absolute_url()}pack.json").content
    theirs = create_campaign(name="Ours", by=organiser).revision.library
    for said in ("Added Rime, Lantern, Yeti,", "You already had Rime, Lantern, Yeti,"):
        upload = {"file": SimpleUploadedFile("pack.json", data)}
        assert said in words(
            signed_in(organiser).post(f"{theirs.get_absolute_url()}import/", upload, follow=True)
        )
        assert export_pack(theirs) == data


def test_a_retired_entry_travels_only_if_another_names_it(library, elsewhere):
    entries = stock(library)
    for shelf in ("items", "soldiers"):
        retire(library, shelf, entries[shelf])
    for _ in range(2):
        import_pack(library=elsewhere, data=export_pack(library), by=elsewhere.owner)
    assert [entry.retired for entry in content.KINDS["items"].entries(elsewhere)] == [True]
    assert content.KINDS["soldiers"].entries(elsewhere) == []


def test_names_that_clash(library, api):
    yeti = define(library, "soldiers", name="Yeti", price=60)
    define(library, "holdings", name="Forge")
    data = pack(
        soldiers=[{"name": "YETI", "price": 70}, {"name": "Thug"}, {"name": "Bard"}],
        items=[{"name": "Forge"}],
    )
    said = api.ok(f"/libraries/{library.pk}/pack", data)
    assert (said["added"], said["kept_yours"], said["name_taken"]) == (["Bard"], ["Yeti"], ["Forge", "Thug"])
    yeti.refresh_from_db()
    assert yeti.price == 60
    assert api.ok(f"/libraries/{library.pk}/pack?replace=true", data)["replaced"] == ["YETI"]
    yeti.refresh_from_db()
    assert yeti.price == 70


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "The file cannot be read as JSON at all: it is empty."),
        (b"{}", "That is not a file that Frostledger exported…"),
        (pack(kind="warband"), "That file is one warband. …"),
        (pack(edition=2), "That pack is for the second edition, and this content is for the first edition."),
        (pack(version=99), "…a newer Frostledger made the file…"),
        (pack(hats=[]), "There is no field called “hats”."),
        (pack(items={}), "The field “items” is wrong: it should be a list."),
        (pack(items=[3]), "The field “items[0]” is wrong: it should be a JSON object."),
        (
            pack(items=[{"name": "A"}, {"name": "a"}]),
            "…the item at “items[1]”, “a”. The pack has two of that name.",
        ),
        (
            pack(items=[{"name": "Lamp"}], soldiers=[{"name": "Yeti", "price": -1}]),
            "Nothing was imported, because of the soldier at “soldiers[0]”, “Yeti”. …“price”…",
        ),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else value[:30],
)
def test_a_bad_pack_is_refused_whole(library, data, reason):
    with refused(reason):
        import_pack(library=library, data=data, by=library.owner)


def test_a_pack_is_no_warband_or_campaign(owner, api):
    for path in ("/imports", "/campaigns/imports"):
        assert "That file is a pack." in api.refusal(path, pack())


def test_a_packs_limits(library, monkeypatch):
    def send(*names, padding=0):
        data = pack(items=[{"name": name} for name in names])
        return import_pack(library=library, data=data.ljust(padding), by=library.owner)

    monkeypatch.setattr(content, "MAX_ENTRIES", 2)
    with refused("The field “items” is wrong: it can have 2 entries at most."):
        send("A", "B", "C")
    with refused("The file can be 4 MB at most."):
        send("A", padding=_packs.MAX_BYTES + 1)
    assert send("A", "B", padding=_packs.MAX_BYTES).added == ["A", "B"]
    with pytest.raises(Refusal, match="at most 2 custom entries of each kind"):
        send("C")


def test_a_table_from_a_file_that_names_what_the_site_lacks_can_be_mended(campaign, organiser):
    rows = [{"up_to": 20, "item": "Crystal Rose"}]
    define(campaign.revision.library, "tables", name="Hoard", rows=rows)
    data = export_campaign(campaign).replace(b"Crystal Rose", b"Xyzzy")
    library = import_campaign(data=data, by=organiser).revision.library
    (table,) = content.KINDS["tables"].entries(library)
    assert b"Xyzzy" in signed_in(organiser).get(f"{library.get_absolute_url()}tables/{table.key}/").content
    mended = pack(tables=[{"name": "Hoard", "rows": rows}])
    assert import_pack(library=library, data=mended, replace=True, by=organiser).replaced == ["Hoard"]


def roll_again(band, *rolls):
    body = {"game": 1, "reason": "A slip", "treasure": [{"table": "Club Hoard", "rolls": rolls}]}
    Api(band.by).ok(f"/warbands/{band.id}/corrections", body)


@pytest.mark.parametrize("is_a_copy", [False, True])
def test_a_roll_is_corrected_on_the_table_as_it_was(lone, library, stranger, is_a_copy):
    rows = [{"up_to": 10, "item": "Ring of Will", "gold": 10}, {"up_to": 20, "gold": 50}]
    table, gold = define(library, "tables", name="Club Hoard", rows=rows), lone.warband.gold
    hoard(lone, 1)
    define(library, "tables", table, name="Club Hoard", rows=[{"up_to": 20, "gold": 100}])
    if is_a_copy:
        lone = Band(import_own(document=read_document(export_warband(lone.warband)), by=stranger), stranger)
    roll_again(lone, 15)
    assert (lone.vault, lone.warband.gold - gold) == ([], 50)
    roll_again(lone, 2)
    assert (lone.vault, lone.warband.gold - gold) == (["Ring of Will"], 10)


@pytest.mark.parametrize("is_undone", [False, True])
@pytest.mark.parametrize(
    ("shelf", "own", "found"),
    [
        ("items", {"name": "Crystal Rose"}, "Crystal Rose"),
        ("spells", {"name": "Revenant", "school": "Witch"}, "Grimoire of Revenant"),
    ],
)
def test_a_find_that_was_swapped_is_still_taken_back(lone, library, shelf, own, found, is_undone):
    entry = define(library, shelf, **own)
    define(
        library, "tables", name="Club Hoard", rows=[{"up_to": 10, "item": found}, {"up_to": 20, "gold": 50}]
    )
    hoard(lone, 1)
    swap(library=library, kind=content.KINDS[shelf], entry=entry, by=lone.by)
    if is_undone:
        lone.undo()
    roll_again(lone, 15)
    assert lone.vault == []
    roll_again(lone, 2)
    assert lone.vault == [found]
