import pytest

from campaigns.services.membership import join_campaign
from tests.warbands.moving.support import STARTING, bring, describe, remarks
from warbands.services import captains, library
from warbands.transfer.own import export_warband


@pytest.fixture
def veteran(owner):
    return describe(
        owner,
        level=3,
        xp_banked=250,
        games_played=4,
        gold="1,200 gc",
        wizard={"name": "Morwen", "stats": {"fight": "+3"}, "injuries": ["crushed arm"]},
        apprentice={"name": "Tam", "misses_next_game": True},
        spells=[{"name": "bone dart", "casting_number": 7}, *({"name": n} for n in [*STARTING[1:], "Heal"])],
        soldiers=[{"type": "thug", "name": "Cole", "items": ["Potion of Healing"]}],
        vault=["Grimoire of Imp"],
        base="Inn",
        resources=["Kennel"],
    )


def test_a_legal_veteran_comes_in_with_nothing_to_remark_on(veteran):
    totals = [veteran.json[name] for name in ("level", "xp_earned", "xp_banked", "games_played", "gold")]
    assert totals == [3, 550, 250, 4, 1200]
    assert veteran.stats("wizard", "levelled") == (6, 3, 0, 10, 4, 14)
    assert veteran.stats("wizard") == (6, 2, 0, 10, 4, 14)
    assert veteran.stats("apprentice") == (6, 1, -2, 10, 2, 10)
    assert veteran.card("Tam").misses_next_game
    assert veteran.spells["Bone Dart"] == 7
    assert [held.name for held in veteran.roster.holdings] == ["Inn", "Kennel"]
    assert remarks(veteran) == []


def test_play_goes_on_and_undo_stops_at_the_move(veteran):
    veteran.level(stat="fight")
    with veteran.refused("Fight has already gone up since game 4"):
        veteran.level(stat="fight")
    veteran.level(learn="Imp")
    veteran.play(100)
    assert (veteran.warband.games_played, veteran.warband.level) == (5, 5)
    assert not veteran.card("Tam").misses_next_game
    for _ in range(3):
        veteran.undo()
    with veteran.refused("nothing left to undo"):
        veteran.undo()
    assert (veteran.warband.games_played, veteran.warband.level) == (4, 3)


def test_a_campaign_flags_it_without_taking_learned_spells_for_starting_ones(veteran, campaign):
    flags = " ".join(join_campaign(campaign=campaign, warband=veteran.warband, by=veteran.by).flags)
    assert "typed in or imported" in flags
    assert "neutral" not in flags


@pytest.mark.parametrize(
    ("values", "remark"),
    [
        ({"gold": -20}, "The warband is 20 gc in debt."),
        ({"soldiers": [{"type": "Thug"}] * 12}, "The warband has more than 9 soldiers."),
        (
            {"wizard": {"name": "M", "stats": {"fight": 7}}},
            "M has Fight +7, above the +5 that levels can reach.",
        ),
        (
            {"spells": [{"name": "Leap", "casting_number": 2}]},
            "Leap is cast on 2, and the easiest allowed is 5.",
        ),
        ({"level": 2, "games_played": 1}, "The stats and spells take 0 levels, and Morwen is level 2."),
        ({"level": 2, "xp_earned": 50}, "Level 2 costs 200 experience, and 50 is spent."),
        (
            {"edition": 2, "xp_earned": 700, "games_played": 2},
            "700 experience is more than 2 games can give.",
        ),
        (
            {"wizard": {"name": "M", "injuries": ["Lost Eye"] * 2}},
            "M has Lost Eye 2 times, and only 1 can count.",
        ),
        ({"wizard": {"items": ["Staff", "Shield"]}}, "A spellcaster cannot use armour or a shield."),
        ({"resources": ["Kennel"]}, "The warband has resources, but no base to keep them in."),
        ({"vault": ["???"]}, "“???” is kept only in this note. The name needs a letter or a digit in it."),
        (
            {"vault": ["Ring of Wil"]},
            "The item “Ring of Wil” joins your library. Did you mean Ring of Will?",
        ),
    ],
)
def test_what_the_rules_could_not_produce_is_noted(owner, values, remark):
    assert remark in remarks(describe(owner, **values))


def test_what_the_catalogue_lacks_joins_the_library_once_and_survives_an_export(owner, stranger):
    values = {
        "spells": [{"name": "Frost Nip", "casting_number": 11}],
        "soldiers": [
            {"type": "Yeti", "stats": {"fight": 4, "health": 16}},
            {"type": "Archer", "items": ["Bow +3 Shoot"]},
            {"type": "Thug", "items": ["Hand Weapon -1 Fight"]},
        ],
        "vault": ["Scroll: frost nip", "Grimoire", "Library"],
        "base": "Windmill",
    }
    describe(owner, **values)
    band = describe(owner, **values)
    assert len(library.KINDS["items"].entries(band.warband.revision.library)) == 4
    for one in (band, bring(stranger, export_warband(band.warband))):
        assert one.spells == {"Frost Nip": 11}
        assert one.stats("Yeti") == (6, 4, 0, 10, 0, 16)
        assert (one.stats("Archer")[2], one.stats("Thug")[1]) == (5, 1)
        assert one.vault == ["Grimoire (spell unknown)", "Library (item)", "Scroll of Frost Nip"]
        assert one.roster.base.name == "Windmill"


def test_a_full_library_loses_nothing(owner, monkeypatch):
    monkeypatch.setattr(library, "MAX_ENTRIES", 0)
    band = describe(owner, soldiers=[{"type": "Yeti"}], vault=["Lamp"])
    assert band.stats("Yeti") == (6, 0, 0, 10, 0, 10)
    assert "“Lamp” is kept only in this note. You can have at most 0 custom entries of each kind." in remarks(
        band
    )


def test_a_captains_levels_count_towards_the_limits(owner):
    captain = {"level": 1, "xp_banked": 120, "stats": {"will": 4}, "tricks": ["coup de grace", "sprint"]}
    band = describe(owner, captain=captain)
    assert list(band.card("captain").tricks) == ["Coup de Grâce", "Sprint"]
    with band.refused("Will cannot go any higher"):
        band.do(captains.advance_captain, choice="Will")
    band.do(captains.advance_captain, choice="Health")
    assert band.stats("captain") == (6, 2, 1, 11, 4, 13)
