"""Arranging a battle, and mustering for it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.db import transaction
from django.utils import timezone

from campaigns.access import organises
from campaigns.kingdoms.access import force_to_muster, own_roles, require_fighter
from campaigns.kingdoms.models import Battle, ChangeKind, Deed, Ending, Force, Kingdom, KingdomsCampaign
from campaigns.kingdoms.realm import Realm, estate_of, with_forces
from campaigns.kingdoms.rules.amounts import NOTHING, Points
from campaigns.kingdoms.rules.armies import Allowance, Choice, clean_choices, judge, muster
from campaigns.kingdoms.rules.combat import ROLES, Role, enemy_of
from campaigns.kingdoms.services._aims import set_aim
from campaigns.kingdoms.services._locks import lock_campaign
from campaigns.kingdoms.services._notes import note as note
from campaigns.kingdoms.services._withdrawn import discard
from campaigns.kingdoms.services.names import find
from campaigns.kingdoms.services.stakes import settle
from campaigns.models import EventKind
from campaigns.rules._seating import free_numbers
from campaigns.season._game_news import follow_changed_games
from campaigns.season._news import announce
from common.refusals import Refusal
from common.users import User

_KEPT_FOR_REINSTATING = (
    "The battle has a withdrawn report that may yet be reinstated, so only an organiser can {}."
)


@dataclass(frozen=True, kw_only=True)
class Terms:
    """Kingdoms and the territory go by id or name. A battle has a `round`, or else a `size` of its own.

    In a conquest, `territory` is what the side that sets the terms fights for, or what the winner took.
    """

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
    """Lock the campaign and then the battle, and return the battle as it is now."""
    lock_campaign(battle.campaign, even_if_ended=True)
    if not Battle.objects.select_for_update().filter(pk=battle.pk).values("pk"):
        raise Refusal("That battle has been removed.")
    return with_forces(battle.campaign.battles.all()).get(pk=battle.pk)


def held_for(user: User, battle: Battle) -> Battle:
    """As `held`, in a campaign that is running, for a user who may still change the battle."""
    lock_campaign(battle.campaign)
    return require_fighter(user, held(battle))


def has_begun(battle: Battle) -> bool:
    return bool(battle.outcome) or battle.standing_taps.exists()


@transaction.atomic
def arrange_battle(*, campaign: KingdomsCampaign, terms: Terms, by: User) -> Battle:
    lock_campaign(campaign)
    is_organiser = organises(by, campaign)
    battle = Battle(campaign=campaign, is_conquest=campaign.rules.conquest)
    kingdoms = _set_terms(battle, terms, {}, by)
    battle.is_challenge = not is_organiser or _plays_one_of(kingdoms.values(), by)
    battle.save()
    for role, kingdom in kingdoms.items():
        battle.forces.create(role=role, kingdom=kingdom, agreed=is_organiser or kingdom.owner_id == by.pk)
    if battle.round_id:
        follow_changed_games(campaign, [battle.round_id])
    return _aimed(held(battle), terms, by)


def _plays_one_of(kingdoms: Collection[Kingdom], user: User) -> bool:
    return sum(kingdom.owner_id == user.pk and not kingdom.kept_for for kingdom in kingdoms) == 1


def _aimed(battle: Battle, terms: Terms, by: User) -> Battle:
    if not (battle.is_conquest and terms.territory):
        return battle
    own = own_roles(by, battle) if battle.is_challenge else []
    set_aim(battle, battle.winner.role if battle.winner else next(iter(own), "attacker"), terms.territory, by)
    return held(battle)


@transaction.atomic
def edit_battle(*, battle: Battle, terms: Terms, by: User) -> Battle:
    """Armies stay with their kingdoms in a swap of roles. The opponent must agree to a player's change."""
    was, battle, is_organiser = held_for(by, battle), held(battle), organises(by, battle.campaign)
    if not is_organiser and (closed := why_not_edit(was)):
        raise Refusal(closed)
    before = {role: force.kingdom for role, force in was.sides.items()}
    kingdoms = _set_terms(battle, terms, before, by)
    same_two = set(kingdoms.values()) == set(before.values())
    if was.round and not is_organiser and (battle.round != was.round or not same_two):
        raise Refusal("Only an organiser can change who fights in a round.")
    if not same_two and not is_organiser and was.has_had_a_step:
        raise Refusal("The battle had begun, so only an organiser can change who fights it.")
    battle.is_challenge &= not is_organiser or _plays_one_of(kingdoms.values(), by)
    if has_begun(was) or (was.withdrawn_outcome and not is_organiser):
        if not is_organiser and (kingdoms, battle.wager, battle.round) != (before, was.wager, was.round):
            raise Refusal("The battle has begun, so you can choose only its territory.")
        if terms.round is None and terms.size != was.size:
            raise Refusal(f"The battle has begun, so its size stays {was.size}.", field="size")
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
    changed = kingdoms != before or (battle.size, battle.stake) != (was.size, was.stake)
    # A withdrawn report's deed remembers its territory, so choosing another for a lapsed one costs nothing.
    is_choosing_again = was.lapsed_stake_id and (kingdoms, battle.size, battle.wager) == (
        before,
        was.size,
        was.wager,
    )
    if changed and not is_choosing_again:
        discard(battle, by)
    battle.save()
    forces = {force.kingdom: force for force in was.forces.all()}
    Force.objects.filter(battle=battle).delete()  # the constraints would refuse a swap made row by row
    for role, kingdom in kingdoms.items():
        force = forces.get(kingdom) or Force(battle=battle, kingdom=kingdom)
        force.role = role
        force.agreed = is_organiser or kingdom.owner_id == by.pk or (force.agreed and not changed)
        force.asked_again |= changed
        force.save()
    battle = _once_agreed(battle)
    if battle.outcome:
        settle(battle, by=by, restaked=battle.territory != was.territory)
    elif battle.size != was.size:
        resize(battle, battle.size)
    if not same_two or battle.round_id != was.round_id:
        follow_changed_games(battle.campaign, [was.round_id, battle.round_id])
    return _aimed(battle, terms, by)


