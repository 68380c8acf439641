"""Rolling a campaign's map, which replaces its board until the first battle."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Q

from campaigns.kingdoms.models import KingdomsCampaign, Territory
from campaigns.kingdoms.realm import Realm
from campaigns.kingdoms.rules._island import province_names, roll_island
from campaigns.kingdoms.rules._land import DeedKind
from campaigns.kingdoms.rules._provinces import FEWEST_PLAYERS, MOST_PLAYERS
from campaigns.kingdoms.rules.amounts import Points
from campaigns.kingdoms.services._conquest import apply_conquest_rule
from campaigns.kingdoms.services._deeds import add_deed, following_deeds
from campaigns.kingdoms.services._homelands import take_homeland
from campaigns.kingdoms.services._locks import lock_campaign
from campaigns.kingdoms.services.setup import set_rules
from common.assets import read_fixture
from common.confirming import Loss
from common.numbers import check_range
from common.refusals import Refusal
from common.text import counted, listed
from common.users import User


def why_board_is_fixed(campaign: KingdomsCampaign) -> str:
    if campaign.battles.exclude(pk__in=campaign.battles.not_begun()).exists():
        return "The first battle has begun, so the map can no longer be changed."
    return ""


def _starting_income(kind: str) -> Points:
    return Points.of(read_fixture("kingdoms/starter.toml")["income"][kind])


@transaction.atomic
def roll_map(*, campaign: KingdomsCampaign, players: int, seed: int | None = None, by: User) -> None:
    """Each kingdom takes a homeland on it, in the order of their founding, and conquest is switched on."""
    check_range(players, FEWEST_PLAYERS, MOST_PLAYERS, what="The number of players", field="players")
    provinces = roll_island(players, secrets.randbits(32) if seed is None else seed)
    with _new_board(campaign, by):
        kingdoms = list(campaign.kingdoms.filter(has_left=False))
        if players < min(len(kingdoms), MOST_PLAYERS):
            raise Refusal(
                f"{len(kingdoms)} kingdoms are playing, and each needs a homeland.", field="players"
            )
        lands = Territory.objects.bulk_create(
            Territory(
                campaign=campaign,
                name=province.name,
                income=_starting_income(province.kind),
                place=place,
                kind=province.kind.value,
                homeland=province.homeland,
                shape_values=province.shape.model_dump(mode="json"),
            )
            for place, province in enumerate(provinces, start=1)
        )
        borders = Territory.neighbours.through
        borders.objects.bulk_create(
            borders(from_territory=land, to_territory=lands[other])
            for land, province in zip(lands, provinces, strict=True)
            for other in province.neighbours
        )
        for kingdom in kingdoms:
            take_homeland(kingdom, round_number=0, by=by)
    set_rules(campaign=campaign, house_rules=campaign.house_rules | {"conquest": True})


@transaction.atomic
def clear_board(*, campaign: KingdomsCampaign, by: User) -> None:
    """Leave no territories, for a club that has a board of its own."""
    with _new_board(campaign, by):
        apply_conquest_rule(campaign)


@contextmanager
def _new_board(campaign: KingdomsCampaign, by: User) -> Iterator[None]:
    """Remove every territory. What they paid is given back, and the block's new ones pay in their place."""
    if closed := why_board_is_fixed(lock_campaign(campaign)):
        raise Refusal(closed)
    campaign.battles.update(territory=None, lapsed_stake=None)
    with following_deeds(campaign, campaign.territories.all(), by=by):
        campaign.deeds.exclude(territory=None).exclude(kind=DeedKind.INCOME).delete()
    campaign.deeds.filter(kind=DeedKind.INCOME).delete()
    campaign.territories.all().delete()
    yield
    lands = list(campaign.territories.all())
    with following_deeds(campaign, lands, by=by):
        for round_ in campaign.battle_rounds.filter(income_paid=True):
            for land in lands:
                add_deed(
                    campaign, DeedKind.INCOME, territory=land, amount=land.income, round_number=round_.number
                )


def preview_new_board(campaign: KingdomsCampaign, *, is_rolled: bool) -> Loss:
    """Nothing goes, and so nothing is asked, when a map that nobody has touched is rolled again."""
    if closed := why_board_is_fixed(campaign):
        raise Refusal(closed)
    realm = Realm(campaign)
    own = [land.name for land in realm.territories if not _is_as_rolled(land)]
    going = [f"What you entered for {listed(own)}"] if own else []
    if not is_rolled:
        going.insert(0, f"The map, with its {counted(len(realm.territories), 'province')}")
    going += [f"The land of {estate.kingdom.name}" for estate in realm.playing if estate.territories]
    if campaign.battles.filter(Q(territory__isnull=False) | Q(forces__aim__isnull=False)).exists():
        going.append("The provinces that have been chosen to fight for")
    staying = ["Kingdoms, buildings, rounds and pairings"]
    if is_rolled:
        staying.append("A homeland for each kingdom, on the new map")
    if campaign.battle_rounds.filter(income_paid=True).exists():
        staying.append("Each round's income, with the land's share paid again from the new holdings")
    question = "Roll another map" if is_rolled else "Remove the map"
    return Loss(question=f"{question}?", action=question, going=going, staying=staying)


def _is_as_rolled(land: Territory) -> bool:
    return (
        bool(land.shape_values)
        and land.name in province_names()
        and land.income == _starting_income(land.kind)
    )
