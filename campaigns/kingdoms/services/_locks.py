"""Every write locks the campaign first, and then reads again whatever it depends on."""

from django.db.models import Model

from campaigns.kingdoms.models import KingdomsCampaign
from campaigns.services.setup import locked, running
from common.refusals import Refusal


def lock_campaign(campaign: KingdomsCampaign, *, even_if_ended: bool = False) -> KingdomsCampaign:
    """Lock the campaign, and bring this copy of it up to date."""
    (locked if even_if_ended else running)(campaign)
    stored = KingdomsCampaign.objects.values_list("house_rules", "ended_on").get(pk=campaign.pk)
    campaign.house_rules, campaign.ended_on = stored
    vars(campaign).pop("rules", None)
    return campaign


def check_still_there(row: Model) -> None:
    """Refuse a row that was removed after it was read. One that is not saved yet passes."""
    if not (row._state.adding or type(row)._default_manager.filter(pk=row.pk).exists()):
        raise Refusal(f"That {row._meta.verbose_name} has been removed.")
