"""A correction is the post-game again, and leaves what has happened since."""

import pytest

from common.dice import Throw
from tests.support import EXAMPLE, GRIMOIRE_OF_IMP, attempt, found, throw
from warbands.models import Action, Report
from warbands.services import captains, consumables, figures, items, succession
from warbands.services.corrections import Correction, correct_game, preview_correction, reinstate_report
from warbands.services.games import Casualty
from warbands.services.journal import changing
from warbands.services.reversal import reverse_effects, take_back_finds
from warbands.services.treasure import roll_oldest_treasure

RING, ELIXIR, SWORD = "Ring of Will", "Elixir of Life", "Hand Weapon (+1 Fight)"
FINDS_A_SWORD = (9, 1)


def correction(band, down=None, **parts):
    everyone = band.state.everyone
    if down is not None:
        parts["casualties"] = [
            Casualty(next(f.pk for f in everyone if who in (f.role, f.name, f.type_name)), throw(*rolls))
            for who, rolls in down.items()
        ]
    return Correction(reason="A slip", **parts)


def correct(band, number=1, **parts):
    return band.do(correct_game, number=number, correction=correction(band, **parts))


def stands(band, number=1, **parts):
    return preview_correction(
        warband=band.warband, number=number, correction=correction(band, **parts)
    ).depends


def texts(entry):
    return [line.text for line in entry.lines]


def types(band):
    return [figure.type_name for figure in band.state.soldiers]


def carried(band, who):
    return [item.name for item in band.state.carried_by(band.state.figure(band.card(who).id))]


def test_an_item_given_after_the_game_outlives_a_corrected_death(band):
    band.give(RING, to="Crossbowman")
    band.play()
    band.give(SWORD, to="Thug")
    correct(band, down={"Thug": [1], "Crossbowman": [1]})
    assert band.vault == [SWORD]


def test_which_soldier_died_is_corrected_after_a_promotion(owner):
    band = found(owner, {"promotion_min_level": 0})
    band.play(down={"Morwen": [1], "Tracker": [1]})
    band.do(succession.promote_apprentice)
    correct(band, down={"Morwen": [], "Crossbowman": [1]})
    assert ("Tracker" in types(band), "Crossbowman" in types(band)) == (True, False)
    with band.refused("Morwen stays dead, since Tam has taken that place. Undo that first"):
        correct(band, down={})
    with band.refused("Tam has since taken over as the wizard"):
        correct(band, down={"Morwen": [], "Tam": [1]})
    band.play(down={"Tam": [1]})
    with band.refused("another wizard has led the warband"):
        correct(band, down={})


def test_a_casters_survival_has_every_die_and_question(second):
    band, gold = second, second.warband.gold
    band.play(down={"wizard": [15]})
    correct(band, down={"wizard": [3, 1]})
    assert band.card("wizard").injuries
    correct(band, down={"wizard": [4, "add_bonus", "pay_fee"]})
    assert (band.card("wizard").injuries, band.card("wizard").misses_next_game) == ([], False)
    assert band.warband.gold < gold
    correct(band, down={"wizard": [5]})
    assert (band.warband.gold, band.card("wizard").misses_next_game) == (gold, True)


def test_a_casualty_who_stayed_up_is_armed_and_paid_as_if_recorded_so(owner):
    band = found(owner, {"books": ["Sellsword"]}, soldiers=["Thug"])
    band.do(captains.hire_captain, bonus="fight", tricks=["Brace", "Dodge"])
    band.give(SWORD, to="apprentice")
    report = {"treasure": [(2, 10)], "captain_kills": 2}
    band.play(**report)
    rightly = band.json
    band.undo()
    band.play(down={"apprentice": [7], "captain": [1]}, **report)
    correct(band, down={})
    assert band.json == rightly
    assert rightly["captain"]["xp"] > 0


def test_a_third_correction_shows_only_the_net_change(band):
    band.play(down={"Tracker": [1]})
    name = next(figure for figure in band.state.everyone if figure.departure)
    correct(band, down={})
    correct(band, down={"Tracker": [1]})
    assert texts(correct(band, down={})) == [f"No longer: {name} is dead", f"{name} is back in the warband"]


