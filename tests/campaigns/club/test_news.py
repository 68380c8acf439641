from dataclasses import replace
from xml.etree import ElementTree

import pytest
from django.db import transaction

from campaigns.access import member_in
from campaigns.kingdoms.services import battles
from campaigns.models import Event, Game
from campaigns.season._game_news import follow_results
from campaigns.season._nights import Night
from campaigns.services import games, removals, rounds, setup
from campaigns.services._nights import Evening
from campaigns.services._notices import post_notice
from campaigns.transfer import export_campaign, import_campaign
from common.text import NOTES_LENGTH
from frostledger.accounts.deletion import delete_account
from tests.campaigns.either import Kingdoms
from tests.support import Api, signed_in, words
from warbands.services.corrections import Correction, correct_game
from warbands.services.figures import edit_figure
from warbands.services.settings import edit_warband, set_archived

ATOM = "{http://www.w3.org/2005/Atom}"


def played(either, winner="Ash"):
    game = either.game_of(either.plan(pair=True), "Ash")
    either.win(game, winner)
    return game


def test_a_round_its_tables_and_its_result_are_news_once(either):
    game = played(either)
    follow_results(either.campaign, [game.id])
    events = Api(either.users["Beech"]).ok(f"/campaigns/{either.campaign.pk}/events")
    assert [event["kind"] for event in events] == ["result", "pairings", "round"]
    assert events[0]["text"].startswith("Ash beat Beech")
    assert [side["outcome"] for side in events[0]["facts"]["sides"]] == ["win", "loss"]
    assert events[1]["text"] == f"Round 1 is paired.\nTable 1: {game.title}"


def test_a_result_that_is_overturned_leaves_the_news_without_its_reason(either):
    either.overturn(played(either))
    assert either.news("result") == []
    [correction] = either.news("correction")
    assert correction.startswith("The result of")
    assert not any("reason" in text or "slip" in text for text in either.news())


def test_a_corrected_result_is_reworded_and_announced(bands):
    played(bands)
    correction = Correction(reason="A slip", tallies={"treasure_recovered": 4})
    bands.band("Beech").do(correct_game, number=1, correction=correction, by=bands.organiser)
    assert bands.news("result") == ["Beech beat Ash (treasures 4–3)."]
    assert "Corrected: Beech beat Ash (treasures 4–3)." in bands.news("correction")


def test_a_preview_or_a_rename_is_no_news_and_a_reinstated_game_is(bands):
    game = Game.objects.get(pk=played(bands).id)
    before = bands.news()
    games.prospect_of_voiding(game=game, by=bands.organiser)
    assert bands.news() == before
    bands.band("Ash").do(edit_warband, name="Yew")
    details = games.GameDetails(warbands=list(bands.ids.values()), story="Close")
    games.edit_game(game=game, details=details, by=bands.organiser)
    assert bands.news("result", "correction") == ["Yew beat Beech (treasures 3–1)."]
    games.void_game(game=game, reason="Disputed", by=bands.organiser)
    games.reinstate_game(game=game, by=bands.organiser)
    assert bands.news("result", "correction") == [
        "The result of Yew v Beech is void.",
        "Yew beat Beech (treasures 3–1).",
    ]


def test_games_from_before_there_was_news_are_not_announced_by_a_change_of_scoring(bands):
    played(bands)
    Event.objects.all().delete()
    setup.edit_campaign(campaign=bands.campaign, scoring={"tie_is_a_win": True})
    assert bands.news() == []


def test_news_goes_with_the_transaction_that_caused_it(either):
    with transaction.atomic():
        played(either)
        transaction.set_rollback(True)
    assert either.news() == []


def test_a_death_is_news_until_it_is_undone(bands):
    ash = bands.band("Ash")
    ash.do(edit_figure, figure=ash.card("Tracker").id, name="Wren")
    ash.play(down={"Wren": [1], "wizard": [20]})
    assert bands.news() == ["Wren, tracker of Ash, has died."]
    ash.undo()
    assert bands.news() == ["Wren, tracker of Ash, did not die after all."]


def test_the_levels_after_one_game_are_one_item(bands):
    ash = bands.band("Ash")
    ash.play(200)
    ash.level(stat="will")
    ash.level(improve="Fog")
    assert bands.news() == ["Ash reached level 2."]
    ash.undo()
    assert bands.news() == ["Ash reached level 1."]
    ash.undo()
    assert bands.news() == []


def test_a_round_is_news_again_only_if_its_day_or_tables_change(bands):
    round_ = bands.plan(pair=True)
    edit = {"round_": round_, "starts_on": round_.starts_on, "by": bands.organiser}
    first = list(Event.objects.standing())
    rounds.edit_round(evening=Evening(place="12 Private Road"), tables=[list(bands.ids.values())], **edit)
    assert list(Event.objects.standing()) == first
    rounds.edit_round(scenario="The Keep", tables=[], **edit)
    [moved] = bands.news()
    assert moved.startswith("Round 1 is now on")
    assert moved.endswith(": The Keep.")
    rounds.delete_round(round_=round_)
    assert bands.news() == []


def test_the_latest_notice_is_on_the_home_page_until_it_is_taken_down(either):
    organiser, player = signed_in(either.organiser), signed_in(either.users["Ash"])
    for text in ("Old news", "Bring **dice** <script>"):
        organiser.post(either.url("organise/"), {"text": text})
    assert "<strong>dice</strong> &lt;script&gt;" in player.get(either.url()).text
    organiser.post(either.url(f"news/{either.campaign.events.first().pk}/take-down/"))
    assert player.get(either.url()).context["notice"].text == "Old news"


