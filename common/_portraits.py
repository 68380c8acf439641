"""A picture and a story, as a warband, a kingdom and a campaign each have."""

import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.text import Truncator

from common import quotas
from common._writing import text_to_save
from common.markup import as_plain_text
from common.pictures import Prepared
from common.refusals import Refusal
from common.users import User

# For `defer`, wherever a row is read for its words alone.
PIXELS = ("jpeg", "large")
_LONG_STORY = 500


class Portrayal(models.Model):
    story = models.TextField(blank=True)
    # Nobody, for what came in a file.
    written_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+"
    )
    # Each picture has a new one, so that the old picture's address stops answering.
    picture_id = models.UUIDField(null=True, db_index=True)
    jpeg = models.BinaryField(default=b"")
    large = models.BinaryField(null=True)
    width = models.PositiveIntegerField(default=0)
    height = models.PositiveIntegerField(default=0)
    sent_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+"
    )
    # Whether an organiser removed the last picture, which its player is told.
    taken_down = models.BooleanField(default=False)
    changed = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    @property
    def is_long(self) -> bool:
        """Whether a page folds the story away, so that what a player came for stays near the top."""
        return len(self.story) > _LONG_STORY

    @property
    def opening(self) -> str:
        return Truncator(as_plain_text(self.story)).chars(_LONG_STORY // 2)


def picture_fields(picture: Prepared | None) -> dict[str, object]:
    return {"picture_id": uuid.uuid4() if picture else None, **vars(picture or Prepared(b"", 0, 0))}


# Each of these takes a row that was read under its owner's lock.


def write_story(row: Portrayal, typed: str, *, replaces: str | None, by: User) -> None:
    story = text_to_save(typed, saved=row.story, replaces=replaces, field="story")
    if story != row.story:
        _save(row, story=story, written_by=by)


def set_picture(row: Portrayal, picture: Prepared, *, by: User) -> None:
    if bytes(row.jpeg) == picture.jpeg:  # it was sent twice
        return
    freed = len(row.jpeg) + len(row.large or b"") if row.sent_by_id == by.pk else 0
    quotas.check_storage(by, adding=picture.bytes_stored - freed, field="photo")
    _save(row, **picture_fields(picture), sent_by=by, taken_down=False)


def remove_picture(row: Portrayal, *, seen: uuid.UUID | None, is_anothers: bool) -> None:
    """Delete the picture for good. With `seen`, only if it is still that one."""
    if row.picture_id is None:
        return
    if seen not in (None, row.picture_id):
        raise Refusal("The picture has been replaced since you saw it, so it was not removed.")
    _save(row, **picture_fields(None), sent_by=None, taken_down=is_anothers)


def _save(row: Portrayal, **fields: object) -> None:
    for name, value in fields.items():
        setattr(row, name, value)
    row.changed = timezone.now()
    row.save()


def copy_of(row: Portrayal) -> dict[str, object]:
    return {field.attname: getattr(row, field.attname) for field in Portrayal._meta.fields}


def erase(rows: models.QuerySet[Portrayal], user: User) -> None:
    """Delete whichever of their stories and pictures are the user's."""
    rows.filter(written_by=user).update(story="", written_by=None)
    rows.filter(sent_by=user).update(**picture_fields(None), sent_by=None)
