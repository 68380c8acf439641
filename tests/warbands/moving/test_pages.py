import html
import io
import json
import re
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import transaction
from django.urls import reverse

from spells.models import Spell
from tests.support import Band, picture, words
from tests.warbands.moving.support import keeper_file
from warbands.catalogue import Catalogue
from warbands.forms import upload
from warbands.forms.paper_fields import count_in
from warbands.models import Figure, ItemType, Warband
from warbands.rules.rulebook import load_rules
from warbands.services.arrival.content import as_written
from warbands.services.audit import audit
from warbands.services.photos import set_photo

FILE, PAPER = reverse("warbands:from_file"), reverse("warbands:from_paper")
KEEPER = json.dumps(keeper_file()).encode()
SHEET = {
    "name": "  Old   Hands ",
    "school": "Necromancer",
    "level": "2",
    "games_played": "3",
    "gold": " 1,500 ",
    "xp_earned": "260 XP",
    "wizard_name": "Morwen",
    "wizard_fight": "+3",
    "wizard_items": "staff, RING OF WILL",
    "wizard_crushedarm": "1",
    "spell1_name": " bone  DART",
    "spell1_casting_number": "7",
    "spell30_name": "Leap",
    "soldier1_type": "man at arms",
    "soldier1_misses_next_game": "on",
    "soldier2_type": "Yeti",
    "soldier2_stats": "5 / +4 / +0 / 12 / −1 / 16",
    "captain_name": "Hesper",
    "captain_tricks": "Sprint, Dodge",
    "vault": "2 x potion of healing\r\n\r\nGrimoire: fog\r\n<b>Lamp</b> (old, dented)",
    "base": "inn",
    "resources": ["Kennel"],
}


def upload_of(data):
    return {"file": SimpleUploadedFile("mine.warbands", data)}


def packed_in(response):
    return html.unescape(re.search(r'name="packed" value="([^"]*)"', response.content.decode())[1])


@pytest.mark.parametrize("edition", [1, 2])
def test_a_sheet_is_previewed_and_then_booked_once(web, owner, edition):
    url = f"{PAPER}?edition={edition}"
    preview = web.post(url, SHEET)
    assert "The soldier “Yeti” joins your library" in words(preview)
    assert b"<b>Lamp" not in preview.content
    assert not Warband.objects.exists()
    assert not ItemType.objects.exclude(library=None).exists()
    for _ in range(2):
        web.post(url, SHEET | {"confirm": "", "csrfmiddlewaretoken": "one drawing"})
    band = Band(Warband.objects.get(), owner)
    totals = [band.json[name] for name in ("name", "edition", "gold", "xp_banked", "games_played")]
    assert totals == ["Old Hands", edition, 1500, 60, 3]
    assert band.stats("wizard") == (6, 2, 0, 10, 5, 14)
    assert band.spells == {"Bone Dart": 7, "Leap": 10}
    assert band.stats("Yeti") == (5, 4, 0, 12, -1, 16)
    assert band.card("Man-at-Arms").misses_next_game
    assert list(band.card("Hesper").tricks) == ["Sprint", "Dodge"]
    assert band.vault == ["<b>Lamp</b> (old, dented)", "Grimoire of Fog", *["Potion of Healing"] * 2]


@pytest.mark.parametrize(
    ("field", "typed", "problem"),
    [
        ("gold", "lots", "“lots” is not a number."),
        ("soldier2_stats", "5 4", "Type all six stats"),
        ("soldier5_name", "Nobody", "Enter this soldier's type."),
        ("spell2_casting_number", "8", "Name this spell."),
        ("vault", "999 x Lamp", "You can list at most 300 here."),
    ],
)
def test_a_refusal_keeps_what_was_typed(web, field, typed, problem):
    response = web.post(PAPER, SHEET | {field: typed, "confirm": ""})
    assert problem in words(response)
    assert response.context["form"][field].value() == typed
    assert b'value="Yeti"' in response.content
    assert not Warband.objects.exists()


