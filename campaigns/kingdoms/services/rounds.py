"""Rounds: a battle size, an income and pairings."""

from collections import Counter
from collections.abc import Hashable
from datetime import date

from django.db import transaction

from campaigns.kingdoms.models import BattleRound, Cause, Deed, Entry, EntryKind, KingdomsCampaign
from campaigns.kingdoms.realm import Realm, with_forces
from campaigns.kingdoms.rules._land import DeedKind
from campaigns.kingdoms.rules.amounts import Points
from campaigns.kingdoms.services._locks import lock_campaign
from campaigns.kingdoms.services.battles import Terms, arrange_battle, check_battle_size, resize
from campaigns.kingdoms.services.journal import book, reverse_entry
from campaigns.kingdoms.standings import standings
from campaigns.rules.pairing import Entrant, pair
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
    by: User,
) -> BattleRound:
    lock_campaign(campaign)
    round_ = BattleRound(campaign=campaign, number=next_round_number(campaign), size=check_battle_size(size))
    describe_round(round_, starts_on, ends_on, scenario)
    if pay_income:
        pay_round_income(campaign=campaign, round_=round_, by=by)
    if pair_kingdoms:
        pair_round(campaign=campaign, round_=round_, by=by)
    return round_


def _current(round_: BattleRound, campaign: KingdomsCampaign | None = None) -> BattleRound:
    lock_campaign(campaign or KingdomsCampaign(pk=round_.campaign_id))
    if not BattleRound.objects.filter(pk=round_.pk).exists():
        raise Refusal(f"Round {round_.number} has been removed.")
    round_.refresh_from_db(fields=["income_paid"])
    return round_


@transaction.atomic
def edit_round(
    *, round_: BattleRound, size: Points, starts_on: date, ends_on: date | None = None, scenario: str = ""
) -> None:
    """A battle that has begun keeps its size."""
    _current(round_).size = check_battle_size(size)
    describe_round(round_, starts_on, ends_on, scenario)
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
    for estate in realm.playing:
        if sources := [f"{name} {amount.in_points}" for name, amount in estate.income_lines]:
            summary = f"Income for round {round_.number}: {listed(sources)}"
            facts = {
                "round": round_.number,
                "sources": [name for name, _ in estate.income_lines],
                "amounts": [amount.typed for _, amount in estate.income_lines],
            }
            book(
                estate.kingdom,
                Cause.INCOME,
                summary,
                estate.income,
                kind=EntryKind.INCOME,
                facts=facts,
                round_number=round_.number,
                by=by,
            )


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
    """Pairs those with no battle in it, and says how many battles that made."""
    _current(round_, campaign)
    met: Counter[frozenset[Hashable]] = Counter()
    fought: Counter[Hashable] = Counter()
    attacked: Counter[Hashable] = Counter()
    busy: set[Hashable] = set()
    for battle in campaign.battles.prefetch_related("forces"):
        keys = [force.kingdom_id for force in battle.sides.values()]
        met[frozenset(keys)] += 1
        fought.update(keys)
        attacked[keys[0]] += 1
        busy.update(keys if battle.round_id == round_.pk else ())
    entrants = [
        # By rank rather than score, whose scale is the club's and could outweigh a rematch.
        Entrant(row.kingdom.pk, -row.rank, row.kingdom.player)
        for row in standings(Realm(campaign))
        if row.kingdom.pk not in busy and not row.kingdom.is_gone
    ]
    if len(entrants) % 2:
        entrants.remove(max(reversed(entrants), key=lambda entrant: fought[entrant.key]))
    tables = pair(entrants, met)
    for table in tables:
        attacker, defender = sorted(
            (entrant.key for entrant in reversed(table)), key=lambda key: attacked[key]
        )
        arrange_battle(
            campaign=campaign, terms=Terms(attacker=attacker, defender=defender, round=round_.number), by=by
        )
    return len(tables)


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
