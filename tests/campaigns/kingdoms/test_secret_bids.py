"""Whatever one side has sealed, everything that anyone can fetch is the same, byte for byte."""

import re

import pytest
from django.db import transaction

from campaigns.kingdoms.services import table
from common.refusals import Refusal
from tests.support import Api, signed_in


def everything_seen(war, battle, user):
    web, api, path, route = (
        signed_in(user),
        Api(user),
        battle.get_absolute_url(),
        war.api(f"/battles/{battle.pk}"),
    )
    bid = {"do": "bid", "side": "defender", "plus": 99}
    responses = [
        *(web.get(path + page) for page in ("", "table/", "table/?since=0", "report/", "edit/")),
        *(web.get(war.url(page)) for page in ("", "battles/", f"kingdoms/{war.north.pk}/")),
        *(api.send(url) for url in (route, f"{route}/table", war.api("/battles"))),
        # Refusals could give it away too.
        web.post(f"{path}table/", bid),
        api.send(f"{route}/table", {"action": bid}),
        api.send(f"{route}/table", {"action": bid | {"side": "attacker", "plus": 2}}),
        api.send(
            f"{route}/table", {"action": {"do": "spend", "side": "attacker", "use": "other", "cost": 4}}
        ),
        api.send(f"{route}/table/undo", {}),
        web.get(f"{path}table/"),
    ]
    return [
        (response.status_code, re.sub(rb'csrfmiddlewaretoken" value="\w+', b"", response.content))
        for response in responses
    ]


@pytest.mark.parametrize("one_phone", [False, True])
@pytest.mark.parametrize("stage", ["before", "after"])
@pytest.mark.slow
def test_no_response_holds_a_bid_until_both_are_in(war, owner, clubmate, organiser, stage, one_phone):
    war.engage(battle := war.battle())
    table.share_phone(battle=battle, one_phone=one_phone)
    if stage == "after":
        war.tap(battle, "bid", side="attacker", plus=0)
        war.tap(battle, "bid", side="defender", plus=0)
        war.tap(battle, "roll", attacker=3, defender=3)

    def seen(by, bid, answered=False):
        with transaction.atomic():
            war.tap(battle, "bid", side="attacker", plus=bid, by=owner)
            if answered:
                war.tap(battle, "bid", side="defender", plus=0, by=clubmate)
            pages = everything_seen(war, battle, by)
            transaction.set_rollback(True)
        return pages

    for user in (clubmate, organiser):
        assert seen(user, 0) == seen(user, 2)
    assert seen(clubmate, 0, answered=True) != seen(clubmate, 2, answered=True)


def test_a_player_bids_only_for_their_own_side(war, owner):
    war.engage(battle := war.battle())
    bid = {"action": {"do": "bid", "side": "defender", "plus": 0}}
    assert Api(owner).send(war.api(f"/battles/{battle.pk}/table"), bid).status_code == 403


def test_opened_bids_are_taken_back_together(war):
    war.engage(battle := war.battle())
    war.tap(battle, "bid", side="attacker", plus=3)
    last = war.tap(battle, "bid", side="defender", plus=1)
    table.take_back(battle=battle, position=last.position)
    now = table.table_as_seen(battle)
    assert (now.to_bid, [side.cas for side in now.sides.values()]) == (["attacker", "defender"], [4, 4])
    with pytest.raises(Refusal, match="moved on"):
        table.take_back(battle=battle, position=last.position)
