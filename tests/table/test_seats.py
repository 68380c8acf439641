"""Starting one game, joining it, watching it and leaving it."""

import pytest
from django.urls import reverse

from campaigns.models import Game
from campaigns.season.games import view_of
from campaigns.services.games import GameDetails, Guest, create_game, delete_game
from campaigns.services.membership import end_campaign, join_campaign, leave_campaign
from common.refusals import Refusal
from frostledger.accounts.deletion import delete_account
from tests.support import found, found_second, signed_in, words
from tests.table.support import Phone, blow, confirm_post_game, post_game, tallies, tap
from warbands.models import Match
from warbands.services.play import current_play, discard_play, join_match, start_play


def join_url(match):
    return reverse("table:join", args=[match.join_token])


def names(phone):
    return [side["name"] for side in phone.poll()["sides"]]


def test_two_clubmates_who_choose_each_other_play_the_campaigns_game(phones, band, rivals):
    ours, theirs = phones
    assert (ours.match, ours.match.meeting) == (theirs.match, Game.objects.get().pk)
    ours.tally(treasure_recovered=1)
    theirs.tally(treasure_recovered=2)
    confirm_post_game(band)
    confirm_post_game(rivals)
    assert [side.outcome for side in view_of(Game.objects.get()).sides] == ["loss", "win"]


def test_an_arranged_game_is_the_same_one_for_both(band, rivals, campaign, organiser):
    details = GameDetails(warbands=[band.id, rivals.id], guests=[Guest("Sam")], scenario="The Keep")
    game = create_game(campaign=campaign, details=details, by=organiser)
    band.do(start_play, meeting=game.pk)
    web = signed_in(rivals.by)
    assert "Join your game" in words(web.get(rivals.url("roster")))
    assert "game has started" in words(web.get(rivals.url("before_game")))
    web.post(rivals.url("before_game"), {"start": "", "against": f"meeting {game.pk}"})
    theirs = Phone(rivals)
    assert (theirs.match, theirs.match.scenario) == (Phone(band).match, "The Keep")
    assert names(theirs) == ["The Pale Hand", "The Rivals", "Sam"]


def test_a_guests_treasure_decides_the_game(band, campaign, organiser):
    details = GameDetails(warbands=[band.id], guests=[Guest("Sam")])
    game = create_game(campaign=campaign, details=details, by=organiser)
    band.do(start_play, meeting=game.pk)
    Phone(band).send(tap(add={"side/0/tally/treasure_recovered": 1, "side/1/tally/treasure_recovered": 3}))
    confirm_post_game(band)
    assert [side.outcome for side in view_of(Game.objects.get()).sides] == ["loss", "win"]


def test_one_phone_acts_for_both_sides(band, rivals):
    band.do(start_play, rival=rivals.id)
    phone = Phone(band)
    phone.send(blow("1-1", phone.key("Thug"), 10), blow("0-1", "1-2", 12))
    theirs = post_game(rivals)
    assert (theirs.meeting, tallies(theirs)) == (phone.match.meeting, {"soldier_killed": 1})
    assert [casualty.figure for casualty in theirs.casualties] == [rivals.card("apprentice").id]
    assert rivals.warband.games_played == 0


def test_anyone_joins_by_the_code_and_reports_a_game_of_their_own(band, stranger):
    band.do(start_play)
    host, visitor, web = Phone(band), found(stranger, name="Visitors"), signed_in(stranger)
    assert web.get(host.log).status_code == 404
    assert "The Pale Hand Player 2 Free seat" in words(web.get(join_url(host.match)))
    for _ in range(2):
        assert web.post(join_url(host.match), {"warband": visitor.id}).url.startswith(visitor.url("play"))
    assert names(host) == ["The Pale Hand", "Visitors"]
    host.send(blow("1-1", "0-2", 12))
    assert (tallies(post_game(visitor)), post_game(visitor).meeting) == ({"apprentice_killed": 1}, None)
    assert web.get(band.url("roster")).status_code == 404


def test_a_clubmate_who_scans_the_code_makes_it_the_campaigns_game(band, rivals):
    band.do(start_play)
    rivals.do(join_match, match=Phone(band).match)
    assert post_game(band).meeting == post_game(rivals).meeting == Game.objects.get().pk
    rivals.do(discard_play)
    assert (names(Phone(band))[1], Game.objects.count(), post_game(band).meeting) == ("Player 2", 0, None)


def test_why_a_warband_cannot_join(band, stranger):
    band.do(start_play, players=3)
    match, busy, first, late = Phone(band).match, found(stranger), found(stranger), found(stranger)
    busy.do(start_play)

    def refused(joiner, why):
        page = signed_in(joiner.by).post(join_url(match), {"warband": joiner.id}, follow=True)
        assert f"cannot join. {why}" in words(page)

    refused(busy, "This warband has another game in progress.")
    refused(found_second(stranger), "This warband uses a different edition.")
    first.do(join_match, match=match, place=2)
    assert Phone(first).place == 2
    first.play()
    refused(first, "This warband has already recorded this game.")
    band.play()
    refused(late, "That game is over.")
    band.undo()
    late.do(join_match, match=match)
    refused(found(stranger), "The game is full.")


def test_a_game_that_was_thrown_away_cannot_be_joined(band, stranger):
    match = band.do(start_play).seat.match
    band.do(discard_play)
    with pytest.raises(Refusal, match="discarded"):
        found(stranger).do(join_match, match=match)


