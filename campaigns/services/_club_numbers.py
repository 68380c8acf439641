from django.db import transaction

from campaigns.models import Campaign
from campaigns.services.setup import running, set_campaign_rules
from common.users import User
from warbands.services._club_numbers import Changes
from warbands.services.house_rules import with_numbers


@transaction.atomic
def set_campaign_numbers(*, campaign: Campaign, changes: Changes, by: User) -> None:
    """Change some of the books' numbers for every warband in it. Its other rules stay as they are."""
    if house_rules := with_numbers(running(campaign).frostgrave, changes):
        set_campaign_rules(campaign=campaign, house_rules=house_rules, by=by)
