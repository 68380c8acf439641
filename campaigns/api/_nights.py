"""Club night, for a campaign of any kind."""

from datetime import time
from typing import Any
from uuid import UUID

from django.http import HttpRequest
from ninja import Router
from pydantic import AliasChoices, BaseModel, Field

from campaigns.access import campaign_to_read, member_in, one_of
from campaigns.models import Round
from campaigns.season._nights import Night
from campaigns.services import _nights
from common.api import Body
from common.users import user_of

router = Router(tags=["Club night, for either kind of campaign"])

_ROUND = "/{campaign_id}/rounds/{round_number}"


class EveningIn(Body):
    """What is left out of these stays as it is."""

    starts_at: time | None = Field(None, description="By the club's clock, such as 19:30.")
    place: str = ""
    briefing: str = ""

    def arguments(self, round_: Round | None = None) -> dict[str, Any]:
        """Return the whole body as a service takes it."""
        others, evening = dict(self), {}
        for name in EveningIn.model_fields:
            sent = others.pop(name)
            evening[name] = getattr(round_, name) if round_ and name not in self.model_fields_set else sent
        return others | {"evening": _nights.Evening(**evening)}


class AttendanceIn(Body):
    warband: str = Field(
        validation_alias=AliasChoices("warband", "kingdom"), description="A kingdom's id can go as `kingdom`."
    )
    coming: bool | None = Field(description="Null takes the answer back.")


class PresenceOut(BaseModel):
    id: UUID
    name: str
    player: str
    coming: bool | None
    game: UUID | None
    table: int | None


def _presences(round_: Round) -> list[PresenceOut]:
    return [
        PresenceOut(
            id=one.member.id,
            name=one.member.name,
            player=one.member.player,
            coming=one.coming,
            game=one.game.id if one.game else None,
            table=one.game.table if one.game else None,
        )
        for one in Night(round_).presences
    ]


def _round(request: HttpRequest, campaign_id: str, number: int) -> Round:
    return one_of(campaign_to_read(user_of(request), campaign_id, any_kind=True).rounds.all(), number=number)


@router.get(f"{_ROUND}/attendance", response=list[PresenceOut])
def list_attendance(request: HttpRequest, campaign_id: str, round_number: int) -> list[PresenceOut]:
    return _presences(_round(request, campaign_id, round_number))


@router.post(f"{_ROUND}/attendance", response=list[PresenceOut])
def say_who_is_coming(
    request: HttpRequest, campaign_id: str, round_number: int, body: AttendanceIn
) -> list[PresenceOut]:
    """A player answers for their own sides, and an organiser for any."""
    round_ = _round(request, campaign_id, round_number)
    member = member_in(round_.campaign, body.warband)
    _nights.say_who_is_coming(round_=round_, answers={member.id: body.coming}, by=user_of(request))
    return _presences(round_)
