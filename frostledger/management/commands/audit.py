from typing import Any

from django.core.management.base import BaseCommand, CommandError

from campaigns.models import Campaign
from campaigns.services.audit import audit_campaign, wrongly_awaited
from common.text import counted
from warbands.models import Warband
from warbands.services.audit import audit


class Command(BaseCommand):
    help = "Check that every warband and kingdom agrees with its journal, and every result with its reports."

    def handle(self, *args: Any, **options: Any) -> None:
        warbands = list(Warband.objects.all())
        faults = [
            f"{warband.name} ({warband.pk}): {fault}" for warband in warbands for fault in audit(warband)
        ]
        for campaign in Campaign.objects.all():
            faults += [f"{campaign.name} ({campaign.pk}): {fault}" for fault in audit_campaign(campaign)]
            for notice in wrongly_awaited(campaign):
                self.stdout.write(f"Note: {campaign.name} ({campaign.pk}): {notice}")
        if faults:
            raise CommandError("\n".join(faults))
        self.stdout.write(f"Checked {counted(len(warbands), 'warband')}: all agree with their journals.")
