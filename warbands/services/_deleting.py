"""Deleting a warband for good, which is allowed only where nobody else's history has it."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet

from common.confirming import Loss
from common.models import Library
from common.refusals import Refusal
from common.text import counted, listed
from common.users import User
from warbands.meetings import club
from warbands.models import Figure, Seat, Warband, WarbandPortrait
from warbands.services._clearing import clear_if_unused
from warbands.services.journal import locked_warband
from warbands.services.play import current_play, forget_matches_of


def cannot_delete(warband: Warband) -> str:
    """Return why others need the warband to stay, if they do."""
    if campaigns := club().campaigns_of(warband):
        return f"{warband.name} is part of the history of {listed(campaigns)}, so it cannot be deleted."
    if opponents := _others_who_played(warband):
        return f"{warband.name} is part of a game that {listed(opponents)} played, so it cannot be deleted."
    return ""


def _others_who_played(warband: Warband) -> list[str]:
    """Return the warbands that it met in the companion, other than its owner's lone ones."""
    seats = Seat.objects.filter(match__in=Seat.objects.filter(warband=warband).values("match"))
    met = Warband.objects.filter(pk__in=seats.values("warband")).exclude(pk=warband.pk)
    return [other.name for other in met if other.owner_id != warband.owner_id or club().campaigns_of(other)]


def _check_deletable(warband: Warband, by: User) -> None:
    if warband.owner_id != by.pk:
        raise PermissionDenied("Only its owner can delete a warband.")
    if reason := cannot_delete(warband):
        raise Refusal(reason if warband.archived else f"{reason} You can archive it instead.")


def preview_deletion(*, warband: Warband, by: User) -> Loss:
    _check_deletable(warband, by)
    games, entries = counted(warband.games_played, "game"), warband.entries.count()
    photos = Figure.objects.filter(warband=warband).exclude(photo=None).count()
    going = [
        f"The warband, at level {warband.level} after {games}, with its figures, spells and vault",
        f"Its journal, with {counted(entries, 'entry', 'entries')}",
    ]
    if photos:
        going.append(f"{counted(photos, 'photo')} of its figures")
    if WarbandPortrait.objects.filter(warband=warband).exclude(story="", picture_id=None).exists():
        going.append("Its banner and story")
    if warband.share_token:
        going.append("Its share link")
    if current_play(warband):
        going.append("The game that it has in progress")
    return Loss(
        question=f"Delete {warband.name} for good?",
        action="Delete the warband",
        going=going,
        staying=["Your other warbands, including any copy or original of this one", "Your custom content"],
    )


@transaction.atomic
def delete_warband(*, warband: Warband, by: User) -> None:
    _check_deletable(warband := locked_warband(warband), by)
    library = warband.revision.library
    erase_warbands(Warband.objects.filter(pk=warband.pk))
    if library.is_for_a_copy:  # no page would lead to it
        clear_if_unused(Library.objects.select_for_update().get(pk=library.pk), by)


def erase_warbands(warbands: QuerySet[Warband]) -> None:
    """Delete warbands that no campaign has had. The caller holds their locks."""
    forget_matches_of(list(warbands))
    warbands.delete()
