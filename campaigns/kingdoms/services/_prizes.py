"""The province that each side of a conquest stands to take. The caller of a write holds the campaign's lock.

Until the report it follows from the side's aim and today's board. The report's deed then keeps both sides'.
"""

from dataclasses import replace
from typing import NamedTuple
from uuid import UUID

from campaigns.kingdoms._frontier import Frontier
from campaigns.kingdoms.models import Battle, Deed, Force, Territory
from campaigns.kingdoms.realm import Realm
from campaigns.kingdoms.rules._land import DeedKind, holders_after
from campaigns.kingdoms.rules.combat import Role, enemy_of


class Prize(NamedTuple):
    force: Force
    territory: Territory | None

    @property
    def is_chosen(self) -> bool:
        return self.territory is not None and self.territory.pk == self.force.aim_id


def report_deed(battle: Battle) -> Deed | None:
    """Return the deed of the report that stands."""
    return Deed.objects.filter(battle=battle).first() if battle.outcome else None


def frontier_for(realm: Realm, deed: Deed | None) -> Frontier:
    """Return the board as a report found it, or as it is now."""
    if deed is None:
        return realm.frontier
    earlier = realm.campaign.deeds.filter(pk__lt=deed.pk).exclude(kind=DeedKind.INCOME)
    return replace(realm.frontier, holders=holders_after(earlier))


def prizes_now(battle: Battle, realm: Realm) -> dict[Role, Prize]:
    """A side takes its aim while that is open to it, and otherwise the first province that is."""
    prizes, sides = {}, battle.sides
    for role, force in sides.items():
        lands = realm.frontier.open_to(force.kingdom, sides[enemy_of(role)].kingdom)
        aimed_at = [land for land in lands if land.pk == force.aim_id]
        prizes[role] = Prize(force, next(iter(aimed_at or lands), None))
    return prizes


def prizes_of(battle: Battle, realm: Realm) -> dict[Role, Prize]:
    if (deed := report_deed(battle)) is None:
        return prizes_now(battle, realm)
    return {role: Prize(force, deed.prize_of(role)) for role, force in battle.sides.items()}


def decided_since(deed: Deed) -> set[UUID]:
    """Return the territories that later deeds concern."""
    later = deed.campaign.deeds.filter(pk__gt=deed.pk).exclude(territory=None)
    return set(later.values_list("territory", flat=True))


def why_it_stays(deed: Deed, instead: Territory | None = None) -> str:
    """Say why a player can no longer change the province that a report gave them."""
    later = deed.campaign.deeds.filter(pk__gt=deed.pk)
    if later.filter(kind=DeedKind.INCOME).exists():
        return "Income has been paid since the battle, so only an organiser can change what was taken."
    concerned = {deed.territory_id, instead and instead.pk}
    if concerned & decided_since(deed) or later.filter(kingdom=deed.kingdom_id).exists():
        return "The map has changed since the battle, so only an organiser can change what was taken."
    return ""
