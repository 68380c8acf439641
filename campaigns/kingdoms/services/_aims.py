"""Setting the province that a side fights for. The caller holds the campaign's lock."""

from django.core.exceptions import PermissionDenied

from campaigns.access import organises
from campaigns.kingdoms.access import may_rule
from campaigns.kingdoms.models import Battle, ChangeKind, Deed, Territory
from campaigns.kingdoms.realm import Realm
from campaigns.kingdoms.rules.combat import Role, enemy_of
from campaigns.kingdoms.services._notes import note
from campaigns.kingdoms.services._prizes import frontier_for, report_deed, why_it_stays
from campaigns.kingdoms.services.names import find
from campaigns.kingdoms.services.stakes import settle
from common.refusals import Refusal
from common.users import User


def set_aim(battle: Battle, role: Role, wanted: object, by: User) -> Territory:
    """`wanted` is an id or a name. After the report, it changes what the side took or would have taken."""
    force, realm, deed = battle.sides[role], Realm(battle.campaign), report_deed(battle)
    territory = find(realm.territories, wanted, what="territory")
    if territory.pk == (getattr(deed, f"{role}s_prize_id") if deed else force.aim_id):
        return territory
    if not may_rule(by, force.kingdom):
        raise PermissionDenied(f"Only its player and the organisers can choose for {force.kingdom.name}.")
    if deed and (closed := why_not_change(battle, deed, role, by, instead=territory)):
        raise Refusal(closed, field="territory")
    enemy = battle.sides[enemy_of(role)].kingdom
    if closed := frontier_for(realm, deed).why_closed(territory, force.kingdom, enemy):
        raise Refusal(
            f"Going by who held what on the day of the battle: {closed}" if deed else closed,
            field="territory",
        )
    force.aim = territory
    force.save(update_fields=["aim"])
    if deed:
        _change_prize(battle, deed, role, territory, by)
    return territory


def why_not_change(battle: Battle, deed: Deed, role: Role, by: User, instead: Territory | None = None) -> str:
    if organises(by, battle.campaign):
        return ""
    if battle.outcome != role:
        return f"The battle has been reported, and {battle.sides[role].kingdom.name} did not win it."
    return why_it_stays(deed, instead)


def _change_prize(battle: Battle, deed: Deed, role: Role, territory: Territory, by: User) -> None:
    was = deed.prize_of(role)
    deed.set_prize(role, territory)
    deed.save()
    text = f"Chose {territory.name} for {battle.sides[role].kingdom.name}" + (
        f", in place of {was}" if was else ""
    )
    note(battle, text, by, ChangeKind.STAKE_CHANGED, was=was.name if was else "", now=territory.name)
    battle.save(update_fields=["changes"])
    settle(battle, by=by)
