"""Members read everything in a campaign. A kingdom's owner and the organisers write."""

from contextlib import suppress

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import Http404

from campaigns.access import one_of, organises, require_organiser
from campaigns.kingdoms.models import Army, Battle, Force, Kingdom, KingdomsCampaign
from campaigns.kingdoms.realm import whole, with_forces
from campaigns.kingdoms.rules.combat import ROLES, Role
from campaigns.models import Campaign
from common.users import User


def campaign_to_read(user: User, campaign_id: object) -> KingdomsCampaign:
    return one_of(
        KingdomsCampaign.objects.filter(pk__in=Campaign.objects.with_member(user)), pk=str(campaign_id)
    )


def campaign_to_organise(user: User, campaign_id: object) -> KingdomsCampaign:
    campaign = campaign_to_read(user, campaign_id)
    require_organiser(user, campaign)
    return campaign


def as_kingdoms(campaign: Campaign) -> KingdomsCampaign:
    return one_of(KingdomsCampaign.objects.all(), pk=campaign.pk)


def kingdom_in(campaign: KingdomsCampaign, kingdom_id: object) -> Kingdom:
    return one_of(campaign.kingdoms.select_related("owner", "faction"), pk=str(kingdom_id))


def may_rule(user: User, kingdom: Kingdom) -> bool:
    return kingdom.owner_id == user.pk or organises(user, kingdom.campaign)


def kingdom_to_rule(user: User, campaign: KingdomsCampaign, kingdom_id: object) -> Kingdom:
    if not may_rule(user, kingdom := kingdom_in(campaign, kingdom_id)):
        raise PermissionDenied("Only its player and the organisers can change a kingdom.")
    return kingdom


def battle_in(campaign: KingdomsCampaign, battle_id: object) -> Battle:
    battle = one_of(with_forces(campaign.battles.all()), pk=str(battle_id))
    if not whole([battle]):
        raise Http404
    return battle


def force_in(battle: Battle, role: str) -> Force:
    if force := next((force for force in battle.forces.all() if force.role == role.lower()), None):
        return force
    raise Http404


def own_roles(user: User, battle: Battle) -> list[Role]:
    return [role for role, force in battle.sides.items() if force.kingdom.owner_id == user.pk]


def roles_to_answer(user: User, battle: Battle) -> list[Role]:
    """The sides that wait for this user to agree: their own and, for an organiser, any that has no keeper."""
    return [
        force.role
        for force in battle.sides.values()
        if force.kingdom.owner_id == user.pk
        or (force.kingdom.has_no_keeper and organises(user, battle.campaign))
    ]


def roles_at_the_table(user: User, battle: Battle) -> list[Role]:
    """The sides that a user's phone plays. An organiser who is fighting has only their own, like anyone."""
    if own := own_roles(user, battle):
        return list(ROLES) if battle.one_phone or battle.gone else own
    return list(ROLES) if organises(user, battle.campaign) else []


def battle_to_fight(user: User, campaign: KingdomsCampaign, battle_id: object) -> Battle:
    return require_fighter(user, battle_in(campaign, battle_id))


def require_fighter(user: User, battle: Battle) -> Battle:
    if not roles_at_the_table(user, battle):
        raise PermissionDenied("Only its two players and the organisers can change a battle.")
    return battle


def may_muster(user: User, force: Force) -> bool:
    """On one phone a player may list the opponent's army too, but never replace one that they listed."""
    lent = force.agreed and force.role in roles_at_the_table(user, force.battle)
    return may_rule(user, force.kingdom) or (lent and force.mustered_by_id in (None, user.pk))


def force_to_muster(user: User, battle: Battle, role: str) -> Force:
    if not may_muster(user, force := force_in(battle, role)):
        raise PermissionDenied("Only its player and the organisers can muster a kingdom's army.")
    return force


def army_of(user: User, army_id: object) -> Army:
    return one_of(user.armies.all(), pk=str(army_id))


def kingdom_to_plan_for(user: User, kingdom_id: object, *, to_print: bool = False) -> Kingdom | None:
    """A player's own, or one for which they have saved an army. A clubmate may print by its list too."""
    allowed = Q(owner=user) | Q(pk__in=user.armies.values("kingdom"))
    if to_print:
        allowed |= Q(campaign__in=Campaign.objects.with_member(user).values("pk"))
    if kingdom_id:
        with suppress(Http404):
            return one_of(Kingdom.objects.filter(allowed), pk=str(kingdom_id))
    return None


def own_kingdom(user: User, kingdom_id: object) -> Kingdom:
    return one_of(user.kingdoms.filter(has_left=False), pk=str(kingdom_id))