def why_not_edit(battle: Battle) -> str:
    """Why a player cannot change the terms. An organiser always can."""
    if has_begun(battle) and not battle.lapsed_stake_id:
        return "The battle has begun, so only an organiser can change its terms."
    if battle.withdrawn_outcome and not battle.lapsed_stake_id:
        return _KEPT_FOR_REINSTATING.format("change its terms")
    if gone := battle.gone:
        return f"Nobody plays {gone[0].name} now to agree to new terms, so only an organiser can change them."
    return ""


def _once_agreed(battle: Battle) -> Battle:
    """Return the battle as it is now. A lapsed stake is forgotten once nobody is left to answer for it."""
    battle = held(battle)
    if battle.lapsed_stake_id and not battle.yet_to_agree:
        battle.lapsed_stake = None
        battle.save(update_fields=["lapsed_stake"])
    return battle


def _swap_result(battle: Battle, same_two: bool) -> None:
    """Only a reported battle that was not fought on the battle page can swap. Its winner stays the winner."""
    if not same_two or battle.standing_taps.exists():
        raise Refusal("The battle has begun, so its sides cannot change.")
    if battle.ending == Ending.STRONGHOLD_CAPTURED:
        raise Refusal("The report says that the defender's stronghold was captured. Correct that first.")
    battle.outcome = {"attacker": "defender", "defender": "attacker"}.get(battle.outcome, battle.outcome)
    deed = Deed.objects.get(battle=battle)
    deed.attackers_prize, deed.defenders_prize = deed.defenders_prize, deed.attackers_prize
    deed.save()


def _set_terms(battle: Battle, terms: Terms, before: dict[Role, Kingdom], by: User) -> dict[Role, Kingdom]:
    realm = Realm(battle.campaign)
    able = [estate.kingdom for estate in realm.playing] + list(before.values())
    kingdoms = {role: find(able, getattr(terms, role), what="kingdom", field=role) for role in ROLES}
    if kingdoms["attacker"] == kingdoms["defender"]:
        raise Refusal("A kingdom cannot fight itself.", field="defender")
    same_two = set(kingdoms.values()) == set(before.values())
    own = sum(kingdom.owner_id == by.pk for kingdom in kingdoms.values())
    if not same_two and not organises(by, battle.campaign):
        if own != 1:
            whose = "two of your own kingdoms" if own else "two other kingdoms"
            raise Refusal(f"Only an organiser can arrange a battle between {whose}.")
        for role, kingdom in kingdoms.items():
            if kingdom.is_gone:
                raise Refusal(
                    f"Nobody plays {kingdom.name} now, so only an organiser can arrange its battles.",
                    field=role,
                )
    _set_round(battle, terms, list(kingdoms.values()))
    if not battle.is_conquest:
        _set_territory(battle, terms, realm, kingdoms.values(), same_two=same_two)
    if terms.wager and not battle.outcome and (terms.wager != battle.wager or not same_two):
        for kingdom in kingdoms.values():
            if (treasury := realm.estates[kingdom.pk].treasury) < terms.wager:
                raise Refusal(f"{kingdom.name} has only {treasury}.", field="wager")
    battle.wager = terms.wager
    return kingdoms


def _set_territory(
    battle: Battle, terms: Terms, realm: Realm, kingdoms: Collection[Kingdom], *, same_two: bool
) -> None:
    territory = find(realm.territories, terms.territory, what="territory") if terms.territory else None
    is_new = territory != battle.territory or not same_two
    if territory and territory.holder and is_new and territory.holder not in kingdoms:
        raise Refusal(
            f"{territory.name} belongs to {territory.holder.name}, which is not in this battle.",
            field="territory",
        )
    battle.territory = territory


