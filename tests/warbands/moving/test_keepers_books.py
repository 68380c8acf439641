"""What Warband Keeper's supplements add arrives as the real thing, with its book switched on."""

import pytest

from campaigns.services.membership import join_campaign
from campaigns.services.setup import create_campaign
from common.refusals import Refusal
from spells.models import Spell
from tests.warbands.moving.support import bring, describe, keeper_file, remarks, stats
from warbands.models import ItemType, SoldierType
from warbands.state import State


def keeper(wizard=None, **changes):
    return {
        "schema_version": 3,
        "gold": 0,
        "wizard": {"school": "Witch", "xp": 0, "level": 0} | (wizard or {}),
    } | changes


def attached(band, who):
    return sorted(each.name for each in band.card(who).attachments)


def nothing_was_invented():
    return not any(model.objects.exclude(library=None).exists() for model in (SoldierType, ItemType, Spell))


def test_soldiers_spells_items_and_resources_switch_their_books_on(owner):
    document = keeper(
        {"spells": [{"id": "Necromancer::Revenant", "cn": 15}]},
        soldiers=[{"type_key": key} for key in ("dire_hound", "rangifer_war_leader", "companion_boar")],
        vault_items=[{"name": "Tookroot (x3 doses)"}, {"name": "Grimoire: Mystic Brand"}],
        base={"location": "inn", "resources": ["haven_box"]},
    )
    band = bring(owner, document)
    assert nothing_was_invented()
    assert [item.charges for item in band.roster.vault if item.kind != "grimoire"] == [3]
    assert band.warband.rules.books == (
        *("Fireheart", "Forgotten Pacts", "Into the Breeding Pits", "Spellcaster Magazine"),
        *("Thaw of the Lich Lord", "The Maze of Malcor"),
    )


def test_a_lich_pays_150_for_a_level_in_any_campaign(owner, organiser):
    band = bring(owner, keeper({"level": 2, "xp": 420, "state": {"kind": "lich"}}))
    assert (band.json["xp_banked"], band.warband.revision.house_rules) == (
        120,
        {"books": ["Thaw of the Lich Lord"]},
    )
    campaign = create_campaign(name="No books", edition=2, by=organiser)
    join_campaign(campaign=campaign, warband=band.warband, by=owner)
    band.warband.refresh_from_db()
    assert (band.warband.rules.books, State(band.warband).rules.xp_per_level) == ((), 150)


@pytest.mark.parametrize(
    ("state", "names", "effective"),
    [
        (
            {"kind": "beastcrafter", "tier": 3, "feature": "fast"},
            ["Beastcrafter I", "Beastcrafter II", "Beastcrafter III", "Fast"],
            (7, 2, 0, 10, 4, 14),
        ),
        (
            {"kind": "pact", "demon": "Ur", "pacts": [{"sacrifice": "blood", "boon": "twist_of_fate"}]},
            ["Blood", "Pact", "Twist of Fate"],
            (6, 2, 0, 10, 4, 10),
        ),
    ],
)
def test_a_wizards_state_is_a_status(owner, state, names, effective):
    level = state.get("tier", 0)
    band = bring(owner, keeper({"state": state, "level": level, "stats": stats(6, 2, 0, 10, 4, 14)}))
    assert (attached(band, "wizard"), band.stats("wizard")) == (names, effective)
    assert not [text for text in remarks(band) if "stats and spells take" in text]


@pytest.mark.parametrize(
    ("school", "line", "option", "cost", "limit"),
    [
        ("Vampire", (6, 2, 0, 10, 4, 14), "Vampire wizards", 120, 9),
        ("Fire Giant", (6, 4, 0, 14, 4, 22), "Fire giant wizards", 200, 8),
        ("Sonancer", (6, 2, 0, 10, 4, 14), "Pentangle wizards", 100, 8),
    ],
)
def test_a_books_school_brings_its_status_and_no_house_rule(owner, school, line, option, cost, limit):
    wizard = {"school": school, "stats": stats(*line), "level_history": [], "item_slots": ["Staff"]}
    band = bring(owner, keeper(wizard, homerules={"max_soldiers": limit}))
    assert (band.warband.school.name, band.stats("wizard"), band.roster.places.limit) == (school, line, limit)
    assert (band.warband.rules.options, State(band.warband).rules.xp_per_level) == ((option,), cost)
    assert set(band.warband.revision.house_rules) == {"books", "options"}
    assert [text.split(" only ")[0] for text in remarks(band)] == ["The spells fill"]


