from typing import Any

from django.core.management.base import BaseCommand
from django.db import transaction

from spells.catalogue import load_spells
from warbands.catalogue import load_warband_content


class Command(BaseCommand):
    help = "Load or update the shipped catalogue. Edits made in the admin are kept."

    @transaction.atomic
    def handle(self, *args: Any, **options: Any) -> None:
        load_spells()
        load_warband_content()
