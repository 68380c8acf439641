"""Writing in a kingdom's journal. The caller holds the campaign's lock."""

from typing import Any

from django.db.models import Max, Q

from campaigns.kingdoms.models import Cause, Entry, EntryKind, Kingdom, KingdomsCampaign, Outcome
from campaigns.kingdoms.rules.amounts import NOTHING, Points
from campaigns.kingdoms.services import _audit
from campaigns.kingdoms.services._locks import lock_campaign
from common.refusals import Refusal
from common.users import User


def playing(kingdom: Kingdom) -> Kingdom:
    """Take the lock, and read the kingdom again."""
    campaign = lock_campaign(kingdom.campaign)
    kingdom.refresh_from_db()
    kingdom.campaign = campaign
    if kingdom.has_left:
        raise Refusal(f"{kingdom.name} has left the campaign.")
    return kingdom


def current_round(campaign: KingdomsCampaign) -> int:
    """The latest that has paid its income or seen a battle."""
    begun = campaign.battle_rounds.filter(Q(income_paid=True) | Q(battles__outcome__in=Outcome.values))
    return int(begun.aggregate(latest=Max("number"))["latest"] or 0)


def book(
    kingdom: Kingdom, cause: Cause, summary: str, amount: Points = NOTHING, *, by: User, **links: Any
) -> Entry:
    if links.get("round_number") is None:
        links["round_number"] = current_round(kingdom.campaign)
    return kingdom.entries.create(cause=cause, summary=summary, amount=amount, by=by, **links)


def reverse_entry(entry: Entry, *, by: User) -> Entry:
    return book(
        entry.kingdom,
        Cause.UNDO,
        f"Taken back: {entry.summary}",
        -entry.amount,
        by=by,
        kind=EntryKind.TAKEN_BACK,
        facts={"kind": entry.kind},
        land=-entry.land,
        round_number=entry.round_number,
        undoes=entry,
    )


def audit(campaign: KingdomsCampaign) -> list[str]:
    """Where the board, the journals, the deeds and the reports disagree."""
    return [*_audit.land(campaign), *_audit.results(campaign)]
