"""Leaving, removal, bars, claims and invitations, each tried on both kinds of campaign."""

import re
from pathlib import Path

import pytest

from campaigns.access import member_in
from campaigns.kingdoms.services import kingdoms
from campaigns.models import Removal
from campaigns.season.owed import every_task
from campaigns.services import claims, membership, removals
from campaigns.transfer import export_campaign, import_campaign
from common.refusals import Refusal
from frostledger.accounts.deletion import delete_account
from tests.campaigns.conftest import Club
from tests.campaigns.kingdoms.support import War
from tests.support import PASSWORD, Api, confirm, signed_in, words


class Warbands:
    def __init__(self, organiser, owner, clubmate):
        self.club = Club(organiser)
        self.campaign, self.url = self.club.campaign, self.club.url
        self.sides = self.club.enter(owner, "North"), self.club.enter(clubmate, "South")
        self.north = self.sides[0].id

    def enter(self, by, name, **options):
        return self.club.enter(by, name, **options).id

    def arrange(self):
        self.club.game(*self.sides)

    def games(self):
        return self.campaign.games.count()

    def come_back(self):
        membership.join_campaign(campaign=self.campaign, warband=self.sides[0].warband, by=self.sides[0].by)

    def remove_as_released(self, api):
        api.ok(self.url(f"entries/{self.north}"), method="DELETE")


class Kingdoms:
    def __init__(self, *people):
        self.war = War(*people)
        self.campaign, self.url, self.north = self.war.campaign, self.war.url, self.war.north.pk

    def enter(self, by, name, **options):
        return self.war.found(by, name, **options).pk

    def arrange(self):
        self.war.battle()

    def games(self):
        return self.campaign.battles.count()

    def come_back(self):
        kingdoms.come_back(kingdom=self.war.north)

    def remove_as_released(self, api):
        api.ok(self.war.api(f"/kingdoms/{self.north}"), method="DELETE")


@pytest.fixture(params=[Warbands, Kingdoms])
def world(request, organiser, owner, clubmate):
    return request.param(organiser, owner, clubmate)


@pytest.fixture
def kept(world, organiser):
    return member_in(world.campaign, world.enter(organiser, "East", kept_for="Jo"))


def playing(world):
    return [m.name for m in world.campaign.its_kind.members(campaign=world.campaign.pk) if not m.has_left]


def invitation(world):
    return f"/campaigns/join/{world.campaign.join_code}/"


def notices(user):
    return [task.text for task in every_task(user) if "removed" in task.text]


def test_leaving_first_says_what_goes_and_neither_back_nor_a_second_tap_is_a_404(world, owner, web):
    world.arrange()
    url = world.url(f"members/{world.north}/remove/")
    page = web.get(url)
    assert re.search(
        r"Take North out of .*What will go.*not (played|fought) yet.*South.*Your access", words(page)
    )
    assert "Ban them" not in words(page)
    assert (playing(world), world.games()) == (["North", "South"], 1)
    assert "North has left" in words(confirm(web, page))
    assert (playing(world), world.games(), notices(owner)) == (["South"], 0, [])
    assert "booked once" in words(confirm(web, page))
    assert "North has already left" in words(web.get(url, follow=True))
    assert "North has already left" in words(web.post(url, follow=True))


def test_going_further_back_after_leaving_tells_only_its_player_so(world, web, stranger):
    member = member_in(world.campaign, world.north)
    confirm(web, web.get(world.url(f"members/{world.north}/remove/")))
    for url in (member.manage_url, member.url):
        assert "North has left that campaign." in words(web.get(url, follow=True))
        assert signed_in(stranger).get(url).status_code == 404


def test_a_game_arranged_meanwhile_is_shown_before_it_goes(world, web):
    page = web.get(world.url(f"members/{world.north}/remove/"))
    world.arrange()
    assert "nothing was done" in words(confirm(web, page))
    assert world.games() == 1


