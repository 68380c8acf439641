"""What an action would do, said before it is done."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from uuid import UUID

from django.db import transaction

from campaigns.kingdoms.models import (
    Battle,
    BattleRound,
    Building,
    Cause,
    ChangeKind,
    Entry,
    Faction,
    Kingdom,
    KingdomsCampaign,
    Territory,
)
from campaigns.kingdoms.realm import Realm, whole, with_forces
from campaigns.kingdoms.rules._land import DeedKind
from campaigns.kingdoms.rules.amounts import Points
from campaigns.kingdoms.services._locks import lock_campaign
from campaigns.kingdoms.services.treasury import next_to_undo, undo_warnings
from campaigns.kingdoms.standings import Standing, standings
from campaigns.services._nights import going_with
from common.confirming import Loss
from common.text import counted
from common.transactions import rolled_back


@dataclass(frozen=True, kw_only=True)
class Outlook:
    """What would change, in sentences. Each list is empty if nothing of its sort would."""

    result: list[str]
    territories: list[str]
    income: list[str]
    treasuries: list[str]
    standings: list[str]
    stakes: list[str]

    def sections(self) -> list[tuple[str, list[str]]]:
        titles = ("Result", "Land", "Income already paid", "Treasuries", "Standings", "Other battles")
        return [(title, lines) for title, lines in zip(titles, vars(self).values(), strict=True) if lines]


class _Snapshot:
    def __init__(self, campaign: KingdomsCampaign) -> None:
        self.realm = Realm(campaign)
        self.rows = {row.kingdom.pk: row for row in standings(self.realm)}
        self.battles = {battle.pk: battle for battle in with_forces(campaign.battles.all())}
        self.income = campaign.deeds.filter(kind=DeedKind.INCOME).in_bulk()

    def name(self, kingdom: UUID | None) -> str:
        return self.realm.estates[kingdom].kingdom.name if kingdom else "nobody"


@transaction.atomic
def outlook(campaign: KingdomsCampaign, act: Callable[[], object]) -> Outlook:
    """Do `act`, note what it changed, and take it all back. It may correct battles, but not add or remove."""
    before = _Snapshot(lock_campaign(campaign))
    with rolled_back():
        act()
        after = _Snapshot(campaign)
    battles = [(was, after.battles[key]) for key, was in before.battles.items()]
    return Outlook(
        result=[
            f"{_result(now)}, in place of {_old_result(was)}."
            for was, now in battles
            if _result(was) != _result(now)
        ]
        + [line for was, now in battles for line in _reports_lost(was, now)],
        territories=[
            f"{was.name} goes from {before.name(was.holder_id)} to {before.name(now.holder_id)}."
            for was, now in zip(before.realm.territories, after.realm.territories, strict=True)
            if was.holder_id != now.holder_id
        ],
        income=list(_income(before, after)),
        treasuries=list(_treasuries(before, after)),
        standings=[line for key, now in after.rows.items() if (line := _standing(before.rows[key], now))],
        stakes=[
            f"{now.lapsed_stake} is no longer at stake in {now}. Both sides are asked to choose again."
            for was, now in battles
            if was.territory and now.lapsed_stake and not now.territory
        ]
        + [
            f"{now.territory} is at stake again in {now}."
            for was, now in battles
            if ChangeKind.STAKE_RESTORED in _new_changes(was, now)
        ],
    )


def _new_changes(was: Battle, now: Battle) -> list[str]:
    return [change.get("kind") for change in now.changes[len(was.changes) :]]


def _reports_lost(was: Battle, now: Battle) -> Iterator[str]:
    if ChangeKind.DISCARDED in _new_changes(was, now):
        yield "The withdrawn report is discarded, and can then never be reinstated."
    if was.outcome and ChangeKind.REINSTATED in _new_changes(was, now):
        yield "The report that was made since is discarded."


def _result(battle: Battle) -> str:
    if battle.winner:
        return f"A win for {battle.winner.kingdom.name}"
    return "A draw" if battle.outcome else "No result"


def _old_result(battle: Battle) -> str:
    words = _result(battle)
    return words[0].lower() + words[1:]


def _income(before: _Snapshot, after: _Snapshot) -> Iterator[str]:
    names = {land.pk: land.name for land in before.realm.territories}
    for key, was in sorted(before.income.items()):
        if was.territory_id and was.kingdom_id != (now := after.income[key]).kingdom_id:
            yield (
                f"The {was.amount} that {names[was.territory_id]} paid in round {was.round_number} "
                f"go from {before.name(was.kingdom_id)} to {before.name(now.kingdom_id)}."
            )


def _treasuries(before: _Snapshot, after: _Snapshot) -> Iterator[str]:
    for key, was in before.realm.estates.items():
        if was.treasury != (now := after.realm.estates[key].treasury):
            debt = ", which is a debt" if now.is_negative else ""
            yield f"{was.kingdom.name} goes from {was.treasury.in_points} to {now.in_points} points{debt}."


def _standing(was: Standing, now: Standing) -> str:
    figures = {"rank": "rank", "score": "score", "AP destroyed": "ap_destroyed"}
    if now.estate.realm.campaign.rules.rank_by_land:
        figures["land"] = "land"
    changes = [
        f"{label} {getattr(now, name)} (was {getattr(was, name)})"
        for label, name in figures.items()
        if getattr(was, name) != getattr(now, name)
    ]
    return f"{now.kingdom.name}: {', '.join(changes)}." if changes else ""


def _armies(battle: Battle) -> list[str]:
    return [
        f"The army that {force.kingdom.name} mustered" for force in battle.sides.values() if force.army_values
    ]


def removing_battle(battle: Battle) -> Loss:
    going = [f"The battle{f', with {battle.stake} at stake' if battle.stake else ''}", *_armies(battle)]
    if steps := battle.standing_taps.count():
        going.append(f"Its {counted(steps, 'step')} at the table")
    if battle.withdrawn_outcome:
        going.append("Its withdrawn report, which can then never be reinstated")
    verb = "Call off" if battle.is_challenge else "Remove"
    return Loss(
        question=f"{verb} {battle}?",
        action=f"{verb} the battle",
        going=going,
        staying=["Every kingdom's treasury and land", "Saved army lists"],
    )


def discarding_report(battle: Battle) -> Loss:
    return Loss(
        question="Change the army, and discard the withdrawn report?",
        action="Muster, and discard the report",
        going=[f"The withdrawn report of {battle}, which can then never be reinstated"],
        staying=["The battle, to be fought or reported again"],
    )


def unfought(battle: Battle) -> str:
    """Name a battle that has not begun, with what would go with it."""
    armies = sum(bool(force.army_values) for force in battle.forces.all())
    mustered = f", with {counted(armies, 'mustered army', 'mustered armies')}" if armies else ""
    return f"A battle not fought yet ({battle}){mustered}"


def removing_round(round_: BattleRound) -> Loss:
    going = [f"Round {round_.number}, at {round_.size}", *going_with(round_)]
    going += map(unfought, whole(with_forces(round_.battles.not_begun())))
    paid: dict[UUID, Points] = {}
    entries = Entry.objects.standing().filter(
        kingdom__campaign=round_.campaign_id, cause=Cause.INCOME, round_number=round_.number
    )
    for key, amount in entries.values_list("kingdom", "amount"):
        paid[key] = paid.get(key, Points()) + amount
    for key, estate in Realm(KingdomsCampaign.objects.get(pk=round_.campaign_id)).estates.items():
        if amount := paid.get(key, Points()):
            debt = ", which leaves it in debt" if amount > estate.treasury else ""
            going.append(f"The income of {amount} that it paid to {estate.kingdom.name}{debt}")
    begun = whole(with_forces(round_.battles.exclude(pk__in=round_.battles.not_begun())))
    return Loss(
        question=f"Remove round {round_.number}?",
        action="Remove the round",
        going=going,
        staying=[f"{battle}, which has begun, as a battle outside the rounds" for battle in begun],
    )


def removing_definition(row: Faction | Building | Territory) -> Loss:
    noun = type(row).__name__.lower()
    going, staying = [f"{row.name}, and all that you entered for it"], []
    if isinstance(row, Territory):
        staying.append("The income that it has paid")
        if row.holder:
            going.append(f"The hold of {row.holder.name} on it, and its income of {row.income} each round")
    return Loss(question=f"Remove {row.name}?", action=f"Remove the {noun}", going=going, staying=staying)


def undoing(kingdom: Kingdom) -> Loss:
    """Nothing goes, and so nothing is asked, unless a mustered army needs the building."""
    entry = next_to_undo(kingdom)
    return Loss(
        question=f"Undo {entry.building if entry else 'it'}, though an army needs it?",
        action="Undo it anyway",
        going=undo_warnings(entry),
        staying=["The army, as it was mustered. Its battle's page will tell both players."],
    )
