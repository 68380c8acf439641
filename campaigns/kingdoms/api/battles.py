from dataclasses import replace
from datetime import date
from uuid import UUID

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import Field

from campaigns.kingdoms.access import (
    battle_in,
    battle_to_fight,
    campaign_to_organise,
    campaign_to_read,
    force_in,
)
from campaigns.kingdoms.api.answers import Answer, BothUnits, Removed
from campaigns.kingdoms.models import Battle, Ending, Force, Outcome
from campaigns.kingdoms.printing import force_sheet
from campaigns.kingdoms.realm import whole, with_forces
from campaigns.kingdoms.rules.amounts import NOTHING
from campaigns.kingdoms.rules.armies import Choice, Element, Trait
from campaigns.kingdoms.rules.combat import Role
from campaigns.kingdoms.rules.settings import Amount
from campaigns.kingdoms.services import _previews, battles, reports
from campaigns.kingdoms.services._withdrawn import can_be_reinstated
from common.api import Body, Whole
from common.confirming import Loss
from common.pdf import pdf_response
from common.users import User, user_of

router = Router(tags=["Kingdoms: battles"])

ONE = "/{campaign_id}/battles/{battle_id}"
_TERMS = Field(None, description="The battle's `terms` as you saw them. It is refused if they have changed.")


class TermsIn(Body):
    """Kingdoms and the territory go by id or name. Give a `round`, or else a `size`.

    In a conquest, `territory` is your side's aim, or for an organiser the attacker's.
    """

    attacker: str
    defender: str
    round: Whole | None = None
    size: Amount | None = None
    territory: str | None = None
    wager: Amount = NOTHING


class MusterIn(Body):
    elements: list[Choice]
    terms: str | None = _TERMS


class ReportIn(Body):
    """A field that is left out is taken from the battle page, or from the report being corrected."""

    outcome: Outcome | None = None
    ending: Ending | None = None
    lost: dict[Role, list[Whole]] | None = Field(None, description="Places in each army, counted from 0.")
    played_on: date | None = None
    story: str | None = None
    terms: str | None = _TERMS

    def over(self, battle: Battle) -> reports.Report:
        given = self.model_dump(exclude_none=True, include=set(ReportIn.model_fields) - {"terms"})
        draft = reports.draft(battle)
        return replace(replace(draft, **given), lost={**draft.lost, **(self.lost or {})})


class BattleCorrectionIn(ReportIn):
    reason: str
    withdraw: bool = False

    def apply(self, battle: Battle, by: User) -> Battle:
        with transaction.atomic():
            battle = battles.held(battle)
            report = None if self.withdraw else self.over(battle)
            return reports.correct_battle(
                battle=battle, report=report, reason=self.reason, terms=self.terms, by=by
            )


class MusterOut(Answer):
    faction: str
    budget: BothUnits
    total_ap: int
    traits: list[Trait]
    elements: list[Element]


class ForceOut(Answer):
    kingdom: UUID
    name: str
    agreed: bool
    army: MusterOut | None
    lost: list[int]
    ap_lost: int


class BattleOut(Answer):
    id: UUID
    round: int | None
    size: BothUnits
    territory: UUID | None
    wager: BothUnits
    attacker: ForceOut
    defender: ForceOut
    outcome: str | None
    ending: str | None
    played_on: date | None
    story: str
    changes: list[dict[str, str]]
    terms: str = Field(
        "", description="Changes with the sides, size, stake or armies. Send it back with a report."
    )
    lapsed_stake: UUID | None = Field(
        None, description="A staked territory that went to a third kingdom, until both sides agree again."
    )
    can_be_reinstated: bool = False
    is_conquest: bool = Field(False, description="Each side has an aim, and `territory` is what was taken.")


def _force_out(force: Force) -> ForceOut:
    return ForceOut.model_validate(
        vars(force) | {"kingdom": force.kingdom_id, "name": force.kingdom.name, "army": force.army}
    )


def _battle_out(battle: Battle) -> BattleOut:
    return BattleOut.model_validate(
        {
            **vars(battle),
            **{role: _force_out(force) for role, force in battle.sides.items()},
            "round": battle.round.number if battle.round else None,
            "territory": battle.territory_id,
            "lapsed_stake": battle.lapsed_stake_id,
            "terms": battle.terms_seen,
            "can_be_reinstated": can_be_reinstated(battle),
            "changes": [
                {name: change.get(name, "") for name in ("by", "on", "text", "kind")}
                for change in battle.changes
            ],
            "outcome": battle.outcome or None,
            "ending": battle.ending if battle.outcome else None,
        }
    )


def to_read(request: HttpRequest, campaign_id: str, battle_id: str) -> Battle:
    return battle_in(campaign_to_read(user_of(request), campaign_id), battle_id)


def to_fight(request: HttpRequest, campaign_id: str, battle_id: str) -> Battle:
    return battle_to_fight(user_of(request), campaign_to_read(user_of(request), campaign_id), battle_id)


@router.get("/{campaign_id}/battles", response=list[BattleOut])
def list_battles(request: HttpRequest, campaign_id: str) -> list[BattleOut]:
    every = campaign_to_read(user_of(request), campaign_id).battles.prefetch_related("replaced_deeds")
    return list(map(_battle_out, whole(with_forces(every))))


