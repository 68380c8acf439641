import uuid

from django.conf import settings
from django.db import models
from django.urls import reverse

from common.editions import EDITIONS


class Authored(models.Model):
    by = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+")
    # For an author from an imported file, who has no account here.
    by_name = models.CharField(max_length=150, blank=True)

    class Meta:
        abstract = True

    @property
    def author(self) -> str:
        return self.by.get_username() if self.by else self.by_name


class Library(models.Model):
    """Content that players define: for its owner's lone warbands or, with no owner, for a campaign."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    edition = models.PositiveSmallIntegerField(choices=EDITIONS)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.PROTECT, related_name="+")
    # A copy of a campaign's warband has the campaign's content, kept apart from its owner's.
    is_for_a_copy = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["owner", "edition"],
                condition=models.Q(is_for_a_copy=False),
                name="one_library_for_an_edition",
            )
        ]

    def get_absolute_url(self) -> str:
        return reverse("library:contents", args=[self.pk])


class Receipt(models.Model):
    """The answer given to a write, kept so that a repeat of the write gets it again and books nothing."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+")
    key = models.CharField(max_length=64)
    fingerprint = models.CharField(max_length=64)
    status = models.PositiveSmallIntegerField(default=0)
    location = models.TextField(blank=True)
    body = models.TextField(blank=True)
    created = models.DateTimeField(auto_now_add=True, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="one_receipt_for_a_key")]


class Visits(models.Model):
    """How often one address has fetched public pages in one minute. The address itself is not kept."""

    key = models.CharField(max_length=64)
    minute = models.BigIntegerField()
    count = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["minute", "key"], name="one_count_for_a_minute")]


class LoadedBook(models.Model):
    """The catalogue holds this version of a book's files, so a start need not read them."""

    name = models.CharField(max_length=60, primary_key=True)
    digest = models.CharField(max_length=64)


class CatalogueStamp(models.Model):
    """One row, whose value changes with any entry that is in no library. See `common._stamp`."""

    value = models.UUIDField(default=uuid.uuid4)
