"""The battle page. Its state is its standing taps, played through the armies as they were mustered."""

import secrets

from django.core.exceptions import PermissionDenied
from django.db import transaction

from campaigns.kingdoms.access import own_roles, require_fighter, roles_at_the_table
from campaigns.kingdoms.models import Battle, Tap
from campaigns.kingdoms.rules import taps
from campaigns.kingdoms.rules.combat import DIE, ROLES
from campaigns.kingdoms.rules.table import Table
from campaigns.kingdoms.services._replaying import table_after
from campaigns.kingdoms.services.battles import held
from common.refusals import Refusal
from common.users import User

MAX_TAPS = 3000


def _replay(battle: Battle, *, before: int = MAX_TAPS + 1) -> Table:
    return table_after(
        battle, battle.standing_taps.filter(position__lt=before).values_list("action", flat=True)
    )


def table_as_seen(battle: Battle) -> Table:
    """What every page and API answer is drawn from. It knows who has sealed a bid, but not how much."""
    table = _replay(battle)
    if table.combat:
        table.combat.sealed = dict.fromkeys(table.combat.sealed, 0)
    return table


def version_of(battle: Battle) -> str:
    """Changes whenever the battle page should be drawn again."""
    steps = list(battle.taps.values_list("taken_back", flat=True))
    return f"{len(steps)}-{sum(steps)}-{int(battle.one_phone)}{battle.outcome}"


def _in_play(battle: Battle) -> Battle:
    battle = held(battle)
    if battle.campaign.ended_on:
        raise Refusal(f"{battle.campaign.name} has ended. An organiser can reopen it.")
    if battle.outcome:
        raise Refusal("The battle has been reported.")
    return battle


def moment_of(battle: Battle) -> int:
    """The latest step other than a bid, or a trait within a combat, which each side makes in its own time.

    A combat's forms carry it, so that a stale one is refused.
    """
    steps = battle.standing_taps.exclude(action__do="bid")
    moving_on = steps.exclude(action__do="spend").last()
    is_in_combat = moving_on and moving_on.action["do"] in ("engage", "roll")
    latest = moving_on if is_in_combat else steps.last()
    return latest.position if latest else 0


def _whose_phone(battle: Battle, action: taps.Action, by: User) -> str:
    """Return the username of a player who taps for another's side, since CAs are each side's own."""
    if not isinstance(action, taps.Spend | taps.Bid | taps.EndBound) or action.side in own_roles(by, battle):
        return ""
    if action.side not in roles_at_the_table(by, battle):
        raise PermissionDenied("That is for the other player's phone, unless you share one.")
    return by.get_username()


def tapped_by(username: str) -> str:
    return f" Tapped on {username}'s phone."


@transaction.atomic
def play(*, battle: Battle, action: taps.Action, moment: int | None = None, by: User) -> Tap:
    battle = require_fighter(by, _in_play(battle))
    phone_of = _whose_phone(battle, action, by)
    remark = phone_of and tapped_by(phone_of)
    if moment is not None and moment != moment_of(battle):
        raise Refusal("The battle has moved on since that was drawn. Look again.")
    if waiting := battle.yet_to_agree:
        raise Refusal(f"{waiting[0].kingdom.name} must first agree to the terms, on the battle's page.")
    if (position := battle.taps.count() + 1) > MAX_TAPS:
        raise Refusal(f"A battle can have {MAX_TAPS:,} steps at most. Report it as it stands.")
    if isinstance(action, taps.Roll):
        typed = {role: die for role in ROLES if (die := getattr(action, role)) is not None}
        remark = (" The site rolled both.", " One was typed in.", " Both were typed in.")[len(typed)]
        action = action.model_copy(
            update={role: secrets.randbelow(DIE) + 1 for role in ROLES if role not in typed}
        )
    summary = _replay(battle).apply(action) + remark
    return battle.taps.create(
        position=position, action=action.model_dump(mode="json"), summary=summary, phone_of=phone_of
    )


@transaction.atomic
def take_back(*, battle: Battle, position: int | None = None) -> None:
    """`position` is the step that the player was shown. Opened bids are taken back together."""
    battle = _in_play(battle)
    if (last := battle.standing_taps.last()) is None:
        raise Refusal("There is nothing to take back.")
    if position not in (None, last.position):
        raise Refusal("The battle has moved on, so nothing was undone.")
    going = [last]
    if _opened_a_sealed_bid(battle, last):
        going += battle.standing_taps.filter(action__do="bid", position__lt=last.position).reverse()[:1]
    Tap.objects.filter(pk__in=[tap.pk for tap in going]).update(taken_back=True)


def _opened_a_sealed_bid(battle: Battle, tap: Tap) -> bool:
    """The second bid does, and so does a trait that leaves the second bidder nothing to bid with."""
    if tap.action["do"] not in ("bid", "spend"):
        return False
    table = _replay(battle, before=tap.position)
    if not (table.combat and table.combat.sealed):
        return False
    table.apply(taps.ACTIONS.validate_python(tap.action))
    return not table.combat.sealed


@transaction.atomic
def share_phone(*, battle: Battle, one_phone: bool) -> None:
    """On one phone, either player can act for both sides."""
    Battle.objects.filter(pk=_in_play(battle).pk).update(one_phone=one_phone)
