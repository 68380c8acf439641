"""Attacking for a province."""

from django.db import transaction

from campaigns.kingdoms.models import Battle, KingdomsCampaign
from campaigns.kingdoms.services._aims import set_aim
from campaigns.kingdoms.services.battles import held, held_for
from campaigns.kingdoms.services.names import find
from common.refusals import Refusal
from common.users import User


@transaction.atomic
def choose_aim(*, battle: Battle, kingdom: object, territory: object, by: User) -> Battle:
    """Choose the province that a kingdom takes if it wins. Both go by id or name."""
    battle = held_for(by, battle)
    if not battle.is_conquest:
        raise Refusal("This battle is fought for a stake that both sides agree, and not for a province each.")
    roles = {force.kingdom: role for role, force in battle.sides.items()}
    set_aim(battle, roles[find(roles, kingdom, what="kingdom")], territory, by)
    return held(battle)


def apply_conquest_rule(campaign: KingdomsCampaign) -> None:
    """Put the battles to come under today's rule, unless a territory is staked. The caller holds the lock."""
    unstaked = campaign.battles.filter(outcome="", withdrawn_outcome="", territory=None, lapsed_stake=None)
    unstaked.update(is_conquest=campaign.rules.conquest)
