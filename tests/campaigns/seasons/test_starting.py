import pytest

from campaigns.access import member_in
from campaigns.kingdoms.access import as_kingdoms
from campaigns.kingdoms.models import Kingdom
from campaigns.kingdoms.realm import estate_of
from campaigns.kingdoms.services import treasury
from campaigns.kingdoms.services.setup import delete_faction
from campaigns.models import Campaign, EventKind
from campaigns.season._series import Series, name_after
from campaigns.services import membership, removals, setup
from campaigns.services._invitations import bring_along
from campaigns.services._next_season import allow_veterans, start_next_season
from campaigns.transfer import export_campaign, import_campaign
from common import quotas
from tests.books.test_own_content import define, retire, stock
from tests.campaigns.kingdoms.support import pts
from tests.campaigns.seasons.conftest import follow, waiting_for
from tests.limits import refused
from tests.support import Api, found, signed_in, words
from warbands.models import ItemType, RulesRevision
from warbands.transfer._packs import export_pack


def news(campaign):
    return [event.text for event in campaign.events.standing().filter(kind=EventKind.SEASON)]


@pytest.mark.parametrize(
    ("name", "following"),
    [
        ("Winter League", "Winter League 2"),
        ("Season 9", "Season 10"),
        ("League 2026/27", "League 2027/28"),
        ("League 2026-2027", "League 2027-2028"),
        ("x" * 60, "x" * 58 + " 2"),
        ("x" * 59 + "9", "x" * 58 + "10"),
    ],
)
def test_the_suggested_name_counts_on(name, following):
    assert name_after(name) == following


def test_it_starts_once_and_only_after_the_end(world, organiser):
    campaign, web = world.campaign, signed_in(organiser)
    with refused(f"{campaign.name} has not ended. End it, then start the next season."):
        start_next_season(campaign=campaign, by=organiser)
    membership.end_campaign(campaign=campaign, by=organiser)
    url = f"/campaigns/{campaign.pk}/next-season/"
    assert f'value="{campaign.name} 2"' in web.get(url).content.decode()
    assert "Spring has begun." in words(web.post(url, {"name": " Spring "}, follow=True))
    stale = web.post(url, {"name": "Summer", "veterans": "yes"}, follow=True)
    assert "Spring had begun already, so nothing has changed." in words(stale)
    again = Api(organiser).ok(f"/campaigns/{campaign.pk}/next-season", {})
    assert (again["name"], again["kind"], Campaign.objects.count()) == ("Spring", campaign.kind, 2)
    series = Api(organiser).ok(f"/campaigns/{again['id']}/series")
    assert series == {"previous": str(campaign.pk), "next": None, "veterans": False}


def test_the_news_has_the_end_with_its_winner_and_the_start(world, organiser):
    name, following = world.campaign.name, world.follow()
    assert news(world.campaign) == ["The next season has begun: Spring.", f"{name} has ended. North won it."]
    assert news(following) == [f"Spring has begun. It follows {name}."]
    membership.reopen_campaign(campaign=world.campaign, by=organiser)
    assert news(world.campaign) == ["The next season has begun: Spring."]
    membership.end_campaign(campaign=following, by=organiser)
    assert news(following)[0] == "Spring has ended."


def test_equals_share_first_place_in_the_news(club, ann, bob):
    club.play({ann: 2, bob: 2})
    membership.end_campaign(campaign=club.campaign, by=club.organiser)
    assert news(club.campaign) == ["Winter League has ended. Ann and Bob share first place."]


def test_organisers_bars_and_the_clubs_words_carry_over(world, organiser, owner, clubmate, stranger):
    campaign = world.campaign
    setup.edit_campaign(campaign=campaign, rules_text="Thursdays", published=True)
    for user in (owner, stranger):
        membership.set_organiser(campaign=campaign, username=user.username, organises=True)
    removals.remove(member=member_in(campaign, world.south), bar=True, reason="Rude", by=organiser)
    following = follow(campaign, owner, name="Spring")
    assert (following.rules_text, following.published, following.started_by) == ("Thursdays", False, owner)
    assert following.join_code != campaign.join_code
    assert set(following.organisers.all()) == {organiser, owner, stranger}
    assert list(following.appointees.all()) == [stranger]
    assert waiting_for(clubmate) == []
    with refused("An organiser has banned clubmate from Spring, and can lift the ban."):
        world.enter(following, clubmate, "Again")


def test_an_organiser_of_only_the_last_season_is_not_let_into_the_next(world, stranger):
    world.follow()
    membership.set_organiser(campaign=world.campaign, username="stranger", organises=True)
    with refused("Spring follows … already. Ask its organisers to invite you."):
        start_next_season(campaign=world.campaign, by=stranger)
    page = words(signed_in(stranger).get(f"/campaigns/{world.campaign.pk}/next-season/"))
    assert "The next season is Spring . To play in it, ask an organiser for the invitation link." in page