@pytest.mark.parametrize(
    ("soldier", "names", "effective"),
    [
        (
            {"type_key": "knight", "fight": 3, "knightly_order": "sun"},
            ["Order of the Sun"],
            (5, 3, 0, 13, 1, 12),
        ),
        ({"type_key": "barbarian", "will": 0, "revenant": True}, ["Revenant"], (6, 4, 0, 10, 0, 14)),
        (
            {"type_key": "thug", "move": 5, "will": -3, "health": 12, "giant_blooded": True},
            ["Giant-blooded"],
            (5, 2, 0, 10, -3, 12),
        ),
        (
            {"type_key": "thug", "armour": 12, "mutations": [{"number": 1, "name": "Crystalline Body"}]},
            ["Crystalline Body"],
            (6, 2, 0, 12, -1, 10),
        ),
        (
            {"type_key": "thug", "mutations": [{"number": 86, "name": "Bleeder"}]},
            ["Bleeder (86)"],
            (6, 2, 0, 10, -1, 10),
        ),
        (
            {
                "type_key": "medium_construct",
                "armour": 13,
                "move": 4,
                "modifications": [{"name": "Armour Plating", "stat_backup": {"armour": 12, "move": 5}}],
            },
            ["Armour Plating", "Lower Move"],
            (4, 3, 0, 13, 0, 12),
        ),
        ({"type_key": "thug", "item_slots": ["Mark of Rage"]}, ["Mark of Rage"], (6, 2, 0, 10, -1, 10)),
    ],
)
def test_what_keeper_wrote_into_the_stats_counts_once(owner, soldier, names, effective):
    band = bring(owner, keeper(soldiers=[soldier | {"name": "Odo"}]))
    assert (attached(band, "Odo"), band.stats("Odo")) == (names, effective)
    assert not [text for text in remarks(band) if "Odo" in text]


def test_a_horse_goes_with_its_rider_or_into_the_notes(owner):
    rider = {"kind": "soldier", "soldier_id": "a", "backup": {"move": 6, "fight": 2, "armour": 10}}
    horse = {"owned": True, "upgrades": ["sure_footed"], "rider": rider}
    odo = {"id": "a", "type_key": "thug", "name": "Odo", "move": 8, "fight": 3, "armour": 8}
    band = bring(owner, keeper(soldiers=[odo], horse=horse))
    assert (attached(band, "Odo"), band.stats("Odo")) == (["Horse", "Sure-footed"], (8, 3, 0, 8, -1, 10))
    bereft = bring(owner, keeper(soldiers=[odo | {"status": "dead"}], horse=horse))
    assert bereft.warband.notes == "A horse with no rider: sure_footed"


def test_prosthetics_components_supplies_debts_and_transport(owner):
    arm = {"id": "crushed_arm", "prosthetic": True, "upgrades": [{"id": "gem", "name": "Gem of Power"}]}
    wizard = {
        "item_slots": ["Staff", "Gem of Power"],
        "permanent_injuries": [arm],
        "components": [{"name": "Troll Fur"}],
        "underworld_favors": {"markers": 2},
    }
    band = bring(
        owner, keeper(wizard, supply_points=30, cargo_transport={"owned": True, "upgrades": ["faster"]})
    )
    assert nothing_was_invented()
    assert attached(band, "wizard") == [
        "Animated arm",
        "Cargo Transport",
        "Component Pouch",
        "Faster",
        "Gem of Power",
    ]
    card = band.card("wizard")
    assert (band.stats("wizard")[1], [item.name for item in card.items], card.slots_used) == (
        2,
        ["Troll Fur"],
        2,
    )
    assert State(band.warband).counters == {"Supplies": 30, "Debt markers": 2}
    assert set(band.warband.rules.options) == {"Underworld favours", "Monster hunting"}


@pytest.mark.parametrize(("level", "specialists"), [(9, 4), (40, 6)])
def test_a_high_levels_options_come_only_once_they_matter(owner, level, specialists):
    theirs = {"enabled_sources": {"Blood Legacy": True}, "hlw_specialist_allowance": True}
    band = bring(owner, keeper({"level": level}, homerules=theirs))
    assert State(band.warband).rules.max_specialists == specialists
    assert bool(band.warband.rules.books) == (level == 40)


def test_a_mutation_that_the_catalogue_lacks_is_the_players_own(owner):
    band = bring(owner, keeper({"mutations": [{"name": "Qqqq", "short": "Hums."}]}))
    assert [(each.name, each.summary) for each in band.card("wizard").attachments] == [
        ("Mutation: Qqqq", "Hums.")
    ]


@pytest.mark.parametrize(
    ("document", "words"),
    [
        (keeper({"mutations": ["Horns"] * 40, "thrall": True}), "40 mutations and the like at most"),
        (keeper({"components": ["Bile"] * 30}, vault_items=["Bile"] * 300), "300 items that nobody carries"),
    ],
)
def test_more_than_can_be_kept_is_refused(owner, document, words):
    with pytest.raises(Refusal, match=words):
        bring(owner, document)


def test_on_paper_a_status_is_sure_and_a_mutations_bare_name_is_not(owner):
    items = ["Staff", "lich", "Mutation: Horns", "Prehensile Feet"]
    band = describe(owner, edition=2, wizard={"items": items}, vault=["Supplies (12)"])
    assert attached(band, "wizard") == ["Horns", "Lich"]
    assert any("Did you mean Mutation: Prehensile Feet?" in text for text in remarks(band))
    assert State(band.warband).counters == {"Supplies": 12}


@pytest.mark.parametrize(("school", "state"), [("Vampire", {}), ("Witch", {"kind": "lich"})])
def test_keepers_limits_hold_over_a_status(owner, school, state):
    limits = {"max_soldiers": 60, "max_specialists": 6, "wizard_stat_limits": {"will": 12}}
    document = keeper_file(homerules=limits, apprentice=None)
    document["wizard"] |= {"school": school, "state": state}
    rules = bring(owner, document).state.rules
    found = rules.soldier_limit(has_apprentice=False), rules.max_specialists, rules.stat_caps["will"]
    assert found == (60, 6, 12)
