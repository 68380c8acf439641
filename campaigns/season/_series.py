"""The seasons that a campaign is linked with."""

import re

from campaigns.models import Campaign, SeasonLink
from common.text import NAME_LENGTH


class Series:
    """Read in one query. A campaign that is linked with none is a series of one."""

    def __init__(self, campaign: Campaign) -> None:
        series = SeasonLink.objects.filter(campaign=campaign.pk).values("series")
        links = list(SeasonLink.objects.filter(series__in=series).select_related("campaign__revision"))
        self.link = next((link for link in links if link.pk == campaign.pk), None)
        number = self.link.number if self.link else 0
        self.earlier = [link.campaign for link in links if link.number < number]
        self.later = [link.campaign for link in links if link.number > number]
        self.seasons = [*self.earlier, campaign, *self.later]

    @property
    def following(self) -> Campaign | None:
        return self.later[0] if self.later else None

    @property
    def has_veterans(self) -> bool:
        return self.link is not None and self.link.veterans


def name_after(name: str) -> str:
    """Suggest the next season's name: "League 2026/27" gives "League 2027/28", and "League", "League 2"."""
    if numbered := re.search(r"(?<![0-9])(?:[0-9]{4}[/–-])?[0-9]{1,4}$", name):
        stem = name[: numbered.start()]
        ending = re.sub("[0-9]+", lambda digits: str(int(digits[0]) + 1).zfill(len(digits[0])), numbered[0])
    else:
        stem, ending = name, " 2"
    return stem[: NAME_LENGTH - len(ending)] + ending
