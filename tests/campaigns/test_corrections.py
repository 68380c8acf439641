from random import Random

import pytest

from campaigns.services.membership import leave_campaign
from campaigns.services.setup import set_campaign_rules
from tests.support import EXAMPLE, GRIMOIRE_OF_IMP, Api, signed_in, throw, words
from warbands.rules.experience import Award
from warbands.services.corrections import Correction, correct_game
from warbands.services.figures import hire_apprentice, hire_soldier
from warbands.services.games import Casualty
from warbands.services.items import buy, sell
from warbands.services.succession import replace_wizard
from warbands.services.treasure import roll_oldest_treasure
from warbands.services.undo import undo

POTIONS = (6,)


@pytest.fixture
def correct(club, ann):
    def correct(number, **changes):
        return ann.do(
            correct_game, number=number, correction=Correction(reason="A slip", **changes), by=club.organiser
        )

    return correct


def test_voiding_shows_what_depends_on_the_game_then_leaves_the_debt(club, ann, bob):
    ann.play()
    game = club.game(ann, bob)
    ann.play(100, meeting=game.pk, treasure=[(2, 10)])
    bob.play(meeting=game.pk)
    ann.do(buy, item="Demon in a Bottle")
    ann.level(stat="fight")
    organiser, url, before = signed_in(club.organiser), club.url(f"games/{game.pk}/void/"), ann.json
    text = words(organiser.get(url))
    for expected in (
        "−150 XP −200 gc",
        "Bought Demon in a Bottle (200 gc spent)",
        "Level 1: Fight",
        "owe 200 gc",
        "owe 100 experience",
    ):
        assert expected in text
    assert ann.json == before
    organiser.post(url, {"reason": "Wrong scenario"})
    assert (ann.warband.gold, ann.warband.xp_banked, ann.stats("wizard")[1], ann.vault) == (
        -200,
        -100,
        3,
        ["Demon in a Bottle"],
    )
    assert "in debt" in words(organiser.get(ann.url("roster")))
    assert "Clear the debt" in words(signed_in(ann.by).get("/warbands/"))
    assert club.table("score", "games", "wins") == [(1, "Ann", 0, 1, 0), (1, "Bob", 0, 0, 0)]
    organiser.post(url, {"reinstate": ""})
    assert (ann.json, club.outcomes(game)) == (before, ["win", "loss"])


@pytest.mark.parametrize("seed", range(8))
def test_voiding_the_latest_game_takes_back_all_that_it_did(club, ann, correct, seed):
    random = Random(seed)
    ann.play()
    for name in ("Ring of Will", "Potion of Healing"):
        ann.adjust(by=club.organiser, add_item=name)
        ann.carry(ann.item(name), random.choice(["wizard", "apprentice"]))

    def state():
        now = ann.json
        figures = [
            (card.name, card.injuries, card.misses_next_game, card.gear) for card in ann.roster.figures
        ]
        return (
            now["gold"],
            now["xp_earned"],
            now["treasure_to_roll"],
            figures,
            sorted(i.name for i in ann.state.items),
        )

    before = state()
    down = {
        who: [random.randint(1, 9), "pay_fee"] for who in ("wizard", "apprentice", "Tracker", "War Hound")
    }
    ann.play(70, down=down, treasure=[(), None, None], used={str(ann.item("Potion of Healing").pk): seed % 2})
    ann.do(roll_oldest_treasure, throw=throw())
    correct(2, void=True)
    assert state() == before


def test_a_correction_is_scored_and_capped_under_the_games_own_rules(club, ann, correct):
    set_campaign_rules(campaign=club.campaign, house_rules={"xp_cap_per_game": 250}, by=club.organiser)
    ann.play(200, spell_cast=3)
    set_campaign_rules(campaign=club.campaign, house_rules={"xp": {"soldier_killed": 5}}, by=club.organiser)
    assert correct(1, tallies={"spell_cast": 3, "soldier_killed": 1}).xp == 20
    entry = correct(1, awards=[Award("The well", 100, 30)])
    assert (entry.xp, entry.gold, ann.warband.xp_earned) == (-80, 30, 170)
    with ann.refused("would change nothing"):
        correct(1, awards=[Award("The well", 100, 30)])
    with ann.refused("only an organiser can undo"):
        ann.undo()
    ann.do(undo, by=club.organiser)
    assert club.table("score")[0] == (1, "Ann", 250)


