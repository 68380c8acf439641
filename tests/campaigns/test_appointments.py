"""Nobody is bound by an appointment that they have not accepted."""

import io
from zipfile import ZipFile

import pytest

from campaigns.models import Campaign, Enrolment
from campaigns.services.membership import set_organiser
from campaigns.services.setup import create_campaign
from common.refusals import Refusal
from frostledger.accounts.deletion import delete_account
from frostledger.accounts.export import export_account
from tests.support import Api, signed_in, words

ASKED = "Will you organise this campaign?"


@pytest.fixture
def left_with_it(club, ann, stranger):
    """The organiser has appointed the stranger, and stepped down."""
    api, path = Api(club.organiser), club.url("organisers")
    api.ok(path, {"username": "stranger"})
    assert api.ok(path, {"username": "organiser", "organises": False}) == ["stranger"]
    return stranger


def answer(club, user, **form):
    return signed_in(user).post(club.url("club/appointment/"), form, follow=True)


def organisers(club):
    return sorted(club.campaign.organisers.values_list("username", flat=True))


def test_an_appointee_can_delete_their_account_and_the_players_carry_on(club, left_with_it, owner):
    delete_account(user=left_with_it)
    campaign = Campaign.objects.get()
    assert (campaign.needs_an_organiser, campaign.ended_on) == (True, None)
    assert "This campaign has no organiser" in words(signed_in(owner).get(club.url("club/")))
    assert ASKED in words(signed_in(owner).get("/warbands/"))
    assert "You are now an organiser of Winter League" in words(answer(club, owner))
    assert organisers(club) == ["owner"]


def test_accepting_binds(club, left_with_it):
    assert ASKED in words(signed_in(left_with_it).get("/warbands/"))
    answer(club, left_with_it)
    assert ASKED not in words(signed_in(left_with_it).get("/warbands/"))
    assert "nothing for you to accept" in words(answer(club, left_with_it, decline=""))
    with pytest.raises(Refusal, match="only organiser of Winter League"):
        delete_account(user=left_with_it)


def test_the_last_appointee_may_decline(club, left_with_it):
    assert "You declined to organise Winter League" in words(answer(club, left_with_it, decline=""))
    assert organisers(club) == []
    assert answer(club, left_with_it, decline="").status_code == 200
    assert answer(club, left_with_it).status_code == 404


def test_only_the_first_player_to_answer_takes_it_on(club, left_with_it, bob, owner, clubmate):
    answer(club, left_with_it, decline="")
    path = club.url("organisers")
    assert Api(clubmate).send(path, {"username": "owner"}).status_code == 403
    assert Api(owner).ok(path, {"username": "Owner"}) == ["owner"]
    assert "nothing for you to accept" in words(answer(club, clubmate))
    assert Api(clubmate).send(path, {"username": "clubmate"}).status_code == 403
    with pytest.raises(Refusal, match="has an organiser, who can appoint you"):
        set_organiser(campaign=club.campaign, username="clubmate", organises=True, by=clubmate)


def test_being_appointed_again_does_not_unbind_or_bind(club, stranger):
    for name in ("stranger", "stranger", "organiser"):
        set_organiser(campaign=club.campaign, username=name, organises=True)
    assert list(club.campaign.appointees.all()) == [stranger]
    assert "stranger Has not accepted yet" in words(
        signed_in(club.organiser).get(club.url("club/organisers/"))
    )


def test_an_unaccepted_campaign_is_not_in_the_appointees_data(left_with_it):
    assert ZipFile(io.BytesIO(export_account(left_with_it))).namelist() == ["account.json"]


def test_only_an_active_account_can_be_appointed(club, stranger):
    stranger.is_active = False
    stranger.save()
    for name in ("stranger", "nobody"):
        assert "Nobody on this site has" in Api(club.organiser).refusal(
            club.url("organisers"), {"username": name}
        )


def test_an_appointee_has_no_duties_until_they_accept(club, left_with_it):
    Enrolment.objects.update(flags=["It is over a limit."])
    assert "Check a new warband" not in words(signed_in(left_with_it).get("/warbands/"))
    answer(club, left_with_it)
    assert "Check a new warband" in words(signed_in(left_with_it).get("/warbands/"))


def test_asking_someone_does_not_keep_a_lone_players_campaign_from_going_with_them(owner, stranger):
    set_organiser(campaign=create_campaign(name="Alone", by=owner), username="stranger", organises=True)
    delete_account(user=owner)
    assert not Campaign.objects.exists()
