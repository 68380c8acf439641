"""What a Kingdoms campaign hands on to its next season."""

from typing import Any
from urllib.parse import urlencode
from uuid import UUID, uuid5

from django.urls import reverse

from campaigns.kinds import Member
from campaigns.kingdoms.access import as_kingdoms
from campaigns.kingdoms.models import Building, Faction, KingdomsCampaign, Territory
from campaigns.kingdoms.realm import estate_of
from campaigns.kingdoms.services import kingdoms
from campaigns.models import Campaign
from campaigns.services._continuation import Continuation
from common.users import User


def _id_in(campaign: Campaign, original: UUID) -> UUID:
    """The id of a row's copy follows from its own, so the two stay paired whatever is renamed."""
    return uuid5(campaign.pk, str(original))


def _copy(model: Any, last: Campaign, campaign: Campaign, **changes: object) -> None:
    rows = model.objects.filter(campaign=last.pk).values()
    own = {"campaign_id": campaign.pk, **changes}
    model.objects.bulk_create(model(**row | own | {"id": _id_in(campaign, row["id"])}) for row in rows)


def _copy_links(link: Any, noun: str, last: Campaign, campaign: Campaign) -> None:
    rows = link.objects.filter(**{f"from_{noun}__campaign": last.pk}).values(
        f"from_{noun}_id", f"to_{noun}_id"
    )
    link.objects.bulk_create(link(**{end: _id_in(campaign, key) for end, key in row.items()}) for row in rows)


class KingdomsContinuation(Continuation):
    carried_over = "the rules, factions, buildings and map or board"
    veterans_keep = (
        "A veteran kingdom keeps its name, faction, stronghold, treasury and buildings. "
        "Its score starts at 0, and its land is lost. On a map, it takes a free homeland."
    )
    records = {"wins": "Most wins", "ap_destroyed": "Most AP destroyed", "territories": "Most territories"}

    def create(self, last: Campaign, **shared: object) -> Campaign:
        carried = KingdomsCampaign.objects.values("house_rules", "from_starter").get(pk=last.pk)
        campaign = KingdomsCampaign.objects.create(**carried, **shared)
        _copy(Faction, last, campaign)
        _copy(Building, last, campaign)
        _copy(Territory, last, campaign, holder_id=None)
        _copy_links(Building.requires.through, "building", last, campaign)
        _copy_links(Territory.neighbours.through, "territory", last, campaign)
        return campaign

    def why_staying(self, campaign: Campaign, member: Member) -> str:
        if Faction.objects.filter(pk=_id_in(campaign, member.row.faction_id)).exists():
            return ""
        return f"{campaign.name} no longer has {member.row.faction}, the faction of {member.name}."

    def bring(self, campaign: Campaign, member: Member, by: User) -> UUID:
        estate = estate_of(member.row)
        built = [_id_in(campaign, building.pk) for building in estate.buildings]
        return kingdoms.refound_kingdom(
            campaign=as_kingdoms(campaign),
            estate=estate,
            faction=_id_in(campaign, member.row.faction_id),
            buildings=Building.objects.filter(pk__in=built),
            by=by,
        ).pk

    def keeping_url(self, campaign: Campaign, player: str) -> str:
        return f"{reverse('kingdoms:found', args=[campaign.join_code])}?{urlencode({'kept_for': player})}"
