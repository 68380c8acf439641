"""The elements lost, spoils and land of a Kingdoms campaign's battles, from their reports and the journal."""

from collections import Counter
from collections.abc import Collection
from uuid import UUID

from campaigns.kingdoms.models import Battle, Entry, Force
from campaigns.kingdoms.realm import whole, with_forces
from campaigns.kingdoms.rules.amounts import NOTHING
from campaigns.models import Campaign
from campaigns.rules._fortunes import Casualty, Fortune


def reported_battles(campaign: Campaign, kingdoms: Collection[UUID] | None = None) -> list[Battle]:
    battles = Battle.objects.filter(campaign=campaign.pk).exclude(outcome="")
    if kingdoms is not None:
        battles = battles.filter(pk__in=Force.objects.filter(kingdom__in=kingdoms).values("battle"))
    return whole(with_forces(battles))


def fortunes_in(campaign: Campaign, battles: list[Battle]) -> list[Fortune]:
    moves = Entry.objects.standing().filter(battle__campaign=campaign.pk).exclude(land=0)
    # A correction may answer a move with its opposite, rather than take it back.
    net: Counter[tuple[UUID, UUID, str]] = Counter()
    for battle_id, kingdom, territory, land in moves.values_list(
        "battle", "kingdom", "territory__name", "land"
    ):
        net[battle_id, kingdom, territory or ""] += land
    lands = {(key, kingdom, land > 0): name for (key, kingdom, name), land in net.items() if land}
    found = []
    for battle in battles:
        for force in battle.sides.values():
            spoils = battle.spoils + battle.wager if force == battle.winner else NOTHING
            fortune = Fortune(
                member=force.kingdom_id,
                game=battle.pk,
                day=battle.played_on or battle.created.date(),
                fallen=_losses(force),
                money=f"{spoils.in_points} point{'s' * (spoils.in_points != '1')}" if spoils else "",
                worth=spoils.parts,
                land_won=lands.get((battle.pk, force.kingdom_id, True), ""),
                land_lost=lands.get((battle.pk, force.kingdom_id, False), ""),
            )
            found.append(fortune)
    return found


def _losses(force: Force) -> list[Casualty]:
    army = force.army
    lost = [army.elements[place] for place in sorted(force.lost)] if army else []
    alike = Counter((each.choice.general, each.choice.name, each.profile.name) for each in lost)
    casualties = [
        Casualty(name=name, what=f"{what}, general" if general else what, count=count, is_chief=general)
        for (general, name, what), count in alike.items()
    ]
    return sorted(casualties, key=lambda one: (not one.is_chief, not one.name))
