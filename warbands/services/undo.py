from common.refusals import Refusal
from common.users import User
from warbands.access import ADJUST, may
from warbands.models import Action, Entry, Report, Variant, Warband
from warbands.services.journal import Change, changing
from warbands.services.snapshots import restore


def next_to_undo(warband: Warband) -> Entry | None:
    return Entry.objects.filter(warband=warband).undoable().last()


def _is_a_former_campaigns(warband: Warband, number: int) -> bool:
    """Such a game can be reinstated, and its campaign's standings then count on it."""
    reports = Report.objects.filter(warband=warband, number=number, revision__library__owner=None)
    return reports.exclude(revision__library=warband.revision.library_id).exists()


def cannot_undo(entry: Entry, warband: Warband, user: User) -> str:
    """Going back further would rewrite a campaign's past, or be a way round an organiser's correction."""
    if entry.action == Action.MEMBERSHIP:
        return "Undo cannot go back past joining or leaving a campaign."
    if entry.action == Action.CORRECTION and _is_a_former_campaigns(warband, entry.game):
        return f"Game {entry.game} belongs to a campaign that the warband is no longer in."
    if entry.variant == Variant.VOIDED_WITH_ITS_GAME:
        return "That game is void for every side. An organiser can reinstate it on the game's page."
    if entry.variant == Variant.REINSTATED:
        return "That game was reinstated for every side. An organiser can void it again on the game's page."
    if entry.by_id == user.pk or may(user, ADJUST, warband):
        return ""
    return "An organiser made that change, so only an organiser can undo it."


def can_be_undone(entry: Entry, user: User) -> bool:
    """Return whether this user could undo an entry that has just been booked."""
    return bool(entry.pk) and not entry.is_passed_over and not cannot_undo(entry, entry.warband, user)


def _why_not_next(position: int, last: Entry | None, warband: Warband, user: User) -> str:
    """Return why the entry at `position` is not the one that undo would take back."""
    if warband.entries.filter(undoes__position=position).exists():
        return "That has already been undone."
    if last is None or last.position < position:
        return "That is not something that can be undone."
    advice = cannot_undo(last, warband, user) or "The journal can undo each change in turn, newest first."
    return f"Nothing was undone, because there is a later change: “{last.summary.rstrip('.')}”. {advice}"


def undo(*, warband: Warband, by: User, position: int | None = None) -> Entry:
    """Take back the latest action. With `position`, only if that is still the latest."""
    with changing(warband, Action.UNDO, by=by) as change:
        last = next_to_undo(change.warband)
        if position is not None and not (last and last.position == position):
            raise Refusal(_why_not_next(position, last, change.warband, by))
        if last is None:
            raise Refusal("There is nothing left to undo.")
        if reason := cannot_undo(last, change.warband, by):
            raise Refusal(reason)
        take_back(change, last)
    return change.entry


def take_back(change: Change, last: Entry) -> None:
    entry = change.entry
    entry.action, entry.undoes = Action.UNDO, last
    entry.game, entry.summary = last.game, f"Undid: {last.summary}"
    entry.changes = [restore(taken) for taken in reversed(last.changes)]
    for total in ("gold", "xp", "xp_spent", "levels", "games"):
        setattr(entry, total, -getattr(last, total))
