from datetime import date

import pytest
from django.urls import reverse

from campaigns.models import Campaign, Enrolment, Game
from campaigns.services import membership, setup
from campaigns.services.membership import join_campaign, leave_campaign
from campaigns.services.rounds import plan_round
from common.refusals import Refusal
from tests.campaigns.conftest import Club
from tests.support import PASSWORD, Api, found, signed_in, words
from tests.warbands.test_founding import FORM


def test_an_invitation_leads_through_sign_up_to_a_warband_in_the_standings(club, client):
    invitation = f"/campaigns/join/{club.campaign.join_code}/"
    assert b'class="qr"' in signed_in(club.organiser).get(club.url("club/")).content
    assert "Winter League" in words(client.get(invitation))
    account = {"username": "new", "password1": PASSWORD, "password2": PASSWORD}
    assert client.post(f"/accounts/sign-up/?next={invitation}", account).url == invitation
    client.post(f"{invitation}found/", FORM)
    assert club.table() == [(1, "The Pale Hand")]
    assert Enrolment.objects.get().flags == []


def test_an_invitation_opened_twice_makes_one_row(band, web, organiser):
    signed_in(organiser).post("/campaigns/new/", {"name": "Winter League", "edition": 1})
    campaign = Campaign.objects.get()
    invitation = web.post("/campaigns/", {"code": campaign.join_code}).url
    for _ in range(2):
        assert web.post(invitation, {"warband": band.id}).url == campaign.get_absolute_url()
    assert campaign.enrolments.count() == 1
    assert "Winter League" in words(web.get(band.url("roster")))


def test_a_code_is_read_however_it_is_typed_until_it_is_renewed(club):
    code = club.campaign.join_code
    for typed in (f" {code[:4].lower()}-{code[4:]} ", f"https://club.example/campaigns/join/{code}/"):
        assert setup.campaign_with_code(typed) == club.campaign
    signed_in(club.organiser).post(club.url("club/new-code/"))
    with pytest.raises(Refusal, match="No campaign has that code"):
        setup.campaign_with_code(code)


def test_a_warband_is_in_one_campaign_of_its_own_edition(club, ann, second):
    with ann.refused("already in Winter League"):
        ann.do(join_campaign, campaign=setup.create_campaign(name="Another", by=club.organiser))
    with second.refused("is for the first edition"):
        second.do(join_campaign, campaign=club.campaign)


def test_a_warband_that_breaks_the_rules_is_flagged_until_accepted(club, owner):
    setup.set_campaign_rules(campaign=club.campaign, house_rules={"max_soldiers": 1}, by=club.organiser)
    band = found(
        owner,
        house_rules={"books": ["Thaw of the Lich Lord"], "starting_gold": 900},
        soldiers=["Bard", "Thug"],
    )
    band.adjust(xp=9000, stat="fight", stat_by=4)
    band.do(join_campaign, campaign=club.campaign)
    organiser, page = signed_in(club.organiser), club.url(f"warbands/{band.id}/manage/")
    assert "joined with 7 things to check" in words(organiser.get(club.url()))
    text = words(organiser.get(page))
    for flag in (
        "9,000 experience",
        "1 adjustment",
        "900 gc, not 500",
        "more than 1 soldier",
        "over the cap",
        "It has Bard",
    ):
        assert flag in text
    club.configure(scoring={"counts_brought_xp": False})
    assert club.table("score") == [(1, "The Pale Hand", 0)]
    organiser.post(page, {"accept": ""})
    assert "to check" not in words(organiser.get(club.url()))


def test_a_late_joiner_catches_up_to_the_average_level_free_of_the_limits(club, owner):
    for level in (3, 4, 6, 9):
        band = club.enter(owner)
        for number in range(level):
            band.play(100)
            band.level(improve="Teleport" if number % 2 else "Fleet Feet")
    assert club.enter(owner).warband.xp_banked == 0
    leave_campaign(campaign=club.campaign, warband=Enrolment.objects.latest("joined").warband, by=owner)
    club.configure(catch_up=True)
    late = club.enter(owner)
    for _ in range(5):
        late.level(stat="health")
    assert (late.warband.level, late.warband.xp_banked, late.stats("wizard")[5]) == (5, 0, 19)
    late.play(200)
    late.level(stat="fight")
    with late.refused("already gone up"):
        late.level(stat="fight")


def test_a_warband_kept_for_someone_can_be_claimed_once(club, stranger, clubmate):
    organiser = signed_in(club.organiser)
    organiser.post(club.url("warbands/new/"), FORM | {"player": "A visitor"})
    enrolment = Enrolment.objects.get()
    assert "A visitor" in words(organiser.get(club.url()))
    link = f"/campaigns/claim/{enrolment.claim_token}/"
    assert signed_in(stranger).post(link).url == enrolment.warband.get_absolute_url()
    assert signed_in(clubmate).post(link).status_code == 404
    enrolment = Enrolment.objects.get()
    assert (enrolment.player, enrolment.own_revision.library.owner) == ("stranger", stranger)


