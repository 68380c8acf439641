"""Creating a campaign, its rules, and its factions' lists."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction

from campaigns.kingdoms.models import Faction, KingdomsCampaign
from campaigns.kingdoms.rules.armies import ELEMENT_NAME_LENGTH, MAX_ELEMENTS, Trait
from campaigns.kingdoms.rules.elements import element_types, type_id, type_ids
from campaigns.kingdoms.rules.settings import read_rules
from campaigns.kingdoms.rules.table import MAX_COST
from campaigns.kingdoms.services._conquest import apply_conquest_rule
from campaigns.kingdoms.services._locks import check_still_there, lock_campaign
from campaigns.kingdoms.services.names import check_room, unused_name
from campaigns.models import Kind
from common import quotas
from common.assets import read_fixture
from common.numbers import check_range
from common.refusals import Refusal
from common.text import REASON_LENGTH, clean_line, clean_notes, quoted
from common.users import User

MAX_FACTIONS = 100
MAX_TRAITS = 8
MAX_UNITS_OF_A_TYPE = 20


def _stored(house_rules: Mapping[str, Any]) -> dict[str, Any]:
    return read_rules(house_rules).model_dump(mode="json", exclude_defaults=True)


@transaction.atomic
def create_campaign(*, name: str, house_rules: Mapping[str, Any] | None = None, by: User) -> KingdomsCampaign:
    quotas.check_campaigns(by)
    campaign = KingdomsCampaign.objects.create(
        name=clean_line(name), kind=Kind.KINGDOMS, house_rules=_stored(house_rules or {}), started_by=by
    )
    campaign.organisers.add(by)
    Faction.objects.bulk_create(
        Faction(campaign=campaign, name=faction)
        for faction in read_fixture("kingdoms/factions.toml")["names"]
    )
    return campaign


@transaction.atomic
def set_rules(*, campaign: KingdomsCampaign, house_rules: Mapping[str, Any]) -> None:
    """As a whole. The standings are recounted; what has been paid or mustered stays as it was."""
    lock_campaign(campaign)
    campaign.house_rules = _stored(house_rules)
    campaign.save(update_fields=["house_rules"])
    vars(campaign).pop("rules", None)
    apply_conquest_rule(campaign)


@transaction.atomic
def save_faction(
    *,
    faction: Faction,
    name: str,
    barred: Sequence[str] = (),
    most: Mapping[str, int] | None = None,
    traits: Sequence[Trait] = (),
    note: str = "",
    units: Mapping[str, Sequence[str]] | None = None,
) -> Faction:
    """Replace the list as a whole, except that `units` of None keeps the units' names as they are."""
    lock_campaign(faction.campaign)
    check_still_there(faction)
    others = faction.campaign.factions.exclude(pk=faction.pk)
    check_room(len(others), MAX_FACTIONS, what="factions")
    if len(traits) > MAX_TRAITS:
        raise Refusal(f"A faction can have {MAX_TRAITS} traits at most.")
    limits = {
        type_id(kind): check_range(count, 0, MAX_ELEMENTS, what="A limit")
        for kind, count in (most or {}).items()
    }
    faction.name = unused_name(name, faction, others, what="faction")
    faction.barred = type_ids([*barred, *(key for key, count in limits.items() if not count)])
    faction.most = {key: limits[key] for key in type_ids(limits) if limits[key]}
    faction.trait_values = [_clean_trait(trait).model_dump() for trait in traits]
    faction.note = clean_notes(note, field="note")
    if units is not None:
        faction.units = _clean_units(units)
    elif not faction._state.adding:
        faction.refresh_from_db(fields=["units"])
    faction.save()
    return faction


def _clean_units(units: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    """Return each type's names once, in the order given, leaving out blank names and types with none."""
    cleaned: dict[str, dict[str, str]] = {key: {} for key in element_types()}
    for kind, names in units.items():
        key = type_id(kind, field="units")
        for typed in names:
            name = clean_line(
                typed,
                what=f"unit's name {quoted(typed)}",
                field="units",
                limit=ELEMENT_NAME_LENGTH,
                required=False,
            )
            if name:
                cleaned[key].setdefault(name.casefold(), name)
            if len(cleaned[key]) > MAX_UNITS_OF_A_TYPE:
                raise Refusal(
                    f"{element_types()[key].name} can have {MAX_UNITS_OF_A_TYPE} units' names at most.",
                    field="units",
                )
    return {key: list(names.values()) for key, names in cleaned.items() if names}


def _clean_trait(trait: Trait) -> Trait:
    return Trait(
        name=clean_line(trait.name, what="trait's name", field="traits"),
        cost=check_range(trait.cost, 0, MAX_COST, what="A trait's cost"),
        effect=clean_line(
            trait.effect, what="trait's effect", field="traits", limit=REASON_LENGTH, required=False
        ),
    )


@transaction.atomic
def delete_faction(*, faction: Faction) -> None:
    lock_campaign(faction.campaign)
    if kingdom := faction.kingdoms.first():
        raise Refusal(f"{faction.name} is the faction of {kingdom.name}, so it cannot be removed.")
    faction.delete()
