from typing import Annotated

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from common.api import Body, Whole
from common.dice import SIDES
from common.editions import DEFAULT_EDITION, check_edition
from common.refusals import Refusal
from warbands.rules.combat import MAX_ARMOUR, MAX_BONUS, MAX_SUPPORTERS, Combatant, Contest, Odds, Outcome
from warbands.rules.rulebook import load_rules

router = Router(tags=["Calculators"], auth=None)

Bonus = Annotated[Whole, Field(ge=-MAX_BONUS, le=MAX_BONUS)]
Armour = Annotated[Whole, Field(ge=0, le=MAX_ARMOUR)]


class ContestIn(Body):
    edition: Whole = DEFAULT_EDITION
    rolls: list[Annotated[Whole, Field(ge=1, le=SIDES)]] | None = Field(
        None, description="The attacker's d20, then the defender's."
    )

    def outcome(self, contest: Contest) -> Outcome | None:
        if not self.rolls:
            return None
        if len(self.rolls) != 2:
            raise Refusal("Give two rolls, the attacker's and then the defender's, or none.")
        return contest.resolve((self.rolls[0], self.rolls[1]))


class ShotIn(ContestIn):
    shoot: Bonus
    fight: Bonus
    armour: Armour
    modifier: Bonus = Field(0, description="Added to the target's roll, for cover and the like.")
    weapon_damage: Bonus = 0


class FighterIn(Body):
    fight: Bonus
    armour: Armour
    supporters: Annotated[Whole, Field(ge=0, le=MAX_SUPPORTERS)] = 0
    weapon_damage: Bonus = 0
    staff: bool = Field(False, description="Takes 1 off the enemy's damage.")

    def combatant(self) -> Combatant:
        return Combatant(
            bonus=self.fight,
            armour=self.armour,
            supporters=self.supporters,
            damage=self.weapon_damage,
            guard=self.staff,
        )


class FightIn(ContestIn):
    attacker: FighterIn
    defender: FighterIn


class OddsOut(BaseModel):
    """Exact, as decimal strings from 0 to 1. `damage_chances` is by the damage dealt."""

    hit_chance: str
    mean_damage: str
    damage_chances: dict[int, str]


class ShotOut(OddsOut):
    hit: bool | None
    damage: int | None


class FightOut(BaseModel):
    attacker: OddsOut
    defender: OddsOut
    damage_to_attacker: int | None
    damage_to_defender: int | None


def _odds_out(odds: Odds) -> OddsOut:
    chances = {damage: str(chance) for damage, chance in odds.damage_chances.items()}
    return OddsOut(
        hit_chance=str(odds.strike_chance), mean_damage=str(odds.mean_damage), damage_chances=chances
    )


@router.post("/shot", response=ShotOut)
def resolve_shot(request: HttpRequest, body: ShotIn) -> ShotOut:
    shooter, target = (
        Combatant(bonus=body.shoot, damage=body.weapon_damage),
        Combatant(bonus=body.fight + body.modifier, armour=body.armour),
    )
    contest = Contest(load_rules(check_edition(body.edition)), shooter, target, is_shot=True)
    outcome = body.outcome(contest)
    return ShotOut(
        **dict(_odds_out(contest.odds()[0])),
        hit=outcome.strikes[0] if outcome else None,
        damage=outcome.damage_dealt[0] if outcome else None,
    )


@router.post("/fight", response=FightOut)
def resolve_fight(request: HttpRequest, body: FightIn) -> FightOut:
    contest = Contest(
        load_rules(check_edition(body.edition)), body.attacker.combatant(), body.defender.combatant()
    )
    outcome, (attack, defence) = body.outcome(contest), contest.odds()
    return FightOut(
        attacker=_odds_out(attack),
        defender=_odds_out(defence),
        damage_to_attacker=outcome.damage_dealt[1] if outcome else None,
        damage_to_defender=outcome.damage_dealt[0] if outcome else None,
    )
