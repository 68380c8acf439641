"""The one order of locks: campaigns by id, then warbands by id."""

from collections.abc import Collection
from uuid import UUID

from django.db import connection, transaction

from campaigns.models import Campaign, Enrolment
from warbands.models import Warband


def lock_in_order(warbands: Collection[UUID], *, campaigns: Collection[UUID] = ()) -> None:
    """Lock `campaigns` and those that the warbands are in, and then the warbands."""
    if not connection.features.has_select_for_update:
        return  # SQLite's writers take turns from the start of each transaction
    playing = Enrolment.objects.active().filter(warband__in=warbands).values_list("campaign", flat=True)
    wanted = {*playing.all(), *campaigns}
    while True:
        with transaction.atomic():
            list(Campaign.objects.filter(pk__in=wanted).order_by("pk").select_for_update().values("pk"))
            list(Warband.objects.filter(pk__in=warbands).order_by("pk").select_for_update().values("pk"))
            # Joining takes the warband's lock, so from here on none can.
            if not (joined := set(playing.all()) - wanted):
                return
            wanted |= joined
            transaction.set_rollback(True)  # which lets go of these locks, to take them again in order
