"""Sets the warbands that an organiser keeps for others apart from their own."""

from dataclasses import dataclass, field
from uuid import UUID

from django import template

from campaigns.models import Campaign, Enrolment
from warbands.models import Warband

register = template.Library()


@dataclass
class Keeping:
    campaign: Campaign
    warbands: list[tuple[str, Warband]] = field(default_factory=list)  # each after its player's name


@dataclass(frozen=True)
class SortedWarbands:
    own: list[Warband]
    archived: list[Warband]
    kept: list[Keeping]


@register.simple_tag
def sorted_by_player(warbands: list[Warband], archived: list[Warband]) -> SortedWarbands:
    """A kept warband goes under the latest campaign that it was kept in."""
    everything = [*warbands, *archived]
    enrolments = Enrolment.objects.filter(warband__in=everything).exclude(kept_for="")
    latest = {each.warband_id: each for each in enrolments.select_related("campaign").order_by("joined")}
    kept: dict[UUID, Keeping] = {}
    for warband in everything:
        if enrolment := latest.get(warband.pk):
            keeping = kept.setdefault(enrolment.campaign_id, Keeping(enrolment.campaign))
            keeping.warbands.append((enrolment.kept_for, warband))
    for keeping in kept.values():
        keeping.warbands.sort(key=lambda pair: pair[0].casefold())
    return SortedWarbands(
        own=[warband for warband in warbands if warband.pk not in latest],
        archived=[warband for warband in archived if warband.pk not in latest],
        kept=sorted(kept.values(), key=lambda keeping: keeping.campaign.created, reverse=True),
    )
