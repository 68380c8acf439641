import json
import re
from random import Random

import pytest
from django.db import transaction

from common.refusals import Refusal
from common.transfer import documents
from tests.warbands.moving.support import bring, keeper_file, remarks, stats
from warbands.models import SoldierType, Warband
from warbands.services.audit import audit
from warbands.transfer.own import export_warband


def wizard(**changes):
    return keeper_file(wizard=keeper_file()["wizard"] | changes)


def without_ids(band):
    return re.sub(r"[0-9a-f-]{36}", "", json.dumps(band.json))


def test_injuries_and_carried_items_count_once(owner):
    band = bring(owner, keeper_file())
    totals = [band.json[name] for name in ("edition", "level", "xp_banked", "games_played", "gold")]
    assert totals == [2, 2, 140, 2, 1500]
    assert band.stats("wizard", "levelled") == (6, 3, 0, 10, 4, 14)
    assert band.stats("wizard") == (6, 2, 0, 10, 5, 14)
    assert band.stats("apprentice") == (4, 1, 0, 10, 2, 12)
    assert band.card("wizard").gear == ["Two-Handed Weapon", "Dagger"]
    assert (band.stats("Cole")[1], band.card("Bram").misses_next_game) == (3, True)
    assert band.vault == ["Grimoire of Imp", "Staff of Power (1)"]
    assert [held.name for held in band.roster.holdings] == ["Inn", "Enchanter's Workshop"]
    assert remarks(band) == [
        "Dov (Thief) is dead, and is left off the roster.",
        "Keeper does not count games. Its log suggests 2 games.",
    ]
    journal = [line.text for line in band.warband.entries.get().lines]
    assert {"2026-03-01 After-game: +90 gc.", "Grimoire: Imp: From the well"} <= set(journal)


def test_a_penalty_that_stopped_at_nought_is_not_added_back(owner):
    injuries = [
        {"id": "lost_fingers", "stat_backup": {"shoot": 0}},
        {"id": "smashed_leg", "prosthetic": True},
    ]
    band = bring(owner, wizard(permanent_injuries=injuries))
    assert band.stats("wizard", "levelled") == (6, 2, 0, 10, 4, 14)
    assert [each.name for each in band.card("wizard").attachments] == ["Animated leg"]
    assert band.stats("wizard")[0] == 6
    assert "Fight is +2 before injuries, though the levels in the file make it +3" in " ".join(remarks(band))


def supplements():
    spell = {"id": "Astromancer::Starfall", "base_cn": 12, "cn": 11}
    return wizard(
        school="Astromancer",
        stats=stats(8, 2, 0, 10, 4, 14),
        spells=[spell, {"id": "Fire Giant::Pyre", "cn": 8}, {"id": "Rangifer::Pyre", "cn": 14}],
        mutations=[{"number": 7, "name": "Horns", "stat_backup": {}}],
    ) | {
        "horse": {"owned": True, "rider": {"kind": "wizard", "backup": {"move": 6}}},
        "captain": {
            "stats": stats(6, 3, 1, 10, 3, 12),
            "item_slots": ["Heavy Armour", "Hand Weapon", "Bow", "Quiver"],
            "xp": 130,
            "level": 1,
            "known_tricks": ["dead_eye"],
        },
        "soldiers": [
            {"type_key": "snow_troll", "fight": 4},
            {"type_key": "thief", "item_slots": ["Shield"]},
            {"type_key": "raised_zombie"},
            {"type_key": "companion_wolf"},
        ],
        "base": {"location": "laboratory", "resources": []},
        "homerules": {"max_soldiers": 10},
        "weather": "snow",
    }


def test_supplements_are_kept(owner, stranger):
    band = bring(owner, supplements())
    assert band.spells == {"Starfall": 11, "Pyre": 8, "Pyre (Rangifer)": 14}
    assert (band.warband.school.name, band.stats("wizard")[0]) == ("Astromancer", 8)
    assert [each.name for each in band.card("wizard").attachments] == ["Horns", "Horse"]
    assert (band.stats("captain"), band.card("captain").xp) == ((5, 3, 1, 12, 3, 12), 30)
    assert (band.stats("Snow Troll"), band.card("Snow Troll").specialist) == ((4, 4, 0, 14, 2, 16), True)
    assert band.stats("Thief")[3] == 11
    assert (band.card("Zombie").role, band.card("Wolf").role) == ("summoned", "soldier")
    assert (band.roster.base, band.roster.places.limit) == (None, 10)
    assert "“weather”" in " ".join(remarks(band))
    assert without_ids(bring(stranger, export_warband(band.warband))) == without_ids(band)


def test_the_oldest_shape(owner):
    old = {
        "wizard": {"school": "Witch", "stats": {"health": 10}, "items": "Staff\r\nFate Stone"},
        "soldiers": [{"type_key": "knight", "items": [{"name": "Potion of Healing"}]}],
        "vault": "Fate Stone\nScroll of Fog\n",
    }
    band = bring(owner, old)
    assert (band.stats("wizard")[5], band.vault) == (14, ["Scroll of Fog"])
    assert [item.name for item in band.card("Knight").items] == ["Potion of Healing"]
    assert "The file does not give “gold”, so it is taken to be 0." in remarks(band)


