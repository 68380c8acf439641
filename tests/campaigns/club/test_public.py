import pytest
from django.core.exceptions import PermissionDenied

from campaigns.access import member_in
from campaigns.services import claims, removals, setup
from campaigns.services._nights import Evening
from campaigns.services._notices import post_notice
from campaigns.services._public_rosters import show_roster
from common.refusals import Refusal
from tests.support import Api, queries_for, signed_in, words


@pytest.fixture
def public(either):
    setup.edit_campaign(campaign=either.campaign, published=True)
    return f"/clubs/{either.campaign.public_token}/"


def agree(either, name, by=None):
    member = member_in(either.campaign, either.ids[name])
    show_roster(member=member, shown=True, by=by or member.owner)
    return member


def test_it_shows_fixtures_results_and_news_but_nothing_for_members_only(either, public):
    either.win(either.game_of(either.plan(days=-7, pair=True), "Ash"), "Ash")
    either.plan(days=7, pair=True, evening=Evening(place="12 Private Road", briefing="A secret door"))
    post_notice(
        campaign=either.campaign, text="The key is under the mat", members_only=True, by=either.organiser
    )
    page = signed_in(None).get(public)
    for shown in ("Fixtures Round 2 is on", "Results", "ash Ash Won", "Ash beat Beech"):
        assert shown in words(page)
    for hidden in ("Private Road", "secret door", "under the mat", f"/campaigns/{either.campaign.pk}"):
        assert hidden not in page.text
    assert "ash Ash Won" in words(signed_in(None).get(f"{public}results/"))


def test_with_the_season_off_it_is_the_table_alone(either, public):
    either.win(either.game_of(either.plan(pair=True), "Ash"), "Ash")
    agree(either, "Ash")
    Api(either.organiser).ok(f"/campaigns/{either.campaign.pk}", {"shows_season": False}, "PATCH")
    visitor = signed_in(None)
    assert not any(part in words(visitor.get(public)) for part in ("Results", "News", "Rosters", "Fixtures"))
    for path in ("results/", "news.atom", f"rosters/{either.ids['Ash']}/"):
        assert visitor.get(public + path).status_code == 404


def test_a_roster_is_shown_only_while_its_owner_agrees_and_it_plays(either, public):
    visitor, ash = signed_in(None), signed_in(either.users["Ash"])
    roster, consent = (
        f"{public}rosters/{either.ids['Ash']}/",
        either.url(f"members/{either.ids['Ash']}/public/"),
    )
    assert consent in ash.get(either.url("club/")).text
    with pytest.raises(PermissionDenied):
        agree(either, "Ash", by=either.organiser)
    for sent, status in (({}, 200), ({"hide": ""}, 404), ({}, 200)):
        ash.post(consent, sent)
        assert visitor.get(roster).status_code == status
        assert (roster in visitor.get(public).text) == (status == 200)
    removals.remove(member=member_in(either.campaign, either.ids["Ash"]), by=either.organiser)
    assert visitor.get(roster).status_code == 404
    with pytest.raises(Refusal, match="its roster cannot be shown"):
        agree(either, "Ash")


def test_a_keepers_word_lapses_when_the_side_is_claimed(either, public, stranger):
    either.ids["Cy"] = either.enter(either.organiser, "Cy", kept_for="A guest")
    claims.claim(token=agree(either, "Cy").claim_token, by=stranger)
    assert signed_in(None).get(f"{public}rosters/{either.ids['Cy']}/").status_code == 404


def test_its_queries_do_not_grow_with_the_club(either, public, stranger):
    counts = []
    for size, name in ((2, "Ash"), (6, "Elm")):
        either.win(either.game_of(either.grow_to(size).plan(pair=True), name), name)
        agree(either, name)
        counts.append(queries_for(signed_in(stranger), public)[0])
    assert counts[0] == counts[1]


def test_a_player_who_has_left_is_no_longer_named(either, public):
    either.win(either.game_of(either.plan(pair=True), "Ash"), "Beech")
    removals.remove(member=member_in(either.campaign, either.ids["Beech"]), by=either.organiser)
    for path in ("", "results/"):
        page = words(signed_in(None).get(public + path))
        assert "A former player Beech Won" in page
        assert "beech" not in page
