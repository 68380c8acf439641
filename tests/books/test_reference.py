import pytest

from common.books import all_books
from common.editions import EDITIONS
from frostledger.accounts.models import User
from tests.support import Api, queries_for, signed_in, words
from warbands._reference.articles import article
from warbands._reference.index import listings
from warbands.models import Creature, DiceTable, ItemType, RiteType, SoldierType
from warbands.services.library import KINDS, define

THAW = "Thaw of the Lich Lord"

pytestmark = pytest.mark.usefixtures("site")


def names_found(client, **asked):
    return [line.name for line in client.get("/reference/", asked).context["page"]]


@pytest.mark.parametrize(
    ("asked", "first"),
    [
        ({"q": "enchant armor"}, "Enchant Armour"),
        ({"q": "crystl rose"}, "Crystal Rose"),
        ({"q": "the inn"}, "Inn"),
        ({"q": "lich"}, "Lich"),
        ({"q": "witch", "section": "schools"}, "Witch"),
        ({"q": "amphibious", "edition": 2}, "Amphibious"),
        ({"q": "treasure", "section": "tables"}, "Treasure"),
        ({"section": "scenarios", "book": "thaw-of-the-lich-lord"}, "Total Eclipse"),
    ],
)
def test_a_visitor_finds_anything_from_one_box(client, asked, first):
    assert names_found(client, **asked)[0] == first


def test_the_search_keeps_to_an_edition_and_a_book(client):
    assert "Blood Merchant" not in names_found(client, section="soldiers", edition=1)
    assert "Blood Merchant" in names_found(client, section="soldiers", edition=1, book="blood-legacy")
    core = names_found(client, section="soldiers", book="core")
    assert ("Thug" in core, "Bard" in core) == (True, False)


def test_scenarios_are_listed_in_the_order_of_play(client):
    page = client.get("/reference/", {"section": "scenarios", "book": "thaw-of-the-lich-lord"}).context[
        "page"
    ]
    assert [line.kind for line in page] == [f"Scenario {number}" for number in range(1, 11)]


def test_a_player_starts_in_their_own_edition(second, web):
    assert "found in the second edition" in words(web.get("/reference/", {"q": "thug"}))


def test_a_wrong_filter_is_named_and_the_search_still_works(client):
    text = words(client.get("/reference/", {"q": "thug", "book": "almanac", "page": "x"}))
    assert "almanac is not one of the available choices" in text
    assert "Thug Soldier" in text


def test_a_clubs_own_and_retired_entries_are_not_shown(band, client):
    own = define(library=band.warband.revision.library, kind=KINDS["items"], values={"name": "Zither"})
    SoldierType.objects.filter(key="thug").update(retired=True)
    assert {"Zither", "Thug"}.isdisjoint(line.name for line in listings(1))
    for path in (
        f"1/items/{own.key}",
        "1/soldiers/thug",
        "3/soldiers/thief",
        "1/horses/thief",
        "books/almanac",
    ):
        assert client.get(f"/reference/{path}/").status_code == 404


@pytest.mark.parametrize(
    ("path", "said"),
    [
        ("1/attachments/lich", "A level costs 150 experience."),
        ("1/attachments/lich", "Cannot Be Revived If it dies"),
        ("1/spells/lichdom", "Cast on 26 by Thaumaturge"),
        ("1/spells/lichdom", "If it fails by 21 or more: the figure dies"),
        ("2/spells/animate-construct", "Medium Construct (−3)"),
        ("1/schools/witch", "Opposed (+6) Soothsayer"),
        ("2/soldiers/knight", "125 gc Specialist soldier"),
        ("1/items/crystal-rose", f"Dice table · {THAW}"),
        ("2/creatures/ice-toad", "Amphibious Moves and fights in water"),
        ("2/keywords/amphibious", "Ice Toad"),
        ("1/scenarios/total-eclipse", "full eclipse: see your book for the experience"),
        ("2/tables/treasure", "4 20 gc; 3 rolls on the potions table"),
        ("2/tables/permanent-injury", "Lost Eye: −1 Fight against shots. A second time: death."),
        ("2/items/inn", "1 more soldier, kept in reserve"),
    ],
)
def test_an_entrys_page_says_what_the_site_applies(client, path, said):
    assert said in words(client.get(f"/reference/{path}/", follow=True))


