from common import quotas
from common.pictures import small_jpeg
from common.users import User
from warbands.models import Action, Entry, Photo, Warband
from warbands.rules.lines import LineKind
from warbands.services.journal import changing


def set_photo(*, warband: Warband, figure: object, picture: bytes | None, by: User) -> Entry:
    """None takes the photo away."""
    jpeg = None if picture is None else small_jpeg(picture)  # slow, so done before the lock is taken
    return set_small_photo(warband=warband, figure=figure, jpeg=jpeg, by=by)


def set_small_photo(*, warband: Warband, figure: object, jpeg: bytes | None, by: User) -> Entry:
    """For a picture that `small_jpeg` has made."""
    if jpeg:
        quotas.check_storage(warband.owner, adding=len(jpeg), field="photo")
    with changing(warband, Action.ROSTER, by=by) as change:
        subject = change.state.figure(figure)
        if jpeg:
            change.set(subject, photo=Photo.objects.create(warband=change.warband, jpeg=jpeg))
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
