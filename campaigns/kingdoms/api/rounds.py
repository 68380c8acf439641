from datetime import date, time
from uuid import UUID

from django.http import HttpRequest
from ninja import Router

from campaigns.access import one_of
from campaigns.api._nights import EveningIn
from campaigns.kingdoms.access import campaign_to_organise, campaign_to_read
from campaigns.kingdoms.api.answers import Answer, BothUnits, Removed
from campaigns.kingdoms.models import BattleRound, KingdomsCampaign
from campaigns.kingdoms.rules.settings import Amount
from campaigns.kingdoms.services import _previews, rounds
from common.confirming import Loss
from common.users import user_of

router = Router(tags=["Kingdoms: rounds"])

ONE = "/{campaign_id}/rounds/{round_number}"


class BattleRoundIn(EveningIn):
    size: Amount
    starts_on: date
    ends_on: date | None = None
    scenario: str = ""


class NewBattleRoundIn(BattleRoundIn):
    pay_income: bool = True
    pair_kingdoms: bool = True


class BattleRoundOut(Answer):
    number: int
    size: BothUnits
    starts_on: date
    ends_on: date
    scenario: str
    income_paid: bool
    battles: list[UUID]
    starts_at: time | None = None
    place: str = ""
    briefing: str = ""


def _round_out(round_: BattleRound) -> BattleRoundOut:
    return BattleRoundOut.model_validate(
        vars(round_) | {"battles": [battle.pk for battle in round_.battles.all()]}
    )


def _to_organise(request: HttpRequest, campaign_id: str, number: int) -> tuple[KingdomsCampaign, BattleRound]:
    campaign = campaign_to_organise(user_of(request), campaign_id)
    return campaign, one_of(campaign.battle_rounds, number=number)


@router.get("/{campaign_id}/rounds", response=list[BattleRoundOut])
def list_battle_rounds(request: HttpRequest, campaign_id: str) -> list[BattleRoundOut]:
    return list(
        map(
            _round_out,
            campaign_to_read(user_of(request), campaign_id).battle_rounds.prefetch_related("battles"),
        )
    )


@router.post("/{campaign_id}/rounds", response=BattleRoundOut)
def plan_battle_round(request: HttpRequest, campaign_id: str, body: NewBattleRoundIn) -> BattleRoundOut:
    user = user_of(request)
    return _round_out(
        rounds.plan_round(campaign=campaign_to_organise(user, campaign_id), by=user, **body.arguments())
    )


@router.put(ONE, response=BattleRoundOut)
def edit_battle_round(
    request: HttpRequest, campaign_id: str, round_number: int, body: BattleRoundIn
) -> BattleRoundOut:
    _, round_ = _to_organise(request, campaign_id, round_number)
    rounds.edit_round(round_=round_, **body.arguments(round_))
    return _round_out(round_)


@router.get(f"{ONE}/removal", response=Loss)
def preview_removing_battle_round(request: HttpRequest, campaign_id: str, round_number: int) -> Loss:
    _, round_ = _to_organise(request, campaign_id, round_number)
    return _previews.removing_round(round_)


@router.delete(ONE, response=Removed)
def delete_battle_round(request: HttpRequest, campaign_id: str, round_number: int) -> Removed:
    _, round_ = _to_organise(request, campaign_id, round_number)
    rounds.delete_round(round_=round_, by=user_of(request))
    return Removed()


@router.post(f"{ONE}/income", response=BattleRoundOut)
def pay_income(request: HttpRequest, campaign_id: str, round_number: int) -> BattleRoundOut:
    campaign, round_ = _to_organise(request, campaign_id, round_number)
    rounds.pay_round_income(campaign=campaign, round_=round_, by=user_of(request))
    return _round_out(round_)


@router.delete(f"{ONE}/income", response=BattleRoundOut)
def take_back_income(request: HttpRequest, campaign_id: str, round_number: int) -> BattleRoundOut:
    _, round_ = _to_organise(request, campaign_id, round_number)
    rounds.take_back_income(round_=round_, by=user_of(request))
    return _round_out(round_)


@router.post(f"{ONE}/pairings", response=BattleRoundOut)
def pair_the_rest(request: HttpRequest, campaign_id: str, round_number: int) -> BattleRoundOut:
    campaign, round_ = _to_organise(request, campaign_id, round_number)
    rounds.pair_round(campaign=campaign, round_=round_, by=user_of(request))
    return _round_out(round_)
