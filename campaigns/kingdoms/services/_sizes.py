"""The size of the battles to come."""

from campaigns.kingdoms.models import KingdomsCampaign
from campaigns.kingdoms.rules.amounts import Points

FIRST_BATTLE = Points.of(1500)


def next_size(campaign: KingdomsCampaign) -> Points:
    """Return the size of the next round to be planned: the house rules', or else the last round's."""
    last = campaign.battle_rounds.last()
    if last is None:
        return campaign.rules.size_of_round(1) or FIRST_BATTLE
    return campaign.rules.size_of_round(last.number + 1) or last.size
