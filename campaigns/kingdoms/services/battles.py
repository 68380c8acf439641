"""Arranging a battle, and mustering for it."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction
from django.utils import timezone

from campaigns.access import organises
from campaigns.kingdoms.access import force_to_muster, own_roles
from campaigns.kingdoms.models import Battle, ChangeKind, Ending, Force, Kingdom, KingdomsCampaign
from campaigns.kingdoms.realm import Realm, estate_of, with_forces
from campaigns.kingdoms.rules.amounts import NOTHING, Points
from campaigns.kingdoms.rules.armies import Allowance, Choice, clean_choices, judge, muster
from campaigns.kingdoms.rules.combat import ROLES, Role
from campaigns.kingdoms.services.names import find
from campaigns.kingdoms.services.stakes import settle
from campaigns.services.setup import running
from common.refusals import Refusal
from common.users import User


@dataclass(frozen=True, kw_only=True)
class Terms:
    """Kingdoms and the territory go by id or name. A battle has a `round`, or else a `size` of its own."""

    attacker: object
    defender: object
    round: int | None = None
    size: Points | None = None
    territory: object = None
    wager: Points = NOTHING


def check_battle_size(size: Points) -> Points:
    if size.army_points < 1:
        raise Refusal(f"That is {size}, and no army costs less than 1 AP.", field="size")
    return size


def held(battle: Battle) -> Battle:
    """The battle as it is now, locked. Its campaign's lock, if it is needed, comes first."""
    if not Battle.objects.select_for_update().filter(pk=battle.pk).values("pk"):
        raise Refusal("That battle has been removed.")
    return with_forces(battle.campaign.battles.all()).get(pk=battle.pk)


def has_begun(battle: Battle) -> bool:
    return bool(battle.outcome) or battle.standing_taps.exists()


@transaction.atomic
def arrange_battle(*, campaign: KingdomsCampaign, terms: Terms, by: User) -> Battle:
    running(campaign)
    battle = Battle(campaign=campaign)
    kingdoms = _set_terms(battle, terms, {}, by)
    battle.save()
    is_organiser = organises(by, campaign)
    for role, kingdom in kingdoms.items():
        battle.forces.create(role=role, kingdom=kingdom, agreed=is_organiser or kingdom.owner_id == by.pk)
    return held(battle)


@transaction.atomic
def edit_battle(*, battle: Battle, terms: Terms, by: User) -> Battle:
    """Armies stay with their kingdoms in a swap of roles. The opponent must agree to a player's change."""
    running(battle.campaign)
    was, battle, is_organiser = held(battle), held(battle), organises(by, battle.campaign)
    if has_begun(was) and not is_organiser:
        raise Refusal("The battle has begun, so only an organiser can change its terms.")
    before = {role: force.kingdom for role, force in was.sides.items()}
    kingdoms = _set_terms(battle, terms, before, by)
    same_two = set(kingdoms.values()) == set(before.values())
    if was.round and not is_organiser and (battle.round != was.round or not same_two):
        raise Refusal("Only an organiser can change who fights in a round.")
    if has_begun(was):
        battle.size = was.size
        if kingdoms != before:
            _swap_result(battle, same_two)
    if was.stake and was.stake != battle.stake:
        note(
            battle,
            f"Changed the stake, which was {was.stake}",
            by,
            ChangeKind.STAKE_CHANGED,
            was=was.stake,
            now=battle.stake,
        )
    battle.save()
    changed = kingdoms != before or (battle.size, battle.stake) != (was.size, was.stake)
    forces = {force.kingdom: force for force in was.forces.all()}
    Force.objects.filter(battle=battle).delete()  # the constraints would refuse a swap made row by row
    for role, kingdom in kingdoms.items():
        force = forces.get(kingdom) or Force(battle=battle, kingdom=kingdom)
        force.role = role
        force.agreed = is_organiser or kingdom.owner_id == by.pk or (force.agreed and not changed)
        force.save()
    battle = held(battle)
    if battle.outcome:
        settle(battle, by=by)
    elif battle.size != was.size:
        resize(battle, battle.size)
    return battle


def note(battle: Battle, text: str, by: User, kind: str = "", **facts: str) -> None:
    today = timezone.localdate().isoformat()
    battle.changes.append({"by": by.get_username(), "on": today, "text": text, "kind": kind, "facts": facts})


def _swap_result(battle: Battle, same_two: bool) -> None:
    """Only a reported battle that was not fought on the battle page can swap. Its winner stays the winner."""
    if not same_two or battle.standing_taps.exists():
        raise Refusal("The battle has begun, so its sides cannot change.")
    if battle.ending == Ending.STRONGHOLD_CAPTURED:
        raise Refusal("The report says that the defender's stronghold was captured. Correct that first.")
    battle.outcome = {"attacker": "defender", "defender": "attacker"}.get(battle.outcome, battle.outcome)


