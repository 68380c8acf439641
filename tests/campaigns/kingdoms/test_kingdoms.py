import pytest

from campaigns.kingdoms.models import Territory
from campaigns.kingdoms.realm import estate_of
from campaigns.kingdoms.services import buildings, journal, kingdoms, rounds, setup, territories, treasury
from campaigns.services.membership import end_campaign
from common.refusals import Refusal
from tests.campaigns.kingdoms.support import pts
from tests.support import Api, signed_in, words


def build(kingdom, name):
    treasury.build(kingdom=kingdom, building=name, by=kingdom.owner)


def test_the_factions_ship_as_names_and_the_page_says_why(war, web):
    assert [faction.is_empty for faction in war.campaign.factions.all()] == [True] * 16
    assert "could not find published lists" in words(web.get(war.url("lists/")))


def test_buildings_need_their_prerequisites_and_their_price(war):
    war.building("Market", cost=400, income=50)
    war.building("Tower", cost="9 AP", requires=["market"])
    with pytest.raises(Refusal, match="Tower needs Market first"):
        build(war.north, "Tower")
    build(war.north, " MARKET ")
    with pytest.raises(Refusal, match="built already"):
        build(war.north, "Market")
    with pytest.raises(Refusal, match=r"150 points \(1.8 AP\) short"):
        build(war.north, "Tower")
    assert war.treasuries() == [600, 1000]


def test_prerequisites_cannot_go_in_a_circle(war):
    market = war.building("Market")
    war.building("Tower", requires=["Market"])
    with pytest.raises(Refusal, match="Market and Tower: the prerequisites go in a circle"):
        war.building("Market", row=market, requires=["Tower"])


def test_buildings_unlock_types_and_add_budget_before_it_is_rounded(war):
    war.building("Stables", unlocks=["Knights"], budget=50)
    war.building("Paddock", unlocks=["knights"], budget=50)
    assert estate_of(war.north).allowance(pts(1500)).locked == {"knights": "Paddock or Stables"}
    build(war.north, "Stables")
    allowance = estate_of(war.north).allowance(pts(1500))
    assert (allowance.locked, allowance.budget.army_points) == ({}, 18)
    build(war.north, "Paddock")
    assert estate_of(war.north).allowance(pts(1500)).budget.army_points == 19


def test_a_round_pays_income_once_and_exactly(war, organiser):
    war.rules(stronghold_income="1 AP")
    war.territory("Vale", "North", income=100)
    war.building("Market", income="2 AP")
    build(war.north, "Market")
    round_ = war.round()
    with pytest.raises(Refusal, match="paid its income already"):
        rounds.pay_round_income(campaign=war.campaign, round_=round_, by=organiser)
    assert [str(estate_of(k).treasury) for k in (war.north, war.south)] == [
        "1,350 points (16.2 AP)",
        "1,083⅓ points (13 AP)",
    ]
    rounds.delete_round(round_=round_, by=organiser)
    assert war.treasuries() == [1000, 1000]


def test_undo_gives_back_what_was_paid_then(war, owner):
    market = war.building("Market", cost=400)
    build(war.north, "Market")
    treasury.pay(kingdom=war.north, amount=pts(25), reason="A bribe", by=owner)
    war.building("Market", row=market, cost=900)
    for left in (600, 1000):
        treasury.undo(kingdom=war.north, by=owner)
        assert war.treasuries()[0] == left
    assert estate_of(war.north).buildings == []
    with pytest.raises(Refusal, match="nothing to undo"):
        treasury.undo(kingdom=war.north, by=owner)


@pytest.mark.parametrize("use", ["round", "battle"])
def test_a_building_that_has_been_used_is_undone_only_by_an_organiser(war, owner, organiser, use):
    war.building("Market", cost=400, income=50)
    build(war.north, "Market")
    getattr(war, use)()
    with pytest.raises(Refusal, match="only an organiser"):
        treasury.undo(kingdom=war.north, by=owner)
    treasury.undo(kingdom=war.north, by=organiser)
    assert estate_of(war.north).buildings == []


def test_a_stale_page_undoes_nothing(war, owner):
    first, _ = (treasury.pay(kingdom=war.north, amount=pts(5), reason="Dues", by=owner) for _ in range(2))
    with pytest.raises(Refusal, match="has changed"):
        treasury.undo(kingdom=war.north, entry_id=first.pk, by=owner)


@pytest.mark.parametrize(
    ("amount", "reason"), [(1001, "has only 1,000"), (-5, "Only an organiser"), (0, "cannot be 0")]
)
def test_a_player_cannot_overspend_or_mint(war, owner, amount, reason):
    with pytest.raises(Refusal, match=reason):
        treasury.pay(kingdom=war.north, amount=pts(amount), reason="Dues", by=owner)


