"""Making the journals and the board agree with a battle's report. The caller holds the campaign's lock."""

from typing import NamedTuple

from django.db.models import Q

from campaigns.kingdoms.models import Battle, Cause, Deed, EntryKind, Kingdom
from campaigns.kingdoms.realm import Realm
from campaigns.kingdoms.rules._land import DeedKind
from campaigns.kingdoms.rules.amounts import Points
from campaigns.kingdoms.services._deeds import add_deed, following_deeds
from campaigns.kingdoms.services._prizes import prizes_now
from campaigns.kingdoms.services.journal import book, reverse_entry
from campaigns.season._game_news import follow_results
from common.users import User


class _Payment(NamedTuple):
    kingdom: Kingdom
    amount: Points
    kind: EntryKind
    words: str
    enemy: Kingdom


def settle(battle: Battle, *, by: User, restaked: bool = False) -> None:
    """Only what differs from the last settling is booked, so a correction of losses leaves no trace here.

    The report keeps its place among the deeds, and its territory unless the battle has been `restaked`.
    """
    round_number = battle.round.number if battle.round else None
    _settle_points(battle, round_number, by)
    campaign, deed = battle.campaign, Deed.objects.filter(battle=battle).first()
    if battle.is_conquest:
        deed, restaked = deed or _with_prizes(battle), True
        battle.territory = deed.prize_of(battle.outcome)
        battle.save(update_fields=["territory"])
    territories = [battle.territory, deed.territory if deed else None]
    with following_deeds(campaign, territories, by=by):
        deed = deed or add_deed(campaign, DeedKind.REPORT, battle=battle, territory=battle.territory)
        deed.kingdom = battle.winner.kingdom if battle.winner else None
        deed.round_number = round_number or deed.round_number
        if restaked:
            deed.territory = battle.territory
        deed.save()
        later = campaign.deeds.filter(pk__gt=deed.pk, territory__in=filter(None, territories))
        later.filter(kind=DeedKind.CARRIED_OVER).delete()
    follow_results(campaign, [battle.pk])


def _with_prizes(battle: Battle) -> Deed:
    """Return a conquest's new deed, which decides nothing yet."""
    deed = add_deed(battle.campaign, DeedKind.REPORT, battle=battle)
    for role, prize in prizes_now(battle, Realm(battle.campaign)).items():
        deed.set_prize(role, prize.territory)
    return deed


def _payments(battle: Battle) -> list[_Payment]:
    if not (battle.winner and battle.loser):
        return []
    winner, loser = battle.winner.kingdom, battle.loser.kingdom
    payments = [
        _Payment(winner, battle.spoils, EntryKind.SPOILS, "Spoils of victory over", loser),
        _Payment(winner, battle.wager, EntryKind.WAGER_WON, "Won the stake from", loser),
        _Payment(loser, -battle.wager, EntryKind.WAGER_LOST, "Lost the stake to", winner),
    ]
    return [payment for payment in payments if payment.amount]


def _settle_points(battle: Battle, round_number: int | None, by: User) -> None:
    booked, owed = list(battle.entries.standing().filter(land=0).select_related("kingdom")), _payments(battle)
    if [(entry.kingdom, entry.amount) for entry in booked] == [(due.kingdom, due.amount) for due in owed]:
        return
    for entry in booked:
        reverse_entry(entry, by=by)
    for due in owed:
        book(
            due.kingdom,
            Cause.BATTLE,
            f"{due.words} {due.enemy.name}",
            due.amount,
            kind=due.kind,
            facts={"other": due.enemy.name},
            battle=battle,
            round_number=round_number,
            by=by,
        )


def territory_note(battle: Battle) -> str:
    """What became of a reported battle's territory."""
    if battle.is_conquest and battle.winner and not battle.territory:
        return f"{battle.winner.kingdom.name} had nothing in reach, so it took no land."
    if not (battle.outcome and (territory := battle.territory)):
        return ""
    gains = battle.entries.standing().filter(territory=territory, land=1)
    holder = f"held by {territory.holder.name}" if territory.holder else "unclaimed"
    later = territory.deeds.filter(pk__gt=Deed.objects.filter(battle=battle).values("pk")[:1])
    is_outdated = later.filter(
        Q(kind=DeedKind.GRANT) | Q(kind=DeedKind.REPORT, kingdom__isnull=False)
    ).exists()
    now = f"It has been decided again since, and is {holder}." if is_outdated else f"It is {holder}."
    if battle.winner and gains.filter(kingdom=(winner := battle.winner.kingdom)).exists():
        return f"{winner.name} took {territory.name}." + ("" if territory.holder == winner else f" {now}")
    return f"{territory.name} did not change hands in this battle. {now}"