def test_fewer_treasures_take_back_the_last_and_more_wait_to_be_rolled(club, ann, bob, correct):
    game = club.game(ann, bob)
    ann.play(meeting=game.pk, treasure=[(1, 5), GRIMOIRE_OF_IMP, (9, 1)])
    bob.play(meeting=game.pk, treasure_recovered=2)
    ann.do(sell, item=ann.item("Hand Weapon (+1 Fight)").pk)
    entry = correct(1, tallies={"treasure_recovered": 1})
    assert (entry.gold, entry.xp, ann.vault, club.outcomes(game)) == (-60, -100, [], ["loss", "win"])
    correct(1, tallies={"treasure_recovered": 2})
    assert (ann.roster.treasure_to_roll, club.outcomes(game)) == (1, ["draw", "draw"])
    ann.do(roll_oldest_treasure, throw=throw(1, 1))
    correct(1, void=True)
    assert (ann.warband.gold, ann.warband.xp_earned) == (150, 0)  # the sale stands


def test_the_wrong_soldier_marked_dead_games_ago(club, ann, correct):
    ann.adjust(by=club.organiser, add_item="Ring of Will", gold=20)
    ann.carry(ann.item("Ring of Will"), "Tracker")
    ann.play(down={"Tracker": [1]})
    ann.play()
    correct(1, casualties=[Casualty(ann.card("Crossbowman").id, throw(1))])
    types = [card.type_name for card in ann.roster.soldiers]
    assert ("Tracker" in types, "Crossbowman" in types, ann.vault) == (True, False, [])
    assert ann.item("Ring of Will").carrier_id == ann.card("Tracker").id
    ann.do(hire_soldier, kind="Thug")
    correct(1, void=True)
    assert ann.roster.places.excess == "8 soldiers"


def test_a_replaced_apprentice_stays_dead(club, ann, correct):
    ann.play(down={"apprentice": [1]}, treasure=[(3, 20)])
    ann.do(hire_apprentice, name="Wren")
    preview = Api(club.organiser).ok(
        f"/warbands/{ann.id}/corrections/preview", {"game": 1, "reason": "A slip", "void": True}
    )
    assert "Tam stays dead, since Wren has taken that place." in preview["depends"]
    correct(1, void=True)
    assert ann.roster.apprentice.name == "Wren"


def test_a_correction_in_one_post_is_previewed_before_it_is_booked(club, ann):
    ann.play(spell_cast=2)
    organiser, form = signed_in(club.organiser), {"tally-spell_cast": "5", "reason": "Miscounted"}
    preview = organiser.post(ann.url("correct", 1), form)
    assert [line.xp for line in preview.context["consequences"].lines] == [-20, 50]
    assert "has changed since" in words(organiser.post(ann.url("correct", 1), form | {"confirm": "0"}))
    assert organiser.post(ann.url("correct", 1), form | {"tally-spell_cast": "x"}).status_code == 422
    assert ann.warband.xp_earned == 20
    organiser.post(ann.url("correct", 1), form | {"confirm": preview.context["position"]})
    assert ann.warband.xp_earned == 50


def test_a_players_undo_is_in_sight_of_the_club(club, ann, bob):
    ann.play(100)
    ann.undo()
    assert "Undid: Played game 1 Ann" in words(signed_in(bob.by).get(club.url("games/")))