def test_an_organiser_keeps_a_warband_of_their_own_for_its_player(club, ann, stranger):
    organiser, brought = signed_in(club.organiser), club.enter(club.organiser, "Brought")
    for band in (brought, ann):
        organiser.post(
            reverse("campaigns:manage_entrant", args=[club.campaign.pk, band.id]), {"player": "Cy"}
        )
    enrolment = Enrolment.objects.get(kept_for="Cy")
    signed_in(stranger).post(f"/campaigns/claim/{enrolment.claim_token}/")
    assert stranger.warbands.get().name == "Brought"


def test_a_warband_from_another_campaign_is_not_handed_on(club, stranger):
    other = Club(stranger)
    band = other.enter(club.organiser)
    membership.end_campaign(campaign=other.campaign, by=stranger)
    enrolment = membership.join_campaign(campaign=club.campaign, warband=band.warband, by=club.organiser)
    with pytest.raises(Refusal, match="import the file as a copy"):
        membership.keep_for(enrolment=enrolment, player="Cy", by=club.organiser)


def test_a_claim_keeps_the_warbands_own_rules(club, stranger):
    band = found(club.organiser, {"xp_cap_per_game": 400})
    enrolment = membership.join_campaign(campaign=club.campaign, warband=band.warband, by=club.organiser)
    membership.keep_for(enrolment=enrolment, player="Cy", by=club.organiser)
    membership.claim_warband(token=enrolment.claim_token, by=stranger)
    membership.leave_campaign(campaign=club.campaign, warband=band.warband, by=stranger)
    assert band.warband.rules.xp_cap_per_game == 400


def test_only_an_organiser_enters_a_warband_for_someone_else(club, owner):
    path, body = f"/campaigns/{club.campaign.pk}/entries", {"join_code": club.campaign.join_code}
    for user in (owner, club.organiser):
        Api(user).send(path, body | {"warband": str(found(user).id), "kept_for": "Cy"})
    assert [(one.player, one.warband.owner) for one in Enrolment.objects.all()] == [("Cy", club.organiser)]


def test_the_organiser_sees_who_sits_out_and_what_is_unreported(club, ann, bob, stranger):
    club.enter(stranger, "Cy")
    tables = [[ann.id, bob.id]]
    round_ = plan_round(campaign=club.campaign, starts_on=date(2026, 1, 5), tables=tables, by=club.organiser)
    organiser = signed_in(club.organiser)
    assert "Not playing in this round: Cy." in words(organiser.get(club.url("rounds/")))
    assert "needs a report" not in words(organiser.get(club.url("settings/")))
    ann.play(meeting=round_.games.get().pk)
    assert "1 game still needs a report" in words(organiser.get(club.url("settings/")))


def test_there_is_always_an_organiser(club, ann, owner):
    path = f"/campaigns/{club.campaign.pk}/organisers"
    assert "needs an organiser" in Api(club.organiser).refusal(
        path, {"username": "organiser", "organises": False}
    )
    assert Api(club.organiser).ok(path, {"username": "OWNER"}) == ["organiser", "owner"]
    assert Api(owner).ok(path, {"username": "organiser", "organises": False}) == ["owner"]


def test_leaving_ends_the_rights_and_rules_and_frees_waiting_games(club, ann, bob, web):
    half_played, _ = club.game(ann, bob), club.game(ann, bob)
    bob.play(meeting=half_played.pk, treasure_recovered=2)
    ann.adjust(by=club.organiser, gold=5)
    web.post(club.url(f"warbands/{ann.id}/leave/"))
    assert signed_in(bob.by).get(ann.url("roster")).status_code == 404
    assert ann.warband.rules.players_may_adjust
    assert (club.table("wins"), Game.objects.count()) == ([(1, "Bob", 1)], 1)
    with ann.refused("past joining or leaving"):
        ann.undo()


def test_an_ended_campaign_keeps_its_standings_and_frees_its_warbands(club, ann, bob):
    club.play({ann: 3, bob: 1})
    final = club.table("score", "games", "wins")
    membership.end_campaign(campaign=club.campaign, by=club.organiser)
    bob.play(900)
    ann.do(join_campaign, campaign=setup.create_campaign(name="Spring League", by=club.organiser))
    assert club.table("score", "games", "wins") == final
    assert signed_in(bob.by).get(club.url("season/")).status_code == 200
    with pytest.raises(Refusal, match="has ended"):
        club.game(ann, bob)
    assert "no longer in" in Api(bob.by).refusal(
        f"/warbands/{bob.id}/corrections", {"game": 1, "reason": "Mine", "void": True}
    )
    membership.reopen_campaign(campaign=club.campaign, by=club.organiser)
    rows = {e.warband.name: (e.status, e.xp_brought) for e in club.campaign.enrolments.all()}
    assert rows == {"Ann": ("finished", 0), "Bob": ("active", 900)}