@router.post("/{campaign_id}/battles", response=BattleOut)
def arrange_battle(request: HttpRequest, campaign_id: str, body: TermsIn) -> BattleOut:
    campaign = campaign_to_read(user := user_of(request), campaign_id)
    return _battle_out(battles.arrange_battle(campaign=campaign, terms=battles.Terms(**dict(body)), by=user))


@router.get(ONE, response=BattleOut)
def get_battle(request: HttpRequest, campaign_id: str, battle_id: str) -> BattleOut:
    return _battle_out(to_read(request, campaign_id, battle_id))


@router.put(ONE, response=BattleOut)
def edit_battle(request: HttpRequest, campaign_id: str, battle_id: str, body: TermsIn) -> BattleOut:
    battle = to_fight(request, campaign_id, battle_id)
    return _battle_out(
        battles.edit_battle(battle=battle, terms=battles.Terms(**dict(body)), by=user_of(request))
    )


@router.post(f"{ONE}/preview", response=_previews.Outlook)
def preview_terms(request: HttpRequest, campaign_id: str, battle_id: str, body: TermsIn) -> _previews.Outlook:
    """What new terms would move, once the battle has been reported."""
    battle, terms = to_fight(request, campaign_id, battle_id), battles.Terms(**dict(body))
    return _previews.outlook(
        battle.campaign, lambda: battles.edit_battle(battle=battle, terms=terms, by=user_of(request))
    )


@router.get(f"{ONE}/removal", response=Loss)
def preview_removing_battle(request: HttpRequest, campaign_id: str, battle_id: str) -> Loss:
    return _previews.removing_battle(to_fight(request, campaign_id, battle_id))


@router.delete(ONE, response=Removed)
def delete_battle(request: HttpRequest, campaign_id: str, battle_id: str) -> Removed:
    battles.delete_battle(battle=to_fight(request, campaign_id, battle_id), by=user_of(request))
    return Removed()


@router.post(f"{ONE}/agreement", response=BattleOut)
def agree_to_battle(request: HttpRequest, campaign_id: str, battle_id: str) -> BattleOut:
    battles.agree(battle=to_fight(request, campaign_id, battle_id), by=user_of(request))
    return _battle_out(to_read(request, campaign_id, battle_id))


@router.put(f"{ONE}/armies/{{role}}", response=BattleOut)
def muster_army(
    request: HttpRequest, campaign_id: str, battle_id: str, role: str, body: MusterIn
) -> BattleOut:
    """`role` is attacker or defender. The answer lists the elements in the order that gives their places."""
    battle = to_fight(request, campaign_id, battle_id)
    return _battle_out(
        battles.muster_army(
            battle=battle,
            role=force_in(battle, role).role,
            choices=body.elements,
            terms=body.terms,
            by=user_of(request),
        )
    )


@router.get(f"{ONE}/armies/{{role}}/sheet.pdf")
def get_force_sheet(
    request: HttpRequest, campaign_id: str, battle_id: str, role: str, paper: str = "a4"
) -> HttpResponse:
    force = force_in(to_read(request, campaign_id, battle_id), role)
    return pdf_response(force_sheet(force, paper=paper), title=force.kingdom.name)


@router.post(f"{ONE}/report", response=BattleOut)
def report_battle(request: HttpRequest, campaign_id: str, battle_id: str, body: ReportIn) -> BattleOut:
    battle = to_fight(request, campaign_id, battle_id)
    with transaction.atomic():
        battle = battles.held(battle)  # what is left out is read under the lock
        return _battle_out(
            reports.report_battle(
                battle=battle, report=body.over(battle), terms=body.terms, by=user_of(request)
            )
        )


def _to_correct(request: HttpRequest, campaign_id: str, battle_id: str) -> Battle:
    return battle_in(campaign_to_organise(user_of(request), campaign_id), battle_id)


@router.post(f"{ONE}/corrections", response=BattleOut)
def correct_battle(
    request: HttpRequest, campaign_id: str, battle_id: str, body: BattleCorrectionIn
) -> BattleOut:
    return _battle_out(body.apply(_to_correct(request, campaign_id, battle_id), user_of(request)))


@router.post(f"{ONE}/corrections/preview", response=_previews.Outlook)
def preview_battle_correction(
    request: HttpRequest, campaign_id: str, battle_id: str, body: BattleCorrectionIn
) -> _previews.Outlook:
    battle = _to_correct(request, campaign_id, battle_id)
    return _previews.outlook(battle.campaign, lambda: body.apply(battle, user_of(request)))


@router.get(f"{ONE}/reinstatement", response=_previews.Outlook)
def preview_reinstating_battle(request: HttpRequest, campaign_id: str, battle_id: str) -> _previews.Outlook:
    battle = _to_correct(request, campaign_id, battle_id)
    return _previews.outlook(
        battle.campaign, lambda: reports.reinstate_battle(battle=battle, by=user_of(request))
    )


@router.post(f"{ONE}/reinstatement", response=BattleOut)
def reinstate_battle(request: HttpRequest, campaign_id: str, battle_id: str) -> BattleOut:
    """Bring back a withdrawn report, in its old place in the order of reports."""
    battle = _to_correct(request, campaign_id, battle_id)
    return _battle_out(reports.reinstate_battle(battle=battle, by=user_of(request)))