def test_a_sheets_own_wording_is_understood(web, owner):
    typed = {
        "soldier1_type": "2 x thug",
        "soldier1_name": "Odo",
        "soldier2_type": "2 Men-at-Arms",
        "soldier2_stats": "",
        "soldier3_type": "Thieves",
        "spell1_casting_number": "7+",
        "vault": "3 potions of strength, fog grimoire, healing potion, 2 Scrolls of Leap, 2 handed axe",
    }
    web.post(PAPER, SHEET | typed | {"confirm": ""})
    band = Band(Warband.objects.get(), owner)
    soldiers = band.json["soldiers"]
    assert [one["type"] for one in soldiers] == ["Thug", "Thug", "Man-at-Arms", "Man-at-Arms", "Thief"]
    assert [one["name"] for one in soldiers].count("Odo") == 1
    assert band.spells["Bone Dart"] == 7
    assert band.vault == [
        "2 handed axe",
        "Grimoire of Fog",
        "Potion of Healing",
        *["Potion of Strength"] * 3,
        *["Scroll of Leap"] * 2,
    ]


@pytest.mark.parametrize("edition", [1, 2])
def test_every_shipped_name_survives_counting(site, edition):
    catalogue = Catalogue(load_rules(edition), None)
    for shelf in (catalogue.items, catalogue.soldiers):
        for entry in shelf:
            assert count_in(entry.name) == (1, entry.name)
            assert count_in(f"12 {entry.name}") == count_in(f"12x{entry.name}") == (12, entry.name)
            assert as_written(shelf, entry.name) == entry
    for typed, kind in {"Zombies": "Zombie", "Wolves": "Wolf", "Crossbowmen (2)": "Crossbowman"}.items():
        assert as_written(catalogue.soldiers, count_in(typed)[1]).name == kind


def test_asides_and_counted_gear_invent_nothing(web, owner):
    vault = (
        "Grimoire of Fog (unlearned), Grimoire of Imp - 250gc, Scrolls of Leap and Push, Grimoire: unknown"
    )
    web.post(PAPER, SHEET | {"vault": vault, "wizard_items": "2 daggers, 2 handed weapon", "confirm": ""})
    band = Band(Warband.objects.get(), owner)
    assert [item.spell_name for item in band.roster.grimoires] == ["Fog", "Imp"]
    assert not Spell.objects.exclude(library=None).exists()
    assert band.card("wizard").gear == ["Dagger", "Dagger", "Two-Handed Weapon"]
    assert "(unlearned)" in words(web.get(band.url("journal")))


def test_a_grimoire_of_an_unknown_spell_can_be_learned(web, owner):
    web.post(
        PAPER, SHEET | {"vault": "Grimoire of Ice Lance, Scroll Case", "xp_earned": "300", "confirm": ""}
    )
    band = Band(Warband.objects.get(), owner)
    band.play(100)
    band.level(learn="Ice Lance")
    assert "Ice Lance" in band.spells
    assert band.item("Scroll Case").spell is None


def test_suggested_names_are_the_ones_that_were_previewed(web):
    unnamed = SHEET | {"wizard_name": ""}
    preview = words(web.post(PAPER, unnamed))
    web.post(PAPER, unnamed | {"confirm": ""})
    assert [f"{one.name} {one.type_name}" in preview for one in Figure.objects.all()] == [True] * 4


def test_the_edition_can_be_changed_on_the_sheet(web):
    web.post(f"{PAPER}?edition=1", SHEET | {"edition": "2", "confirm": ""})
    assert Warband.objects.get().revision.edition == 2


def test_an_invitation_leads_to_moving_in_and_back(web, campaign):
    invitation = reverse("campaigns:join", args=[campaign.join_code])

    def link(page, start):
        return html.unescape(re.search(f'href="({start}[^"]*)"', web.get(page).content.decode())[1])

    assert web.post(link(link(invitation, FILE), PAPER), SHEET | {"confirm": ""}).url == invitation
    assert "Join with Old Hands" in words(web.get(invitation))


@pytest.mark.parametrize(("start", "advice"), [(b"PK\x03\x04", "Unzip it"), (b"%PDF-1.7", "That is a PDF")])
def test_another_kind_of_file_is_named(web, start, advice):
    assert advice in words(web.post(FILE, upload_of(start + bytes(2_000_000))))


