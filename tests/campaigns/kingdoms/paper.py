"""A Kingdoms campaign kept on paper: a log that is read from its start for every answer.

It shares no code with the site. Kingdoms and territories go by name, and amounts are whole points.
"""

from collections import Counter
from dataclasses import dataclass, field

START, STRONGHOLD = 1000, 20


@dataclass(eq=False)
class Fight:
    sides: tuple[str, str]
    territory: str | None = None
    wager: int = 0
    round: int | None = None
    is_mustered: bool = False
    is_tapped: bool = False
    # The winner's name, or "draw".
    result: str | None = None
    withdrawn: tuple[str, str | None] | None = None
    # The territory that was at stake, until a side chooses again.
    lapsed: str | None = None
    spoils: int = 0
    ap_lost: tuple[int, int] = (0, 0)
    # In a conquest, by kingdom: the province that it chose, and the one that the report fixed for it.
    aims: dict = field(default_factory=dict)
    prizes: dict = field(default_factory=dict)

    @property
    def has_begun(self):
        return bool(self.result) or self.is_tapped

    @property
    def winner(self):
        return self.result if self.result in self.sides else None


class Paper:
    def __init__(self):
        self.kingdoms, self.yields, self.log, self.fights = [], {}, [], {}
        self.spent = {}  # by kingdom: each building's name, or None, with what it cost
        self.rounds, self.deleted = set(), set()
        self.spoils, self.per_win = 50, 3

    def read(self):
        """Return who holds what, who is away, and the income that each has had."""
        holders, away, income = dict.fromkeys(self.yields), set(), Counter()
        for what, *details in self.log:
            if what == "grant":
                holders[details[0]] = details[1]
            elif what == "homeland":
                holders[details[0]] = holders[details[0]] or details[1]
            elif what == "report":
                fight = details[0]
                if fight.territory and fight.winner and fight.winner not in away:
                    holders[fight.territory] = fight.winner
            elif what == "leave":
                away.add(details[0])
                holders = {land: None if held == details[0] else held for land, held in holders.items()}
            elif what == "return":
                away.remove(details[0])
            else:
                _, yields, fixed = details
                income.update(fixed)
                for land, amount in yields.items():
                    income[holders[land]] += amount
        return holders, away, income

    @property
    def holders(self):
        return self.read()[0]

    @property
    def away(self):
        return self.read()[1]

    @property
    def playing(self):
        return [name for name in self.kingdoms if name not in self.away]

    @property
    def paid_rounds(self):
        return {details[0] for what, *details in self.log if what == "pay"}

    def is_gone(self, name):
        return name in self.away or name in self.deleted

    def pay(self, number, building_incomes):
        fixed = {
            name: STRONGHOLD + sum(building_incomes.get(built, 0) for built, _ in self.spent[name])
            for name in self.playing
        }
        self.log.append(("pay", number, dict(self.yields), fixed))

    def strike(self, *start):
        self.log = [line for line in self.log if line[: len(start)] != start]

    def drop_unfought(self, wanted):
        self.fights = {
            key: f for key, f in self.fights.items() if f.has_begun or f.withdrawn or not wanted(f)
        }

    def lapse_stakes(self):
        holders = self.holders
        for fight in self.fights.values():
            if not fight.result and holders.get(fight.territory) not in (None, *fight.sides):
                fight.territory, fight.lapsed = None, fight.territory
            elif fight.lapsed and holders[fight.lapsed] in (None, *fight.sides):
                fight.territory, fight.lapsed = fight.lapsed, None

    def treasuries(self):
        income = self.read()[2]
        sums = {
            name: START + income[name] - sum(cost for _, cost in self.spent[name]) for name in self.kingdoms
        }
        for fight in self.fights.values():
            for name in fight.sides if fight.winner else ():
                sums[name] += fight.spoils + fight.wager if name == fight.winner else -fight.wager
        return sums

    def table(self):
        """Return each playing kingdom's rank, score and AP destroyed."""
        score, destroyed = Counter(), Counter()
        for fight in self.fights.values():
            for name, lost in zip(fight.sides, reversed(fight.ap_lost), strict=True) if fight.result else ():
                score[name] += {name: self.per_win, "draw": 1}.get(fight.result, 0)
                destroyed[name] += lost
        merits = {name: (score[name], destroyed[name]) for name in self.playing}
        return {
            name: (1 + sum(other > merit for other in merits.values()), *merit)
            for name, merit in merits.items()
        }