def _set_terms(battle: Battle, terms: Terms, before: dict[Role, Kingdom], by: User) -> dict[Role, Kingdom]:
    realm = Realm(battle.campaign)
    able = [estate.kingdom for estate in realm.playing] + list(before.values())
    kingdoms = {role: find(able, getattr(terms, role), what="kingdom", field=role) for role in ROLES}
    if kingdoms["attacker"] == kingdoms["defender"]:
        raise Refusal("A kingdom cannot fight itself.", field="defender")
    same_two = set(kingdoms.values()) == set(before.values())
    own = sum(kingdom.owner_id == by.pk for kingdom in kingdoms.values())
    if own != 1 and not same_two and not organises(by, battle.campaign):
        whose = "two of your own kingdoms" if own else "two other kingdoms"
        raise Refusal(f"Only an organiser can arrange a battle between {whose}.")
    _set_round(battle, terms, list(kingdoms.values()))

    territory = find(realm.territories, terms.territory, what="territory") if terms.territory else None
    is_new = territory != battle.territory or not same_two
    if territory and territory.holder and is_new and territory.holder not in kingdoms.values():
        raise Refusal(
            f"{territory.name} belongs to {territory.holder.name}, which is not in this battle.",
            field="territory",
        )
    if terms.wager and not battle.outcome and (terms.wager != battle.wager or not same_two):
        for kingdom in kingdoms.values():
            if (treasury := realm.estates[kingdom.pk].treasury) < terms.wager:
                raise Refusal(f"{kingdom.name} has only {treasury}.", field="wager")
    battle.territory, battle.wager = territory, terms.wager
    return kingdoms


def _set_round(battle: Battle, terms: Terms, kingdoms: Sequence[Kingdom]) -> None:
    if terms.round is None:
        if terms.size is None:
            raise Refusal("A battle outside a round needs a size.", field="size")
        battle.round, battle.size = None, check_battle_size(terms.size)
        return
    round_ = battle.campaign.battle_rounds.filter(number=terms.round).first()
    if round_ is None:
        raise Refusal("The campaign has no such round.", field="round")
    if (
        busy := Force.objects.filter(battle__round=round_, kingdom__in=kingdoms)
        .exclude(battle=battle.pk)
        .first()
    ):
        raise Refusal(f"{busy.kingdom.name} already has a battle in round {round_.number}.", field="round")
    battle.round, battle.size = round_, round_.size


def resize(battle: Battle, size: Points) -> None:
    """An army that no longer fits is stood down, and kept as a saved list for its player to trim."""
    battle.size = size
    battle.save(update_fields=["size"])
    for force in battle.forces.all():
        if army := force.army:
            allowance = Allowance(budget=allowance_for(force).budget, rules=battle.campaign.rules)
            if not judge(army.choices, allowance).legal:
                force.kingdom.owner.armies.create(
                    name="Stood down for a smaller battle",
                    kingdom=force.kingdom,
                    budget=size,
                    element_values=[choice.model_dump() for choice in army.choices],
                )
                force.army_values, force.mustered_at, force.mustered_by = {}, None, None
            else:
                force.army_values = army.model_copy(update={"budget": allowance.budget}).model_dump(
                    mode="json"
                )
            force.save()


def _as_shown(battle: Battle, terms: str | None) -> Battle:
    if terms not in (None, battle.terms_seen):
        raise Refusal("The battle's terms have changed since that page was drawn. Check them, and try again.")
    return battle


@transaction.atomic
def agree(*, battle: Battle, terms: str | None = None, by: User) -> None:
    running(battle.campaign)
    battle = _as_shown(held(battle), terms)
    battle.forces.filter(role__in=own_roles(by, battle) or ROLES).update(agreed=True)


@transaction.atomic
def delete_battle(*, battle: Battle, by: User) -> None:
    running(battle.campaign)
    if closed := why_not_delete(held(battle), by):
        raise Refusal(closed)
    battle.delete()


def why_not_delete(battle: Battle, by: User) -> str:
    if battle.outcome:
        return "The battle has been reported. An organiser must withdraw the report first."
    if (battle.round or has_begun(battle)) and not organises(by, battle.campaign):
        return "Only an organiser can remove a round's battle, or one that has begun."
    return ""


def allowance_for(force: Force) -> Allowance:
    return estate_of(force.kingdom).allowance(force.battle.size)


def why_not_muster(force: Force) -> str:
    """One that was reported without its army can be given it afterwards, so that its losses can be added."""
    if force.army_values and has_begun(force.battle):
        return "The battle has begun, so its armies stay as they were mustered."
    return ""


@transaction.atomic
def muster_army(
    *, battle: Battle, role: Role, choices: Sequence[Choice], terms: str | None = None, by: User
) -> Battle:
    """Mustering agrees to the battle's terms."""
    running(battle.campaign)
    battle = _as_shown(held(battle), terms)
    force = force_to_muster(by, battle, role)
    if closed := why_not_muster(force):
        raise Refusal(closed)
    choices, allowance = clean_choices(choices), allowance_for(force)
    if problems := judge(choices, allowance).problems:
        raise Refusal(f"The army cannot be mustered yet. {' '.join(problems)}")
    force.army_values = muster(choices, allowance).model_dump(mode="json")
    force.mustered_at, force.mustered_by, force.agreed = timezone.now(), by, True
    force.lost, force.ap_lost = [], 0
    force.save()
    return battle