def test_a_notice_has_words_and_a_limit(bands):
    api, path = Api(bands.organiser), f"/campaigns/{bands.campaign.pk}/notices"
    assert api.refusal(path, {"text": " \n"}) == "Write the notice first."
    assert "4,000 characters at most" in api.refusal(path, {"text": "a" * (NOTES_LENGTH + 1)})
    notice = api.ok(path, {"text": "a" * NOTES_LENGTH})
    api.ok(f"{path}/{notice['id']}", method="DELETE")
    assert bands.news() == []


def test_the_feed_has_the_public_news_as_text(either):
    played(either)
    post_notice(
        campaign=either.campaign, text="The key is under the mat", members_only=True, by=either.organiser
    )
    post_notice(campaign=either.campaign, text="<img src=x> \uffff& *more*", by=either.organiser)
    path, visitor = f"/clubs/{either.campaign.public_token}/news.atom", signed_in(None)
    assert visitor.get(path).status_code == 404
    setup.edit_campaign(campaign=either.campaign, published=True)
    feed = visitor.get(path)
    entries = ElementTree.fromstring(feed.content).findall(f"{ATOM}entry")
    assert [entry.find(f"{ATOM}category").get("term") for entry in entries] == [
        "notice",
        "result",
        "pairings",
        "round",
    ]
    assert entries[0].findtext(f"{ATOM}summary").strip() == "<p>&lt;img src=x&gt; &amp; <em>more</em></p>"
    assert entries[0].findtext(f"{ATOM}title") == "<img src=x> & more"
    assert str(either.campaign.pk) not in feed.text


@pytest.mark.slow
def test_no_username_is_in_the_news_to_outlive_its_account(either):
    played(either)
    delete_account(user=either.users["Beech"])
    assert "beech" not in str(list(Event.objects.values_list("text", "facts")))
    assert "Ash beat Beech" in words(signed_in(either.organiser).get(either.url("news/")))


def remove_side(either, name):
    removals.remove(member=member_in(either.campaign, either.ids[name]), by=either.organiser)


@pytest.mark.parametrize("going", ["side", "game"])
def test_a_table_that_goes_leaves_the_pairings(either, going):
    round_ = either.grow_to(4).plan(days=2, pair=True)
    game = either.game_of(round_, "Beech")
    [other] = [each for each in Night(round_).games if each != game]
    if going == "side":
        remove_side(either, "Beech")
    elif either.campaign.is_kingdoms:
        battles.delete_battle(battle=either.battle(game), by=either.organiser)
    else:
        games.delete_game(game=Game.objects.get(pk=game.id), by=either.organiser)
    assert either.news("pairings") == [f"Round 1 has new tables.\nTable {other.table}: {other.title}"]


def test_a_round_that_is_over_is_not_news_again_when_a_side_leaves(either):
    either.grow_to(4).plan(days=-7, pair=True)
    before = either.news()
    remove_side(either, "Beech")
    assert either.news() == before


def test_a_games_new_sides_are_in_the_pairings(bands):
    game = bands.game_of(bands.plan(pair=True), "Ash")
    details = games.GameDetails(warbands=[bands.ids["Ash"], bands.grow_to(3).ids["Cedar"]])
    games.edit_game(game=Game.objects.get(pk=game.id), details=details, by=bands.organiser)
    assert bands.news("pairings") == ["Round 1 has new tables.\nTable 1: Ash v Cedar"]


def test_a_battle_that_is_arranged_by_hand_is_in_the_pairings(organiser):
    war = Kingdoms(organiser).grow_to(3)
    war.plan()
    terms = battles.Terms(attacker="Ash", defender="Beech", round=1)
    battle = battles.arrange_battle(campaign=war.home.campaign, terms=terms, by=organiser)
    assert war.news("pairings") == ["Round 1 is paired.\nTable 1: Ash v Beech"]
    battles.edit_battle(battle=battle, terms=replace(terms, defender="Cedar"), by=organiser)
    assert war.news("pairings") == ["Round 1 has new tables.\nTable 1: Ash v Cedar"]


@pytest.mark.parametrize("going", ["game", "side", "round", "tables"])
def test_a_removed_game_takes_its_result_along_so_the_file_still_opens(bands, going):
    round_, by = bands.plan(pair=True), bands.organiser
    details = games.GameDetails(warbands=[bands.ids["Ash"]], guests=[games.Guest("Sam", 2)])
    games.edit_game(game=(game := Game.objects.get()), details=details, by=by)
    bands.band("Ash").do(set_archived, archived=True)  # which decides it with no report
    assert bands.news("result") == ["Sam beat Ash (treasures 2–0)."]
    {
        "game": lambda: games.delete_game(game=game, by=by),
        "side": lambda: remove_side(bands, "Ash"),
        "round": lambda: rounds.delete_round(round_=round_),
        "tables": lambda: rounds.edit_round(round_=round_, starts_on=round_.starts_on, tables=[], by=by),
    }[going]()
    assert bands.news("result") == []
    copy = import_campaign(data=export_campaign(bands.campaign), by=by)
    assert [event.text for event in copy.events.reverse()] == bands.news()


@pytest.mark.slow
def test_a_deleted_accounts_table_leaves_the_news(either):
    either.plan(pair=True)
    delete_account(user=either.users["Beech"])
    assert either.news("pairings") == []
