from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.models._campaign import Campaign, Round
from common.markup import as_plain_text


class EventKind(models.TextChoices):
    RESULT = "result", "Results"
    ROUND = "round", "New rounds"
    PAIRINGS = "pairings", "Pairings"
    DEATH = "death", "Deaths"
    LEVEL = "level", "Levels"
    CORRECTION = "correction", "Corrections"
    NOTICE = "notice", "Notices"
    GAZETTE = "gazette", "The gazette"
    SEASON = "season", "A season's end, and the next"


_EMBLEMS = {
    EventKind.RESULT: "battle",
    EventKind.ROUND: "chronomancer",
    EventKind.PAIRINGS: "die",
    EventKind.DEATH: "necromancer",
    EventKind.LEVEL: "grimoire",
    EventKind.CORRECTION: "sigilist",
    EventKind.NOTICE: "banner",
    EventKind.GAZETTE: "scroll",
    EventKind.SEASON: "crown",
}


class EventQuerySet(models.QuerySet["Event"]):
    def standing(self) -> "EventQuerySet":
        return self.filter(is_withdrawn=False)

    def public(self) -> "EventQuerySet":
        """Those that may leave the site, for a feed or a chat."""
        return self.standing().filter(is_private=False)


class Event(models.Model):
    """One item of a campaign's news. Neither its `text` nor its `facts` holds a username."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="events")
    kind = models.CharField(max_length=12, choices=EventKind)
    text = models.TextField()
    facts = models.JSONField(default=dict)
    at = models.DateTimeField(default=timezone.now)

    # What it is about: a round, a game or battle, or a warband or kingdom.
    round = models.ForeignKey(Round, null=True, on_delete=models.CASCADE, related_name="events")
    game = models.UUIDField(null=True, db_index=True)
    member = models.UUIDField(null=True, db_index=True)
    # Who wrote a notice, for their quota.
    changed_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+"
    )

    is_private = models.BooleanField(default=False)
    is_withdrawn = models.BooleanField(default=False)

    objects = EventQuerySet.as_manager()

    class Meta:
        ordering = ["-at", "-id"]
        indexes = [models.Index(fields=["campaign", "-at"])]
        constraints = [
            models.UniqueConstraint(
                fields=["game"],
                condition=models.Q(kind="result", is_withdrawn=False),
                name="one_result_for_a_game",
            )
        ]

    def get_absolute_url(self) -> str:
        """Return the members' page about it."""
        kind = self.campaign.its_kind
        if self.game:
            return reverse(kind.game_route, args=[self.campaign_id, self.game])
        if self.round and self.kind == EventKind.GAZETTE:
            return reverse("campaigns:gazette", args=[self.campaign_id, self.round.number])
        if self.round:
            return self.round.get_absolute_url()
        return self.campaign.get_absolute_url()

    @property
    def has_a_page(self) -> bool:
        return bool(self.game or self.round_id)

    @property
    def plain_text(self) -> str:
        return as_plain_text(self.text) if self.is_notice else self.text

    @property
    def headline(self) -> str:
        return self.plain_text.partition("\n")[0]

    @property
    def is_notice(self) -> bool:
        """Its text is then Markdown."""
        return self.kind == EventKind.NOTICE

    @property
    def emblem(self) -> str:
        return _EMBLEMS[EventKind(self.kind)]