def test_other_dice_with_the_same_result_are_kept(band):
    band.play(down={"Tracker": [13]})
    (line,) = correct(band, down={"Tracker": [14]}).lines
    assert line.facts == {"part": "dice", "was": "13", "now": "14"}
    with band.refused("would change nothing"):
        correct(band, down={"Tracker": []})


def test_only_those_who_played_can_have_gone_down(band):
    band.play(down={"Tracker": [6], "Thug": [1]})
    band.play()
    band.adjust(gold=20)
    band.do(figures.hire_soldier, kind="Thug", name="Late")
    band.play(down={"Crossbowman": [1]})
    with band.refused("missed this game"):
        correct(band, 2, down={"Tracker": [20]})
    with band.refused("was not in the warband for game 2"):
        correct(band, 2, down={"Late": [20]})
    with band.refused("died in game 3. Correct that game first."):
        correct(band, 2, down={"Crossbowman": [1]})
    correct(band, 2, down={"Crossbowman": [20]})


def test_a_dismissed_soldier_stays_dismissed(band):
    band.play()
    band.do(figures.dismiss, figure=band.card("Tracker").id)
    assert "dismissed after game 1, and that stands" in stands(band, down={"Tracker": [1]})[0]
    correct(band, down={"Tracker": [1]})
    correct(band, down={})
    assert "Tracker" not in types(band)


def test_a_find_that_was_sold_is_not_found_twice(band):
    band.play(treasure=[FINDS_A_SWORD])
    band.do(items.sell, item=band.item(SWORD).pk)
    gold = band.warband.gold
    assert stands(band, tallies={})[0] == f"{SWORD} has since been sold, and that stands."
    correct(band, tallies={})
    correct(band, tallies={"treasure_recovered": 1}, others={"treasure": [throw(*FINDS_A_SWORD)]})
    assert (band.vault, band.warband.gold) == ([], gold)


def test_finds_that_swap_places_stay_where_they_are(band):
    band.play(treasure=[FINDS_A_SWORD, GRIMOIRE_OF_IMP])
    band.carry(band.item(SWORD), "Thug")
    correct(band, others={"treasure": [throw(*GRIMOIRE_OF_IMP), throw(*FINDS_A_SWORD)]})
    assert (carried(band, "Thug"), band.vault) == ([SWORD], ["Grimoire of Imp"])


def test_treasure_that_was_rolled_later_can_be_corrected(band):
    band.play(treasure=[None])
    band.do(roll_oldest_treasure, throw=throw(*FINDS_A_SWORD))
    correct(band, tallies={"treasure_recovered": 1, "spell_cast": 1})
    assert (band.vault, band.roster.treasure_to_roll) == ([SWORD], 0)
    correct(band, others={"treasure": [None]})
    assert (band.vault, band.roster.treasure_to_roll) == ([], 1)


def test_an_item_lost_in_a_later_game_does_not_come_back_by_correcting_twice(band):
    ring = band.give(RING, to="Tracker")
    band.play()
    band.carry(ring, "Crossbowman")
    band.play(down={"Crossbowman": [1]})
    correct(band, down={"Tracker": [1]})
    correct(band, down={})
    assert band.state.items == []


def test_a_returned_item_goes_to_the_vault_if_its_place_is_filled(band):
    band.give(RING, to="Tracker")
    potion = band.give("Potion of Healing", to="Crossbowman")
    band.play(used={str(potion.pk): 1})
    band.give(RING, to="Crossbowman")
    correct(band, others={"used": {}})
    assert (carried(band, "Crossbowman"), band.vault) == ([RING], ["Potion of Healing"])


def test_charges_that_were_spent_since_cannot_be_spent_again(band):
    orb = str(band.give("Orb of Power (8)", to="wizard").pk)
    band.play(used={orb: 2})
    band.play(used={orb: 5})
    with band.refused("has only 1 charge left"):
        correct(band, others={"used": {orb: 4}})
    correct(band, others={"used": {orb: 3}})
    assert band.state.item(orb).charges == 0


def test_an_injury_cannot_be_had_a_third_time(band):
    for rolls in ([20], [3, 1], [3, 1]):
        band.play(down={"wizard": rolls})
    with band.refused("from another game"):
        correct(band, down={"wizard": [3, 1]})


