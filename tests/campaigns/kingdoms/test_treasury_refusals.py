from campaigns.kingdoms.services import kingdoms, rounds, treasury
from tests.campaigns.kingdoms.support import pts
from tests.limits import refused, taken_back


def test_a_kingdom_may_pay_its_last_point_and_no_more(war, owner):
    def pay(amount):
        treasury.pay(kingdom=war.north, amount=pts(amount), reason="Dues", by=owner)

    for amount, left in ((999, 1), (1000, 0)):
        with taken_back():
            pay(amount)
            assert war.treasuries() == [left, 1000]
    for amount, words in [
        ("1000.01", "The treasury has only 1,000 points (12 AP)."),
        (0, "The amount cannot be 0."),
        ("-0.01", "Only an organiser can add to a treasury."),
    ]:
        with refused(words):
            pay(amount)


def test_a_building_may_take_the_last_point_and_no_more(war, owner):
    def build(name):
        treasury.build(kingdom=war.north, building=name, by=owner)

    for name, cost in (("Hall", 999), ("Keep", 1000), ("Palace", 1001)):
        war.building(name, cost=cost)
    war.building("Moat", requires=["Keep"])
    with refused("The treasury is 1 point (0.012 AP) short."):
        build("Palace")
    with refused("Moat needs Keep first."):
        build("Moat")
    for name, left in (("Hall", 1), ("Keep", 0)):
        with taken_back():
            build(name)
            assert war.treasuries() == [left, 1000]
            with refused(f"{name} is built already."):
                build(name)


def test_a_stake_may_be_all_that_the_poorer_side_has(war, clubmate):
    treasury.pay(kingdom=war.south, amount=pts(500), reason="Dues", by=clubmate)
    for wager in (499, 500):
        assert war.battle(wager=wager, choices=None).wager == pts(wager)
    with refused("South has only 500 points (6 AP)."):
        war.battle(wager="500.01", choices=None)


def test_only_an_organiser_undoes_an_adjustment(war, owner, organiser):
    treasury.adjust(kingdom=war.north, amount=pts(-100), reason="A fine", by=organiser)
    with refused("Only an organiser can undo an adjustment."):
        treasury.undo(kingdom=war.north, by=owner)
    treasury.undo(kingdom=war.north, by=organiser)
    assert war.treasuries() == [1000, 1000]


def test_a_player_cannot_undo_what_has_been_used_or_is_no_longer_the_latest(war, owner):
    war.building("Market", cost=100, income=25)
    built = treasury.build(kingdom=war.north, building="Market", by=owner)
    with refused("The journal has changed since you opened that page. Nothing was undone."):
        treasury.undo(kingdom=war.north, entry_id=built.pk - 1, by=owner)
    war.battle()
    with refused("An army has been mustered since, so only an organiser can undo it."):
        treasury.undo(kingdom=war.north, by=owner)
    war.round(pair_kingdoms=False)
    with refused("Income has been paid since, so only an organiser can undo it."):
        treasury.undo(kingdom=war.north, by=owner)
    kingdoms.leave(kingdom=war.north, by=owner)
    with refused("North has left the campaign."):
        treasury.undo(kingdom=war.north, by=owner)


def test_income_is_paid_and_taken_back_once(war, organiser):
    round_ = war.round(pair_kingdoms=False)
    with refused("Round 1 has paid its income already."):
        rounds.pay_round_income(campaign=war.campaign, round_=round_, by=organiser)
    rounds.take_back_income(round_=round_, by=organiser)
    with refused("Round 1 has not paid its income."):
        rounds.take_back_income(round_=round_, by=organiser)
    rounds.delete_round(round_=war.campaign.battle_rounds.get(), by=organiser)
    with refused("Round 1 has been removed."):
        rounds.pay_round_income(campaign=war.campaign, round_=round_, by=organiser)