def test_what_is_in_use_cannot_be_removed(war, organiser):
    market, vale = war.building("Market"), war.territory("Vale")
    build(war.north, "Market")
    war.battle(territory="Vale")
    for remove in (
        lambda: buildings.delete_building(building=market),
        lambda: territories.delete_territory(territory=vale, by=organiser),
        lambda: setup.delete_faction(faction=war.north.faction),
    ):
        with pytest.raises(Refusal, match="so it cannot be removed"):
            remove()


def test_the_board_keeps_its_order(war, organiser):
    lands = [war.territory(name, "North") for name in "ABC"]
    war.territory("C", "South", row=lands[2], place=1)
    territories.delete_territory(territory=lands[0], by=organiser)
    war.territory("D")
    assert list(war.board().items()) == [("C", "South"), ("B", "North"), ("D", None)]
    with pytest.raises(Refusal, match="already has a territory called d"):
        war.territory("d")


def test_the_audit_finds_a_territory_that_moved_with_no_entry(war):
    war.territory("Vale", "North")
    Territory.objects.update(holder=war.south)
    assert len(journal.audit(war.campaign)) == 2
    Territory.objects.update(holder=war.north)


def test_leaving_and_coming_back(war, owner, web):
    war.territory("Vale", "North")
    war.report(war.battle(wager=100))
    war.battle()
    kingdoms.leave(kingdom=war.north, by=owner)
    assert (war.board(), war.table("losses"), war.campaign.battles.count()) == (
        {"Vale": None},
        [(1, "South", 1)],
        1,
    )
    assert web.get(war.url()).status_code == 404
    web.post(f"/campaigns/join/{war.campaign.join_code}/kingdom/", {"return": war.north.pk})
    assert (war.table("wins")[0], war.treasuries()) == ((1, "North", 1), [1100, 900])


def test_an_invitation_leads_to_founding(war, stranger):
    client = signed_in(stranger)
    page = client.get(f"/campaigns/join/{war.campaign.join_code}/", follow=True)
    form = {"name": "   ", "faction": war.north.faction_id, "colour": "green"}
    assert "This cannot be blank" in words(client.post(page.request["PATH_INFO"], form))
    assert "West has joined Four Crowns" in words(
        client.post(page.request["PATH_INFO"], form | {"name": "West"}, follow=True)
    )
    assert client.get("/").url == "/campaigns/"
    assert "3 kingdoms" in words(client.get("/campaigns/"))


def test_a_kept_kingdom_is_claimed_once(war, organiser, stranger, owner):
    with pytest.raises(Refusal, match="Only an organiser"):
        war.found(owner, "East", kept_for="A guest")
    link = f"/campaigns/claim/kingdom/{war.found(organiser, 'East', kept_for='A guest').claim_token}/"
    assert "East is yours" in words(signed_in(stranger).post(link, follow=True))
    assert signed_in(owner).post(link).status_code == 404


def test_the_faction_is_fixed_by_mustering(war, owner, organiser):
    kingdoms.edit_kingdom(kingdom=war.north, faction="rome", by=owner)
    war.battle()
    with pytest.raises(Refusal, match="only an organiser"):
        kingdoms.edit_kingdom(kingdom=war.north, faction="Persia", by=owner)
    kingdoms.edit_kingdom(kingdom=war.north, faction="Persia", by=organiser)
    assert estate_of(war.north).kingdom.faction.name == "Persia"


def test_a_warband_cannot_join(war, band, api):
    entry = {"warband": str(band.id), "join_code": war.campaign.join_code}
    assert "has no warbands" in api.refusal(f"/campaigns/{war.campaign.pk}/entries", entry)
    assert api.send(f"/campaigns/{war.campaign.pk}/games").status_code == 404


def test_an_ended_campaign_takes_no_more_play(war, organiser, owner):
    battle = war.battle()
    war.report(war.battle())
    end_campaign(campaign=war.campaign, by=organiser)
    for path, body in [
        (f"/battles/{battle.pk}/table", {"action": {"do": "begin", "side": "attacker"}}),
        (f"/battles/{battle.pk}/report", {"outcome": "draw", "ending": "time"}),
        (f"/kingdoms/{war.north.pk}/payments", {"amount": 5, "reason": "Dues"}),
    ]:
        assert "has ended" in Api(owner).refusal(war.api(path), body)
    assert "North won the campaign" in words(signed_in(owner).get(war.url()))
