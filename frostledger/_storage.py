"""What an account stores, measured from its rows."""

from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.db import models
from django.db.models.functions import Cast, Coalesce, Length

from campaigns.models import Campaign, Picture
from common.users import User

_BYTES_IN_ANY_ROW = 200
# The way from a row to the account that it counts for, by the first of these links that it has.
_WAYS = {
    "started_by": "started_by",
    "owner": "owner",
    "user": "user",
    "campaign": "campaign__started_by",
    "game": "game__campaign__started_by",
    "enrolment": "enrolment__campaign__started_by",
    "battle": "battle__campaign__started_by",
    "kingdom": "kingdom__owner",
    "warband": "warband__owner",
    "round": "round__campaign__started_by",
    "webhook": "webhook__campaign__started_by",
    "seat": "seat__warband__owner",
}
# What a member writes in a campaign counts for them, or they could fill its starter's account.
_WRITERS = {
    "changed_by": "changed_by",
    "reported_by": "reported_by",
    "game": "game__changed_by",
    "sent_by": "sent_by",
    "written_by": "written_by",
}


def rows_of(user: User) -> Iterator[models.QuerySet[Any]]:
    started = Campaign.objects.filter(started_by=user).values("revision__library")
    for model in apps.get_models():
        links = {field.name for field in model._meta.local_fields if field.is_relation}
        if "library" in links:
            yield model._default_manager.filter(models.Q(library__owner=user) | models.Q(library__in=started))
        elif model is Picture:  # one from a file has no owner
            yield Picture.objects.filter(
                models.Q(owner=user) | models.Q(owner=None, campaign__started_by=user)
            )
        elif way := next((way for link, way in _WAYS.items() if link in links), None):
            theirs = models.Q(**{way: user})
            if writer := next((writer for link, writer in _WRITERS.items() if link in links), None):
                theirs = models.Q(**{writer: user}) | (theirs & models.Q(**{writer: None}))
            yield model._default_manager.filter(theirs)


def bytes_stored(user: User) -> int:
    return sum(
        rows.aggregate(size=models.Sum(_size(rows.model), default=0))["size"] for rows in rows_of(user)
    )


def _size(model: type[models.Model]) -> Any:
    size: Any = models.Value(_BYTES_IN_ANY_ROW)
    for field in model._meta.local_fields:
        if isinstance(field, models.JSONField):
            size += Coalesce(Length(Cast(field.name, models.TextField())), 0)
        elif isinstance(field, models.TextField | models.BinaryField):
            size += Coalesce(Length(field.name), 0)
    return size
