from uuid import UUID

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, ConfigDict, Field

from common.users import user_of
from warbands.access import warband_to_read
from warbands.api.answers import FigureNumber
from warbands.models import Figure, Role
from warbands.roster.careers import Career, careers_of
from warbands.rules.tables import Fate

router = Router(tags=["Games and levels"])


class OutingOut(BaseModel):
    """A figure's part in one game."""

    model_config = ConfigDict(from_attributes=True)

    game: int
    scenario: str
    kills: int
    treasure: int
    out_of_action: bool
    fate: Fate | None = Field(description="What came of going out of action.")
    injuries: list[str]
    came_back: bool = Field(description="Its fate was death, and it lived again.")


class CareerOut(BaseModel):
    id: UUID
    number: FigureNumber
    name: str
    type: str
    departure: str = Field(description="Empty while the figure is in the warband.")
    games: int
    kills: int
    treasure: int
    times_out: int
    outings: list[OutingOut]


def _career_out(figure: Figure, career: Career) -> CareerOut:
    return CareerOut(
        id=figure.pk,
        number=figure.number,
        name=figure.name,
        type=figure.type_name,
        departure=figure.departure,
        games=career.games,
        kills=career.kills,
        treasure=career.treasure,
        times_out=career.times_out,
        outings=[OutingOut.model_validate(outing) for outing in career.outings],
    )


@router.get("/{warband_id}/careers", response=list[CareerOut])
def list_careers(request: HttpRequest, warband_id: str) -> list[CareerOut]:
    """Of everyone who is or was in the warband, in order of joining."""
    warband = warband_to_read(user_of(request), warband_id)
    figures = Figure.objects.filter(warband=warband).exclude(role=Role.SUMMONED).order_by("number")
    careers = careers_of(warband)
    return [_career_out(figure, careers.get(figure.pk, Career())) for figure in figures]
