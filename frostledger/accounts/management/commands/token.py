from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from frostledger.accounts.models import User
from frostledger.accounts.tokens import issue_token


class Command(BaseCommand):
    help = "Print a new API token for a user. Only its hash is stored."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        try:
            user = User.objects.get_by_natural_key(username)
        except User.DoesNotExist:
            raise CommandError(f"There is no user called {username}.") from None
        self.stdout.write(issue_token(user=user, label="Made on the command line"))
