from abc import ABC, abstractmethod
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from common import quotas
from common.refusals import Refusal
from frostledger.accounts.models import User


class ImportCommand(BaseCommand, ABC):
    @abstractmethod
    def bring_in(self, file: Path, owner: User) -> str:
        """Returns what to print."""

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--owner", required=True, metavar="NAME", help="the username that it goes to")

    def handle(self, *args: Any, file: Path, owner: str, **options: Any) -> None:
        try:
            with quotas.lifted():
                self.stdout.write(self.bring_in(file, User.objects.get_by_natural_key(owner)))
        except User.DoesNotExist:
            raise CommandError(f"There is no user called {owner}.") from None
        except OSError as error:
            raise CommandError(f"{file} cannot be read: {error.strerror}.") from None
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
