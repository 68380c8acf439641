"""Spending, an organiser's adjustments, and undo."""

from dataclasses import replace

from django.db import transaction

from campaigns.access import organises
from campaigns.kingdoms.models import Cause, ChangeKind, Entry, EntryKind, Force, Kingdom
from campaigns.kingdoms.realm import estate_of
from campaigns.kingdoms.rules.amounts import Points
from campaigns.kingdoms.rules.armies import judge
from campaigns.kingdoms.services._notes import note
from campaigns.kingdoms.services.battles import held
from campaigns.kingdoms.services.journal import book, playing, reverse_entry
from campaigns.kingdoms.services.names import find
from common.refusals import Refusal
from common.text import REASON_LENGTH, clean_line
from common.users import User

_UNDOABLE = (Cause.BUILDING, Cause.PAYMENT, Cause.ADJUSTMENT)


@transaction.atomic
def build(*, kingdom: Kingdom, building: object, by: User) -> Entry:
    estate = estate_of(playing(kingdom))
    chosen = find(estate.realm.buildings, building, what="building")
    if closed := estate.why_closed(chosen):
        raise Refusal(closed)
    return book(
        kingdom,
        Cause.BUILDING,
        f"Built {chosen.name}",
        -chosen.cost,
        kind=EntryKind.BUILT,
        facts={"building": chosen.name},
        building=chosen,
        by=by,
    )


def _reason(reason: str, amount: Points) -> str:
    if not amount:
        raise Refusal("The amount cannot be 0.", field="amount")
    return clean_line(reason, what="reason", field="reason", limit=REASON_LENGTH)


@transaction.atomic
def pay(*, kingdom: Kingdom, amount: Points, reason: str, by: User) -> Entry:
    """For whatever a club charges for that the site does not know of."""
    if amount.is_negative:
        raise Refusal("Only an organiser can add to a treasury.", field="amount")
    reason, treasury = _reason(reason, amount), estate_of(playing(kingdom)).treasury
    if amount > treasury:
        raise Refusal(f"The treasury has only {treasury}.", field="amount")
    return book(kingdom, Cause.PAYMENT, reason, -amount, kind=EntryKind.PAID, facts={"reason": reason}, by=by)


@transaction.atomic
def adjust(*, kingdom: Kingdom, amount: Points, reason: str, by: User) -> Entry:
    playing(kingdom)
    reason = _reason(reason, amount)
    return book(
        kingdom, Cause.ADJUSTMENT, reason, amount, kind=EntryKind.ADJUSTED, facts={"reason": reason}, by=by
    )


def next_to_undo(kingdom: Kingdom) -> Entry | None:
    """Income is taken back with its round, and a stake by correcting its battle."""
    return kingdom.entries.standing().filter(cause__in=_UNDOABLE).exclude(kind=EntryKind.FOUNDED).last()


def why_not_undo(entry: Entry, by: User) -> str:
    kingdom = entry.kingdom
    if organises(by, kingdom.campaign):
        return ""
    if entry.cause == Cause.ADJUSTMENT:
        return "Only an organiser can undo an adjustment."
    # Or a building could be used and then refunded.
    if (
        kingdom.entries.standing()
        .filter(cause=Cause.INCOME, pk__gt=entry.pk)
        .exclude(kind=EntryKind.INCOME_MOVED)
        .exists()
    ):
        return "Income has been paid since, so only an organiser can undo it."
    if entry.cause == Cause.BUILDING and kingdom.forces.filter(mustered_at__gt=entry.created).exists():
        return "An army has been mustered since, so only an organiser can undo it."
    return ""


def _armies_needing(entry: Entry) -> list[tuple[Force, str]]:
    """Return the armies still to fight that would be illegal without the entry's building, and why."""
    if entry.cause != Cause.BUILDING:
        return []
    estate, needing = estate_of(entry.kingdom), []
    without = replace(estate, buildings=[built for built in estate.buildings if built != entry.building])
    for force in entry.kingdom.forces.filter(battle__outcome="").select_related("battle").order_by("pk"):
        if army := force.army:
            known = judge(army.choices, estate.allowance(force.battle.size)).problems
            problems = judge(army.choices, without.allowance(force.battle.size)).problems
            if new := [problem for problem in problems if problem not in known]:
                needing.append((force, " ".join(new)))
    return needing


def undo_warnings(entry: Entry | None) -> list[str]:
    return (
        [
            f"The army mustered for {force.battle} needs {entry.building}. {problems}"
            for force, problems in _armies_needing(entry)
        ]
        if entry
        else []
    )


@transaction.atomic
def undo(*, kingdom: Kingdom, entry_id: int | None = None, by: User) -> Entry:
    """`entry_id` is the one that the player was shown, so that a stale page cannot undo another."""
    if (entry := next_to_undo(playing(kingdom))) is None:
        raise Refusal("There is nothing to undo.")
    if entry_id not in (None, entry.pk):
        raise Refusal("The journal has changed since you opened that page. Nothing was undone.")
    if closed := why_not_undo(entry, by):
        raise Refusal(closed)
    for force, problems in _armies_needing(entry):
        battle, building = held(force.battle), str(entry.building)
        text = f"Undid {building}, which the army of {kingdom.name} needs: {problems.removesuffix('.')}"
        note(battle, text, by, ChangeKind.BUILDING_UNDONE, building=building, kingdom=kingdom.name)
        battle.save(update_fields=["changes"])
    return reverse_entry(entry, by=by)
