"""The provinces that a user can attack for, each with its button."""

from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import urlencode
from uuid import UUID

from django.urls import reverse

from campaigns.access import organises
from campaigns.kingdoms.models import Battle, Force, Kingdom, Territory
from campaigns.kingdoms.realm import Realm, whole, with_forces
from campaigns.kingdoms.rules.combat import enemy_of
from campaigns.kingdoms.services._aims import why_not_change
from campaigns.kingdoms.services._prizes import decided_since, frontier_for, report_deed
from common.users import User


@dataclass(frozen=True, kw_only=True)
class Opening:
    """A way to attack for a province."""

    territory: Territory
    kingdom: Kingdom
    label: str
    url: str
    # Whether `url` takes a POST of `territory`, rather than being a link.
    is_post: bool = False
    is_chosen: bool = False


def openings(realm: Realm, user: User, battle: Battle | None = None, side: str = "") -> dict[UUID, Opening]:
    """Return the first of `every_opening` for each province. `side` narrows a battle's to one role."""
    found = every_opening(realm, user, battle)
    if battle and (chosen := [force.kingdom for force in battle.forces.all() if force.role == side]):
        found = [opening for opening in found if opening.kingdom in chosen]
    return {opening.territory.pk: opening for opening in reversed(found)}


def every_opening(realm: Realm, user: User, battle: Battle | None = None) -> list[Opening]:
    """Return what the user can attack for in `battle`, or else in their battles to come or a new one."""
    campaign = realm.campaign
    if campaign.ended_on:
        return []
    if battle:
        return list(_in_battle(realm, battle, _sides_to_choose_for(battle, user), user))
    own = [estate.kingdom for estate in realm.playing if estate.kingdom.owner_id == user.pk]
    to_come = campaign.battles.filter(outcome="", is_conquest=True, forces__kingdom__in=own).distinct()
    found: list[Opening] = []
    for each in sorted(whole(with_forces(to_come)), key=lambda each: each.round_id is None):
        sides = [force for force in each.sides.values() if force.kingdom in own]
        found += _in_battle(realm, each, sides, user)
    covered = {(opening.kingdom, opening.territory) for opening in found}
    for kingdom in own if campaign.rules.conquest else ():
        lands = realm.frontier.open_to(kingdom)
        found += [_challenge(kingdom, land) for land in lands if (kingdom, land) not in covered]
    # An organiser's own kingdom comes before those that they keep for others.
    return sorted(found, key=lambda opening: bool(opening.kingdom.kept_for))


def _sides_to_choose_for(battle: Battle, user: User) -> list[Force]:
    is_organiser = organises(user, battle.campaign)
    sides = [force for force in battle.sides.values() if is_organiser or force.kingdom.owner_id == user.pk]
    if battle.outcome:
        return [force for force in sides if force.role == battle.outcome]
    return sorted(sides, key=lambda force: force.kingdom.owner_id != user.pk)


def _in_battle(realm: Realm, battle: Battle, sides: list[Force], user: User) -> Iterator[Opening]:
    deed = report_deed(battle)
    frontier = frontier_for(realm, deed)
    settled = decided_since(deed) if deed and not organises(user, battle.campaign) else set()
    for force in sides if battle.is_conquest else ():
        if deed and why_not_change(battle, deed, force.role, user):
            continue
        enemy = battle.sides[enemy_of(force.role)].kingdom
        url = reverse("kingdoms:aim", args=[battle.campaign_id, battle.pk, force.kingdom_id])
        is_own = force.kingdom.owner_id == user.pk and not force.kingdom.kept_for
        if deed:
            label = "Take it instead" if is_own else f"Give it to {force.kingdom.name} instead"
        else:
            label = f"Fight {enemy.name} for it" if is_own else f"Choose it for {force.kingdom.name}"
        for land in frontier.open_to(force.kingdom, enemy):
            if land.pk in settled:
                continue
            is_chosen = land.pk == (battle.territory_id if deed else force.aim_id)
            yield Opening(
                territory=land, kingdom=force.kingdom, label=label, url=url, is_post=True, is_chosen=is_chosen
            )


def _challenge(kingdom: Kingdom, land: Territory) -> Opening:
    terms = {"attacker": kingdom.pk, "defender": land.holder_id or "", "territory": land.pk}
    return Opening(
        territory=land,
        kingdom=kingdom,
        label=f"Challenge {land.holder.name if land.holder else 'someone'} for it",
        url=f"{reverse('kingdoms:add_battle', args=[kingdom.campaign_id])}?{urlencode(terms)}",
    )
