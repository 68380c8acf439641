"""Each figure's career, which is summed from the games that stand."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns.services.membership import join_campaign, leave_campaign
from common.transfer.documents import read_document
from tests.support import EXAMPLE, Band, found, queries_for, signed_in, throw, words
from tests.warbands.moving.support import describe
from tests.warbands.test_old_lines import as_released
from warbands.models import Action, Entry, Report
from warbands.roster.careers import careers_of
from warbands.rules.experience import MAX_TALLY
from warbands.services import captains, consumables, figures, preparation, succession
from warbands.services.corrections import Correction, correct_game, reinstate_report
from warbands.services.games import Casualty
from warbands.services.journal import changing
from warbands.transfer.own import export_warband, import_own

# The example warband's figures, by number.
WIZARD, APPRENTICE, HOUND, THUG, TRACKER = 1, 2, 3, 4, 9


def ids(band):
    return {figure.number: figure.pk for figure in band.state.everyone}


def by_id(band, counts):
    return {str(ids(band)[number]): count for number, count in counts.items()}


def careers(band):
    found = careers_of(band.warband)
    return {number: found[key] for number, key in ids(band).items()}


def told(band, number):
    return careers(band)[number].summary


def wounds(band, number):
    return [outing.wound for outing in careers(band)[number].outings]


def play(band, kills=None, carried=None, **details):
    details.setdefault("treasure", [None] * sum((carried or {}).values()))
    return band.play(kills=by_id(band, kills or {}), treasure_carried=by_id(band, carried or {}), **details)


def correct(band, number, **parts):
    return band.do(correct_game, number=number, correction=Correction(reason="A slip", **parts))


@pytest.fixture
def veteran(band):
    play(band, {TRACKER: 2, THUG: 1}, {TRACKER: 1}, down={"apprentice": [3, 8]})
    play(band, {TRACKER: 1}, {THUG: 1}, down={"Thug": [1], "Tracker": [20]})
    return band


def test_a_career_adds_up_its_games(veteran):
    assert told(veteran, TRACKER) == "2 games, 3 kills, 1 treasure, out of action once"
    assert told(veteran, HOUND) == "2 games"
    assert wounds(veteran, APPRENTICE) == ["Injured for good: Crushed Arm", ""]
    assert wounds(veteran, THUG) == ["", "Died"]


def test_the_deeds_are_facts_and_earn_nothing(band):
    entry = play(band, {TRACKER: 2, THUG: 0})
    assert [(line.kind, line.facts) for line in entry.lines] == [
        ("career", {"figure": TRACKER, "kills": 2, "treasures": 0})
    ]
    assert (entry.gold, entry.xp) == (0, 0)


def test_only_those_who_played_count_the_game(band):
    band.play(down={"Tracker": [5], "Thug": [1]})
    band.do(preparation.leave_behind, figure=band.card("War Hound").id, stays=True)
    band.adjust(gold=20)
    band.do(figures.hire_soldier, kind="Thug")
    band.play()
    band.play()
    played = {number: [each.game for each in career.outings] for number, career in careers(band).items()}
    assert [played[number] for number in (WIZARD, TRACKER, THUG, HOUND, 11)] == [
        [1, 2, 3],
        [1, 3],
        [1],
        [1, 3],
        [2, 3],
    ]


def test_kills_that_earn_experience_are_counted_once(owner):
    band = found(owner, {"books": ["Sellsword"]}, soldiers=[])
    band.do(captains.hire_captain, bonus="fight", tricks=["Brace", "Dodge"])
    band.play(soldier_killed=1, wizard_killed=1, creature_killed=4, captain_kills=1, captain_caster_kills=1)
    play(band, {WIZARD: 3, 3: 1}, soldier_killed=2, captain_kills=1)
    assert [[each.kills for each in careers(band)[number].outings] for number in (1, 2, 3)] == [
        [2, 3],
        [0, 0],
        [2, 1],
    ]


def test_a_death_that_an_elixir_undid(band):
    elixir = band.give("Elixir of Life")
    band.play(down={"Tracker": [1]})
    band.do(consumables.use_item, item=elixir.pk)
    band.give("Elixir of Life", to="wizard")
    band.play(down={"Tracker": [1, "revive"]})
    band.play(down={"Tracker": [1]})
    expected = ["Died, and came back", "Died, and came back", "Died"]
    assert wounds(band, TRACKER) == expected
    for number in (1, 2, 3):
        correct(band, number, tallies={"spell_cast": 1})
    assert wounds(band, TRACKER) == expected


def test_undo_takes_a_game_out(veteran):
    veteran.undo()
    assert (told(veteran, TRACKER), wounds(veteran, THUG)) == ("1 game, 2 kills, 1 treasure", [""])
    veteran.play()
    assert told(veteran, TRACKER) == "2 games, 2 kills, 1 treasure"


def test_a_correction_moves_a_kill_and_can_be_undone(veteran):
    before = careers(veteran)
    correct(veteran, 1, others={"kills": by_id(veteran, {HOUND: 1})})
    assert [careers(veteran)[number].kills for number in (TRACKER, THUG, HOUND)] == [1, 0, 1]
    assert careers(veteran)[TRACKER].treasure == 1
    veteran.undo()
    assert careers(veteran) == before


def test_a_correction_to_fewer_treasures_takes_them_from_the_last_carriers(band):
    play(band, carried={THUG: 1, TRACKER: 1})
    correct(band, 1, tallies={"treasure_recovered": 1})
    assert [careers(band)[number].treasure for number in (THUG, TRACKER)] == [1, 0]


def test_one_spared_by_a_correction_has_not_played_the_games_since(veteran):
    veteran.play()
    correct(veteran, 2, casualties=[])
    veteran.play()
    assert [(each.game, each.wound) for each in careers(veteran)[THUG].outings] == [(1, ""), (2, ""), (4, "")]


@pytest.mark.parametrize("who", [HOUND, TRACKER], ids=["serving", "dismissed since"])
def test_one_killed_by_a_correction_did_not_come_back(veteran, who):
    veteran.do(figures.dismiss, figure=ids(veteran)[TRACKER])
    correct(veteran, 1, casualties=[Casualty(ids(veteran)[who], throw(1))])
    assert wounds(veteran, who)[0] == "Died"


@pytest.mark.parametrize("has_moved_on", [False, True])
def test_a_void_game_counts_again_once_it_is_reinstated(veteran, has_moved_on):
    before = careers(veteran)
    correct(veteran, 2, void=True, with_its_game=True)
    assert (told(veteran, TRACKER), wounds(veteran, THUG)) == ("1 game, 2 kills, 1 treasure", [""])
    if has_moved_on:
        veteran.adjust(gold=1)
    veteran.do(reinstate_report, number=2)
    assert careers(veteran) == before


def test_a_promoted_apprentice_keeps_a_career_and_inherits_none(band):
    band.house_rules(promotion_min_level=0)
    play(band, {APPRENTICE: 1}, soldier_killed=3, down={"wizard": [1]})
    band.do(succession.promote_apprentice)
    band.play(soldier_killed=1)
    assert told(band, WIZARD) == "1 game, 3 kills, out of action once"
    assert told(band, APPRENTICE) == "2 games, 2 kills"


def test_a_fresh_start_ends_every_career(band):
    band.play(down={"wizard": [1]})
    band.do(succession.replace_wizard, wizard="Ash", school=EXAMPLE.school, spells=EXAMPLE.spells)
    band.play(soldier_killed=1)
    assert (told(band, TRACKER), told(band, 11)) == ("1 game", "1 game, 1 kill")


def test_one_brought_in_begins_with_its_first_game_here(owner):
    band = describe(owner, games_played=6)
    band.play()
    assert [each.game for each in careers(band)[WIZARD].outings] == [7]


def test_a_file_carries_them_and_the_copy_can_be_corrected(veteran, clubmate):
    correct(veteran, 1, others={"kills": by_id(veteran, {HOUND: 1})})
    document = read_document(export_warband(veteran.warband))
    copy = Band(import_own(document=document, by=clubmate), clubmate)
    assert careers(copy) == careers(veteran)
    correct(copy, 2, tallies={"treasure_recovered": 1, "spell_cast": 1})
    assert careers(copy) == careers(veteran)


@pytest.mark.parametrize("rolls", [[1], [3, 8], [3, 20], [5], [5, "pay_fee"], [7], [20]], ids=str)
def test_the_first_releases_games_have_their_wounds(band, rolls):
    band.adjust(gold=100)
    band.play(down={"apprentice": [3, 20]}, soldier_killed=2)
    band.play(down={"apprentice": rolls, "Thug": rolls[:1]})
    today = careers(band)
    for entry in Entry.objects.all():
        entry.details = list(map(as_released, entry.details))
        entry.save()
    with changing(band.warband, Action.ROSTER, by=band.by) as change:
        change.set(Report.objects.get(number=1), entered=None)
        change.entry.summary = "As it was"
    assert careers(band) == today
    correct(band, 1, others={"kills": by_id(band, {HOUND: 1})})
    assert (told(band, HOUND), careers(band)[APPRENTICE]) == ("2 games, 1 kill", today[APPRENTICE])


class TestRefusals:
    @pytest.mark.parametrize("count", [-1, MAX_TALLY + 1])
    def test_a_count_out_of_range(self, band, count):
        with band.refused("A figure's kills"):
            play(band, {THUG: count})
        with band.refused("A figure's treasure"):
            play(band, carried={THUG: count}, treasure=[])

    def test_the_most_kills(self, band):
        play(band, {THUG: MAX_TALLY})
        assert careers(band)[THUG].kills == MAX_TALLY

    def test_more_treasure_than_was_recovered(self, band):
        with band.refused("Your figures carried off 3 treasures, but the warband recovered 2."):
            play(band, carried={THUG: 2, TRACKER: 1}, treasure=[None, None])
        play(band, carried={THUG: 1}, treasure=[None, None])

    def test_a_summoned_figure(self, band):
        band.cast("Raise Zombie", 20)
        with band.refused("was summoned for one game, so has no career."):
            play(band, {11: 1})

    def test_one_who_missed_the_game(self, band):
        band.play(down={"Tracker": [5]})
        with band.refused("missed this game, so has no kills or treasure from it."):
            play(band, {TRACKER: 1})

    def test_another_warbands_figure(self, band, clubmate):
        with band.refused("That figure is not in this warband."):
            band.play(kills=by_id(found(clubmate), {THUG: 1}))


class TestPages:
    def test_they_are_typed_in_the_post_game(self, band, web):
        typed = {"number": 1, "tally-treasure_recovered": 1, f"kills-{THUG}": 2, f"carried-{TRACKER}": 1}
        page = web.get(band.url("post_game"), typed | {"step": "Experience", "go": "next"})
        assert page.context["step"] == "Treasure"
        game = page.context["form"].game()
        assert (game.kills[str(ids(band)[THUG])], game.treasure_carried[str(ids(band)[TRACKER])]) == (2, 1)
        assert f'name="kills-{THUG}" value="2"' in page.content.decode()

    @pytest.mark.parametrize(
        ("typed", "problem"),
        [
            ({f"carried-{THUG}": 1}, "Your figures carried off 1 treasure, but the warband recovered 0."),
            ({f"kills-{THUG}": "many"}, "number"),
        ],
    )
    def test_a_fault_is_shown_on_its_step_and_books_nothing(self, band, web, typed, problem):
        page = web.post(band.url("post_game"), typed | {"number": 1, "step": "Preview"})
        assert problem in words(page).partition("Each figure's kills and treasure")[2]
        assert band.warband.games_played == 0

    def test_the_figures_page(self, veteran, web):
        page = words(web.get(veteran.url("figure", veteran.card("Tracker").id)))
        assert "Career Games 2 Kills 3 Treasure 1 Out of action 1" in page
        assert "Game 2 1 kill Out of action, and recovered Game 1 2 kills, 1 treasure" in page

    def test_the_roll_of_the_fallen(self, veteran, web):
        veteran.do(figures.dismiss, figure=veteran.card("War Hound").id)
        assert veteran.url("fallen") in web.get(veteran.url("roster")).content.decode()
        dead, _, others = words(web.get(veteran.url("fallen"))).partition("Departed")
        assert "Thug, died in game 2 Games 2 Kill 1 Treasure 1 Out of action 1" in dead
        assert "War Hound, dismissed after game 2 Games 2 Kills 0" in others

    def test_an_empty_roll(self, band, web):
        assert "Nobody has died yet." in words(web.get(band.url("fallen")))

    def test_the_seasons_fallen_take_no_more_queries_as_they_grow(self, band, campaign, stranger):
        web, url = signed_in(band.by), reverse("campaigns:season", args=[campaign.pk])
        play(band, {THUG: 2}, down={"Thug": [1]})
        few, page = queries_for(web, url)
        assert "1 game, 2 kills, out of action once" in page
        third = found(stranger, name="The Third")
        join_campaign(campaign=campaign, warband=third.warband, by=stranger)
        for each in (band, third):
            each.play(down={"Tracker": [1], "Thief": [1]})
        assert queries_for(web, url)[0] == few

    def test_the_season_sums_the_latest_and_links_the_rest(self, band, campaign, stranger, web, monkeypatch):
        monkeypatch.setattr("campaigns.views.standings._MOURNING", 1)
        third = found(stranger, name="The Third")
        join_campaign(campaign=campaign, warband=third.warband, by=stranger)
        play(third, {THUG: 7}, down={"Thug": [1]}, played_on=timezone.localdate() - timedelta(days=1))
        play(band, {THUG: 2}, down={"Thug": [1]})
        url, link = reverse("campaigns:season", args=[campaign.pk]), third.url("fallen")
        page = web.get(url).content.decode()
        assert ("2 kills" in page, "7 kills" in page, link in page) == (True, False, True)
        assert "Kills 7" in words(web.get(link))
        leave_campaign(campaign=campaign, warband=third.warband, by=stranger)
        assert link not in web.get(url).content.decode()


def test_the_api(band, api):
    url, tracker = f"/warbands/{band.id}", band.card("Tracker")
    game = {
        "tallies": {"treasure_recovered": 1},
        "casualties": [{"figure": str(tracker.id), "rolls": [1]}],
        "kills": {str(tracker.id): 2},
        "treasure_carried": {str(tracker.id): 1},
    }
    api.ok(f"{url}/games", game)
    api.ok(f"{url}/corrections", {"game": 1, "reason": "A slip", "kills": {str(tracker.id): 3}})
    totals = {"kills": 3, "treasure": 1}
    fell = {"out_of_action": True, "fate": "dead", "injuries": [], "came_back": False}
    assert api.ok(f"{url}/careers")[TRACKER - 1] == {
        "id": str(tracker.id),
        "number": TRACKER,
        "name": tracker.name,
        "type": "Tracker",
        "departure": "died",
        "games": 1,
        "times_out": 1,
        **totals,
        "outings": [{"game": 1, "scenario": "", **totals, **fell}],
    }