@pytest.mark.slow
def test_junk_on_the_sheet_is_booked_or_refused(web):
    junk = [
        "",
        " ",
        "\x00",
        "0",
        "1",
        "2",
        "-1",
        "99",
        "?",
        "x" * 60,
        "Ведьма",
        "Shield",
        "Inn",
        "0 0 0 0 0 0",
    ]
    random, booked = Random(4), 0
    fields = list(web.get(PAPER).context["form"].fields)
    for _ in range(40):
        typed = {
            name: random.choice(junk) for name in random.sample(list(SHEET), 2) + random.sample(fields, 1)
        }
        with transaction.atomic():
            response = web.post(f"{PAPER}?edition={random.choice('12')}", SHEET | typed | {"confirm": ""})
            assert response.status_code == (302 if Warband.objects.exists() else 200)
            if response.status_code == 302:
                booked += 1
                assert audit(Warband.objects.get()) == []
                assert (
                    web.get(response.url).status_code
                    == web.get(f"{response.url}sheet.pdf").status_code
                    == 200
                )
            transaction.set_rollback(True)
    assert 3 < booked < 40


def test_a_keeper_file_is_previewed_and_its_games_corrected(web):
    preview = web.post(FILE, upload_of(KEEPER))
    assert "Dov (Thief) is dead" in words(preview)
    assert not Warband.objects.exists()
    landed = web.post(FILE, {"packed": packed_in(preview), "games_played": "5", "confirm": ""}, follow=True)
    assert "Imported Les Égarés. Its journal has 1 note about the import." in words(landed)
    assert Warband.objects.get().games_played == 5


def test_our_own_file_goes_out_and_comes_back(web, band, monkeypatch):
    band.do(set_photo, figure=band.card("wizard").id, picture=picture())
    download = web.get(band.url("export"))
    assert download["Content-Disposition"] == 'attachment; filename="the-pale-hand.json"'
    preview = web.post(FILE, upload_of(download.content))
    assert ("Morwen" in words(preview), Warband.objects.count()) == (True, 1)
    web.post(FILE, {"packed": packed_in(preview), "confirm": ""})
    monkeypatch.setattr(upload, "_MOST_PACKED", 0)
    assert "choose it again" in words(web.post(FILE, upload_of(download.content)))
    web.post(FILE, upload_of(download.content) | {"confirm": ""})
    assert Warband.objects.filter(name="The Pale Hand").count() == 3


def test_a_missing_or_bad_file_is_explained(web):
    assert "Choose a file." in words(web.post(FILE, {"packed": "not base 64"}))
    assert "it is empty" in words(web.post(FILE, upload_of(b"")))


def test_the_api_takes_a_large_file_once(api, band):
    padded = api.send(f"/warbands/{band.id}/export").content + b" " * 3_000_000
    first, again = (api.ok("/imports", padded, **{"Idempotency-Key": "move"}) for _ in range(2))
    assert (first["id"], first["name"], Warband.objects.count()) == (again["id"], "The Pale Hand", 2)


def test_the_api_takes_a_description(api):
    body = {"name": "Old Hands", "school": "witch", "gold": "-5 gc"}
    assert "The warband is 5 gc in debt." in api.ok("/imports/paper", body)["remarks"]
    assert "“soldiers[0].type” is missing" in api.refusal("/imports/paper", body | {"soldiers": [{}]})


def test_the_command_prints_the_roster(owner, tmp_path):
    (path := tmp_path / "mine.warbands").write_bytes(KEEPER)
    call_command("import_warband", str(path), owner="owner", stdout=(printed := io.StringIO()))
    assert json.loads(printed.getvalue())["wizard"]["name"] == "Zoë"
    with pytest.raises(CommandError, match="no user called nobody"):
        call_command("import_warband", str(path), owner="nobody")
    with pytest.raises(CommandError, match="cannot be read"):
        call_command("import_warband", str(tmp_path / "gone"), owner="owner")
