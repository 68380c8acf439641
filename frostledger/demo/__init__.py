"""A made-up club, played out through the real services from seeded dice."""

from random import Random

from django.contrib.auth.hashers import make_password
from django.db import transaction

from frostledger.accounts.models import User
from frostledger.demo import _seasons, frostgrave, kingdoms
from frostledger.demo._gazette import post_gazettes
from frostledger.demo._stories import add_stories
from frostledger.demo.cast import ORGANISER, PASSWORD, PLAYER, USERNAMES

__all__ = ["HOW_TO_SIGN_IN", "ORGANISER", "PASSWORD", "PLAYER", "build_once"]

HOW_TO_SIGN_IN = f"This is a demo. Sign in as {PLAYER} or {ORGANISER}, with the password {PASSWORD}"


@transaction.atomic
def build_once() -> None:
    if User.objects.filter(username=ORGANISER).exists():
        return
    password = make_password(PASSWORD)
    users = [User.objects.create(username=name, password=password) for name in USERNAMES]
    kingdoms.build(users[:4], Random(3))
    frostgrave.build(users, Random(7))
    _seasons.build(users, Random(11))
    add_stories(users[1], Random(11))
    post_gazettes()
