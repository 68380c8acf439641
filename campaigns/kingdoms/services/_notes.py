"""What a battle's page says has been done to it."""

from django.utils import timezone

from campaigns.kingdoms.models import Battle
from common.users import User


def note(battle: Battle, text: str, by: User, kind: str = "", **facts: str) -> None:
    """Add to the battle's changes, which the caller saves."""
    today = timezone.localdate().isoformat()
    battle.changes.append({"by": by.get_username(), "on": today, "text": text, "kind": kind, "facts": facts})
