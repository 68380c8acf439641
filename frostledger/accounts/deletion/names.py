"""Taking a player's name off the site. It rewrites only a name in a journal."""

import secrets
from dataclasses import replace

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Q, Value
from django.db.models.functions import Replace
from django.utils import timezone

from campaigns.kingdoms import models as kingdoms
from campaigns.kingdoms.services.table import tapped_by
from campaigns.season.final import rename_player
from campaigns.services.membership import took_over
from frostledger.accounts.lockout import lift_lockouts
from frostledger.accounts.models import User
from warbands.models import Entry, Line, Variant
from warbands.rules.lines import Fact, LineKind


def anonymise(user: User) -> None:
    """The row stays, empty and inactive, since journals hold its id."""
    alias = _unused_alias()
    _rename_in_warbands(user, alias)
    _rename_in_kingdoms(user, alias)
    _rename_in_final_tables(user, alias)
    about_them = {"content_type": ContentType.objects.get_for_model(User), "object_id": str(user.pk)}
    LogEntry.objects.filter(**about_them).update(object_repr=alias)
    lift_lockouts(user.username)
    user.groups.clear()
    user.user_permissions.clear()
    blank = User(pk=user.pk, username=alias, is_active=False, date_joined=timezone.now())
    blank.set_unusable_password()  # which also ends every session
    blank.save()


def _unused_alias() -> str:
    while True:
        alias = f"former-player-{secrets.token_hex(2)}"
        if not User.objects.filter(name_key=alias).exists():
            return alias


def _rename_in_warbands(user: User, alias: str) -> None:
    imported = Q(warband__owner=user, by_name=user.username)
    # A claim is one line. All of it goes, since it ends with what the organiser called the player.
    text = took_over(alias, "them")
    for entry in Entry.objects.filter(Q(by=user) | imported, variant=Variant.CLAIM):
        entry.summary = text
        entry.details = [_claimed_by(alias, line, text).stored() for line in entry.lines]
        entry.save(update_fields=["summary", "details"])
    Entry.objects.filter(imported).update(by_name=alias)


def _claimed_by(alias: str, line: Line, text: str) -> Line:
    facts: dict[str, Fact] = (
        {"player": alias, "kept_for": ""} if line.kind == LineKind.CLAIMED else line.facts
    )
    return replace(line, text=text, facts=facts)


def _rename_in_kingdoms(user: User, alias: str) -> None:
    name = user.username
    kingdoms.Entry.objects.filter(kingdom__owner=user, by_name=name).update(by_name=alias)
    kingdoms.Tap.objects.filter(phone_of=name).update(
        phone_of=alias, summary=Replace("summary", Value(tapped_by(name)), Value(tapped_by(alias)))
    )
    # Every campaign's, since a former organiser is no longer linked to theirs.
    for pk, changes in kingdoms.Battle.objects.exclude(changes=[]).values_list("pk", "changes"):
        if any(change["by"] == name for change in changes):
            battle = kingdoms.Battle.objects.select_for_update().get(pk=pk)
            battle.changes = [each | {"by": alias} if each["by"] == name else each for each in battle.changes]
            battle.save(update_fields=["changes"])


def _rename_in_final_tables(user: User, alias: str) -> None:
    warbands = user.warbands.filter(enrolments__kept_for="").values_list("pk", flat=True)
    rename_player(user, alias, [*warbands, *user.kingdoms.filter(kept_for="").values_list("pk", flat=True)])
