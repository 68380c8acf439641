"""One season: who buys what, and who wins each battle."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random

from benchmarks.starter._model import Model, Offer, Offers, edge_of, offers_to
from benchmarks.starter._worlds import InMemory, World, on_the_site
from campaigns.kingdoms.realm import Realm

# Reading a map's opening position from the site is slow, so the seasons of one club size share a few.
_MAPS = 2


@dataclass(frozen=True)
class Starter:
    # In AP.
    sizes: tuple[int, ...]
    buildings: list[str]
    # By faction.
    offers: dict[str, Offers]


def read_starter() -> Starter:
    with on_the_site(["Rome", "Rome"], map_seed=0) as site:
        buildings = Realm(site.campaign).buildings
        return Starter(
            tuple(size.army_points for size in site.campaign.rules.round_sizes),
            [building.name for building in buildings],
            {faction.name: offers_to(faction, buildings) for faction in site.campaign.factions.all()},
        )


@dataclass(frozen=True)
class Policy:
    name: str
    # It buys these in order, each as soon as it can.
    order: Callable[[Offers], Sequence[str]]


@dataclass
class Player:
    offers: Offers
    policy: Policy
    built: list[Offer] = field(default_factory=list)
    # In its treasury after its last purchases.
    left: int = 0
    # By round: what land and spoils brought in before the battle, and its land and score after it.
    earnings: list[int] = field(default_factory=list)
    merits: list[tuple[int, int]] = field(default_factory=list)
    # By battle.
    chances: list[float] = field(default_factory=list)
    opponents: list[int] = field(default_factory=list)


@dataclass(frozen=True)
class Fight:
    round_number: int
    took_land: bool
    # The chance of the side that had more land, unless they were level.
    larger_sides_chance: float | None


@dataclass
class Season:
    players: list[Player]
    fights: list[Fight] = field(default_factory=list)

    def leaders(self, round_number: int) -> set[int]:
        """Return the places of those on top after a round, by land and then score."""
        merits = [player.merits[round_number - 1] for player in self.players]
        return {place for place, merit in enumerate(merits) if merit == max(merits)}

    @property
    def lands(self) -> list[int]:
        """Each kingdom's at the end, the largest first."""
        return sorted((player.merits[-1][0] for player in self.players), reverse=True)


def play_season(
    starter: Starter,
    *,
    players: int,
    model: Model,
    policies: Sequence[Policy],
    seed: int,
    through_services: bool,
) -> Season:
    """The policies are dealt round the players. The seed fixes the map, the factions and the dice."""
    dice = Random(seed)
    factions = dice.sample(sorted(starter.offers), players)
    season = Season(
        [
            Player(starter.offers[faction], policies[(seed + place) % len(policies)])
            for place, faction in enumerate(factions)
        ]
    )
    if through_services:
        with on_the_site(factions, seed % _MAPS) as site:
            _play(season, site, starter.sizes, model, dice)
    else:
        _play(season, InMemory(players, seed % _MAPS), starter.sizes, model, dice)
    return season


def _play(season: Season, world: World, sizes: Sequence[int], model: Model, dice: Random) -> None:
    merits = world.merits()
    for number, size in enumerate(sizes, start=1):
        pairs = world.begin_round()
        for place, player in enumerate(season.players):
            _spend(player, place, world)
        for one, other in map(sorted, pairs):
            first, second = season.players[one], season.players[other]
            chance = model.chance(edge_of(first.built, model), edge_of(second.built, model), size)
            first.chances.append(chance)
            second.chances.append(1 - chance)
            first.opponents.append(other)
            second.opponents.append(one)
            took_land = world.report(one, other) if dice.random() < chance else world.report(other, one)
            lead = merits[one][0] - merits[other][0]
            larger_sides_chance = chance if lead > 0 else 1 - chance
            season.fights.append(Fight(number, took_land, larger_sides_chance if lead else None))
        merits = world.merits()
        for player, merit in zip(season.players, merits, strict=True):
            player.merits.append(merit)


def _spend(player: Player, place: int, world: World) -> None:
    offers, money = {offer.name: offer for offer in player.offers}, world.money(place)
    player.earnings.append(money - player.left - sum(offer.income for offer in player.built))
    for name in player.policy.order(player.offers)[len(player.built) :]:
        if offers[name].cost > money:
            break
        world.build(place, offers[name])
        player.built.append(offers[name])
        money -= offers[name].cost
    player.left = money
