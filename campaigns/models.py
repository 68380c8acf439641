import secrets
import uuid

from django.conf import settings
from django.db import models
from django.urls import reverse

from common.text import NAME_LENGTH
from common.users import User
from warbands.models import RulesRevision, Warband

# No letters or digits that are mistaken for each other when read across a hall.
_CODE_ALPHABET = "ACDEFGHJKMNPQRTUVWXY34679"
CODE_LENGTH = 8


def new_join_code() -> str:
    return "".join(secrets.choice(_CODE_ALPHABET) for _ in range(CODE_LENGTH))


class CampaignQuerySet(models.QuerySet["Campaign"]):
    def with_member(self, user: User) -> "CampaignQuerySet":
        organised = Campaign.organisers.through.objects.filter(user=user).values("campaign")
        played = Enrolment.objects.filter(warband__owner=user).values("campaign")
        return self.filter(models.Q(pk__in=organised) | models.Q(pk__in=played))


def organised_by(user: User) -> models.Exists:
    """For annotating campaigns."""
    return models.Exists(
        Campaign.organisers.through.objects.filter(user=user, campaign=models.OuterRef("pk"))
    )


class Campaign(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(max_length=NAME_LENGTH)
    join_code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_join_code)
    revision = models.ForeignKey(RulesRevision, on_delete=models.PROTECT, related_name="+")
    organisers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    objects = CampaignQuerySet.as_manager()

    class Meta:
        ordering = ["-created"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaigns:standings", args=[self.pk])


class Enrolment(models.Model):
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="enrolments")
    warband = models.OneToOneField(Warband, on_delete=models.CASCADE, related_name="enrolment")
    # The rules that the warband goes back to if it leaves.
    own_revision = models.ForeignKey(RulesRevision, on_delete=models.PROTECT, related_name="+")
    joined = models.DateTimeField(auto_now_add=True)
