"""Founding, hiring, captains and succession."""

from dataclasses import replace

import pytest

from tests.limits import check_least, check_most, refused, taken_back
from tests.support import EXAMPLE, found
from warbands.printing.cards import spell_cards
from warbands.services.captains import advance_captain, hire_captain
from warbands.services.figures import hire_apprentice, hire_soldier
from warbands.services.founding import found_warband, take_free_spell
from warbands.services.preparation import leave_behind
from warbands.services.settings import set_archived
from warbands.services.succession import promote_apprentice, replace_wizard
from warbands.services.undo import undo

BOOKS = ["Sellsword", "Thaw of the Lich Lord", "Forgotten Pacts"]


@pytest.fixture
def company(owner):
    band = found(owner, {"books": BOOKS, "starting_gold": 5000}, soldiers=[])
    band.do(hire_captain, name="Sten", bonus="fight", tricks=["Brace", "Dodge"])
    return band


def test_a_founding_has_room_for_so_many(owner):
    def start(**changes):
        found_warband(plan=replace(EXAMPLE, **changes), by=owner)

    check_most(
        lambda n: start(soldiers=["Thug"] * n), 8, "This warband may have 8 soldiers, and you chose 9."
    )
    with refused("Fog is chosen twice.…"):
        start(spells=["Fog"] * 40)
    with refused("That is far more spells than a wizard starts with."):
        start(spells=["Fog"] * 41)


def test_the_free_spell_is_from_a_new_neutral_school(band):
    for spell, words in [
        ("Bone Dart", "The free spell must be from a neutral school, and Necromancer is not one."),
        ("Glow", "Teleport is already your pick from the Illusionist school."),
    ]:
        with refused(words):
            band.do(take_free_spell, spell=spell)


def test_a_recruit_needs_what_its_entry_says(company):
    company.adjust(add_item="Crow Roost")
    company.do(hire_soldier, kind="Crow Master")
    for kind, words in [
        ("Crow Master", "Each Crow Master needs a Crow Roost at your base."),
        ("Demonic Servant", "The wizard must know the spell Demonic Servant."),
        ("Zombie", "A zombie cannot be hired: only a spell adds one."),
        (
            "Trap Expert",
            "Trap Expert is from Into the Breeding Pits, which the house rules have not switched on.",
        ),
    ]:
        with refused(words):
            company.do(hire_soldier, kind=kind)
    with refused("The warband already has an apprentice, Tam."):
        company.do(hire_apprentice)


def test_a_captain_starts_with_exactly_two_known_tricks(owner):
    band = found(owner, {"books": BOOKS}, soldiers=[])
    for tricks, words in [
        (["Brace"], "Choose 2 different tricks."),
        (["Brace", "Dodge", "Sprint"], "Choose 2 different tricks."),
        (["Brace", "Juggle"], "There is no trick called “Juggle”."),
    ]:
        with refused(words):
            band.do(hire_captain, bonus="fight", tricks=tricks)
    with refused("The warband has no captain."):
        band.do(advance_captain, choice="Will")


def test_a_captains_levels_stop_at_each_limit(company):
    def advance_with(xp):
        company.adjust(captain_xp=xp - company.state.captain.xp)
        company.do(advance_captain, choice="Will")

    company.adjust(captain_xp=99)
    with refused("A level costs 100 experience, and Sten has 99."):
        company.do(advance_captain, choice="Will")
    for xp in (100, 101):
        with taken_back():
            advance_with(xp)
            assert company.state.captain.xp == xp - 100
    company.house_rules(books=BOOKS, captain_max_level=3)
    company.adjust(captain_xp=500)
    for _ in range(2):
        company.do(advance_captain, choice="Health")
    with refused("A captain's Health cannot go any higher."):
        company.do(advance_captain, choice="Health")
    with refused("A captain's level buys Will, Health, Furious Attack, … or Leadership."):
        company.do(advance_captain, choice="Fight")
    company.do(advance_captain, choice="Will")
    with refused("Sten has reached a captain's highest level, 3."):
        company.do(advance_captain, choice="Sprint")


def test_a_captain_takes_a_share_only_if_alive_after_the_game(company):
    for survival, gold in ((9, 135), (1, 150)):
        with taken_back():
            assert company.play(down={"captain": [survival]}, treasure=[(1, 15)]).gold == gold


def test_a_captains_kills_stay_in_their_range(company):
    words = "A captain's kills must be from 0 to 999."
    check_most(lambda n: company.play(captain_kills=n), 999, words)
    check_least(lambda n: company.play(captain_caster_kills=n), 0, words)


def test_nobody_succeeds_a_living_wizard(owner):
    band = found(owner, {"promotion_min_level": 0, "wizard_death": "heir"}, soldiers=[])
    heir = {"wizard": "Ash", "school": "Necromancer", "spells": EXAMPLE.spells}
    for service, details in (
        (promote_apprentice, {}),
        (replace_wizard, heir),
        (replace_wizard, heir | {"inherit": True}),
    ):
        with refused("Morwen still leads the warband."):
            band.do(service, **details)


def test_a_promotion_needs_an_apprentice_and_the_dead_wizards_level(owner):
    band = found(owner, {"starting_xp": 100}, soldiers=[])
    band.level(stat="fight")
    with taken_back():
        band.play(down={"wizard": [1], "apprentice": [1]})
        with refused("There is no apprentice to promote."):
            band.do(promote_apprentice)
        with refused("An apprentice needs a living wizard."):
            band.do(hire_apprentice)
    band.play(down={"wizard": [1]})
    with refused("Morwen is dead. Choose who leads the warband now."):
        band.play()
    for needed in (0, 1):
        with taken_back():
            band.house_rules(promotion_min_level=needed)
            band.do(promote_apprentice)
            assert band.state.wizard.name == "Tam"
    band.house_rules(promotion_min_level=2)
    with refused("An apprentice takes over only from a wizard of level 2 or more. Yours was 1."):
        band.do(promote_apprentice)


def test_a_caster_is_never_left_behind(band):
    with refused("Only a soldier or captain can be left behind."):
        band.do(leave_behind, figure=band.state.apprentice.pk)


def test_an_undo_from_a_stale_page_or_of_an_archived_warband_is_refused(band):
    shown = band.adjust(gold=1).position
    band.adjust(gold=2)
    with refused("Nothing was undone, because there is a later change: …"):
        band.do(undo, position=shown)
    band.do(set_archived, archived=True)
    with refused("The Pale Hand is archived. Restore it first."):
        band.undo()


def test_a_wizard_with_no_spells_has_no_cards(band):
    for spell in EXAMPLE.spells:
        band.adjust(remove_spell=spell)
    with refused("The Pale Hand has no spells to print."):
        spell_cards(band.roster)
