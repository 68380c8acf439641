from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from campaigns.kingdoms.api.battles import ONE, to_fight, to_read
from campaigns.kingdoms.models import Battle
from campaigns.kingdoms.rules.combat import ROLES, Combat, Result, Role
from campaigns.kingdoms.rules.table import Side, Table, Use
from campaigns.kingdoms.rules.taps import Action
from campaigns.kingdoms.services import table as service
from common.api import Body, Whole
from common.users import user_of
from warbands.rules.stats import Part

router = Router(tags=["Kingdoms: at the table"])

STEPS_IN_AN_ANSWER = 100


class TapIn(Body):
    action: Action
    moment: Whole | None = Field(
        None, description="The last answer's. If the table has moved on, it is refused."
    )


class PhonesIn(Body):
    one_phone: bool


class TableSideOut(BaseModel):
    cas: int
    lost: list[int]
    stronghold_lost: bool
    ap_lost: int
    breaks_at: int
    uses: list[Use]


class FighterOut(BaseModel):
    element: int | None
    working: list[Part]
    total: int


class CombatOut(BaseModel):
    """A bid is in `working` only once both are in."""

    stage: str
    to_bid: list[Role]
    fighters: dict[Role, FighterOut]
    result: Result | None


class TableOut(BaseModel):
    moment: int
    bound: int
    active: Role | None
    one_phone: bool
    sides: dict[Role, TableSideOut]
    combat: CombatOut | None
    beaten: Role | None
    log: list[str] = Field(
        description=f"A GET gives every step. The answer to a change gives the last {STEPS_IN_AN_ANSWER}."
    )
    earlier_steps: int = Field(0, description="How many steps come before those in `log`.")


def _side_out(side: Side) -> TableSideOut:
    same = {name: getattr(side, name) for name in ("cas", "ap_lost", "uses")}
    return TableSideOut(
        lost=side.lost_elements, stronghold_lost=None in side.lost, breaks_at=side.army.breaks_at, **same
    )


def _combat_out(table: Table, combat: Combat) -> CombatOut:
    fighters = {
        role: FighterOut(
            element=combat.fighters[role].place, working=combat.working(role), total=combat.total(role)
        )
        for role in ROLES
    }
    return CombatOut(stage=combat.stage, to_bid=table.to_bid, fighters=fighters, result=combat.result)


def _table_out(battle: Battle, *, steps: int = STEPS_IN_AN_ANSWER) -> TableOut:
    table = service.table_as_seen(battle)
    log = list(battle.standing_taps.values_list("summary", flat=True))
    return TableOut(
        moment=service.moment_of(battle),
        bound=table.bound,
        active=table.active.role if table.active else None,
        one_phone=battle.one_phone,
        sides={role: _side_out(side) for role, side in table.sides.items()},
        combat=_combat_out(table, table.combat) if table.combat else None,
        beaten=table.defeat.loser.role if table.defeat else None,
        log=log[-steps:],
        earlier_steps=max(0, len(log) - steps),
    )


@router.get(f"{ONE}/table", response=TableOut)
def get_table(request: HttpRequest, campaign_id: str, battle_id: str) -> TableOut:
    return _table_out(to_read(request, campaign_id, battle_id), steps=service.MAX_TAPS)


@router.patch(f"{ONE}/table", response=TableOut)
def share_one_phone(request: HttpRequest, campaign_id: str, battle_id: str, body: PhonesIn) -> TableOut:
    service.share_phone(battle=to_fight(request, campaign_id, battle_id), one_phone=body.one_phone)
    return _table_out(to_read(request, campaign_id, battle_id))


@router.post(f"{ONE}/table", response=TableOut)
def play_at_the_table(request: HttpRequest, campaign_id: str, battle_id: str, body: TapIn) -> TableOut:
    battle = to_fight(request, campaign_id, battle_id)
    service.play(battle=battle, action=body.action, moment=body.moment, by=user_of(request))
    return _table_out(battle)


@router.post(f"{ONE}/table/undo", response=TableOut)
def take_back_at_the_table(request: HttpRequest, campaign_id: str, battle_id: str) -> TableOut:
    service.take_back(battle=(battle := to_fight(request, campaign_id, battle_id)))
    return _table_out(battle)
