import secrets
import uuid
from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format

from campaigns.kinds import CampaignKind, every_kind, kind_called
from campaigns.rules.scoring import Scoring, read_scoring
from common.fields import OrderedJSONField
from common.refusals import Refusal
from common.text import NAME_LENGTH, REASON_LENGTH
from common.unguessable import new_secret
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
        belongs = models.Q(pk__in=organised)
        for kind in every_kind():
            belongs |= models.Q(pk__in=kind.present().filter(kind.owned_by(user)).values("campaign"))
        return self.filter(belongs)


def organised_by(user: User, campaign: str = "pk") -> models.Exists:
    """For annotating campaigns or, given the path to one, the rows that point at them."""
    return models.Exists(
        Campaign.organisers.through.objects.filter(user=user, campaign=models.OuterRef(campaign))
    )


class Kind(models.TextChoices):
    FROSTGRAVE = "frostgrave"
    KINGDOMS = "kingdoms"


class Campaign(models.Model):
    """`revision`, `scoring_values` and `catch_up` are Frostgrave's. The rest is shared with Kingdoms."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(max_length=NAME_LENGTH)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.FROSTGRAVE)
    revision = models.ForeignKey(RulesRevision, null=True, on_delete=models.PROTECT, related_name="+")
    organisers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")
    # The organisers who have not accepted. They have its rights, and none of its duties.
    appointees = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")
    # Whose quota it counts towards.
    started_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="campaigns_started"
    )
    created = models.DateTimeField(default=timezone.now)
    ended_on = models.DateField(null=True)

    scoring_values = models.JSONField(default=dict)
    catch_up = models.BooleanField(default=False)
    rules_text = models.TextField(blank=True)

    join_code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_join_code)
    calendar_token = models.CharField(max_length=32, unique=True, default=new_secret)
    # Kept while unpublished, so that a club's embedded table works again when it is turned back on.
    public_token = models.CharField(max_length=32, unique=True, default=new_secret)
    published = models.BooleanField(default=False)
    # Whether its public page has more than the table: games, news, the gazette and agreed rosters.
    shows_season = models.BooleanField(default=True)

    objects = CampaignQuerySet.as_manager()

    class Meta:
        ordering = ["-created"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(kind=Kind.FROSTGRAVE, revision__isnull=False)
                | models.Q(kind=Kind.KINGDOMS, revision__isnull=True),
                name="only_frostgrave_has_a_revision",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaigns:standings", args=[self.pk])

    @property
    def its_kind(self) -> CampaignKind:
        return kind_called(self.kind)

    @property
    def is_kingdoms(self) -> bool:
        return self.kind == Kind.KINGDOMS

    @property
    def needs_an_organiser(self) -> bool:
        """Any member may then take it on."""
        return not self.organisers.filter(is_active=True).exists()

    @property
    def frostgrave(self) -> RulesRevision:
        """Its rules, for anything that involves a warband."""
        if self.revision is None:
            raise Refusal(f"{self.name} is a {self.its_kind.name} campaign, which has no warbands.")
        return self.revision

    @property
    def game_title(self) -> str:
        return self.its_kind.title(self)

    @cached_property
    def scoring(self) -> Scoring:
        return read_scoring(self.scoring_values)


class FinalTable(models.Model):
    """The standings of a campaign of either kind as it ended; see `campaigns.season.final`."""

    campaign = models.OneToOneField(
        Campaign, primary_key=True, on_delete=models.CASCADE, related_name="final_table"
    )
    contents = OrderedJSONField()


class Status(models.TextChoices):
    ACTIVE = "active"
    FINISHED = "finished"  # still in the standings of a campaign that has ended
    LEFT = "left"


# The warband's figures that the standings use.
TOTALS = ("xp_earned", "level", "gold")


class EnrolmentQuerySet(models.QuerySet["Enrolment"]):
    def active(self) -> "EnrolmentQuerySet":
        return self.filter(status=Status.ACTIVE)

    def listed(self) -> "EnrolmentQuerySet":
        return self.exclude(status=Status.LEFT)


class Enrolment(models.Model):
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="enrolments")
    warband = models.ForeignKey(Warband, on_delete=models.CASCADE, related_name="enrolments")
    status = models.CharField(max_length=10, choices=Status, default=Status.ACTIVE)
    joined = models.DateTimeField(default=timezone.now)
    # The rules that the warband goes back to.
    own_revision = models.ForeignKey(RulesRevision, on_delete=models.PROTECT, related_name="+")
    # Experience earned outside the campaign.
    xp_brought = models.BigIntegerField(default=0)
    # What it brought from a linked season, which the table does not count: the fields of a `HeadStart`.
    head_start = models.JSONField(default=dict)
    # How it broke the campaign's rules on joining, until an organiser accepts it.
    flags = models.JSONField(default=list)
    # Its totals when it stopped being active, and its journal's position then.
    final = models.JSONField(default=dict)
    # It keeps its place in the standings, but no game waits for it; see `campaigns.services._awaiting`.
    retired = models.BooleanField(default=False)

    # For a player with no account, whose warband an organiser owns until it is claimed.
    kept_for = models.CharField(max_length=NAME_LENGTH, blank=True)
    claim_token = models.CharField(max_length=32, blank=True)

    objects = EnrolmentQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "warband"], name="a_warband_enrols_once"),
            models.UniqueConstraint(
                fields=["warband"], condition=models.Q(status="active"), name="one_campaign_at_a_time"
            ),
        ]

    def get_absolute_url(self) -> str:
        return reverse("campaigns:entrant", args=[self.campaign_id, self.warband_id])

    @property
    def player(self) -> str:
        return self.kept_for or self.warband.owner.get_username()

    @property
    def is_active(self) -> bool:
        return self.status == Status.ACTIVE

    def total(self, name: str) -> int:
        """One of the warband's totals, as the campaign last saw it."""
        return int(getattr(self.warband, name) if self.is_active else self.final[name])

    def totals(self) -> dict[str, int]:
        return {name: self.total(name) for name in TOTALS}