def test_a_games_page_leads_its_players_to_the_table(band, campaign, web):
    sides = list(campaign.enrolments.values_list("warband", flat=True))
    for _ in range(2):
        game = create_game(campaign=campaign, details=GameDetails(warbands=sides), by=band.by)
        address = f"{band.url('before_game')}?game={game.pk}"
        assert address in web.get(game.get_absolute_url()).text
        assert web.get(address).context["start"]["against"].value() == f"meeting {game.pk}"
    band.do(start_play, meeting=game.pk)
    assert band.url("play") in web.get(game.get_absolute_url()).text


def test_clubmates_watch_and_cannot_tap(phones, organiser, campaign, stranger):
    ours, _ = phones
    onlooker = found(stranger)
    onlooker.do(join_campaign, campaign=campaign)
    web = signed_in(stranger)
    assert "Watch the game" in words(web.get(Game.objects.get().get_absolute_url()))
    setup = web.get(ours.match.get_absolute_url()).context["setup"]
    assert (setup["id"], [side["post_game"] for side in setup["sides"]]) == (None, ["", ""])
    ours.web = web
    assert ours.post(tap()).status_code == 403


def test_the_game_goes_on_until_the_last_side_leaves(phones, band, rivals):
    ours, theirs = phones
    ours.send(tap())
    assert "left the game" in words(ours.web.post(band.url("discard_play"), follow=True))
    assert (ours.post(tap()).json()["over"], ours.poll()["over"], theirs.poll()["over"]) == (
        True,
        True,
        False,
    )
    band.do(start_play, rival=rivals.id)
    assert len(Phone(band).poll()["taps"]) == 1
    for each in (band, rivals):
        each.do(discard_play)
    assert (Match.objects.count(), Game.objects.count()) == (0, 0)


def test_a_stale_tab_cannot_throw_the_next_game_away(band, web):
    last = band.do(start_play)
    band.play()
    play = band.do(start_play)
    assert "has not been touched" in words(web.post(band.url("discard_play"), {"play": last.pk}, follow=True))
    assert current_play(band.warband) == play


def test_a_rematch_is_a_new_game(phones, band, rivals):
    for each in (band, rivals):
        confirm_post_game(each)
    band.do(start_play, rival=rivals.id)
    rivals.do(start_play, rival=band.id)
    assert Phone(band).match == Phone(rivals).match != phones[0].match
    assert Game.objects.count() == 2


def test_only_a_clubmate_can_be_chosen(band, campaign, stranger):
    with pytest.raises(Refusal, match="not in your campaign"):
        band.do(start_play, rival=found(stranger).id)


def test_a_side_that_leaves_the_club_shows_nothing_new(band, rivals, campaign):
    band.do(start_play, rival=rivals.id)
    phone = Phone(band)
    rivals.do(leave_campaign, campaign=campaign)
    rivals.give("Potion of Healing", "wizard")
    assert phone.poll()["sides"][1]["figures"][0]["items"] == []


@pytest.mark.parametrize("upset", ["game removed", "campaign ended", "account deleted", "host deleted"])
def test_the_counts_outlast(upset, phones, band, rivals, campaign, organiser):
    ours, theirs = phones
    stays = theirs if upset == "host deleted" else ours
    stays.tally(spell_cast=2)
    {
        "game removed": lambda: delete_game(game=Game.objects.get(), by=organiser),
        "campaign ended": lambda: end_campaign(campaign=campaign, by=organiser),
        "account deleted": lambda: delete_account(user=rivals.by),
        "host deleted": lambda: delete_account(user=band.by),
    }[upset]()
    assert stays.web.get(stays.band.url("play")).status_code == 200
    stays.tally(spell_cast=1)
    assert confirm_post_game(stays.band).xp == 30


def test_a_deleted_visitor_takes_their_figures_with_them(band, stranger):
    band.do(start_play)
    host, visitor = Phone(band), found(stranger, name="Visitors")
    visitor.do(join_match, match=host.match)
    Phone(visitor).send(blow("1-1", "0-2", 12))
    delete_account(user=stranger)
    assert [(side["name"], len(side["figures"])) for side in host.poll()["sides"]][1] == ("Player 2", 0)
    assert len(post_game(band).casualties) == 1
    delete_account(user=band.by)
    assert not Match.objects.exists()


def test_a_solo_game_has_its_own_set_up(band, web):
    web.post(band.url("before_game"), {"start": "", "against": "solo", "encounters": "random-encounters"})
    setup = web.get(band.url("play")).context["setup"]
    assert (len(setup["sides"]), setup["treasures"], setup["encounters"]["needs"]) == (1, 2, 10)
    assert "creatures that start on the table" in setup["rules"]["set_up"][1]


def test_encounters_follow_the_house_rule_and_the_scenarios_book(band, web):
    def first_table(**details):
        band.do(discard_play)
        band.do(start_play, **details)
        encounters = web.get(band.url("play")).context["setup"]["encounters"]
        return encounters and (encounters["first"], encounters["needs"])

    assert first_table() is None
    band.house_rules(encounter_roll=16, books=["Thaw of the Lich Lord"])
    assert first_table() == ("Random encounters", 16)
    assert first_table(encounters="none") is None
    assert first_table(scenario="Total Eclipse") == ("Lich Lord encounters", 16)
