"""A player who makes random moves, legal and not."""

from collections import Counter
from dataclasses import replace

from common.dice import Throw
from warbands.models import Action
from warbands.rules.experience import Award
from warbands.rules.stats import Stat
from warbands.services import (
    bases,
    captains,
    consumables,
    figures,
    founding,
    games,
    items,
    preparation,
    succession,
    treasure,
)
from warbands.services._careers import with_careers
from warbands.services.corrections import Correction
from warbands.services.journal import Change
from warbands.services.past_games import PastGame
from warbands.services.spellcraft import Attempt, offers

QUESTIONS = ["pay_fee", "add_bonus", "reroll", "take_second", "roll", "revive"]
RESULTS = ["dead", "badly wounded", "ok", "close call", "Smashed Leg", "niggling injury"]
FINDS = ["190 gc", "20 gold", "2 Potions of Healing", "a grimoire of Imp", "Scroll (Fog)", "nothing"]
RARE = [
    "hire_apprentice",
    "dismiss",
    "roll_treasure",
    "sell",
    "choose_gear",
    "use",
    "move_house",
    "pay_fee",
    "leave_behind",
    "hire_captain",
    "advance_captain",
    "succeed",
]
MOVES = dict.fromkeys(RARE, 1) | dict.fromkeys(["learn", "hire", "adjust", "buy"], 2)
MOVES |= {"game": 8, "raise_stat": 6, "improve": 6, "undo": 4, "carry": 4, "cast": 3}
RITUALS = [
    "Animal Companion",
    "Animate Construct",
    "Brew Potion",
    "Familiar",
    "Miraculous Cure",
    "Write Scroll",
]


