from typing import Any

from django.core.management.base import BaseCommand, CommandError

from campaigns.kingdoms.models import KingdomsCampaign
from campaigns.kingdoms.services import journal
from campaigns.models import Campaign, Kind
from campaigns.services.audit import audit_results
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
        for campaign in KingdomsCampaign.objects.all():
            faults += [f"{campaign.name} ({campaign.pk}): {fault}" for fault in journal.audit(campaign)]
        for league in Campaign.objects.filter(kind=Kind.FROSTGRAVE):
            faults += [f"{league.name} ({league.pk}): {fault}" for fault in audit_results(league)]
        if faults:
            raise CommandError("\n".join(faults))
        self.stdout.write(f"Checked {counted(len(warbands), 'warband')}: all agree with their journals.")