def test_a_books_page_has_its_notes_and_contents(client):
    text = words(client.get("/reference/books/thaw-of-the-lich-lord/"))
    book = next(book for book in all_books() if book.name == THAW)
    for said in (*book.applies, *book.reminds, *book.missing, *book.check, "Crystal Rose", "Scenarios 10"):
        assert said in text


def test_a_thousand_more_entries_cost_no_more_queries_and_fill_one_page(client):
    client.get("/reference/")
    before, _ = queries_for(client, "/reference/?q=wart")
    warts = (ItemType(key=f"w{n}", name=f"Wart {n}", kind="attachment", book=THAW) for n in range(1000))
    ItemType.objects.bulk_create(warts)
    assert "Wart 7" in names_found(client, q="wart 7")
    queries, text = queries_for(client, "/reference/?q=wart")
    assert (queries, "Page 1 of 17" in text) == (before, True)
    assert "Search all 1," in words(client.get("/reference/books/thaw/"))


@pytest.mark.slow
@pytest.mark.parametrize("edition", EDITIONS)
def test_every_kind_of_entry_has_a_page_and_every_row_leads_to_one(client, edition):
    lines = listings(edition)
    urls = {line.url for line in lines}
    assert len(urls) == len(lines)
    tables = [line for line in lines if line.section.key == "tables"]
    rows = {row.url for line in tables for row in article(edition, line.section, line.key).rows if row.url}
    assert [url for url in rows - urls if client.get(url).status_code != 302] == []
    for line in {(line.book, line.kind, line.number[:1]): line for line in lines}.values():
        assert article(edition, line.section, line.key).listing == line


def test_the_api_lists_books_and_entries():
    api = Api()
    first, second = ({book["name"]: book for book in api.ok(f"/books?edition={n}")} for n in EDITIONS)
    assert (first[THAW]["editions"], first[THAW]["linked"]) == ([1, 2], True)
    assert ("The Red King" in first, "The Red King" in second) == (False, True)
    [line, *_] = api.ok("/reference?q=lich&book=Thaw&section=attachments")
    lich = api.ok(f"/reference/{line['section']}/{line['key']}")
    assert (lich["name"], lich["shelf"]) == ("Lich", "items")
    assert {n["path"]: n["value"] for n in lich["numbers"]}["status.xp_per_level"] == 150
    assert api.send("/reference/items/nothing").status_code == 404


@pytest.mark.parametrize(
    ("path", "said"),
    [
        ("/books?edition=3", "The edition must be 1 or 2."),
        ("/reference?section=horses", "The reference has spells, schools"),
        ("/reference?book=Almanac", "There is no book called “Almanac”."),
    ],
)
def test_the_api_names_a_wrong_filter(path, said):
    assert said in Api().refusal(path)


@pytest.mark.parametrize("model", [Creature, DiceTable, RiteType])
def test_the_host_edits_an_entry_in_the_admin_and_bad_traits_are_refused(model):
    host, entry = signed_in(User.objects.create_superuser("host")), model.objects.exclude(book="").first()
    url = f"/admin/warbands/{model._meta.model_name}/{entry.pk}/change/"
    drawn = {field.name: field.value() or 0 for field in host.get(url).context["adminform"].form}
    form = {name: value for name, value in drawn.items() if name not in ("retired", "edited")} | {
        "name": "Ours"
    }
    assert host.post(url, form | {"traits": '{"needs": 1, "bounty": -1}'}).status_code == 200
    assert host.post(url, form).status_code == 302
    assert model.objects.filter(name="Ours", edited=True, book=entry.book).exists()
