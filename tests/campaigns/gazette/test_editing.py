"""The leader, posting, the public's view, and the campaign's file."""

import json
import re

import pytest
from django.urls import reverse

from campaigns.models import Campaign, EventKind, Gazette, Round
from campaigns.services import membership, rounds
from campaigns.services._gazette import LEADER_LENGTH, post_issue, set_leader, take_down_issue
from campaigns.transfer._gazette import restore_gazette, write_gazette
from common._writing import revision_of
from common.transfer.columns import Links
from common.transfer.documents import Node
from tests.campaigns.gazette.support import issue, photo, plan, play_round
from tests.limits import check_most, refused
from tests.support import Api, pdf_pages, signed_in, words


@pytest.fixture
def game(club, ann, bob):
    return play_round(club, {ann: 3, bob: 1})[0]


def news(club):
    return [
        (each.text, each.round.number)
        for each in club.campaign.events.standing().filter(kind=EventKind.GAZETTE)
    ]


def test_an_organiser_writes_a_leader_and_posts_the_issue_once(club, ann, game):
    web, address = signed_in(club.organiser), club.url("gazette/1/")
    assert "Not posted" in words(web.get(club.url("gazette/")))
    page = web.post(f"{address}leader/", {"leader": " Well **done** <b>all</b>\r\n"}, follow=True)
    assert "Well <strong>done</strong> &lt;b&gt;all&lt;/b&gt;" in page.content.decode()
    for _ in range(2):
        assert "The issue is posted." in words(web.post(f"{address}post/", follow=True))
    assert news(club) == [("The gazette for round 1 is out.", 1)]
    seen_by_a_player = words(signed_in(ann.by).get(address))
    assert "Well done" in seen_by_a_player
    assert "Take this issue down" not in seen_by_a_player

    web.post(f"{address}post/", {"take_down": ""})
    assert (news(club), issue(club, 1).is_posted) == ([], False)


def test_the_api_does_the_same_for_kingdoms(war):
    api, path = Api(war.organiser), f"/campaigns/{war.campaign.pk}/gazette"
    battle = war.battle(round=war.round(pair_kingdoms=False).number)
    no_issue = "Round 1 has no result yet, so it has no gazette."
    assert api.refusal(f"{path}/1") == api.refusal(f"{path}/1/post", method="POST") == no_issue
    assert no_issue in words(signed_in(war.organiser).get(war.url("gazette/1/gazette.pdf")))
    assert "No news yet" in words(signed_in(war.organiser).get(war.url("gazette/1/")))
    saved = api.ok(f"{path}/1/leader", {"leader": "Early"}, "PUT")
    assert saved == {"leader": "Early", "revision": revision_of("Early"), "is_posted": False}
    stale = {"leader": "Late", "replaces": revision_of("")}
    assert "was changed elsewhere" in api.refusal(f"{path}/1/leader", stale, "PUT")
    war.report(battle)
    assert api.ok(f"{path}/1/post", method="POST")["is_posted"]
    assert api.ok(path) == [{"number": 1, "day": "2026-01-05", "is_posted": True}]
    written = api.ok(f"{path}/1")
    assert (written["title"], written["leader"]) == ("The Four Crowns Gazette", "Early")
    assert [(line["name"], line["rank"]) for line in written["table"]] == [("North", 1), ("South", 2)]
    assert not api.ok(f"{path}/1/post", method="DELETE")["is_posted"]
    assert news(war) == []


def test_a_leader_has_a_limit(club, game):
    def write(length):
        set_leader(round_=game.round, leader="x" * length, by=club.organiser)

    check_most(write, LEADER_LENGTH, "The text can be 1,500 characters at most, and has 1,501.")


def test_a_stale_tab_does_not_overwrite_another_leader_unseen(club, game):
    web, address = signed_in(club.organiser), club.url("gazette/1/leader/")
    set_leader(round_=game.round, leader="Theirs", by=club.organiser)
    page = web.post(address, {"leader": "Mine", "seen": revision_of("")})
    assert all(part in words(page) for part in ("was changed elsewhere", "Mine", "Theirs"))
    for _ in range(2):
        assert web.post(address, {"leader": "Mine", "seen": page.context["seen"]}).status_code == 302
    assert issue(club, 1).leader == "Mine"


def test_a_removed_round_takes_its_issue_with_it(club, game):
    post_issue(round_=game.round)
    rounds.delete_round(round_=Round.objects.get())
    assert (news(club), Gazette.objects.count()) == ([], 0)
    with refused("Round 1 has been removed."):
        post_issue(round_=game.round)


def test_the_last_issue_can_be_posted_after_the_end(club, game):
    membership.end_campaign(campaign=club.campaign, by=club.organiser)
    post_issue(round_=game.round)
    assert len(news(club)) == 1


@pytest.mark.slow
def test_the_public_sees_only_what_is_posted_and_public(club, ann, bob, game, client):
    play_round(club, {ann: 0, bob: 1})
    Round.objects.update(place="The Scout Hut", briefing="The key is under the mat")
    shown, private = photo(club, game, is_public=True), photo(club, game, caption="Private")
    address = reverse("public:gazette", args=[club.campaign.public_token, 1])
    post_issue(round_=game.round)
    assert client.get(address).status_code == 404
    club.configure(published=True)
    assert client.get(address.replace("/1/", "/2/")).status_code == 404

    page = client.get(address).content.decode()
    assert str(shown.pk) in page
    assert "Next: round 2" in page
    assert "og:title" in page
    assert not any(
        secret in page for secret in (str(private.pk), "Scout Hut", "the mat", str(club.campaign.pk))
    )
    links = set(re.findall(r'(?:href|src)="([^"?]+)', page.partition("<main")[2].partition("</main")[0]))
    answers = {link: client.get(link) for link in links}
    assert {answer.status_code for answer in answers.values()} == {200}
    printed = " ".join(pdf_pages(answers[f"{address}gazette.pdf"].content))
    assert "Ann" in printed
    assert "Scout Hut" not in printed
    assert "Private" not in printed
    assert "The Scout Hut" in words(signed_in(ann.by).get(club.url("gazette/1/")))

    Campaign.objects.update(shows_season=False)
    assert client.get(address).status_code == 404
    Campaign.objects.update(shows_season=True)
    take_down_issue(round_=game.round)
    assert client.get(address).status_code == client.get(f"{address}gazette.pdf").status_code == 404


def test_leaders_and_the_posted_mark_travel_in_a_file(club, ann, game, war):
    set_leader(round_=game.round, leader="Our *first*", by=club.organiser)
    post_issue(round_=game.round)
    set_leader(round_=(second := plan(club, [ann])[0].round), leader="To come", by=club.organiser)
    written = json.loads(json.dumps(write_gazette(club.campaign, links := Links())))
    for round_ in (game.round, second):
        links.declare("round", Node(round_.pk), war.round(pair_kingdoms=False).pk)

    restore_gazette(war.campaign, Node({}), links, war.organiser)
    too_long = {"gazette": [written["gazette"][0] | {"leader": "x" * (LEADER_LENGTH + 1)}]}
    with refused("The field “gazette[0].leader” is wrong: the text can be 1,500 characters at most…"):
        restore_gazette(war.campaign, Node(too_long), links, war.organiser)
    restore_gazette(war.campaign, Node(written), links, war.organiser)
    columns = ("round__number", "leader", "posted_at")
    assert list(war.campaign.gazettes.values_list(*columns)) == list(
        club.campaign.gazettes.values_list(*columns)
    )
    assert news(war) == []
