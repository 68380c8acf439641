"""The random campaigns again, on a rolled map with conquest and a ranking by land."""

import pytest

from campaigns.kingdoms.services import _conquest, _maps
from common.refusals import Refusal
from tests.campaigns.gazette.support import check_gazette
from tests.campaigns.kingdoms.paper import Paper
from tests.campaigns.kingdoms.test_random_campaigns import Club, NothingToDo
from tests.campaigns.seasons.laws import try_the_next_season


class MapPaper(Paper):
    def draw(self, territories):
        """Copy a new map, on which each round that has paid pays again."""
        paid = [line for line in self.log if line[0] == "pay"]
        self.yields = {land.name: int(land.income.bgfw) for land in territories}
        self.kinds = {land.name: land.kind for land in territories}
        self.borders = {land.name: {other.name for other in land.neighbours.all()} for land in territories}
        self.homelands = {}
        for land in territories:
            if land.homeland:
                self.homelands.setdefault(land.homeland, []).append(land.name)
        self.log = [line for line in self.log if line[0] in ("leave", "return")]
        for fight in self.fights.values():
            fight.aims = {}
        for name in self.playing:
            self.settle(name)
        self.log += [("pay", number, dict(self.yields), fixed) for _, number, _, fixed in paid]

    def settle(self, name):
        holders = self.holders
        had = {line[1] for line in self.log if line[0] == "homeland" and line[2] == name}
        free = [
            lands
            for lands in self.homelands.values()
            if any(self.kinds[land] == "capital" and not holders[land] for land in lands)
        ]
        free.sort(key=lambda lands: (had.isdisjoint(lands), sum(bool(holders[land]) for land in lands)))
        self.log += [("homeland", land, name) for land in (free[0] if free else ())]

    def worth(self, land):
        return 1 if self.kinds[land] == "province" else 2

    def open_to(self, name, fight):
        """On the day of its report, if it has one."""
        whole = self.log
        if fight.result:
            self.log = whole[: whole.index(("report", fight))]
        holders, self.log = self.holders, whole
        (enemy,) = set(fight.sides) - {name}
        lands = [
            land
            for land, holder in holders.items()
            if holder in (None, enemy)
            and self.kinds[land] != "capital"
            and name in {holders[other] for other in self.borders[land]}
        ]
        return sorted(lands, key=lambda land: (-self.worth(land), -self.yields[land], bool(holders[land])))

    def lapse_stakes(self):
        for fight in self.fights.values():
            fight.territory = fight.prizes.get(fight.winner)

    def table(self):
        holders, rows = self.holders, super().table()
        land = {name: sum(self.worth(t) for t, holder in holders.items() if holder == name) for name in rows}
        merits = {name: (land[name], *row[1:]) for name, row in rows.items()}
        return {
            name: (1 + sum(other > merit for other in merits.values()), *merit[1:])
            for name, merit in merits.items()
        }


class MapClub(Club):
    def __init__(self, seed, organiser):
        super().__init__(seed, organiser)
        self.paper.__class__ = MapPaper
        self.war.rules(rank_by_land=True)
        self.roll()

    def roll(self):
        players = self.random.choice([4, 5])
        _maps.roll_map(campaign=self.campaign, players=players, seed=self.random.randrange(99), by=self.by)
        centre = self.campaign.territories.get(kind="centre")
        self.war.territory("Vale", None, 100, row=centre)
        self.paper.draw(self.campaign.territories.prefetch_related("neighbours"))

    def remove_battle(self):
        """Also tries to roll another map, which only a battle that has begun prevents."""
        super().remove_battle()
        if any(fight.has_begun or fight.withdrawn for fight in self.paper.fights.values()):
            with pytest.raises(Refusal, match="the map can no longer be changed"):
                self.roll()
        else:
            self.roll()

    def a_stake(self, sides):
        return None

    def report(self):
        super().report()
        fight = self.paper.log[-1][1]
        for name in fight.sides:
            lands = self.paper.open_to(name, fight)
            fight.prizes[name] = (
                fight.aims[name] if fight.aims.get(name) in lands else next(iter(lands), None)
            )

    def restake(self):
        fight, battle = self.pick(lambda fight: True)
        name = self.random.choice(fight.sides)
        lands = self.paper.open_to(name, fight)
        land = self.random.choice(lands if lands and self.random.random() < 0.8 else list(self.paper.yields))
        if land == (fight.prizes if fight.result else fight.aims).get(name):
            raise NothingToDo

        def choose():
            _conquest.choose_aim(battle=battle, kingdom=name, territory=land, by=self.by)

        if land not in lands:
            with pytest.raises(Refusal):
                choose()
            return
        self.as_previewed(choose)
        fight.aims[name] = land
        if fight.result:
            fight.prizes[name] = land

    def come_back(self):
        super().come_back()
        self.paper.settle(self.paper.log[-1][1])


def play(seed, organiser, steps):
    club = MapClub(seed, organiser)
    for _ in range(steps):
        club.step()
    try_the_next_season(club.campaign, organiser)
    check_gazette(club.campaign, club.by)
    return club.done


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_conquests_keep_the_laws(organiser, seed):
    assert {"report", "correct", "restake"} <= set(play(seed, organiser, steps=80))
