import pytest

from campaigns.season.standings import standings
from spells.models import Spell
from tests.support import attempt


def test_absorb_knowledge_is_outside_the_cap_and_needs_the_wizard_standing(second):
    second.teach("Absorb Knowledge")
    with second.refused("went down"):
        second.play(down={"wizard": [20]}, spells=[attempt("Absorb Knowledge", 20)])
    with second.refused("cannot cast Absorb Knowledge"):
        second.play(spells=[attempt("Absorb Knowledge", 20, caster="apprentice")])
    with second.refused("no attempts left"):
        second.play(spells=[attempt("Absorb Knowledge", 1)] * 2)
    assert second.play(500, spells=[attempt("Absorb Knowledge", 16)]).xp == 340


def test_both_casters_may_write_a_scroll_and_the_second_edition_copies_grimoires(band, second):
    for warband in (band, second):
        warband.teach("Write Scroll")
        warband.give("Grimoire of Heal")
    band.play(
        spells=[
            attempt("Write Scroll", 16, choice="Fog"),
            attempt("Write Scroll", 17, choice="Leap", caster="apprentice"),
        ]
    )
    assert band.vault == ["Grimoire of Heal", "Scroll of Fog"]
    with band.refused("Choose what"):
        band.play(spells=[attempt("Write Scroll", 20, choice="Heal")])
    second.play(spells=[attempt("Write Scroll", 20, choice="Heal")])
    assert "Scroll of Heal" in second.vault


@pytest.mark.parametrize(
    ("spells", "choice", "rolls", "made"),
    [
        (["Create Grimoire"], "Fog", (16, 10), ["Grimoire of Fog"]),
        (["Create Grimoire"], "Fog", (16, 9), []),
        (["Embed Enchantment"], "Bow (+1 Shoot), enchanted in the game", (16,), ["Bow (+1 Shoot)"]),
        (
            ["Embed Enchantment", "Enchant Weapon"],
            "Staff (+1 Fight), enchanted now",
            (16, 12),
            ["Staff (+1 Fight)"],
        ),
        (["Embed Enchantment", "Enchant Weapon"], "Staff (+1 Fight), enchanted now", (16, 11), []),
    ],
)
def test_making_things(band, spells, choice, rolls, made):
    band.teach(*spells)
    band.play(spells=[attempt(spells[0], *rolls, choice=choice)])
    assert band.vault == made


def test_a_first_edition_cure_clears_one_kind_and_a_second_try_is_not_wasted(band):
    band.teach("Miraculous Cure")
    band.play(down={"wizard": [3, 8]})
    band.play(down={"wizard": [3, 1]})
    cures = [
        attempt("Miraculous Cure", 20, caster=who, choice="Cure Morwen's Crushed Arm")
        for who in ("wizard", "apprentice")
    ]
    entry = band.play(down={"wizard": [3, 8]}, spells=cures)
    assert band.json["wizard"]["injuries"] == ["Lost Toes"]
    assert entry.lines[-1].text == "Tam has no need to try Miraculous Cure"


def test_a_cure_saves_the_newly_blind_with_their_items(band):
    band.teach("Miraculous Cure")
    band.give("Ring of Will", to="wizard")
    band.play(down={"wizard": [3, 20]})
    band.play(down={"wizard": [3, 20]}, spells=[attempt("Miraculous Cure", 20, caster="apprentice")])
    assert (band.json["wizard"]["injuries"], band.stats("wizard")[4]) == ([], 5)


@pytest.mark.parametrize(("roll", "alive"), [(19, False), (20, True)])
def test_a_second_edition_revival_is_four_harder(second, roll, alive):
    second.adjust(add_spell="Miraculous Cure", spell="Miraculous Cure", spell_by=-6)
    second.play(down={"apprentice": [1]}, spells=[attempt("Miraculous Cure", roll)])
    assert bool(second.roster.apprentice) is alive


def test_a_roll_that_no_die_can_make_is_not_offered(band):
    band.teach("Restore Life")
    with band.refused("needs a roll of 26"):
        band.play(down={"Thug": [1]}, spells=[attempt("Restore Life", 20)])


def test_a_dead_wizard_cannot_restore_life(band):
    band.teach("Restore Life")
    with band.refused("cannot cast Restore Life"):
        band.play(down={"wizard": [1]}, spells=[attempt("Restore Life", 20)])


def test_transcendence(band, campaign, organiser):
    own_school = (13, 1, 1, "transcendence")
    band.play(treasure=[own_school])
    assert band.vault == ["Grimoire of Reveal Death"]
    for spell in Spell.objects.filter(edition=1, school__key="necromancer").exclude(name__in=band.spells):
        band.adjust(by=organiser, add_spell=spell.name)
    band.play(treasure=[own_school])
    band.level(learn="Transcendence")
    band.play(spells=[attempt("Transcendence", 19)])
    assert band.spells["Transcendence"] == 20
    band.play(spells=[attempt("Transcendence", 20)])
    assert band.roster.departed[0].epitaph == "transcended after game 4"
    assert [bool(row.tally.transcended_on) for row in standings(campaign)] == [True, False]