class Player:
    """Makes moves with no regard for the rules."""

    def __init__(self, band, random):
        self.band, self.random = band, random

    def any_figure(self):
        return self.random.choice(self.band.state.everyone).pk

    def any_throw(self):
        rolls = [
            self.random.choice([None, *range(1, 21), *range(1, 7)]) for _ in range(self.random.randint(0, 2))
        ]
        rolls += [21] * (self.random.random() < 0.02)
        return Throw(tuple(rolls), frozenset(self.random.sample(QUESTIONS, 3)))

    def any_survival(self, figure):
        if self.random.random() < 0.7:
            return self.any_throw()
        result = self.random.choice(RESULTS if figure.is_leader else RESULTS[:3])
        return replace(self.any_throw(), rolls=(), outcome=result)

    def any_find(self):
        if self.random.random() < 0.7:
            return self.any_throw()
        return Throw(outcome=" and ".join(self.random.sample(FINDS, self.random.randint(1, 3))))

    def any_item(self):
        owned = sorted(self.band.state.items, key=lambda item: item.name)
        return self.random.choice(owned).pk if owned else "none"

    def any_attempt(self, available):
        if not available:
            return Attempt(spell="Leap")
        offer = self.random.choice(available)
        choice = self.random.choice(offer.options).value if offer.options else ""
        return Attempt(spell=offer.spell.name, caster=offer.caster.pk, choice=choice, throw=self.any_throw())

    def any_of(self, shelf):
        return self.random.choice(list(getattr(self.band.state.catalogue, shelf))).name

    def any_game(self, begin):
        """`begin` makes a change to the warband as it is before the game."""
        random, state = self.random, begin().state
        recovered = random.randint(0, 3)
        fielded = state.fielded if random.random() < 0.9 else state.everyone
        fell = random.sample(fielded, min(len(fielded), random.randint(0, 4)))
        casualties = [games.Casualty(figure.pk, self.any_survival(figure)) for figure in fell]
        spells = [offer for offer in games.spells_on_offer(begin(), casualties) if not offer.closed]
        credited = [str(figure.pk) for figure in with_careers(state)]
        return games.PostGame(
            used={str(item.pk): random.randint(0, 1) for item in consumables.usable_in_game(state)},
            spells=[self.any_attempt([offer]) for offer in random.sample(spells, min(len(spells), 2))],
            central=random.random() < 0.5,
            base=self.any_throw(),
            tallies={"spell_cast": random.randint(-1, 12), "treasure_recovered": recovered},
            awards=[Award("Scenario", random.choice([0, 300, 600]))],
            captain_kills=random.randint(0, 3) if state.captain in state.fielded else 0,
            kills={key: random.randint(0, 3) for key in credited[::2]},
            treasure_carried=Counter(
                random.choices(credited, k=random.randint(0, recovered)) if credited else []
            ),
            casualties=casualties,
            treasure=[self.any_find() for _ in range(random.randint(0, recovered))],
        )

    def game(self, **details):
        game = self.any_game(lambda: Change(self.band.warband, Action.GAME))
        game = replace(game, **details)
        self.band.do(games.record_game, game=game)
        return game

    def any_correction(self, report):
        """The game as it was recorded, with some of its parts from another."""
        past = PastGame(self.band.warband, report)
        other = self.any_game(past.begin)
        groups = [
            ("casualties", "spells"),
            ("tallies", "treasure", "treasure_carried"),
            *((name,) for name in ("used", "central", "base", "awards", "captain_kills", "kills")),
        ]
        names = [name for group in self.random.sample(groups, 4) for name in group]
        game = replace(past.recorded, **{name: getattr(other, name) for name in names})
        return game, Correction(reason="A slip", others=vars(game))

    def raise_stat(self):
        self.band.level(stat=self.random.choice([*Stat, "fight", "fight", "will"]))

    def improve(self):
        spells = sorted(self.band.spells, key=self.band.spells.get)
        self.band.level(improve=self.random.choice([*spells, *spells[:1] * 8]))

    def learn(self):
        owned = sorted(item.spell_name for item in self.band.state.items if item.spell_name)
        self.band.level(learn=self.random.choice([*owned, self.any_of("spells")]))

    def hire(self):
        self.band.do(figures.hire_soldier, kind=self.any_of("soldiers"))

    def hire_apprentice(self):
        self.band.do(figures.hire_apprentice)

    def dismiss(self):
        self.band.do(figures.dismiss, figure=self.any_figure())

    def roll_treasure(self):
        self.band.do(treasure.roll_oldest_treasure, throw=self.any_find())

    def adjust(self):
        self.band.adjust(gold=self.random.randint(-100, 1500))

    def buy(self):
        self.band.do(items.buy, item=self.any_of("items"))

    def sell(self):
        self.band.do(items.sell, item=self.any_item())

    def carry(self):
        self.band.do(
            items.carry, item=self.any_item(), figure=self.random.choice([None, *[self.any_figure()] * 4])
        )

    def choose_gear(self):
        gear = self.random.sample(list(self.band.warband.rules.gear), self.random.randint(0, 3))
        self.band.do(items.choose_gear, figure=self.random.choice(self.band.state.figures[:3]).pk, gear=gear)

    def use(self):
        state = self.band.state
        uses = [
            (item, option) for item in state.items for option in consumables.uses_between_games(state, item)
        ]
        item, option = min(uses, key=lambda use: use[1].value, default=(None, None))
        self.band.do(consumables.use_item, item=item and item.pk, choice=option.value if option else "")

    def move_house(self):
        self.band.do(
            bases.move_to_base, location=self.random.choice(["Inn", "Inn", "Treasury", "Brewery", "Kennel"])
        )

    def cast(self):
        self.band.do(preparation.cast_spell, attempt=self.any_attempt(offers(self.band.state, "before")))

    def pay_fee(self):
        self.band.do(preparation.pay_injury_fee, figure=self.any_figure())

    def leave_behind(self):
        self.band.do(preparation.leave_behind, figure=self.any_figure())

    def hire_captain(self):
        self.band.do(captains.hire_captain, bonus="fight", tricks=["Brace", "Dodge"])

    def advance_captain(self):
        self.band.do(captains.advance_captain, choice=self.random.choice(["Will", "Health", "Sprint"]))

    def succeed(self):
        if self.random.random() < 0.5:
            self.band.do(succession.promote_apprentice)
        else:
            plan = founding.random_plan(self.band.warband.rules, self.random)
            self.band.do(succession.replace_wizard, wizard="", school=plan.school, spells=plan.spells)

    def move(self, has_wizard):
        if not has_wizard:
            return self.random.choice(["undo", "undo", "succeed", "use", "game", "hire_apprentice"])
        return self.random.choices(list(MOVES), list(MOVES.values()))[0]
