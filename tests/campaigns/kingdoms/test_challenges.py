"""Which battles a player can call off."""

import pytest

from campaigns.kingdoms.owed import battle_tasks
from campaigns.kingdoms.services import battles, kingdoms, table
from common.refusals import Refusal
from frostledger.accounts.deletion import delete_account
from tests.campaigns.kingdoms.support import War


@pytest.fixture
def war(organiser, owner, clubmate):
    war = War(organiser, owner, clubmate)
    war.round(pair_kingdoms=False)
    return war


@pytest.mark.parametrize(
    ("who", "button", "news"),
    [
        ("owner", "Withdraw the challenge", "North called off its battle with South."),
        ("clubmate", "Decline the challenge", "South declined the challenge of North."),
    ],
)
def test_either_player_can_call_off_a_challenge_in_a_round(war, owner, client, request, who, button, news):
    battle = war.battle(round=1, by=owner, choices=None)
    client.force_login(request.getfixturevalue(who))
    assert button in client.get(battle.get_absolute_url()).text
    client.post(f"{battle.get_absolute_url()}edit/", {"delete": ""})
    assert not war.campaign.battles.exists()
    assert list(war.campaign.events.filter(is_private=True).values_list("text", flat=True)) == [news]


def test_a_challenge_waits_for_an_answer_before_an_army(war, owner, clubmate):
    battle = war.battle(round=1, by=owner, choices=None)
    assert [(task.text, task.url) for task in battle_tasks(clubmate)] == [
        ("Answer the challenge", battle.get_absolute_url())
    ]


def test_an_organiser_who_plays_can_be_declined(war, clubmate, organiser):
    war.found(organiser, "East")
    battles.delete_battle(battle=war.battle("East", "South", round=1, choices=None), by=clubmate)
    assert not war.campaign.battles.exists()


def test_one_that_an_organiser_has_set_is_no_longer_a_challenge(war, owner, organiser):
    battle = war.battle(round=1, by=owner, choices=None)
    battles.edit_battle(battle=battle, terms=war.terms(round=1), by=organiser)
    with pytest.raises(Refusal, match="Only an organiser can remove"):
        battles.delete_battle(battle=battle, by=owner)


@pytest.fixture
def unwound(war, owner):
    battle = war.battle(by=owner)
    war.tap(battle, "begin", side="attacker", by=owner)
    table.take_back(battle=battle)
    return battle


def test_taking_back_every_step_does_not_let_a_player_remove_it(war, unwound, owner, organiser):
    war.found(organiser, "East")
    with pytest.raises(Refusal, match="one that has begun"):
        battles.delete_battle(battle=unwound, by=owner)
    with pytest.raises(Refusal, match="who fights it"):
        battles.edit_battle(battle=unwound, terms=war.terms("North", "East"), by=owner)
    battles.delete_battle(battle=unwound, by=organiser)
    assert not war.campaign.battles.exists()


def test_nor_does_leaving_or_deleting_an_account_afterwards(war, unwound, owner):
    kingdoms.leave(kingdom=war.north, by=owner)
    delete_account(user=owner)
    assert war.campaign.battles.get() == unwound
