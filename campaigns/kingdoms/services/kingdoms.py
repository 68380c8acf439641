"""Founding a kingdom, which is how a player joins, and leaving."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from django.db import transaction

from campaigns.access import organises
from campaigns.kingdoms.models import COLOURS, Battle, Building, Cause, EntryKind, Kingdom, KingdomsCampaign
from campaigns.kingdoms.realm import Estate, whole, with_forces
from campaigns.kingdoms.rules._land import DeedKind
from campaigns.kingdoms.services._deeds import add_deed, following_deeds
from campaigns.kingdoms.services._homelands import take_homeland
from campaigns.kingdoms.services._locks import lock_campaign
from campaigns.kingdoms.services._previews import unfought
from campaigns.kingdoms.services.battles import call_off_unfought
from campaigns.kingdoms.services.journal import book, playing
from campaigns.kingdoms.services.names import check_room, find, unused_name
from campaigns.models import Kind
from campaigns.services import claims, removals
from campaigns.services._invitations import note_kept_player
from common.refusals import Refusal
from common.text import clean_line, listed
from common.unguessable import new_secret
from common.users import User

MAX_KINGDOMS = 200


def free_colour(campaign: KingdomsCampaign) -> str:
    """The first that the fewest kingdoms have."""
    taken = Counter(campaign.kingdoms.filter(has_left=False).values_list("colour", flat=True))
    return min((name.lower() for name in COLOURS), key=lambda colour: taken[colour])


def _describe(kingdom: Kingdom, name: str, stronghold: str, colour: str) -> None:
    kingdom.name = unused_name(name, kingdom, kingdom.campaign.kingdoms.all(), what="kingdom")
    kingdom.stronghold = clean_line(stronghold, what="stronghold's name", field="stronghold", required=False)
    if (colour := colour.strip().title()) not in COLOURS:
        raise Refusal(f"The colour must be {listed(COLOURS, 'or').lower()}.", field="colour")
    kingdom.colour = colour.lower()


@transaction.atomic
def found_kingdom(
    *,
    campaign: KingdomsCampaign,
    name: str,
    faction: object,
    stronghold: str = "",
    colour: str = "",
    kept_for: str = "",
    by: User,
) -> Kingdom:
    """`kept_for` names a player who has no account."""
    kingdom = _new_kingdom(campaign, name, faction, stronghold, colour, kept_for, by)
    book(
        kingdom,
        Cause.FOUNDING,
        f"Founded {kingdom.name}",
        campaign.rules.starting_treasury,
        kind=EntryKind.FOUNDED,
        facts={"name": kingdom.name},
        by=by,
    )
    take_homeland(kingdom, by=by)
    if kingdom.kept_for:
        note_kept_player(campaign, kingdom.kept_for)
    return kingdom


@transaction.atomic
def refound_kingdom(
    *, campaign: KingdomsCampaign, estate: Estate, faction: object, buildings: Iterable[Building], by: User
) -> Kingdom:
    """Found last season's kingdom again with its treasury. `faction` and `buildings` are this season's."""
    old = estate.kingdom
    kingdom = _new_kingdom(campaign, old.name, faction, old.stronghold, old.colour, old.kept_for, by)
    founded: dict[str, Any] = {"kind": EntryKind.FOUNDED, "facts": {"name": kingdom.name}}
    summary = f"Came from {old.campaign.name} with its treasury"
    book(kingdom, Cause.FOUNDING, summary, estate.treasury, by=by, **founded)
    for building in buildings:
        summary = f"Kept {building.name} from {old.campaign.name}"
        book(kingdom, Cause.BUILDING, summary, building=building, by=by, **founded)
    take_homeland(kingdom, by=by)
    return kingdom


def _new_kingdom(
    campaign: KingdomsCampaign,
    name: str,
    faction: object,
    stronghold: str,
    colour: str,
    kept_for: str,
    by: User,
) -> Kingdom:
    lock_campaign(campaign)
    check_room(campaign.kingdoms.count(), MAX_KINGDOMS, what="kingdoms")
    kingdom = Kingdom(
        campaign=campaign, owner=by, faction=find(campaign.factions.all(), faction, what="faction")
    )
    _describe(kingdom, name, stronghold, colour or free_colour(campaign))
    if kept_for := clean_line(kept_for, what="player's name", field="kept_for", required=False):
        if not organises(by, campaign):
            raise Refusal("Only an organiser can keep a kingdom for someone else.")
        kingdom.kept_for, kingdom.claim_token = kept_for, new_secret()
    removals.admit(campaign, by, kingdom.name)
    kingdom.save()
    return kingdom


def why_faction_is_fixed(kingdom: Kingdom, by: User) -> str:
    if kingdom.forces.exclude(mustered_at=None).exists() and not organises(by, kingdom.campaign):
        return "The kingdom has mustered an army, so only an organiser can change its faction."
    return ""


@transaction.atomic
def edit_kingdom(
    *,
    kingdom: Kingdom,
    name: str | None = None,
    faction: object = None,
    stronghold: str | None = None,
    colour: str | None = None,
    by: User,
) -> None:
    """None leaves a detail as it is."""
    playing(kingdom)
    if (
        faction
        and (chosen := find(kingdom.campaign.factions.all(), faction, what="faction")) != kingdom.faction
    ):
        if fixed := why_faction_is_fixed(kingdom, by):
            raise Refusal(fixed, field="faction")
        kingdom.faction = chosen
    _describe(
        kingdom,
        kingdom.name if name is None else name,
        kingdom.stronghold if stronghold is None else stronghold,
        colour or kingdom.colour,
    )
    kingdom.save(update_fields=["name", "faction", "stronghold", "colour"])


def preview_leaving(*, kingdom: Kingdom) -> tuple[list[str], list[str]]:
    """What would go, and what would stay."""
    battles = whole(with_forces(Battle.objects.never_begun().filter(forces__kingdom=kingdom)))
    going = [
        "Its place in the standings",
        *(f"{territory}, which becomes unclaimed" for territory in kingdom.territories.all()),
        *map(unfought, battles),
    ]
    return going, ["Its treasury, buildings and results, in case it comes back"]


@transaction.atomic
def leave(*, kingdom: Kingdom, by: User) -> None:
    """Its territories become unclaimed and its unfought battles go. It keeps its treasury and buildings."""
    playing(kingdom)
    with following_deeds(kingdom.campaign, kingdom.territories.all(), by=by):
        add_deed(kingdom.campaign, DeedKind.LEAVING, kingdom=kingdom)
    call_off_unfought(kingdom)
    kingdom.has_left = True
    kingdom.save(update_fields=["has_left"])
    removals.tell_its_player(kingdom.campaign, kingdom, by)


@transaction.atomic
def come_back(*, kingdom: Kingdom, by: User | None = None) -> None:
    """On a map it takes a free homeland again. `by` is its owner unless it is given."""
    lock_campaign(kingdom.campaign)
    removals.admit(kingdom.campaign, kingdom.owner, kingdom.name)
    if Kingdom.objects.filter(pk=kingdom.pk, has_left=True).update(has_left=False):
        add_deed(kingdom.campaign, DeedKind.RETURN, kingdom=kingdom)
        take_homeland(kingdom, by=by or kingdom.owner)
    kingdom.has_left = False


def awaiting_claim(token: str) -> Kingdom:
    kingdom: Kingdom = claims.awaiting(token, kind=Kind.KINGDOMS).row
    return kingdom


def claim_kingdom(*, token: str, by: User) -> Kingdom:
    kingdom: Kingdom = claims.claim(token=token, by=by, kind=Kind.KINGDOMS).row
    return kingdom
