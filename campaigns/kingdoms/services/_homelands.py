"""Giving a kingdom the land that it starts with. The caller holds the campaign's lock."""

from collections import defaultdict

from campaigns.kingdoms.models import Kingdom, KingdomsCampaign, Territory
from campaigns.kingdoms.rules._land import DeedKind
from campaigns.kingdoms.services._deeds import add_deed, following_deeds
from common.users import User


def free_homelands(campaign: KingdomsCampaign) -> dict[int | None, list[Territory]]:
    """Return, by number, those whose capital is unclaimed."""
    homelands = defaultdict(list)
    for territory in campaign.territories.exclude(homeland=None):
        homelands[territory.homeland].append(territory)
    return {
        number: lands
        for number, lands in homelands.items()
        if any(land.is_capital and not land.holder_id for land in lands)
    }


def take_homeland(kingdom: Kingdom, *, round_number: int | None = None, by: User) -> None:
    """It takes back the one that it had, or else the one that others have taken least of, if any is free."""
    campaign = kingdom.campaign
    if not (free := free_homelands(campaign)):
        return
    former = set(kingdom.deeds.filter(kind=DeedKind.HOMELAND).values_list("territory__homeland", flat=True))
    chosen = min(
        free, key=lambda number: (number not in former, sum(bool(t.holder_id) for t in free[number]))
    )
    with following_deeds(campaign, free[chosen], by=by):
        for territory in free[chosen]:
            add_deed(
                campaign, DeedKind.HOMELAND, territory=territory, kingdom=kingdom, round_number=round_number
            )
