"""What befell each side in a game, and how a game's page tells it."""

from collections import Counter

import pytest
from django.core.management import call_command
from django.template import Context, Template

from campaigns.kingdoms.models import Entry, Force
from campaigns.models import Campaign
from campaigns.season.games import reports_in
from campaigns.services import games, membership
from tests.campaigns.gazette.support import BADLY_WOUNDED, DEAD, check_gazette, chronicle
from tests.released.support import frozen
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
def test_the_first_releases_games_are_told_as_a_replay_tells_them(transactional_db, site, tmp_path):
    (backup := tmp_path / "site.sqlite3").write_bytes(frozen("1", "backup.sqlite3"))
    call_command("restore", str(backup))
    found, expected = Counter(), Counter()
    for campaign in Campaign.objects.all():
        check_gazette(campaign, campaign.organisers.first())
        for each in chronicle(campaign).fortunes:
            found.update({(each.member, "fell"): each.toll, (each.member, "land"): bool(each.land_won)})
            found.update((each.member, name) for name in each.finds)
        expected.update(_battles(campaign) if campaign.is_kingdoms else _replayed(campaign))
    assert +found == expected
    assert {what for _, what in expected} > {"fell", "land"}


def _battles(campaign):
    for force in Force.objects.filter(battle__campaign=campaign.pk).exclude(battle__outcome=""):
        yield from [(force.kingdom_id, "fell")] * len(force.lost)
    for gain in Entry.objects.standing().filter(battle__campaign=campaign.pk, land=1):
        yield gain.kingdom_id, "land"


def _replayed(campaign):
    for report in reports_in(campaign).exclude(meeting__in=campaign.games.exclude(void_reason="")):
        past = PastGame(report.warband, report)
        for line in past.preview(past.recorded).lines:
            yield from (
                (report.warband_id, name) for name in line.facts.get("items", ()) if line.kind == "treasure"
            )
        dead = Figure.objects.filter(
            warband=report.warband, departure=Departure.DIED, left_after_game=report.number
        )
        yield from [(report.warband_id, "fell")] * dead.count()
