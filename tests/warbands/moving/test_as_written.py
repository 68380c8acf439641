"""Names as players write them, and the questions that a preview asks about the rest."""

import html
import json
import re

import pytest

from common.refusals import Refusal
from tests.support import Band, words
from tests.warbands.moving.support import bring, describe, keeper_file, remarks
from tests.warbands.moving.test_pages import FILE, PAPER, packed_in, upload_of
from warbands.forms.paper_fields import count_in
from warbands.models import ItemType, KnownSpell, SoldierType, Warband
from warbands.services.items import choose_gear

SHEET = {"name": "Old Hands", "school": "Necromancer"}


def button(response, label):
    found = re.search(rf'name="answer"\s+value="([^"]*)"[^>]*>\s*{label}\s*<', response.content.decode())
    return html.unescape(found[1])


def hidden_answers(response):
    found = re.findall(r'name="answered"\s+value="([^"]*)"', response.content.decode())
    return [html.unescape(value) for value in found]


def test_asides_articles_and_other_spellings_find_the_real_thing(owner):
    spells = ["Banish (learned)", "Enchant Armor", "Control Demon", "Bone Dart (8+)", "Leap (new)"]
    band = describe(
        owner,
        spells=[{"name": name} for name in spells],
        wizard={"items": ["a staff", "Orb of Power (5)"], "injuries": ["lost toe"]},
        vault=["Scroll (Bind Demon)", "Light Armor +1 Armor", "Boots of Speed (+1 Move)"],
        base="The Inn",
        resources=["Kennels"],
    )
    assert band.spells == {"Banish": 16, "Enchant Armour": 12, "Bind Demon": 12, "Bone Dart": 8, "Leap": 10}
    wizard = band.card("wizard")
    assert (wizard.gear, [item.title for item in wizard.items]) == (["Staff"], ["Orb of Power (8): 5 left"])
    assert [injury.name for injury in wizard.injuries] == ["Lost Toes"]
    assert band.vault == ["Boots of Speed", "Leather Armour (+1 Armour)", "Scroll of Bind Demon"]
    assert [held.name for held in band.roster.holdings] == ["Inn", "Kennel"]
    assert not ItemType.objects.exclude(library=None).exists()
    assert KnownSpell.objects.get(name="Leap").learned_after_game == 0


def test_a_bonus_in_brackets_is_no_aside(owner):
    band = describe(owner, wizard={"items": ["Staff", "Ring of Will (+3 Will)", "Dagger (+1 Fight)"]})
    assert band.stats("wizard")[1::3] == (3, 7)


def test_what_is_beside_a_soldiers_type_is_acted_on_or_kept(owner):
    types = ["Man-at-arms WOUNDED", "Yeti (badly wounded)", "Thief (dead)", "Knight (revenant, red cloak)"]
    band = describe(owner, soldiers=[{"type": one} for one in types])
    found = [(one["type"], one["stats"]["fight"], one["misses_next_game"]) for one in band.json["soldiers"]]
    assert found == [("Man-at-Arms", 3, True), ("Yeti", 0, True), ("Knight", 4, False)]
    knight = band.card("Knight")
    assert ([one.name for one in knight.attachments], knight.notes) == (["Revenant"], "red cloak")
    assert "Thief is dead, and is left off the roster." in remarks(band)


def test_a_lookup_by_name_understands_the_same(band):
    band.adjust(add_spell="enchant armor", add_item="a healing potion")
    band.adjust(gold=10, add_injury="a lost toe", add_item="Scroll of Control Demon")
    band.do(choose_gear, figure=band.card("wizard").id, gear=["1-handed weapon", "Daggers"])
    assert band.card("wizard").gear == ["Hand Weapon", "Dagger"]
    assert [injury.name for injury in band.card("wizard").injuries] == ["Lost Toes"]
    assert "Scroll of Bind Demon" in band.vault
    assert "Enchant Armour" in band.spells
    assert "Potion of Healing" in band.vault


def test_a_doubtful_name_is_asked_about_on_paper(web, owner):
    sheet = SHEET | {"soldier1_type": "Man-at-Arm5 WOUNDED", "vault": "Ring of Wil, Grimoire of Fogg"}
    first = web.post(PAPER, sheet)
    assert "The soldier “Man-at-Arm5” was not recognised" in words(first)
    answered = []
    for label in ("Man-at-Arms", "Fog"):
        answered = hidden_answers(
            web.post(PAPER, sheet | {"answered": answered, "answer": button(first, label)})
        )
    mistyped = web.post(PAPER, sheet | {"answered": answered, "gold": "lots"})
    web.post(PAPER, sheet | {"answered": hidden_answers(mistyped), "confirm": ""})
    band = Band(Warband.objects.get(), owner)
    assert (band.stats("Man-at-Arms")[1], band.card("Man-at-Arms").misses_next_game) == (3, True)
    assert band.vault == ["Grimoire of Fog", "Ring of Wil"]
    assert not SoldierType.objects.exclude(library=None).exists()


