from uuid import UUID

from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import Field

from campaigns.kingdoms._map_sheet import map_sheet
from campaigns.kingdoms.access import campaign_to_organise, campaign_to_read, force_in
from campaigns.kingdoms.api.answers import Answer, Removed
from campaigns.kingdoms.api.battles import ONE, to_fight, to_read
from campaigns.kingdoms.api.lists import TerritoryOut, territories_out
from campaigns.kingdoms.models import Battle
from campaigns.kingdoms.realm import Realm
from campaigns.kingdoms.rules.combat import Role, enemy_of
from campaigns.kingdoms.services import _conquest, _maps
from campaigns.kingdoms.services._prizes import frontier_for, prizes_of, report_deed
from common.api import Body, Whole
from common.confirming import Loss
from common.pdf import pdf_response
from common.users import user_of

router = Router(tags=["Kingdoms: the map"])


class MapIn(Body):
    players: Whole
    seed: Whole | None = Field(None, description="The same seed gives the same map. By default it is random.")


class AimIn(Body):
    territory: str = Field(description="Its id or name.")


class AimOut(Answer):
    takes: UUID | None = Field(description="What the side takes by winning. The report fixes it.")
    is_chosen: bool = Field(description="False if the site picked it, for want of a choice that is open.")
    open: list[UUID]


def _aims_out(battle: Battle) -> dict[Role, AimOut]:
    if not battle.is_conquest:
        return {}
    realm, sides = Realm(battle.campaign), battle.sides
    frontier = frontier_for(realm, report_deed(battle))
    return {
        role: AimOut(
            takes=prize.territory.pk if prize.territory else None,
            is_chosen=prize.is_chosen,
            open=[land.pk for land in frontier.open_to(sides[role].kingdom, sides[enemy_of(role)].kingdom)],
        )
        for role, prize in prizes_of(battle, realm).items()
    }


@router.post("/{campaign_id}/map", response=list[TerritoryOut])
def roll_map(request: HttpRequest, campaign_id: str, body: MapIn) -> list[TerritoryOut]:
    """Replace the whole board with a new map, until the first battle begins."""
    campaign = campaign_to_organise(user := user_of(request), campaign_id)
    _maps.roll_map(campaign=campaign, by=user, **dict(body))
    return territories_out(campaign)


@router.get("/{campaign_id}/map.pdf")
def get_map_sheet(
    request: HttpRequest, campaign_id: str, after_round: int | None = None, paper: str = "a4"
) -> HttpResponse:
    """As it stands, or after a round. Round 0 is the start."""
    campaign = campaign_to_read(user_of(request), campaign_id)
    pdf = map_sheet(campaign, round_number=after_round, paper=paper)
    return pdf_response(pdf, title=f"{campaign.name} map")


@router.get("/{campaign_id}/map/removal", response=Loss)
def preview_removing_map(request: HttpRequest, campaign_id: str) -> Loss:
    return _maps.preview_new_board(campaign_to_organise(user_of(request), campaign_id), is_rolled=False)


@router.delete("/{campaign_id}/map", response=Removed)
def remove_map(request: HttpRequest, campaign_id: str) -> Removed:
    """Remove every territory, until the first battle begins."""
    _maps.clear_board(campaign=campaign_to_organise(user_of(request), campaign_id), by=user_of(request))
    return Removed()


@router.get(f"{ONE}/aims", response=dict[Role, AimOut])
def list_aims(request: HttpRequest, campaign_id: str, battle_id: str) -> dict[Role, AimOut]:
    """Empty unless the battle is a conquest."""
    return _aims_out(to_read(request, campaign_id, battle_id))


@router.put(f"{ONE}/aims/{{role}}", response=dict[Role, AimOut])
def choose_aim(
    request: HttpRequest, campaign_id: str, battle_id: str, role: str, body: AimIn
) -> dict[Role, AimOut]:
    """Choose the province that a side fights for. After the report, this changes what it took."""
    battle = to_fight(request, campaign_id, battle_id)
    kingdom = force_in(battle, role).kingdom_id
    return _aims_out(
        _conquest.choose_aim(battle=battle, kingdom=kingdom, territory=body.territory, by=user_of(request))
    )