def untidy(value, key=""):
    if isinstance(value, dict):
        return {name: untidy(item, name) for name, item in value.items()}
    if isinstance(value, list):
        return [untidy(item) for item in value]
    if isinstance(value, str):
        return f"  {value if key == 'name' else value.upper()} "
    return f" {value:+,} " if type(value) is int else value


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_an_untidy_file_reads_as_a_clean_one(owner, encoding):
    text = json.dumps(untidy(keeper_file()) | {"gold": "1,500 gc"}, indent=2, ensure_ascii=False)
    band = bring(owner, text.replace("\n", "\r\n").encode(encoding))
    assert band.warband.name == "Les Égarés"
    assert without_ids(band) == without_ids(bring(owner, keeper_file()))


@pytest.mark.parametrize(
    ("document", "words"),
    [
        (b'// Saved on Friday\n{"wizard": {}}', "cannot be read as JSON at line 1, column 1"),
        (keeper_file(gold="plenty"), "“gold” is wrong: “plenty” is not a number"),
        (wizard(stats={"fight": 1.5}), "“wizard.stats.fight”"),
        (
            wizard(school="Necromancr"),
            "“wizard.school” is wrong: there is no school called “Necromancr”. Did",
        ),
        (wizard(spells=[{"id": "A::B", "cn": 0}]), "“wizard.spells[0].cn” is wrong: it must be from 1 to 40"),
        (keeper_file(soldiers=[{"type_key": "werewolf"}, {"status": "lost"}]), "“soldiers[1].status”"),
        (keeper_file(soldiers=[{}] * 41), "“soldiers” is wrong: it can have 40 living soldiers at most"),
        (keeper_file(vault_items=["Lamp"] * 301), "“vault_items” is wrong: it can have 300 entries at most"),
        (keeper_file(notes="frostledger" * 100_000), "1 MB at most"),
        ({"name": "A list"}, "a .warbands file from Warband Keeper, and that is neither"),
    ],
)
def test_a_bad_file_is_refused_whole(owner, document, words):
    with pytest.raises(Refusal, match=re.escape(words)):
        bring(owner, document)
    assert not Warband.objects.exists()
    assert not SoldierType.objects.exclude(library=None).exists()


def test_a_large_file_is_refused_before_it_is_parsed(owner, monkeypatch):
    data = json.dumps(keeper_file(history=[{}] * 400_000)).encode()
    monkeypatch.setattr(documents, "json", None)
    with pytest.raises(Refusal, match="1 MB at most"):
        bring(owner, data)


TEXT = [
    "",
    " ",
    "_",
    "::",
    "\x00",
    "\ud800",
    "ß" * 60,
    "x" * 5000,
    "<b>#[$",
    "Ведьма",
    "Shield",
    "Inn",
    "Scroll",
]
NUMBERS = [-20, -1, 0, 1, 5, 40, 99, 999, 10**6, 10**14, 1.5, "+2"]


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def spoil(document, random):
    holder, key = random.choice(list(places(document)))
    value = holder[key]
    if random.random() < 0.2:
        holder[key] = random.choice([*TEXT, *NUMBERS, None, True, [], {}, [None], [[]], {"id": {}}])
    elif isinstance(value, list):
        holder[key] = json.loads(json.dumps(value * 3))
    elif isinstance(value, dict):
        del holder[key]
    else:
        holder[key] = random.choice(TEXT if isinstance(value, str) else NUMBERS)


@pytest.mark.slow
def test_a_spoiled_file_imports_or_is_refused(owner, web):
    random, imported, rounds, blamed = Random(7), 0, 120, set()
    for _ in range(rounds):
        document = json.loads(json.dumps(random.choice([keeper_file, supplements])()))
        for _ in range(random.randint(1, 5)):
            spoil(document, random)
        with transaction.atomic():
            try:
                band = bring(owner, document)
            except Refusal as refusal:
                blamed.add(refusal.field)
                continue
            imported += 1
            assert audit(band.warband) == []
            for page in ("roster", "sheet", "journal", "post_game"):
                assert web.get(band.url(page)).status_code == 200
            transaction.set_rollback(True)
    assert blamed == {"file"}
    assert rounds / 4 < imported < rounds


@pytest.mark.parametrize(("limit", "here"), [(9, 9), (60, 60), (500, 99)])
def test_the_soldier_limit_holds_with_no_apprentice_and_however_high(owner, limit, here):
    band = bring(owner, keeper_file(apprentice=None, homerules={"max_soldiers": limit}))
    assert band.roster.places.limit == here + 1  # with the Inn
    assert ("the nearest here is 99" in " ".join(remarks(band))) == (limit != here)


@pytest.mark.parametrize(
    ("kit", "gear"),
    [
        ({"item_slots": [""] * 5}, ["Staff"]),
        ({"item_slots": ["", ""], "items": ["Staff"]}, ["Staff"]),
        ({"item_slots": ["Boots of Speed"] * 5}, ["Dagger"]),
    ],
)
def test_a_caster_with_no_weapon_listed_is_not_unarmed(owner, kit, gear):
    band = bring(owner, {"wizard": {"school": "Witch", **kit}})
    assert (band.card("wizard").gear, band.stats("wizard")[1]) == (gear, 2)
