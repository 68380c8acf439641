"""Creating a campaign, its rules, and its factions' lists."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction

from campaigns.kingdoms.models import Faction, KingdomsCampaign
from campaigns.kingdoms.rules.armies import MAX_ELEMENTS, Trait
from campaigns.kingdoms.rules.elements import type_id, type_ids
from campaigns.kingdoms.rules.settings import read_rules
from campaigns.kingdoms.rules.table import MAX_COST
from campaigns.kingdoms.services._locks import check_still_there, lock_campaign
from campaigns.kingdoms.services.names import check_room, unused_name
from campaigns.models import Kind
from common import quotas
from common.assets import read_fixture
from common.numbers import check_range
from common.refusals import Refusal
from common.text import REASON_LENGTH, clean_line, clean_notes
from common.users import User

MAX_FACTIONS = 100
MAX_TRAITS = 8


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


@transaction.atomic
def save_faction(
    *,
    faction: Faction,
    name: str,
    barred: Sequence[str] = (),
    most: Mapping[str, int] | None = None,
    traits: Sequence[Trait] = (),
    note: str = "",
) -> Faction:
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
    faction.most = {key: limits[key] for key in type_ids(limits) if key not in faction.barred}
    faction.trait_values = [_clean_trait(trait).model_dump() for trait in traits]
    faction.note = clean_notes(note, field="note")
    faction.save()
    return faction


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
        raise Refusal(f"{faction.name} is the faction of {kingdom.name}, so it must stay.")
    faction.delete()