def test_a_dead_casters_spell_is_taken_back_with_its_scroll(band):
    band.teach("Write Scroll")
    band.play(spells=[attempt("Write Scroll", 20, caster="apprentice", choice="Fog")])
    correct(band, down={"Tam": [1]})
    assert band.vault == []


def test_after_a_fresh_start_nobody_rejoins(band):
    band.give(RING, to="Tracker")
    band.play(down={"Morwen": [1], "Tracker": [1]})
    band.do(succession.replace_wizard, wizard="Ysolde", school="Necromancer", spells=EXAMPLE.spells)
    gold = band.warband.gold
    others = {"treasure": [throw(*FINDS_A_SWORD)]}
    correct(band, down={"Morwen": [], "Crossbowman": [1]}, tallies={"treasure_recovered": 1}, others=others)
    dead = [figure.type_name for figure in band.state.everyone if figure.departure == "died"]
    assert (types(band), band.vault, band.warband.gold, dead) == (
        [],
        [],
        gold,
        ["Necromancer", "Crossbowman"],
    )


def test_an_heir_is_not_charged_for_experience_that_was_lost_with_the_wizard(owner):
    band = found(owner, {"promotion_min_level": 0, "promotion_keeps_experience": False})
    band.play(spell_cast=5, down={"wizard": [1]})
    band.do(succession.promote_apprentice)
    correct(band, tallies={})
    assert (band.warband.xp_earned, band.warband.xp_banked) == (0, 0)


def test_a_void_report_comes_back_whatever_happened_since(band):
    band.give(RING, to="Tracker")
    band.play(70, down={"Tracker": [1], "wizard": [3, 1]}, treasure=[FINDS_A_SWORD, None])
    before = band.json
    correct(band, void=True, with_its_game=True)
    assert (carried(band, "Tracker"), band.vault) == ([RING], [])
    with band.refused("An organiser can reinstate it"):
        band.undo()
    for gold in (5, -5):
        band.adjust(gold=gold)
    band.do(reinstate_report, number=1)
    assert band.json == before
    with band.refused("void it again"):
        band.undo()
    with band.refused("was not voided for every side"):
        band.do(reinstate_report, number=1)


def test_a_correction_is_booked_only_on_the_journal_that_was_previewed(band):
    band.play()
    entries = band.warband.entries.count()
    band.adjust(gold=1)
    with band.refused("has changed since that preview"):
        band.do(
            correct_game, number=1, correction=correction(band, tallies={"spell_cast": 1}), entries=entries
        )


class TestElixirOfLife:
    def test_it_is_offered_at_the_death_and_its_owner_keeps_the_rest(self, band):
        band.give(ELIXIR, to="wizard")
        band.give(RING, to="wizard")
        assert consumables.usable_in_game(band.state) == []
        band.play(down={"wizard": [1, "revive"], "Tracker": [1, "revive"]})
        assert (carried(band, "wizard"), "Tracker" in types(band)) == ([RING], False)

    def test_listing_it_as_used_revives_the_first_to_die(self, band):
        elixir = band.give(ELIXIR, to="wizard")
        band.play(down={"Tracker": [1], "wizard": [1]}, used={str(elixir.pk): 1})
        assert (band.state.wizard.name, band.state.items, "Tracker" in types(band)) == ("Morwen", [], False)

    def test_a_correction_can_use_it(self, band):
        band.give(ELIXIR, to="wizard")
        band.play(down={"wizard": [1]})
        correct(band, casualties=[Casualty(band.state.latest_wizard.pk, Throw((), frozenset(["revive"])))])
        assert (band.state.wizard.name, band.state.items) == ("Morwen", [])
        assert Report.objects.get().entered["dice"]["survival-1"] == {
            "typed": [1],
            "rolled": [None],
            "choices": ["revive"],
        }


def test_the_first_releases_ways_to_take_things_back_still_work(band):
    band.give(RING, to="Tracker")
    game = band.play(down={"Tracker": [1], "Crossbowman": [1]}, treasure=[FINDS_A_SWORD])
    with changing(band.warband, Action.CORRECTION, by=band.by) as change:
        tracker = next(figure for figure in change.state.everyone if figure.type_name == "Tracker")
        reverse_effects(change, [game], only=tracker)
        take_back_finds(change, [band.item(SWORD)])
    assert (carried(band, "Tracker"), "Crossbowman" in types(band), band.vault) == ([RING], False, [])


