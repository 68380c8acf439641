import pytest
from django.core.management import CommandError, call_command
from django.db import transaction

from tests.support import GRIMOIRE_OF_IMP, words
from warbands.models import Figure, Item, KnownSpell, Warband
from warbands.services.audit import audit
from warbands.services.figures import edit_figure, hire_soldier


def test_undo_walks_back_one_step_at_a_time(band):
    steps = [
        lambda: band.play(150, down={"Tracker": [4], "wizard": [3, 8]}, treasure=[GRIMOIRE_OF_IMP, None]),
        lambda: band.level(learn="Imp"),
        lambda: band.level(improve="Leap"),
        lambda: band.do(hire_soldier, kind="Thug"),
        lambda: band.adjust(remove_spell="Fog", remove_item=str(band.roster.vault[0].id)),
    ]
    before = []
    for step in steps:
        before.append(band.json)
        step()
    for expected in reversed(before):
        band.undo()
        assert band.json == expected
    with band.refused("nothing left to undo"):
        band.undo()
    assert band.warband.entries.count() == 1 + 2 * len(steps)


def test_a_stale_undo_button_takes_back_nothing_else(band, web):
    band.play(100)
    position = band.level(stat="will").position
    for _ in range(2):
        web.post(band.url("undo"), {"position": position})
    assert (band.warband.level, band.warband.games_played) == (0, 1)


def test_an_organisers_correction_and_a_level_add_up(band, campaign, organiser):
    band.play(100)
    band.adjust(by=organiser, stat="will", stat_by=1, reason="Missed last week")
    with band.refused("only an organiser can undo it"):
        band.undo()
    band.level(stat="will")
    assert band.card("wizard").stats[4].working == "+4 start, +1 (Missed last week), +1 after game 1"


def test_the_page_groups_by_game_and_keeps_the_words_of_the_day(band, web):
    band.play(100, down={"Tam": [20]}, scenario="The Keep")
    band.level(stat="will")
    band.undo()
    band.do(edit_figure, figure=band.card("Tam").id, name="Wren")
    text = words(web.get(band.url("journal")))
    shown = [
        "Game 1",
        "Level 1: Will +4 to +5",
        "· undone",
        "The Keep",
        "Tam (Apprentice) makes",
        "Before the first",
    ]
    assert sorted(shown, key=text.index) == shown


@pytest.mark.parametrize(
    ("kind", "form", "summary"),
    [
        ("totals", {"gold": " 1,500 gc", "xp": "+20"}, "gold by +1,500 and experience by +20"),
        ("spell", {"spell": "Fog", "spell_by": "−1"}, "Fog from 10 to 9"),
        ("wounds", {"add_injury": "Lost Toes"}, "Morwen's injuries, adding Lost Toes"),
        ("wounds", {"misses_next_game": "misses"}, "Morwen to miss game 1"),
        ("spell", {"add_spell": "heal"}, "spells, adding Heal"),
        ("item", {"add_item": "scroll", "item_spell": "mud"}, "items, adding Scroll of Mud"),
    ],
)
def test_adjustments_from_the_page(band, web, kind, form, summary):
    web.post(band.url("adjust", kind), form | {"reason": "A patron", "figure": band.card("wizard").id})
    assert band.warband.entries.last().summary == f"Adjusted {summary}: A patron"


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"gold": 5, "reason": " "}, "reason cannot be blank"),
        ({}, "would change nothing"),
        ({"xp": -1}, "Only 0 experience"),
        ({"gold": 10**12}, "must be from"),
        ({"stat": "health", "stat_by": -14}, "must be from 1 to 99"),
        ({"stat": "health", "stat_by": -10}, "apprentice's Health below 1"),
        ({"add_spell": "Fog"}, "already known"),
        ({"gold": 5, "add_item": "Grimoire"}, "Name the spell"),
    ],
)
def test_senseless_adjustments_are_refused(band, change, reason):
    with band.refused(reason):
        band.adjust(**change)


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda band: Warband.objects.update(gold=5), "gold is 5, and the journal says 0"),
        (lambda band: Figure.objects.filter(role="wizard").update(name="X"), "journal says 'Morwen'"),
        (lambda band: KnownSpell.objects.filter(name="Fog").delete(), "in the journal, but missing"),
        (lambda band: Item.objects.create(warband_id=band.id, gained_after_game=0), "not in the journal"),
    ],
)
def test_the_audit_finds_a_spoiled_warband(band, spoil, fault):
    with transaction.atomic():
        spoil(band)
        (found,) = audit(band.warband)
        assert fault in found
        with pytest.raises(CommandError, match="The Pale Hand"):
            call_command("audit")
        transaction.set_rollback(True)
