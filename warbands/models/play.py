"""A game in progress. It is the player's scratch pad, so it is not journalled: only its post-game is."""

import secrets
import uuid

from django.db import models
from django.urls import reverse

from common.text import NAME_LENGTH
from warbands.models.warband import Warband


def _new_join_token() -> str:
    return secrets.token_urlsafe(12)


class Match(models.Model):
    """One game on one table, with one log of taps. It changes no warband."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    # The one that started it, whose rules and bestiary the table goes by.
    warband = models.ForeignKey(Warband, null=True, on_delete=models.SET_NULL, related_name="+")
    # The campaign's game, and whether that was made for this match and so goes if this is thrown away.
    meeting = models.UUIDField(null=True, db_index=True)
    made_its_meeting = models.BooleanField(default=False)
    scenario = models.CharField(max_length=NAME_LENGTH, blank=True)
    cooperative = models.BooleanField(default=False)
    # Empty in a game from the first release, which has as many as the rules place.
    treasures = models.PositiveSmallIntegerField(null=True)
    # The key of the table that is rolled on when a treasure is lifted, if any.
    encounters = models.CharField(max_length=80, blank=True)
    join_token = models.CharField(max_length=32, unique=True, default=_new_join_token)
    started = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["started"]

    def get_absolute_url(self) -> str:
        return reverse("table:watch", args=[self.pk])


class Seat(models.Model):
    """A side of a match: a warband, or a guest whose figures the site does not know."""

    match = models.ForeignKey(Match, on_delete=models.CASCADE, related_name="seats")
    place = models.PositiveSmallIntegerField()
    warband = models.ForeignKey(Warband, null=True, on_delete=models.SET_NULL, related_name="+")
    # Kept when a warband takes the guest's seat, since the campaign's game may go by it.
    guest = models.CharField(max_length=NAME_LENGTH, blank=True)
    # The count that the campaign's game was last given for the guest. Any other there was typed, and stays.
    guest_treasures = models.PositiveSmallIntegerField(default=0)
    # The warband as it plays, so that its post-game changes nothing on the other phones.
    sheet = models.JSONField(default=dict)
    # The position in the warband's journal that the sheet was last checked against.
    stamp = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["place"]
        constraints = [
            models.UniqueConstraint(fields=["match", "place"], name="one_seat_for_a_place"),
            models.UniqueConstraint(fields=["match", "warband"], name="one_seat_for_a_warband"),
        ]

    @property
    def guest_name(self) -> str:
        return self.guest or f"Player {self.place + 1}"

    @property
    def name(self) -> str:
        return self.warband.name if self.warband else self.guest_name


class Play(models.Model):
    """A warband's player is at the table. A seat that another phone acts for has none."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    warband = models.ForeignKey(Warband, on_delete=models.CASCADE, related_name="plays")
    # The warband's next game when it began.
    number = models.PositiveIntegerField()
    meeting = models.UUIDField(null=True)
    scenario = models.CharField(max_length=NAME_LENGTH, blank=True)
    players = models.PositiveSmallIntegerField()
    # The ids of the clubmates' warbands that it faces.
    rivals = models.JSONField(default=list)
    started = models.DateTimeField(auto_now_add=True)
    seat = models.OneToOneField(Seat, on_delete=models.CASCADE, related_name="play")

    class Meta:
        ordering = ["started"]


class PlayTap(models.Model):
    match = models.ForeignKey(Match, on_delete=models.CASCADE, related_name="taps")
    # Whose phone sent it.
    seat = models.ForeignKey(Seat, on_delete=models.CASCADE, related_name="taps")
    play = models.ForeignKey(Play, null=True, on_delete=models.SET_NULL, related_name="taps")
    position = models.PositiveIntegerField()
    # Chosen by the phone, so that a tap that is sent again is booked once.
    key = models.CharField(max_length=32)
    body = models.JSONField()

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["match", "position"], name="one_play_tap_for_a_position"),
            models.UniqueConstraint(fields=["match", "key"], name="a_tap_is_booked_once"),
        ]