def test_a_removed_player_is_told_until_they_dismiss_it(world, organiser, owner, web):
    client = signed_in(organiser)
    url = world.url(f"members/{world.north}/remove/")
    assert url in client.get(member_in(world.campaign, world.north).manage_url).content.decode()
    page = client.get(url)
    assert "could not be read" in words(confirm(client, page, reason="\0"))
    confirm(client, page, reason="<b>Moved away</b>")
    assert "An organiser removed North" in words(web.get("/", follow=True))
    assert "“<b>Moved away</b>” You can join again" in words(web.get("/campaigns/removals/"))
    web.post("/campaigns/removals/", {"campaign": world.campaign.pk})
    assert (notices(owner), Removal.objects.count()) == ([], 0)


def test_the_released_route_tells_the_player_too_and_coming_back_ends_the_notice(world, organiser, owner):
    world.remove_as_released(Api(organiser))
    assert notices(owner) == ["An organiser removed North"]
    world.come_back()
    assert (notices(owner), Removal.objects.count()) == ([], 0)


def test_a_bar_closes_every_way_in_until_it_is_lifted(world, kept, organiser, owner, web):
    client = signed_in(organiser)
    confirm(client, client.get(world.url(f"members/{world.north}/remove/")), bar="on")
    web.post("/campaigns/removals/", {"campaign": world.campaign.pk})
    assert "has banned owner" in words(web.get(invitation(world)))
    for way_in in (
        world.come_back,
        lambda: world.enter(owner, "West"),
        lambda: claims.claim(token=kept.claim_token, by=owner),
    ):
        with pytest.raises(Refusal, match="has banned owner"):
            way_in()
    assert "Banned from joining owner" in words(client.get(world.url("club/")))
    client.post(world.url("club/bars/"), {"player": owner.pk})
    world.come_back()
    assert playing(world) == ["East", "North", "South"]


def test_a_link_cannot_tick_the_bar(world, organiser):
    client = signed_in(organiser)
    confirm(client, client.get(world.url(f"members/{world.north}/remove/?bar=on")))
    assert not Removal.objects.get().is_barred


def test_the_api_removes_a_whole_player_bars_and_lifts(world, organiser, owner, api):
    world.enter(owner, "West")
    boss, path = Api(organiser), world.url(f"members/{world.north}/removal")
    assert "West, in the campaign" in boss.ok(path)["staying"]
    assert "West: Its place in the standings" in boss.ok(f"{path}?whole_player=true")["going"]
    gone = boss.ok(path, {"whole_player": True, "bar": True, "reason": "Loaded dice"})
    assert [(side["name"], side["has_left"]) for side in gone] == [("North", True), ("West", True)]
    [told] = api.ok("/campaigns/removals", method="DELETE")
    assert (told["removed"], told["reason"], told["is_barred"]) == (["North", "West"], "Loaded dice", True)
    assert (api.ok("/campaigns/removals"), boss.ok(world.url("bars"))) == ([], ["owner"])
    assert boss.ok(world.url("bars/owner"), method="DELETE") == []
    assert not Removal.objects.exists()


def test_the_page_removes_a_whole_player(world, organiser, owner):
    world.enter(owner, "West")
    client = signed_in(organiser)
    assert "Remove the player" in words(client.get(member_in(world.campaign, world.north).manage_url))
    page = client.get(world.url(f"members/{world.north}/remove/?player"))
    assert "North and West have left" in words(confirm(client, page))


def test_nobody_bars_themselves_or_the_keeper_of_a_side(world, kept, organiser, api):
    for caller, side in ((api, world.north), (Api(organiser), kept.id)):
        assert "can be banned" in caller.refusal(world.url(f"members/{side}/removal"), {"bar": True})


def test_nobody_leaves_an_ended_campaign(world, organiser, api):
    membership.end_campaign(campaign=world.campaign, by=organiser)
    for body in (None, {}):
        assert "has ended" in api.refusal(world.url(f"members/{world.north}/removal"), body)


def test_deleting_an_account_takes_its_removals_along(world, organiser, owner):
    removals.remove(member=member_in(world.campaign, world.north), bar=True, reason="Rude", by=organiser)
    delete_account(user=owner)
    assert not Removal.objects.exists()


