"""Arranging, fighting and reporting a battle."""

from django.core.exceptions import PermissionDenied

from campaigns.kingdoms import access
from campaigns.kingdoms.printing import force_sheet
from campaigns.kingdoms.rules.taps import Begin
from campaigns.kingdoms.services import battles, table
from campaigns.services.membership import end_campaign
from tests.campaigns.kingdoms.support import HOST, army, pts
from tests.limits import check_between, check_least, refused


def test_terms_that_cannot_be_met_are_refused(war, owner, stranger):
    war.round()
    war.found(stranger, "East")
    war.found(owner, "West")
    war.territory("Vale", "East")
    for terms, words in [
        (war.terms(territory="Vale"), "Vale belongs to East, which is not in this battle."),
        (battles.Terms(attacker="North", defender="East"), "A battle outside a round needs a size."),
        (war.terms("North", "East", round=1), "North already has a battle in round 1."),
        (war.terms(round=2), "The campaign has no such round."),
        (war.terms("South", "East"), "Only an organiser can arrange a battle between two other kingdoms."),
        (
            war.terms("North", "West"),
            "Only an organiser can arrange a battle between two of your own kingdoms.",
        ),
    ]:
        with refused(words):
            battles.arrange_battle(campaign=war.campaign, terms=terms, by=owner)


def test_a_player_cannot_change_or_remove_a_rounds_battle(war, owner):
    battle = war.round().battles.get()
    with refused("Only an organiser can change who fights in a round."):
        battles.edit_battle(battle=battle, terms=war.terms(), by=owner)
    with refused("Only an organiser can remove a round's battle, or one that has begun."):
        battles.delete_battle(battle=battle, by=owner)
    war.campaign.battles.all().delete()
    with refused("That battle has been removed."):
        battles.agree(battle=battle, by=owner)


def test_a_battle_that_has_begun_keeps_its_sides_and_armies(war, owner, organiser):
    fought, reported = war.battle(), war.report(war.battle(), ending="stronghold_captured")
    war.tap(fought, "begin", side="attacker")
    swapped = war.terms("South", "North")
    for battle, by, words in [
        (fought, owner, "The battle has begun, so only an organiser can change its terms."),
        (fought, organiser, "The battle has begun, so its sides cannot change."),
        (
            reported,
            organiser,
            "The report says that the defender's stronghold was captured. Correct that first.",
        ),
    ]:
        with refused(words):
            battles.edit_battle(battle=battle, terms=swapped, by=by)
    with refused("The battle has begun, so its armies stay as they were mustered."):
        war.muster(fought)
    with refused("The battle has been reported. An organiser must withdraw the report first."):
        battles.delete_battle(battle=reported, by=organiser)
    with refused("The battle has been reported."):
        war.tap(reported, "begin", side="attacker")


def test_nothing_is_fought_before_both_sides_agree_and_muster(war, owner, clubmate):
    battle = war.battle(by=owner, choices=None, size="12 AP")
    with refused("South must first agree to the terms, on the battle's page."):
        war.tap(battle, "begin", side="attacker")
    with refused("South has not agreed to this battle and its stake yet."):
        war.report(battle, ending="conceded", by=owner)
    battles.agree(battle=battle, by=clubmate)
    with refused("North has not mustered its army yet."):
        war.tap(battle, "begin", side="attacker")
    with refused("North has not mustered its army yet."):
        force_sheet(battle.sides["attacker"], paper="a4")
    with refused("North has no army mustered, so the battle can only be conceded."):
        war.report(battle)
    with refused("The army cannot be mustered yet. The army costs 13 AP, which is 1 over its budget of 12."):
        war.muster(battle, army(blades=6, hordes=1))
    assert war.muster(battle).sides["attacker"].army.budget == pts("12 AP")


def test_a_report_must_hang_together(war):
    battle = war.battle()
    for outcome, ending, words in [
        ("", "other", "Say who won: the attacker, the defender, or a draw."),
        ("draw", "", "Say how the battle ended."),
        ("draw", "conceded", "A battle that ended that way has a winner."),
        ("defender", "stronghold_captured", "Only the attacker can win by capturing the stronghold."),
        ("attacker", "general_lost", "The general of South is not among its losses."),
    ]:
        with refused(words):
            war.report(battle, outcome, ending=ending)
    with refused("The battle has not been reported."):
        war.correct(battle, "draw")
    check_between(lambda n: war.report(battle, defender=[n]), 0, len(HOST) - 1, "South has no such element.")


def test_losing_exactly_half_is_enough(war):
    battle = war.battle(choices=army("hordes", hordes=6))
    check_least(
        lambda n: war.report(battle, ending="half_lost", defender=range(n)),
        3,
        "South lost 2 of its 6 AP, which is less than half.",
    )


def test_the_battle_page_takes_so_many_steps_and_no_stale_one(war, organiser, monkeypatch):
    monkeypatch.setattr(table, "MAX_TAPS", 2)
    battle = war.battle()
    with refused("There is nothing to take back."):
        table.take_back(battle=battle)
    war.tap(battle, "begin", side="attacker")
    with refused("The battle has moved on since that was drawn. Look again."):
        table.play(battle=battle, action=Begin(side="defender"), moment=0, by=organiser)
    war.tap(battle, "end_bound", side="attacker")
    with refused("A battle can have 2 steps at most. Report it as it stands."):
        war.tap(battle, "end_bound", side="defender")
    with refused("The battle has moved on, so nothing was undone."):
        table.take_back(battle=battle, position=1)
    end_campaign(campaign=war.campaign, by=organiser)
    with refused("Four Crowns has ended. An organiser can reopen it."):
        table.take_back(battle=battle)


def test_a_player_acts_only_for_their_own_kingdom(war, owner, stranger):
    battle = war.battle()
    war.tap(battle, "begin", side="defender")
    with refused("That is for the other player's phone, unless you share one.", PermissionDenied):
        war.tap(battle, "end_bound", side="defender", by=owner)
    with refused("Only its player and the organisers can muster a kingdom's army.", PermissionDenied):
        access.force_to_muster(owner, battle, "defender")
    with refused("Only its player and the organisers can change a kingdom.", PermissionDenied):
        access.kingdom_to_rule(owner, war.campaign, war.south.pk)
    with refused("Only its two players and the organisers can change a battle.", PermissionDenied):
        access.battle_to_fight(stranger, war.campaign, battle.pk)
