from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Subquery, Sum

from campaigns.models import Campaign
from warbands.models import Departure, Figure, Report, Warband


@dataclass(frozen=True)
class Standing:
    rank: int
    warband: Warband
    treasures: int
    transcended: bool


def standings(campaign: Campaign) -> list[Standing]:
    """By experience earned, so that spending it costs no place. Equals share a rank: 1, 1, 3."""
    treasures = Report.objects.filter(warband=OuterRef("pk")).values("warband").annotate(sum=Sum("treasures"))
    warbands = (
        Warband.objects.filter(enrolment__campaign=campaign)
        .select_related("owner", "school")
        .annotate(treasures=Subquery(treasures.order_by().values("sum")))
        .annotate(
            transcended=Exists(Figure.objects.filter(warband=OuterRef("pk"), departure=Departure.TRANSCENDED))
        )
        .order_by("-xp_earned", "name", "created")
    )
    rows: list[Standing] = []
    for place, warband in enumerate(warbands, start=1):
        tied = rows and rows[-1].warband.xp_earned == warband.xp_earned
        rows.append(
            Standing(rows[-1].rank if tied else place, warband, warband.treasures or 0, warband.transcended)
        )
    return rows
