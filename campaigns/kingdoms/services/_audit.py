"""Working out afresh what is stored, to find where it has gone wrong."""

from collections import defaultdict
from collections.abc import Iterator
from uuid import UUID

from django.db.models import Sum

from campaigns.kingdoms.models import Battle, Deed, Entry, KingdomsCampaign
from campaigns.kingdoms.realm import Realm, with_forces
from campaigns.kingdoms.rules._land import Board, DeedKind
from campaigns.kingdoms.rules.amounts import Points


def land(campaign: KingdomsCampaign) -> Iterator[str]:
    realm, board = Realm(campaign), Board()
    entries = Entry.objects.filter(kingdom__campaign=campaign)
    counted = dict(entries.values_list("kingdom").annotate(Sum("land")).order_by())
    miscounted = set()
    for key, estate in realm.estates.items():
        if (count := counted.get(key, 0)) != len(estate.territories):
            miscounted.add(key)
            yield f"{estate.kingdom} holds {len(estate.territories)} territories, not its journal's {count}."
    for deed in campaign.deeds.all():
        board.play(deed)
        if deed.kind == DeedKind.INCOME and deed.kingdom_id != board.holders.get(deed.territory_id):
            yield f"The income of {deed.territory} for round {deed.round_number} is not with its holder then."
    for territory in realm.territories:
        if territory.holder_id != board.holders.get(territory.pk) and territory.holder_id not in miscounted:
            yield f"{territory} is not with the kingdom that the reports and grants give it to."
    for key, estate in realm.estates.items():
        if estate.kingdom.has_left != (key in board.away):
            yield f"{estate.kingdom} and the board's history disagree on whether it has left."


def results(campaign: KingdomsCampaign) -> Iterator[str]:
    deeds = {deed.battle_id: deed for deed in campaign.deeds.filter(kind=DeedKind.REPORT)}
    paid: dict[tuple[UUID, UUID], Points] = defaultdict(Points)
    entries = Entry.objects.standing().filter(battle__campaign=campaign)
    for battle_id, kingdom_id, amount in entries.values_list("battle", "kingdom", "amount"):
        paid[battle_id, kingdom_id] += amount
    for battle in with_forces(campaign.battles.all()):
        if not _agrees(deeds.get(battle.pk), battle):
            yield f"The board's history does not have the result of {battle} as it was reported."
        for force in battle.forces.all():
            owed = {battle.winner: battle.spoils + battle.wager, battle.loser: -battle.wager}.get(
                force, Points()
            )
            if (booked := paid[battle.pk, force.kingdom_id]) != owed:
                yield f"{battle} paid {force.kingdom} {booked}, not its report's {owed}."
            if battle.outcome and force.ap_lost != (army.ap_of(force.lost) if (army := force.army) else 0):
                yield f"In {battle}, the losses of {force.kingdom} do not add up to {force.ap_lost} AP."


def _agrees(deed: Deed | None, battle: Battle) -> bool:
    if deed is None:
        return not (battle.outcome or battle.withdrawn_outcome)
    winner = battle.winner.kingdom_id if battle.winner else None
    prizes = {"attacker": deed.attackers_prize_id, "defender": deed.defenders_prize_id}
    if battle.is_conquest and not deed.territory_id == battle.territory_id == prizes.get(battle.outcome):
        return False
    return deed.kingdom_id == winner and (not winner or deed.territory_id in (None, battle.territory_id))