def test_an_organiser_overrules_a_refusal_with_a_reason(club, ann, api):
    hire = f"/warbands/{ann.id}/soldiers"
    assert api.send(f"{hire}?overrule=Because", {"type": "Thug"}).status_code == 403
    assert "is full" in Api(club.organiser).refusal(hire, {"type": "Thug"})
    assert len(Api(club.organiser).ok(f"{hire}?overrule=A prize", {"type": "Thug"})["soldiers"]) == 9
    assert ann.warband.entries.last().lines[1].text.endswith("it may have 8 soldiers.” because: A prize")
    with ann.refused("is full"):
        ann.do(hire_soldier, kind="Thug")

    ann.play(200)
    ann.level(improve="Fog")
    organiser, url = signed_in(club.organiser), ann.url("levels") + "?overrule=A boon"
    assert b'value="Fog" disabled' in organiser.get(ann.url("levels")).content
    assert b'value="Fog">' in organiser.get(url).content
    organiser.post(url, {"improve": "Fog"})
    assert ann.spells["Fog"] == 8


def test_voiding_an_old_game_leaves_a_later_death(ann, correct):
    ann.play(down={"Tracker": [1]})
    correct(1, casualties=[])
    ann.play(down={"Tracker": [1]})
    correct(1, void=True)
    assert "Tracker" not in [figure.type_name for figure in ann.state.soldiers]


def find_a_potion_for_the_tracker(band):
    band.play(treasure=[POTIONS])
    band.carry(band.state.items[0], "Tracker")


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
def test_a_void_games_find_does_not_come_back_with_its_carrier(ann, correct, order):
    find_a_potion_for_the_tracker(ann)
    ann.play(down={"Tracker": [1]})
    for number in order:
        correct(number, void=True)
    assert ann.vault == []


def test_a_forgotten_death_does_not_cost_what_was_found_since(ann, correct):
    ann.play()
    find_a_potion_for_the_tracker(ann)
    found = [item.pk for item in ann.state.items]
    correct(1, casualties=[Casualty(ann.card("Tracker").id, throw(1))])
    assert [item.pk for item in ann.state.items] == found


def test_a_forgotten_casualty_rolls_under_that_games_rules(club, ann, correct):
    ann.play()
    set_campaign_rules(campaign=club.campaign, house_rules={"injury_misses_a_game": True}, by=club.organiser)
    correct(1, casualties=[Casualty(ann.card("wizard").id, throw(3, 1))])
    assert ann.state.injuries_of(ann.state.wizard)
    assert ann.state.wizard in ann.state.fielded


def test_the_dead_wizards_score_stays_with_the_player_but_not_the_debts(club, ann, correct):
    club.configure(scoring={"rank_by": "points", "per_level": 1})
    ann.play(150, treasure=[(2, 10)])
    ann.level(improve="Fog")
    ann.play(down={"wizard": [1]})
    ann.do(replace_wizard, wizard="Ysolde", school="Necromancer", spells=EXAMPLE.spells)
    assert club.table("score", "level") == [(1, "Ann", 1, 0)]
    correct(1, void=True)
    assert (ann.warband.gold, ann.warband.xp_banked, ann.warband.xp_earned) == (500, 0, 0)


def test_treasure_that_is_rolled_after_leaving_settles_nothing_in_the_old_campaign(club, ann, monkeypatch):
    ann.play(treasure=[None])
    ann.do(leave_campaign, campaign=club.campaign)
    monkeypatch.setattr(
        "campaigns.season._results.settle_as_read", lambda *args, **kwargs: pytest.fail("Unlocked")
    )
    assert ann.do(roll_oldest_treasure, throw=throw(2, 10)).gold == 200


def test_the_preview_says_how_the_winner_and_the_ranks_would_change(club, ann, bob):
    club.play({ann: 2, bob: 1})
    body = {"game": 1, "reason": "A slip", "tallies": {"treasure_recovered": 0}}
    outlook = Api(club.organiser).ok(f"/warbands/{ann.id}/corrections/preview", body)["outlook"]
    assert (len(outlook), club.table("wins")) == (3, [(1, "Ann", 1), (2, "Bob", 0)])
    form = {"tally-treasure_recovered": "0", "reason": "A slip"}
    assert " ".join(outlook) in words(signed_in(club.organiser).post(ann.url("correct", 1), form))