class RemovalQuerySet(models.QuerySet["Removal"]):
    def unread(self) -> "RemovalQuerySet":
        return self.exclude(unread=[])


class Removal(models.Model):
    """That an organiser removed a player's sides. It is kept while it is unread, or bars them."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="removals")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+")
    # The names of the sides, until the player has read of it.
    unread = models.JSONField(default=list)
    reason = models.CharField(max_length=REASON_LENGTH, blank=True)
    removed_on = models.DateField(default=timezone.localdate)
    is_barred = models.BooleanField(default=False)

    objects = RemovalQuerySet.as_manager()

    class Meta:
        ordering = ["removed_on", "id"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "player"], name="one_removal_for_a_player")
        ]


class SeasonSums(models.Model):
    """A warband's results, added up by `campaigns.season._results`. With no row, all are 0."""

    enrolment = models.OneToOneField(
        Enrolment, primary_key=True, on_delete=models.CASCADE, related_name="sums"
    )
    games = models.IntegerField(default=0)
    wins = models.IntegerField(default=0)
    draws = models.IntegerField(default=0)
    losses = models.IntegerField(default=0)
    treasure = models.BigIntegerField(default=0)
    casts = models.BigIntegerField(default=0)
    kills = models.BigIntegerField(default=0)
    xp_void = models.BigIntegerField(default=0)


class Honour(models.Model):
    """Bonus or penalty points, a title, or both."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    enrolment = models.ForeignKey(Enrolment, on_delete=models.CASCADE, related_name="honours")
    reason = models.CharField(max_length=REASON_LENGTH)
    points = models.IntegerField(default=0)
    is_title = models.BooleanField(default=False)
    given_on = models.DateField()

    class Meta:
        ordering = ["given_on", "reason"]


class Round(models.Model):
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="rounds")
    number = models.PositiveIntegerField()
    starts_on = models.DateField()
    ends_on = models.DateField()
    scenario = models.CharField(max_length=NAME_LENGTH, blank=True)
    # By the club's clock. Only members see the place and the briefing.
    starts_at = models.TimeField(null=True)
    place = models.CharField(max_length=REASON_LENGTH, blank=True)
    briefing = models.TextField(blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="one_round_for_a_number"),
            models.CheckConstraint(
                condition=models.Q(ends_on__gte=models.F("starts_on")), name="round_ends_after_it_starts"
            ),
        ]

    def get_absolute_url(self) -> str:
        return reverse("campaigns:night", args=[self.campaign_id, self.number])

    @property
    def when(self) -> str:
        days = " to ".join(date_format(day, "l j F") for day in sorted({self.starts_on, self.ends_on}))
        return days if self.starts_at is None else f"{days}, {self.starts_at:%H:%M}"


class Game(models.Model):
    """A meeting of one to twelve sides. Each warband's report names it in `Report.meeting`."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="games")
    round = models.ForeignKey(Round, null=True, on_delete=models.SET_NULL, related_name="games")
    table_number = models.PositiveIntegerField(null=True)  # in its round
    # Empty for a round's game until someone says; its reports then date it.
    played_on = models.DateField(null=True)
    # That date, or else its first report's. Only `campaigns.season._results` writes it.
    day = models.DateField(null=True)
    scenario = models.CharField(max_length=NAME_LENGTH, blank=True)
    cooperative = models.BooleanField(default=False)
    # Whether the sides marked `won` decide it, rather than treasure.
    declared = models.BooleanField(default=False)
    story = models.TextField(blank=True)
    void_reason = models.CharField(max_length=REASON_LENGTH, blank=True)
    changed_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+"
    )
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created"]

    def get_absolute_url(self) -> str:
        return reverse("campaigns:game", args=[self.campaign_id, self.pk])

    def is_past(self, *, is_reported: bool) -> bool:
        return is_reported or bool(self.played_on and self.played_on <= timezone.localdate())


class Side(models.Model):
    """A warband, or else a guest."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="sides")
    warband = models.ForeignKey(Warband, null=True, on_delete=models.CASCADE, related_name="+")
    guest = models.CharField(max_length=NAME_LENGTH, blank=True)
    guest_treasures = models.PositiveSmallIntegerField(default=0)
    won = models.BooleanField(default=False)

    # Its result, which only `campaigns.season._results` writes. It has no treasures while it is awaited.
    report_number = models.PositiveIntegerField(null=True)
    treasures = models.PositiveIntegerField(null=True)
    outcome = models.CharField(max_length=4, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["game", "warband"], name="a_warband_cannot_meet_itself"),
            models.CheckConstraint(
                condition=models.Q(warband__isnull=False, guest="")
                | (models.Q(warband__isnull=True) & ~models.Q(guest="")),
                name="a_side_is_a_warband_or_a_guest",
            ),
        ]
