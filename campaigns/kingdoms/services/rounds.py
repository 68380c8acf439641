"""Rounds: a battle size, an income and pairings."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from uuid import UUID

from django.db import transaction

from campaigns.kingdoms.models import (
    Battle,
    BattleRound,
    Cause,
    Deed,
    Entry,
    EntryKind,
    Force,
    KingdomsCampaign,
)
from campaigns.kingdoms.realm import Realm, with_forces
from campaigns.kingdoms.rules._land import DeedKind
from campaigns.kingdoms.rules.amounts import Points
from campaigns.kingdoms.rules.combat import ROLES
from campaigns.kingdoms.services._locks import lock_campaign
from campaigns.kingdoms.services.battles import check_battle_size, resize
from campaigns.kingdoms.services.journal import reverse_entry
from campaigns.models import Round
from campaigns.rules._seating import PlannedTable
from campaigns.season._game_news import follow_round
from campaigns.services._nights import Evening, Pairing, pair_those_here
from campaigns.services.rounds import describe_round, next_round_number
from common.refusals import Refusal
from common.text import listed
from common.users import User


@transaction.atomic
def plan_round(
    *,
    campaign: KingdomsCampaign,
    size: Points,
    starts_on: date,
    ends_on: date | None = None,
    scenario: str = "",
    pay_income: bool = True,
    pair_kingdoms: bool = True,
    evening: Evening | None = None,
    by: User,
) -> BattleRound:
    lock_campaign(campaign)
    round_ = BattleRound(campaign=campaign, number=next_round_number(campaign), size=check_battle_size(size))
    describe_round(round_, starts_on, ends_on, scenario, evening)
    follow_round(round_)
    if pay_income:
        pay_round_income(campaign=campaign, round_=round_, by=by)
    if pair_kingdoms:
        pair_round(campaign=campaign, round_=round_, by=by)
    return round_


def _current(round_: BattleRound, campaign: KingdomsCampaign | None = None) -> BattleRound:
    lock_campaign(campaign or KingdomsCampaign(pk=round_.campaign_id))
    if not BattleRound.objects.filter(pk=round_.pk).exists():
        raise Refusal(f"Round {round_.number} has been removed.")
    round_.refresh_from_db()
    return round_


@transaction.atomic
def edit_round(
    *,
    round_: BattleRound,
    size: Points,
    starts_on: date,
    ends_on: date | None = None,
    scenario: str = "",
    evening: Evening | None = None,
) -> None:
    """A battle that has begun keeps its size."""
    _current(round_).size = check_battle_size(size)
    describe_round(round_, starts_on, ends_on, scenario, evening)
    follow_round(round_)
    for battle in with_forces(round_.battles.not_begun().exclude(size=size)):
        resize(battle, size)


@transaction.atomic
def pay_round_income(*, campaign: KingdomsCampaign, round_: BattleRound, by: User) -> None:
    if _current(round_, campaign).income_paid:
        raise Refusal(f"Round {round_.number} has paid its income already.")
    round_.income_paid = True
    round_.save(update_fields=["income_paid"])
    realm = Realm(campaign)
    # Unclaimed land too, since a correction may yet give it a holder.
    Deed.objects.bulk_create(
        Deed(
            campaign=campaign,
            kind=DeedKind.INCOME,
            territory=land,
            kingdom=land.holder,
            amount=land.income,
            round_number=round_.number,
        )
        for land in realm.territories
        if land.income
    )
    entries = []
    for estate in realm.playing:
        if sources := [f"{name} {amount.in_points}" for name, amount in estate.income_lines]:
            summary = f"Income for round {round_.number}: {listed(sources)}"
            facts = {
                "round": round_.number,
                "sources": [name for name, _ in estate.income_lines],
                "amounts": [amount.typed for _, amount in estate.income_lines],
            }
            entry = Entry(
                kingdom=estate.kingdom,
                cause=Cause.INCOME,
                summary=summary,
                amount=estate.income,
                kind=EntryKind.INCOME,
                facts=facts,
                round_number=round_.number,
                by=by,
            )
            entries.append(entry)
    Entry.objects.bulk_create(entries)


@transaction.atomic
def take_back_income(*, round_: BattleRound, by: User) -> None:
    """A kingdom that has spent it is left in debt."""
    if not _current(round_).income_paid:
        raise Refusal(f"Round {round_.number} has not paid its income.")
    paid = Entry.objects.standing().filter(
        kingdom__campaign=round_.campaign_id, cause=Cause.INCOME, round_number=round_.number
    )
    for entry in paid:
        reverse_entry(entry, by=by)
    Deed.objects.filter(
        campaign=round_.campaign_id, kind=DeedKind.INCOME, round_number=round_.number
    ).delete()
    round_.income_paid = False
    round_.save(update_fields=["income_paid"])


@transaction.atomic
def pair_round(*, campaign: KingdomsCampaign, round_: BattleRound, by: User) -> int:
    """Pairs those who are coming and have no battle in it, and says how many battles that made."""
    return len(pair_those_here(round_=_current(round_, campaign), how=Pairing.LATECOMERS, by=by).tables)


def neighbours_in(campaign: KingdomsCampaign) -> dict[UUID, frozenset[UUID]]:
    """Kingdoms' `CampaignKind.neighbours`."""
    realm = Realm(campaign)
    if not (campaign.rules.conquest and any(realm.borders.values())):
        return {}
    touching = realm.frontier.neighbours()
    return {key: frozenset(touching.get(key, ())) for key in campaign.kingdoms.values_list("pk", flat=True)}


def seat_kingdoms(round_: Round, tables: Sequence[PlannedTable]) -> None:
    """Kingdoms' `CampaignKind.seat`."""
    size = BattleRound.objects.get(pk=round_.pk).size
    campaign = KingdomsCampaign.objects.get(pk=round_.campaign_id)
    attackers = Force.objects.filter(battle__campaign=round_.campaign_id, role="attacker")
    attacked = Counter(attackers.values_list("kingdom", flat=True))
    battles = Battle.objects.bulk_create(
        Battle(
            campaign=campaign,
            round_id=round_.pk,
            table_number=table.number,
            size=size,
            is_conquest=campaign.rules.conquest,
        )
        for table in tables
    )
    Force.objects.bulk_create(
        Force(battle=battle, role=role, kingdom_id=kingdom, agreed=True)
        for battle, table in zip(battles, tables, strict=True)
        for role, kingdom in zip(ROLES, _attacker_first(table.members, attacked), strict=True)
    )


def _attacker_first(members: Sequence[UUID], attacked: Counter[UUID]) -> tuple[UUID, UUID]:
    """Whichever has attacked less often attacks, or else the lower in rank."""
    higher, lower = members
    return (higher, lower) if attacked[higher] < attacked[lower] else (lower, higher)


@transaction.atomic
def delete_round(*, round_: BattleRound, by: User) -> None:
    """Its income is taken back. Battles that have begun stay, outside any round."""
    if _current(round_).income_paid:
        take_back_income(round_=round_, by=by)
    round_.battles.not_begun().delete()
    round_.delete()
    # Or the charts would still draw it, and the next round to take its number would inherit its entries.
    entries = Entry.objects.filter(kingdom__campaign=round_.campaign_id, round_number=round_.number)
    entries.update(round_number=round_.number - 1)
    deeds = Deed.objects.filter(campaign=round_.campaign_id, round_number=round_.number)
    deeds.update(round_number=round_.number - 1)
