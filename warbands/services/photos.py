from uuid import UUID

from django.db import transaction

from common import quotas
from common.confirming import Loss
from common.pictures import prepare
from common.refusals import Refusal
from common.users import User
from warbands.models import Action, Entry, Figure, Photo, Warband
from warbands.rules.lines import LineKind
from warbands.services.journal import Change, changing, locked_warband


def set_photo(*, warband: Warband, figure: object, picture: bytes | None, by: User) -> Entry:
    """None takes the photo away."""
    if picture is None:
        return set_small_photo(warband=warband, figure=figure, jpeg=None, by=by)
    ready = prepare(picture)  # slow, so done before the lock is taken
    return set_small_photo(warband=warband, figure=figure, jpeg=ready.jpeg, large=ready.large, by=by)


def set_small_photo(
    *, warband: Warband, figure: object, jpeg: bytes | None, large: bytes | None = None, by: User
) -> Entry:
    """For a picture that `small_jpeg` or `prepare` has made."""
    if jpeg:
        quotas.check_storage(by, adding=len(jpeg) + len(large or b""), field="photo")
    with changing(warband, Action.ROSTER, by=by) as change:
        subject = change.state.figure(figure)
        if jpeg:
            photo = Photo.objects.create(warband=change.warband, jpeg=jpeg, large=large, sent_by=by)
            change.set(subject, photo=photo)
            change.note(
                f"Added a photo of {subject.name}", LineKind.EDITED, figure=subject.number, part="photo"
            )
        elif subject.photo_id:
            change.set(subject, photo=None)
            change.note(
                f"Removed the photo of {subject.name}",
                LineKind.EDITED,
                figure=subject.number,
                part="no_photo",
            )
    return change.entry


def _figure_showing(warband: Warband, photo: UUID | None) -> Figure:
    if photo and (figure := Figure.objects.filter(warband=warband, photo=photo).first()):
        return figure
    raise Refusal("That photo is no longer in the warband.")


def preview_take_down(*, warband: Warband, photo: UUID) -> Loss:
    name = _figure_showing(warband, photo).name
    return Loss(
        question=f"Delete the photo of {name}?",
        action="Delete the photo",
        going=["The photo, permanently. Links to it stop working, and Undo cannot bring it back"],
    )


@transaction.atomic
def take_down(*, warband: Warband, photo: UUID | None, by: User) -> Entry:
    """Delete a figure's photo for good, even in an archived warband. The journal says who did."""
    warband = locked_warband(warband)
    figure = _figure_showing(warband, photo)
    erase_photos(warband, [photo] if photo else [])
    change = Change(warband, Action.TAKEDOWN)
    change.note(
        f"Took down the photo of {figure.name}", LineKind.EDITED, figure=figure.number, part="no_photo"
    )
    change.book(by)
    return change.entry


def erase_photos(warband: Warband, photos: list[UUID]) -> None:
    """Delete photos, and blank their ids in the journal, which undo reads. Hold the warband's lock."""
    ids = set(map(str, photos))
    for entry in Entry.objects.filter(warband=warband).only("changes"):
        sides = (side for taken in entry.changes for side in (taken["before"], taken["after"]))
        if showing := [side for side in sides if side and side.get("photo_id") in ids]:
            for side in showing:
                side["photo_id"] = None
            entry.save(update_fields=["changes"])
    Figure.objects.filter(warband=warband, photo__in=photos).update(photo=None)
    Photo.objects.filter(warband=warband, pk__in=photos).only("pk").delete()