class TestTwoGamesThatBearOnOneThing:
    def test_an_elixir_cannot_revive_twice(self, band):
        band.give(ELIXIR)
        band.play(down={"Tracker": [1]})
        band.play(down={"War Hound": [1, "revive"]})
        with band.refused("has since been used, so was not there to use"):
            correct(band, down={"Tracker": [1, "revive"]})

    @pytest.mark.parametrize("order", [(1, 2), (2, 1)])
    def test_a_potion_comes_back_only_once_neither_game_used_it(self, band, order):
        used = {str(band.give("Potion of Healing").pk): 1}
        band.play()
        band.play(used=used)
        correct(band, others={"used": used})
        for number, vault in zip(order, ([], ["Potion of Healing"]), strict=True):
            correct(band, number, others={"used": {}})
            assert band.vault == vault

    @pytest.mark.parametrize("order", [(1, 2), (2, 1)])
    def test_an_injury_from_a_void_game_does_not_come_back_with_its_cure(self, band, order):
        band.teach("Miraculous Cure")
        band.play(down={"Tam": [3, 1]})
        band.play(spells=[attempt("Miraculous Cure", 20)])
        for number in order:
            correct(band, number, void=True)
        assert band.card("Tam").injuries == []

    @pytest.mark.parametrize("order", [(1, 2), (2, 1)])
    def test_a_figure_lives_only_once_neither_game_kills_it(self, band, order):
        band.play(down={"Tracker": [1]})
        correct(band, void=True, with_its_game=True)
        band.play(down={"Tracker": [1]})
        band.do(reinstate_report, number=1)
        for number, lives in zip(order, (False, True), strict=True):
            correct(band, number, down={})
            assert ("Tracker" in types(band)) == lives

    def test_a_later_revival_outlasts_correcting_the_death_away_and_back(self, band):
        elixir = band.give(ELIXIR)
        band.play(down={"Tracker": [1]})
        band.do(consumables.use_item, item=elixir.pk)
        for rolls in ([20], [1]):
            correct(band, down={"Tracker": rolls})
        assert "Tracker" in types(band)

    def test_an_offer_that_was_bought_does_not_go_on_sale_again(self, band):
        band.house_rules(black_market_rolls=1)
        band.play(market=[throw(*GRIMOIRE_OF_IMP)])
        band.adjust(gold=1000)
        band.do(items.buy_offer, offer=band.state.market_offers[0].pk)
        for rolls in ((1,), GRIMOIRE_OF_IMP):
            correct(band, others={"market": [throw(*rolls)]})
        assert band.state.market_offers == []

    def test_experience_that_could_not_be_taken_back_is_not_paid_again(self, band):
        band.play(spell_cast=20)
        band.adjust(xp=-200)
        for count in (0, 20):
            correct(band, tallies={"spell_cast": count})
        assert band.warband.xp_earned == 0


class TestGamesOfTheFirstRelease:
    @staticmethod
    def as_it_was(band, **fields):
        """Its reports keep nothing of what was entered, and its corrections might change the report alone."""
        with changing(band.warband, Action.CORRECTION if fields else Action.ROSTER, by=band.by) as change:
            change.set(Report.objects.get(), entered=None, **fields)
            change.entry.summary = "Corrected"

    def test_an_elixir_that_was_wasted_revives_nobody_unasked(self, band, monkeypatch):
        used = {str(band.give(ELIXIR, to="wizard").pk): 1}
        with monkeypatch.context() as patch:
            patch.setattr("warbands.services.games.with_elixirs_at_the_deaths", lambda game, trial: game)
            band.play(down={"wizard": [1]}, used=used)
        self.as_it_was(band)
        assert correct(band, tallies={"spell_cast": 1}, others={"used": used}).xp == 10
        assert band.state.wizard is None

    def test_what_its_correction_left_out_is_made_good(self, owner):
        band = found(owner, {"books": ["Sellsword"]}, soldiers=["Thug"])
        band.do(captains.hire_captain, bonus="fight", tricks=["Brace", "Dodge"])
        band.play(treasure=[(2, 20)])
        rightly = band.json
        band.undo()
        band.play(down={"captain": [1], "Thug": [1]}, treasure=[(2, 20)])
        self.as_it_was(band, casualties=[])
        correct(band)
        assert band.json == rightly
