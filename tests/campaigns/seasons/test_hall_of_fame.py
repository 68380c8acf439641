from campaigns.models import Campaign
from campaigns.season._hall_of_fame import hall_of_fame
from campaigns.season._series import Series
from campaigns.services import membership
from campaigns.services._next_season import start_next_season
from frostledger.accounts.deletion import delete_account
from tests.campaigns.seasons.conftest import follow, next_club
from tests.support import Api, queries_for, signed_in, words


def hall(campaign, reader):
    return words(signed_in(reader).get(f"/campaigns/{campaign.pk}/hall-of-fame/"))


def test_players_are_named_only_to_those_who_were_in_their_season(world, clubmate, stranger, organiser):
    spring = world.follow()
    world.enter(spring, stranger, "Newcomer")
    assert "Champion North owner ·" in hall(spring, organiser)
    assert "Champion North Score" in hall(spring, stranger)
    assert "owner" not in hall(spring, stranger)
    seen = Api(stranger).ok(f"/campaigns/{spring.pk}/hall-of-fame")
    assert [season["id"] for season in seen["seasons"]] == [str(spring.pk), None]
    assert "owner" not in str(seen)
    assert seen["records"][0]["name"] == "Most wins"
    assert "Spring" not in hall(world.campaign, clubmate)


def test_a_deleted_account_loses_its_name_and_a_reopened_season_its_champion(world, owner, organiser):
    spring = world.follow()
    delete_account(user=owner)
    assert "Champion North former-player-" in hall(spring, organiser)
    membership.reopen_campaign(campaign=world.campaign, by=organiser)
    assert "North" not in hall(spring, organiser)


def test_records_and_titles_come_from_every_final_table(club, ann, bob, organiser):
    club.play({ann: 3, bob: 1})
    spring = next_club(club, ann, bob, name="Spring")
    few, _ = queries_for(web := signed_in(organiser), club.url("hall-of-fame/"))
    spring.play({ann: 5, bob: 1})
    summer = next_club(spring)
    found = hall_of_fame(summer.campaign, organiser)
    assert found.most_won == [("owner", 2)]
    assert {
        r.name: (r.amount, [one.season for one in r.holders]) for r in found.records if "gold" not in r.name
    } == {
        "Most wins": (1, ["Spring", "Winter League"]),
        "Most experience": (250, ["Spring"]),
        "Most treasures": (5, ["Spring"]),
    }
    many, text = queries_for(web, club.url("hall-of-fame/"))
    assert many == few
    assert "Hoarder Ann Most treasures: 3" in text
    assert "owner has won 2 seasons" in text


def test_a_deleted_season_leaves_the_others_linked(club, ann, bob, organiser, owner):
    club.play({ann: 3, bob: 1})
    for by in (None, owner):  # appointed, and then accepting
        membership.set_organiser(campaign=club.campaign, username="owner", organises=True, by=by)
    spring = follow(club.campaign, organiser, name="Spring")
    summer = follow(spring, organiser, name="Summer")
    membership.set_organiser(campaign=spring, username="owner", organises=False)
    delete_account(user=organiser)
    assert not Campaign.objects.filter(name="Spring")
    assert Series(club.campaign).following == summer == start_next_season(campaign=club.campaign, by=owner)
    assert "Champion Ann" in hall(summer, owner)