def test_it_counts_towards_its_starters_quotas(club, settings):
    by = club.organiser
    stock(club.campaign.revision.library)
    membership.end_campaign(campaign=club.campaign, by=by)
    settings.QUOTA_CAMPAIGNS = 1
    with refused("One account can start 1 campaign on this site, and this would make 2. …"):
        start_next_season(campaign=club.campaign, by=by)
    settings.QUOTA_CAMPAIGNS, settings.QUOTA_MB = 2, quotas.bytes_stored(by) / 2**20
    with refused("One account can store … has no room left for this. …"):
        start_next_season(campaign=club.campaign, by=by)
    settings.QUOTA_MB = 1
    assert start_next_season(campaign=club.campaign, by=by).name == "Winter League 2"


def test_the_rules_scoring_and_content_are_copies(club):
    library = club.campaign.revision.library
    entries = stock(library)
    retire(library, "scenarios", entries["scenarios"])
    RulesRevision.objects.filter(pk=club.campaign.revision_id).update(rulings=1)
    house_rules = {"xp_cap_per_game": 250, "books": ["Sellsword"], "starting_items": ["Lantern"]}
    setup.set_campaign_rules(campaign=club.campaign, house_rules=house_rules, by=club.organiser)
    club.configure(scoring={"rank_by": "wins"}, catch_up=True)
    following = follow(club.campaign, club.organiser)
    old, new = club.campaign.revision, following.revision
    assert (new.house_rules, new.rulings, new.rules) == (old.house_rules, 1, old.rules)
    assert (following.scoring.rank_by, following.catch_up) == ("wins", True)
    assert export_pack(new.library) == export_pack(library)
    lantern = ItemType.objects.get(library=new.library, name="Lantern")
    assert entries["spells"].key not in lantern.traits["casting"]
    define(new.library, "items", lantern, name="Lamp")
    assert ItemType.objects.get(pk=entries["items"].pk).name == "Lantern"


def test_the_choice_of_veterans_can_be_changed(world, organiser):
    following = world.follow()
    page = signed_in(organiser).post(
        f"/campaigns/{following.pk}/invitations/", {"veterans": "yes"}, follow=True
    )
    assert "Saved." in words(page)
    assert Series(following).has_veterans
    assert not Api(organiser).ok(f"/campaigns/{following.pk}/series", {"veterans": False}, "PATCH")[
        "veterans"
    ]
    membership.reopen_campaign(campaign=world.campaign, by=organiser)
    with refused("… follows no other season, so it has no veterans."):
        allow_veterans(campaign=world.campaign, veterans=True)


def test_a_veteran_kingdom_keeps_its_treasury_and_buildings_and_no_land(war, owner, organiser):
    war.building("Stables", cost=300, income=20)
    war.building("Lists", cost=100, requires=["Stables"])
    war.list_for(war.north, barred=["god"], note="Ours")
    war.territory("Vale", war.north.pk, income=70)
    treasury.build(kingdom=war.north, building="Stables", by=owner)
    following = as_kingdoms(follow(war.campaign, organiser, veterans=True))
    assert following.rules == war.campaign.rules
    assert [(t.name, t.income, t.holder) for t in following.territories.all()] == [("Vale", pts(70), None)]
    assert following.buildings.get(name="Lists").requires.get() == following.buildings.get(name="Stables")
    following.buildings.filter(name="Stables").update(name="Mews")
    north = bring_along(campaign=following, member_id=war.north.pk, by=owner).row
    estate = estate_of(north)
    assert (north.name, north.colour, north.faction.barred) == ("North", war.north.colour, ["god"])
    assert (estate.treasury, [b.name for b in estate.buildings], estate.territories) == (
        pts(700),
        ["Mews"],
        [],
    )
    assert treasury.next_to_undo(north) is None
    copy = import_campaign(data=export_campaign(following), by=organiser)
    assert estate_of(Kingdom.objects.get(campaign=copy.pk)).income == estate.income == pts(20)


def test_a_kingdom_whose_faction_has_gone_is_told_so(war, clubmate, organiser):
    following = as_kingdoms(follow(war.campaign, organiser, veterans=True))
    delete_faction(faction=following.factions.get(name="Orc Army"))
    with refused("Four Crowns 2 no longer has Orc Army, the faction of South."):
        bring_along(campaign=following, member_id=war.south.pk, by=clubmate)


def test_a_program_starts_the_next_season_and_plays_by_the_same_rules(club, ann, clubmate):
    setup.set_campaign_rules(campaign=club.campaign, house_rules={"xp_cap_per_game": 250}, by=club.organiser)
    ann.play(100)
    api, band = Api(club.organiser), found(clubmate)
    api.ok(club.url("end"), {})
    spring = api.ok(club.url("next-season"), {"name": "Spring League"})
    path = f"/campaigns/{spring['id']}"
    Api(clubmate).ok(f"{path}/entries", {"warband": str(band.id), "join_code": spring["join_code"]})
    band.play(400)
    assert [row["score"] for row in api.ok(f"{path}/standings")["rows"]] == [250]