def test_an_answer_about_a_file_can_be_changed_and_only_to_what_was_offered(web, owner):
    first = web.post(FILE, upload_of(json.dumps(keeper_file(vault_items=["Fate Stoen"])).encode()))
    again = {"packed": packed_in(first)}
    chosen = web.post(FILE, again | {"answer": button(first, "Fate Stone")})
    assert "“Fate Stoen” will be imported as Fate Stone" in words(chosen)
    again["answered"] = hidden_answers(chosen)
    kept = web.post(FILE, again | {"answer": button(chosen, "Keep as written")})
    forged = web.post(FILE, again | {"answer": "item: Fate Stoen\tElixir of Life"})
    assert all("The item “Fate Stoen” joins your library" in words(page) for page in (kept, forged))
    web.post(FILE, again | {"confirm": ""})
    assert Band(Warband.objects.get(), owner).vault == ["Fate Stone"]


@pytest.mark.parametrize("who", ["apprentice", "captain"])
def test_a_leader_with_items_and_no_name_is_kept_and_named(web, owner, who):
    blank = web.get(f"{PAPER}?edition=2").context["form"]
    untouched = {f"{one}_items": blank[f"{one}_items"].value() for one in ("apprentice", "captain")}
    web.post(PAPER, SHEET | untouched | {f"{who}_items": "Hand Weapon, Ring of Will", "confirm": ""})
    band = Band(Warband.objects.get(), owner)
    assert [card.role for card in band.roster.figures] == ["wizard", who]
    assert band.card(who).name
    assert [item.name for item in band.card(who).items] == ["Ring of Will"]


def test_the_paper_form_is_drawn_again_from_its_address(web):
    typed = {"name": "Ash", "spell20_name": "Leap", "soldier1_misses_next_game": "on", "next": "/campaigns/"}
    page = web.get(PAPER, typed | {"resources": ["Kennel", "Scriptorium"], "edition": 2})
    form = page.context["form"]
    assert {name: form[name].value() for name in list(typed)[:3]}.items() <= typed.items()
    assert (form["resources"].value(), form["edition"].value()) == (["Kennel", "Scriptorium"], 2)
    assert f'action="{PAPER}?next=/campaigns/"' in page.content.decode()


@pytest.mark.parametrize(
    "data",
    [
        b'[{"name": "Ash", "wizard": {}}]',
        b'{"roster": {"forces": []}}',
        b'{"wizard": "Morwen"}',
        b'<?xml version="1.0"?><roster/>',
        b"PK\x03\x04 Ash.ros",
        b"name,type\nOdo,Thug",
        pytest.param(b'{"roster": "%s"}' % (b"x" * 2**20), id="large"),
    ],
)
def test_another_tools_file_is_told_what_the_site_reads(owner, data):
    with pytest.raises(Refusal, match=r"Frostledger, or a \.warbands file from Warband Keeper.*from paper"):
        bring(owner, data)


@pytest.mark.parametrize(
    ("edition", "written", "charges"),
    [(1, "(6)", 6), (1, "(8)", 8), (1, "(8) (6 left)", 6), (2, "(6)", 6), (2, "(8)", 6), (2, "(8) (3)", 3)],
)
def test_an_orb_keeps_its_charges_though_the_other_edition_has_one_of_that_size(
    owner, edition, written, charges
):
    band = describe(owner, edition=edition, vault=[f"Orb of Power {written}"])
    assert [(item.charges, item.source.library) for item in band.state.items] == [(charges, None)]


def test_a_book_or_school_tells_namesakes_apart(owner):
    vault = ["Porter Control Rod (Advanced Spellcraft)", "Scroll Shield", "Scroll (Shield)", "Scroll: Shield"]
    band = describe(owner, edition=2, school="Rangifer", spells=[{"name": "Pyre (learned)"}], vault=vault)
    assert band.vault == ["Porter Control Rod (Bibliosepulchre)", "Scroll Shield", *["Scroll of Shield"] * 2]
    assert list(band.spells) == ["Pyre (Rangifer)"]
    assert not any("changes nothing" in remark for remark in remarks(band))
    books = [{"name": f"Book of the Construct ({book})"} for book in ("Fireheart", "The Frostgrave Folio")]
    band = bring(owner, keeper_file(vault_items=books))
    assert band.vault == ["Book of the Construct (Fireheart)", "Book of the Construct (Golem)"]


def test_a_number_that_no_spell_is_cast_on_is_not_taken_for_one(owner):
    band = describe(owner, spells=[{"name": "Raise Zombie (2)"}])
    assert band.spells == {"Raise Zombie": 8}
    assert "“Raise Zombie (2)” is taken as Raise Zombie, and “2” changes nothing." in remarks(band)


def test_a_count_may_be_in_brackets():
    assert count_in("Potion of Healing (x3)") == (3, "Potion of Healing")