def test_a_kept_sides_player_and_link_can_be_changed(world, kept, organiser, stranger):
    client, url = signed_in(organiser), world.url(f"members/{kept.id}/keeping/")
    assert "Save the name" in words(client.get(kept.manage_url))
    client.post(url, {"player": "Joanna"})
    renamed = member_in(world.campaign, kept.id)
    assert (renamed.player, renamed.claim_token) == ("Joanna", kept.claim_token)
    confirm(client, client.get(url))
    assert signed_in(stranger).post(f"/campaigns/claim/{kept.claim_token}/").status_code == 404
    token = Api(organiser).ok(world.url(f"members/{kept.id}"), {"new_link": True}, "PATCH")["claim_token"]
    assert "East is yours" in words(signed_in(stranger).post(f"/campaigns/claim/{token}/", follow=True))
    assert "It belongs to stranger" in words(client.post(url, {"player": "Jo"}, follow=True))
    assert member_in(world.campaign, kept.id).player == "stranger"


def test_only_organisers_see_claim_links(world, kept, web, api):
    assert kept.claim_token not in web.get(world.url("club/")).content.decode()
    assert {member["claim_token"] for member in api.ok(world.url("members"))} == {None}


def test_after_an_import_those_that_had_left_are_under_club_with_their_links(world, owner, stranger, web):
    removals.remove(member=member_in(world.campaign, world.north), by=owner)
    copy = import_campaign(data=export_campaign(world.campaign), by=stranger)
    page = signed_in(stranger).get(f"/campaigns/{copy.pk}/club/")
    assert "No longer playing North owner, not yet claimed Left" in words(page)
    link = re.search(r'No longer playing.*?value="([^"]+)"', page.content.decode(), re.S)[1]
    claimed = web.post(link, follow=True)
    assert (claimed.status_code, "North is yours" in words(claimed)) == (200, True)


def test_an_ended_campaigns_invitation_says_so(world, organiser, stranger):
    membership.end_campaign(campaign=world.campaign, by=organiser)
    found = {"frostgrave": "found/", "kingdoms": "kingdom/"}[world.campaign.kind]
    for user, path in ((None, ""), (stranger, ""), (stranger, found)):
        text = words(signed_in(user).get(invitation(world) + path))
        assert "This campaign has ended" in text
        assert "You are invited" not in text


def test_every_sign_in_link_on_an_invitation_returns_to_it(world, stranger):
    # The hidden one opens beside a live page, and has nothing to return to.
    shown = r'href="(/accounts/sign-in/[^"]*)"(?! target="_blank" hidden)'
    links = re.findall(shown, signed_in(None).get(invitation(world)).text)
    assert len(links) == 2
    for link in links:
        client = signed_in(None)
        # The header's link on the sign-in page itself must not lose it either.
        link = re.search(r'href="(/accounts/sign-in/[^"]*)"', client.get(link).text)[1]
        assert client.post(link, {"username": "stranger", "password": PASSWORD}).url == invitation(world)


def test_players_can_take_on_a_campaign_whose_organiser_is_deactivated(world, organiser, owner, web):
    organiser.is_active = False
    organiser.save()
    assert "Will you organise this campaign?" in [task.text for task in every_task(owner)]
    web.post(world.url("club/appointment/"))
    with pytest.raises(Refusal, match="needs an organiser"):
        membership.set_organiser(campaign=world.campaign, username="owner", organises=False)
    membership.set_organiser(campaign=world.campaign, username="organiser", organises=False)
    assert list(world.campaign.organisers.all()) == [owner]


def test_the_shared_code_never_asks_whether_a_campaign_is_kingdoms():
    """import-linter sees imports. This sees branches, lookups and route names."""
    root = Path(__file__).parents[2]
    files = [*(root / "campaigns").rglob("*.py"), *(root / "templates/campaigns").rglob("*.html")]
    asking = re.compile(r"\.is_kingdoms|KINGDOMS|kingdoms[.:/]\w|kingdoms\w*__")
    found = {
        str(file.relative_to(root))
        for file in files
        if not {"kingdoms", "migrations"} & set(file.relative_to(root).parts)
        and asking.search(file.read_text("utf-8"))
    }
    # The stored choices, their constraint, and `is_kingdoms`.
    assert found == {"campaigns/models/_campaign.py"}