def _set_round(battle: Battle, terms: Terms, kingdoms: Sequence[Kingdom]) -> None:
    if terms.round is None:
        if terms.size is None:
            raise Refusal("A battle outside a round needs a size.", field="size")
        battle.round, battle.table_number, battle.size = None, None, check_battle_size(terms.size)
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
    is_kept = battle.round == round_ and terms.size == battle.size
    if terms.size not in (None, round_.size) and not is_kept:
        raise Refusal(
            f"Round {round_.number} is fought at {round_.size}. Leave out the size, or the round.",
            field="size",
        )
    if battle.round != round_:
        battle.table_number = next(free_numbers(set(round_.battles.values_list("table_number", flat=True))))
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
                force.lost, force.ap_lost = [], 0
            else:
                force.army_values = army.model_copy(update={"budget": allowance.budget}).model_dump(
                    mode="json"
                )
            force.save()


def as_shown(battle: Battle, terms: str | None) -> Battle:
    """Refuse if `terms` are given, and the sides, size or stake have changed since they were `terms_seen`."""
    if terms is not None and not battle.has_terms_of(terms):
        raise Refusal(f"The battle's terms have changed. {terms_in_words(battle)} Check them, and try again.")
    return battle


def terms_in_words(battle: Battle) -> str:
    attacker, defender = (force.kingdom.name for force in battle.sides.values())
    return f"{attacker} attacks {defender} at {battle.size}, with {battle.stake or 'nothing'} at stake."


@transaction.atomic
def agree(*, battle: Battle, terms: str | None = None, roles: Sequence[Role] = (), by: User) -> None:
    """Agree for `roles`, or else for the user's own sides. An organiser who has none agrees for both."""
    battle = as_shown(held_for(by, battle), terms)
    battle.forces.filter(role__in=roles or own_roles(by, battle) or ROLES).update(agreed=True)
    _once_agreed(battle)


@transaction.atomic
def delete_battle(*, battle: Battle, by: User) -> None:
    current = held_for(by, battle)
    if closed := why_not_delete(current, by):
        raise Refusal(closed)
    battle.delete()
    follow_changed_games(current.campaign, [current.round_id])
    if current.is_challenge and len(own := own_roles(by, current)) == 1:
        # Or the other player would only find it gone.
        force, other = current.sides[own[0]], current.sides[enemy_of(own[0])].kingdom.name
        what = f"called off its battle with {other}" if force.agreed else f"declined the challenge of {other}"
        announce(current.campaign, EventKind.CORRECTION, f"{force.kingdom.name} {what}.", is_private=True)


def why_not_delete(battle: Battle, by: User) -> str:
    if battle.outcome:
        return "The battle has been reported. An organiser must withdraw the report first."
    if battle.withdrawn_outcome and not organises(by, battle.campaign):
        return _KEPT_FOR_REINSTATING.format("remove it")
    is_fixture = battle.round and not (battle.gone or battle.is_challenge)
    if (is_fixture or battle.has_had_a_step) and not organises(by, battle.campaign):
        return "Only an organiser can remove a round's battle, or one that has begun."
    return ""


def call_off_unfought(kingdom: Kingdom) -> None:
    """For a kingdom whose player has gone. The caller holds the campaign's lock."""
    unfought = Battle.objects.never_begun().filter(forces__kingdom=kingdom)
    rounds = list(unfought.values_list("round", flat=True))
    unfought.delete()
    follow_changed_games(kingdom.campaign, rounds)


def allowance_for(force: Force) -> Allowance:
    return estate_of(force.kingdom).allowance(force.battle.size)


def why_not_muster(force: Force) -> str:
    """One that was reported without its army can be given it afterwards, so that its losses can be added."""
    if force.army_values and has_begun(force.battle):
        return "The battle has begun, so its armies stay as they were mustered."
    return ""


def why_army_stays(force: Force, by: User) -> str:
    """A withdrawn report's losses are places in the army, so another army would discard the report."""
    if force.army_values and force.battle.withdrawn_outcome and not organises(by, force.battle.campaign):
        return _KEPT_FOR_REINSTATING.format("change an army")
    return ""


def discards_report(force: Force, choices: Sequence[Choice]) -> bool:
    army = force.army
    return bool(army and force.battle.withdrawn_outcome and army.choices != list(clean_choices(choices)))


@transaction.atomic
def muster_army(
    *, battle: Battle, role: Role, choices: Sequence[Choice], terms: str | None = None, by: User
) -> Battle:
    """Mustering agrees to the battle's terms."""
    lock_campaign(battle.campaign)
    battle = as_shown(held(battle), terms)
    force = force_to_muster(by, battle, role)
    if closed := why_not_muster(force):
        raise Refusal(closed)
    if discards_report(force, choices):
        if closed := why_army_stays(force, by):
            raise Refusal(closed)
        discard(battle, by)
    elif force.army_values and battle.withdrawn_outcome:  # the same army, which keeps its losses
        battle.forces.filter(pk=force.pk).update(agreed=True)
        return _once_agreed(battle)
    choices, allowance = clean_choices(choices), allowance_for(force)
    if problems := judge(choices, allowance).problems:
        raise Refusal(f"The army cannot be mustered yet. {' '.join(problems)}")
    force.army_values = muster(choices, allowance).model_dump(mode="json")
    force.mustered_at, force.mustered_by, force.agreed = timezone.now(), by, True
    force.lost, force.ap_lost = [], 0
    force.save()
    return _once_agreed(battle)
