"""What befell each side in a game, and how a game's page tells it."""

import pytest
from django.template import Context, Template

from campaigns.kingdoms.models import Entry, Force
from campaigns.season.games import reports_in
from campaigns.services import games, membership
from campaigns.transfer import import_campaign
from tests.campaigns.gazette.support import BADLY_WOUNDED, DEAD, check_gazette, chronicle
from tests.released.support import exports
from tests.support import GRIMOIRE_OF_IMP, throw
from warbands.models import Departure, Figure
from warbands.services import figures, treasure
from warbands.services.corrections import Correction, correct_game
from warbands.services.games import Casualty
from warbands.services.past_games import PastGame


def fortune(club, side):
    (found,) = chronicle(club.campaign).annals.fortunes([side.id])
    return found


def titles(casualties):
    return [one.title for one in casualties]


def told(campaign, game):
    template = Template("{% load _fortunes %}{% fortunes_of campaign game.pk %}")
    return template.render(Context({"campaign": campaign, "game": game}))


def test_a_game_names_the_dead_the_hurt_and_the_finds(club, ann, bob):
    game, thug, thief = club.game(ann, bob), ann.card("Thug").name, ann.card("Thief").name
    down = {"Thug": DEAD, "Thief": BADLY_WOUNDED, "Tracker": [20]}
    ann.play(meeting=game.pk, down=down, treasure=[GRIMOIRE_OF_IMP, (4, 1, 1, 20)])
    found = fortune(club, ann)
    assert [one.name or one.what for one in found.fallen] == [thug]
    assert [(one.name or one.what, one.note) for one in found.hurt] == [(thief, "badly wounded")]
    assert sorted(found.finds) == ann.vault
    assert "Grimoire of Imp" in found.finds
    assert found.worth == ann.warband.entries.last().gold > 0
    page = told(club.campaign, game)
    assert all(words in page for words in (thug, "Fell", "Badly wounded", "Grimoire of Imp", found.money))
    assert "Bob" not in page


def test_an_uneventful_game_draws_nothing(club, ann, bob):
    assert told(club.campaign, club.play({ann: 0, bob: 0})).strip() == ""


def test_a_correction_changes_who_fell_and_what_was_found(club, ann, bob):
    ann.play(meeting=club.game(ann, bob).pk, down={"Thug": DEAD}, treasure=[GRIMOIRE_OF_IMP])
    casualties = [Casualty(ann.card("apprentice").id, throw(*DEAD))]
    correction = Correction(reason="A slip", casualties=casualties, tallies={"treasure_recovered": 0})
    ann.do(correct_game, number=1, correction=correction, by=club.organiser)
    found = fortune(club, ann)
    assert (titles(found.fallen), found.haul) == (["Tam (Apprentice)"], "")


def test_treasure_that_is_rolled_later_counts_for_its_own_game(club, ann):
    ann.play(treasure=[None])
    ann.play()
    ann.do(treasure.roll_oldest_treasure, throw=throw(*GRIMOIRE_OF_IMP))
    assert [each.finds for each in chronicle(club.campaign).annals.fortunes()] == [["Grimoire of Imp"], []]


def test_one_who_is_brought_back_is_hurt_and_has_not_fallen(club, ann):
    ann.give("Elixir of Life")
    ann.play(down={"apprentice": [1, "revive"]})
    found = fortune(club, ann)
    assert (found.fallen, [one.note for one in found.hurt]) == ([], ["died, and came back"])


def test_a_void_game_tells_nothing_even_of_a_warband_that_has_left(club, ann, bob):
    game = club.game(ann, bob)
    for band in (ann, bob):
        band.play(meeting=game.pk, down={"Thug": DEAD})
    ann.do(membership.leave_campaign, campaign=club.campaign)
    assert len(chronicle(club.campaign).fortunes) == 2
    games.void_game(game=game, reason="Disputed", by=club.organiser)
    assert chronicle(club.campaign).fortunes == []


def test_nothing_shows_that_a_warband_did_after_it_left(club, ann):
    ann.play(down={"Thug": DEAD}, treasure=[None])
    ann.do(membership.leave_campaign, campaign=club.campaign)
    then = chronicle(club.campaign)
    before = then.fortunes, then.annals.profiles(), then.names
    ann.do(treasure.roll_oldest_treasure, throw=throw(*GRIMOIRE_OF_IMP))
    ann.do(figures.hire_soldier, kind="Thug", name="Newcomer")
    ann.teach("Heal")
    ann.give("Fate Stone")
    ann.play(down={"apprentice": DEAD, "wizard": [3, 1]})
    now = chronicle(club.campaign)
    assert (now.fortunes, now.annals.profiles(), now.names) == before
    assert "Tam" in dict(before[1][ann.id].roster.entries)


def test_a_battle_names_losses_spoils_and_land(war):
    war.rules(spoils=50)
    battle = war.battle(territory=war.territory("Vale", war.south.pk).pk, wager=20)
    war.report(battle, attacker=[2], defender=[0, 1, 4])
    north, south = fortune(war, war.north), fortune(war, war.south)
    assert (titles(north.fallen), north.haul) == (["Shooters"], "Vale and 70 points")
    assert (titles(south.fallen), south.land_lost) == (["Blades, general", "Blades", "Hero"], "Vale")
    assert "Vale and 70 points" in told(war.campaign, battle)

    war.correct(battle, "defender")
    north, south = fortune(war, war.north), fortune(war, war.south)
    assert north.is_uneventful
    assert (south.haul, south.land_lost, south.fallen) == ("70 points", "", [])
    war.correct(battle, None)
    assert chronicle(war.campaign).fortunes == []


@pytest.mark.slow
def test_the_first_releases_games_are_told_as_a_replay_tells_them(organiser):
    campaigns = [import_campaign(data=file.encode(), by=organiser) for file in exports("1")["campaigns"]]
    finds = deaths = lands = 0
    for campaign in campaigns:
        check_gazette(campaign, organiser)
        fortunes = chronicle(campaign).fortunes
        if campaign.is_kingdoms:
            forces = Force.objects.filter(battle__campaign=campaign.pk).exclude(battle__outcome="")
            assert sum(each.toll for each in fortunes) == sum(len(force.lost) for force in forces)
            gains = Entry.objects.standing().filter(battle__campaign=campaign.pk, land=1)
            won = {(each.game, each.land_won) for each in fortunes if each.land_won}
            assert won == set(gains.values_list("battle", "territory__name"))
            lands += len(won)
            continue
        by_game = {(each.member, each.game): each for each in fortunes}
        for report in reports_in(campaign).exclude(meeting=None):
            if found := by_game.get((report.warband_id, report.meeting)):
                past = PastGame(report.warband, report)
                lines = [line for line in past.preview(past.recorded).lines if line.kind == "treasure"]
                assert sorted(found.finds) == sorted(item for line in lines for item in line.facts["items"])
                dead = Figure.objects.filter(warband=report.warband, departure=Departure.DIED)
                assert found.toll == dead.filter(left_after_game=report.number).count()
                finds, deaths = finds + len(found.finds), deaths + found.toll
    assert min(finds, deaths, lands) > 0
