from uuid import UUID

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from common.api import Body, Whole
from common.users import user_of
from warbands.access import warband_to_read
from warbands.api.actions import perform
from warbands.api.answers import RosterOut
from warbands.api.requests import ThrowIn
from warbands.roster._rite_offers import RiteOffer, rite_offers
from warbands.roster._rites import gold_for
from warbands.services._lost_levels import give_up_advance
from warbands.services._undertakings import Wish, undertake
from warbands.state import State

router = Router(tags=["Between games"])


class RiteIn(ThrowIn):
    rite: str = Field(description="An offer's key or name.")
    figure: str = Field("", description="The id of one of its figures, where it has several.")
    choose: list[str] = Field([], description="One name from each of its groups.")
    times: Whole = 1
    gold: Whole | None = Field(None, description="The cost, where it is not known.")


class ForfeitIn(Body):
    advance: str = Field(description="A name from `give_up` in the level choices.")


class RiteOfferOut(BaseModel):
    key: str
    name: str
    summary: str
    closed: str
    needs: int | None
    gold: int | None = Field(description="Before the price of what is chosen. Null where it is not known.")
    repeats: bool
    figures: list[UUID]
    groups: dict[str, list[str]]


def _offer_out(state: State, offer: RiteOffer) -> RiteOfferOut:
    rite = offer.rite
    return RiteOfferOut(
        key=offer.key,
        name=offer.name,
        summary=offer.source.summary,
        closed=offer.closed,
        needs=offer.needs,
        gold=None if rite.cost.gold_unknown else gold_for(state, offer.plan(None)),
        repeats=rite.repeats,
        figures=[figure.pk for figure, closed in offer.subjects if not closed],
        groups={group: [kind.name for kind in state.catalogue.group(group)] for group in rite.choose},
    )


@router.get("/{warband_id}/rites", response=list[RiteOfferOut])
def list_rites(request: HttpRequest, warband_id: str) -> list[RiteOfferOut]:
    """What the warband's books, items and figures let it do between games."""
    state = State(warband_to_read(user_of(request), warband_id))
    return [_offer_out(state, offer) for offer in rite_offers(state)]


@router.post("/{warband_id}/rites", response=RosterOut)
def undertake_rite(request: HttpRequest, warband_id: str, body: RiteIn) -> RosterOut:
    """The journal's last entry says how it went."""
    wish = Wish(throw=body.throw(), **body.model_dump(exclude={"rolls", "choices"}))
    return perform(request, warband_id, undertake, wish=wish)


@router.post("/{warband_id}/levels/lost", response=RosterOut)
def give_up(request: HttpRequest, warband_id: str, body: ForfeitIn) -> RosterOut:
    """Give up the advance that goes with a lost level."""
    return perform(request, warband_id, give_up_advance, advance=body.advance)
