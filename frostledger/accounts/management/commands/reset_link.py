from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from frostledger.accounts.models import User
from frostledger.accounts.resets import reset_path


class Command(BaseCommand):
    help = "Print a link with which a user sets a new password. It works once, for three days."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        try:
            user = User.objects.get_by_natural_key(username)
        except User.DoesNotExist:
            user = None
        if user is None or not user.is_active:
            raise CommandError(f"There is no active user called {username}.")
        if not settings.SITE_URL:
            self.stdout.write("FROSTLEDGER_URL is not set, so put the site's address in front of this:")
        self.stdout.write(settings.SITE_URL + reset_path(user))
