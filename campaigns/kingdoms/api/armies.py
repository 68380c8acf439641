from collections import Counter
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import Field

from campaigns.kingdoms.access import army_of, own_kingdom
from campaigns.kingdoms.api.answers import Answer, BothUnits
from campaigns.kingdoms.models import Army
from campaigns.kingdoms.printing import army_sheet
from campaigns.kingdoms.realm import allowance_of
from campaigns.kingdoms.rules.armies import Allowance, Choice, Verdict, judge, judge_counts
from campaigns.kingdoms.rules.elements import ElementType, element_types, type_id, type_ids
from campaigns.kingdoms.rules.settings import Amount, Rules
from campaigns.kingdoms.services import armies
from common.api import Body, Whole
from common.numbers import check_range
from common.pdf import pdf_response
from common.users import user_of
from warbands.rules.experience import MAX_TALLY

router = Router(tags=["Armies"])


class CheckIn(Body):
    bgfw_points: Amount
    elements: dict[str, Whole] = Field(description="Counts by type, the general included.")
    general: str | None = None
    barred: list[str] = []
    most: dict[str, Whole] = {}
    hott_limit_binds: bool = False


class VerdictOut(Answer):
    budget_ap: int
    total_ap: int
    elements: int
    cheap_elements: int
    legal: bool
    problems: list[str]
    warnings: list[str]


class ArmyIn(Body):
    name: str = ""
    budget: Amount
    elements: list[Choice]
    barred: list[str] = []
    kingdom: str | None = Field(None, description="One of yours, whose list and buildings then apply.")


class ArmyOut(Answer):
    id: UUID
    name: str
    kingdom: UUID | None
    budget: BothUnits
    barred: list[str]
    elements: list[Choice]
    archived: bool
    verdict: VerdictOut


def _army_out(army: Army) -> ArmyOut:
    verdict = judge(army.choices, allowance_of(army))
    return ArmyOut.model_validate(
        vars(army) | {"kingdom": army.kingdom_id, "elements": army.choices, "verdict": verdict}
    )


def _by_type(counts: dict[str, int]) -> Counter[str]:
    totals: Counter[str] = Counter()
    for name, count in counts.items():
        totals[type_id(name)] += check_range(count, 0, MAX_TALLY, what="A count of elements")
    return totals


def _save(request: HttpRequest, army: Army, body: ArmyIn) -> ArmyOut:
    # It may keep a kingdom that has left or changed hands.
    if body.kingdom != str(army.kingdom_id or ""):
        army.kingdom = own_kingdom(user_of(request), body.kingdom) if body.kingdom else None
    return _army_out(
        armies.save_army(
            army=army, name=body.name, budget=body.budget, choices=body.elements, barred=body.barred
        )
    )


@router.get("/elements", response=list[ElementType], auth=None)
def list_element_types(request: HttpRequest) -> list[ElementType]:
    return list(element_types().values())


@router.post("/check", response=VerdictOut, auth=None)
def check_army(request: HttpRequest, body: CheckIn) -> Verdict:
    allowance = Allowance(
        budget=body.bgfw_points,
        barred=type_ids(body.barred),
        most=_by_type(body.most),
        rules=Rules(hott_limit_binds=body.hott_limit_binds),
    )
    return judge_counts(_by_type(body.elements), [type_id(body.general)] if body.general else [], allowance)


@router.get("", response=list[ArmyOut])
def list_armies(request: HttpRequest) -> list[ArmyOut]:
    return list(map(_army_out, user_of(request).armies.all()))


@router.post("", response=ArmyOut)
def save_army(request: HttpRequest, body: ArmyIn) -> ArmyOut:
    """It need not be legal."""
    return _save(request, Army(owner=user_of(request)), body)


@router.get("/{army_id}", response=ArmyOut)
def get_army(request: HttpRequest, army_id: str) -> ArmyOut:
    return _army_out(army_of(user_of(request), army_id))


@router.put("/{army_id}", response=ArmyOut)
def replace_army(request: HttpRequest, army_id: str, body: ArmyIn) -> ArmyOut:
    """This restores one that is archived."""
    army = army_of(user_of(request), army_id)
    army.archived = False
    return _save(request, army, body)


@router.delete("/{army_id}", response=ArmyOut)
def archive_army(request: HttpRequest, army_id: str) -> ArmyOut:
    armies.archive_army(army=(army := army_of(user_of(request), army_id)), archived=True)
    return _army_out(army)


@router.get("/{army_id}/sheet.pdf")
def get_army_sheet(request: HttpRequest, army_id: str, paper: str = "a4") -> HttpResponse:
    army = army_of(user_of(request), army_id)
    return pdf_response(army_sheet(army, paper=paper), title=army.name)
