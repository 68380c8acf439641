"""A visitor's army, which waits in their session and is saved as they sign in or sign up."""

from contextlib import suppress
from typing import Any
from uuid import UUID, uuid4

from django.contrib import messages
from django.contrib.auth.signals import user_logged_in
from django.db import IntegrityError, transaction
from django.dispatch import receiver
from django.http import HttpRequest, QueryDict

from campaigns.kingdoms.access import kingdom_to_plan_for
from campaigns.kingdoms.forms.builder import ArmyForm
from campaigns.kingdoms.models import Army
from campaigns.kingdoms.services import armies
from common.users import User

_WAITING = "waiting_armies"
_MOST_WAITING = 5


def keep_until_signed_in(request: HttpRequest, draft: str) -> UUID:
    """Return the id that the army will have. It takes the place of any of the same name that was waiting."""
    name, waiting = QueryDict(draft).get("name", ""), request.session.get(_WAITING, [])
    army_id = next((each["id"] for each in waiting if each["name"] == name), str(uuid4()))
    others = [each for each in waiting if each["id"] != army_id]
    request.session[_WAITING] = [*others, {"id": army_id, "name": name, "draft": draft}][-_MOST_WAITING:]
    return UUID(army_id)


@receiver(user_logged_in)
def _save_waiting_armies(request: HttpRequest, user: User, **signal: Any) -> None:
    for waiting in request.session.pop(_WAITING, []):
        _save(request, user, waiting["id"], QueryDict(waiting["draft"]))


def _save(request: HttpRequest, user: User, army_id: str, draft: QueryDict) -> None:
    form = ArmyForm(draft)
    if form.is_valid():
        army = Army(id=army_id, owner=user, kingdom=kingdom_to_plan_for(user, draft.get("kingdom")))
        with suppress(IntegrityError), transaction.atomic():  # two taps on Sign in can both find it waiting
            armies.save_army(army=army, **form.details())
        messages.success(request, f"{army.name} is saved.")
