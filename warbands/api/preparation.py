from uuid import UUID

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel

from common.api import Body
from common.users import user_of
from warbands.access import warband_to_read
from warbands.api.actions import perform
from warbands.api.answers import RosterOut, SpellOfferOut, spell_offer_out
from warbands.api.requests import AttemptIn
from warbands.roster.places import table_places
from warbands.services import preparation
from warbands.services.spellcraft import offers
from warbands.state import State

router = Router(tags=["Before a game"])


class FigureIn(Body):
    figure: str


class StayIn(FigureIn):
    stays: bool = True


class FeeOut(BaseModel):
    figure: UUID
    fee: int
    health_if_unpaid: int


class PreparationOut(BaseModel):
    game: int
    too_many_to_field: bool
    fees: list[FeeOut]
    spells: list[SpellOfferOut]


@router.get("/{warband_id}/before-game", response=PreparationOut)
def before_game(request: HttpRequest, warband_id: str) -> PreparationOut:
    state = State(warband_to_read(user_of(request), warband_id))
    return PreparationOut(
        game=state.next_game,
        too_many_to_field=bool(table_places(state).excess),
        fees=[
            FeeOut(figure=figure.pk, fee=fee, health_if_unpaid=health)
            for figure, fee, health in preparation.fees_due(state)
        ],
        spells=[spell_offer_out(offer) for offer in offers(state, "before")],
    )


@router.post("/{warband_id}/casts", response=RosterOut)
def cast_spell(request: HttpRequest, warband_id: str, body: AttemptIn) -> RosterOut:
    """Try a spell before the next game. The journal's last entry says how it went."""
    return perform(request, warband_id, preparation.cast_spell, attempt=body.attempt())


@router.post("/{warband_id}/fees", response=RosterOut)
def pay_injury_fee(request: HttpRequest, warband_id: str, body: FigureIn) -> RosterOut:
    return perform(request, warband_id, preparation.pay_injury_fee, figure=body.figure)


@router.post("/{warband_id}/reserve", response=RosterOut)
def leave_behind(request: HttpRequest, warband_id: str, body: StayIn) -> RosterOut:
    return perform(request, warband_id, preparation.leave_behind, figure=body.figure, stays=body.stays)
