"""Seeded campaigns of random actions, legal and not, checked after every step."""

from collections import Counter
from random import Random

import pytest

from common.dice import Throw
from common.editions import EDITIONS
from common.refusals import Refusal
from tests.support import Band, faults_in_lines
from warbands.rules.experience import Award
from warbands.rules.rulebook import load_rules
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
from warbands.services.spellcraft import Attempt, offers

STEPS = 200
QUESTIONS = ["pay_fee", "add_bonus", "reroll", "take_second", "roll"]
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
CAPS = {"fight": 5, "shoot": 5, "will": 8, "health": 20}


class Player:
    """Makes moves with no regard for the rules."""

    def __init__(self, band, random):
        self.band, self.random = band, random

    def any_figure(self):
        return self.random.choice(self.band.state.everyone).pk

    def any_throw(self):
        rolls = [self.random.choice([None, 21, *range(1, 21)]) for _ in range(self.random.randint(0, 2))]
        return Throw(tuple(rolls), frozenset(self.random.sample(QUESTIONS, 3)))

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

    def game(self):
        recovered = self.random.randint(0, 3)
        casualties = [
            games.Casualty(self.any_figure(), self.any_throw()) for _ in range(self.random.randint(0, 2))
        ]
        spells = [
            offer
            for offer in games.spells_after(warband=self.band.warband, casualties=casualties)
            if not offer.closed
        ]
        game = games.PostGame(
            used={
                str(item.pk): self.random.randint(0, 1)
                for item in consumables.usable_in_game(self.band.state)
            },
            spells=[self.any_attempt(spells) for _ in spells[:1]],
            central=self.random.random() < 0.5,
            base=self.any_throw(),
            tallies={"spell_cast": self.random.randint(-1, 12), "treasure_recovered": recovered},
            awards=[Award("Scenario", self.random.choice([0, 300, 600]))],
            casualties=casualties,
            treasure=[self.any_throw() for _ in range(self.random.randint(0, recovered))],
        )
        self.band.do(games.record_game, game=game)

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
        self.band.do(treasure.roll_oldest_treasure, throw=self.any_throw())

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


def check_caps(now, at_last_game):
    """From the roster alone, with the figures written here, so that it shares no code with the rules."""
    second = now["edition"] == 2
    extra = (now["base"] == "Inn") + any(resource["name"] == "Kennel" for resource in now["resources"])
    assert len(now["soldiers"]) + bool(now["captain"]) + (second or bool(now["apprentice"])) <= 9 + extra
    assert 0 <= now["xp_banked"] <= now["xp_earned"] - 100 * now["level"]
    for figure in filter(None, [now["wizard"], now["apprentice"], now["captain"], *now["soldiers"]]):
        assert figure["item_slots_used"] <= figure["item_slots"]
        assert max(Counter(figure["injuries"]).values(), default=0) <= 2
    if not (now["wizard"] and at_last_game["wizard"]):
        return
    if second:
        assert sum(now["wizard"]["stats"].values()) - sum(at_last_game["wizard"]["stats"].values()) <= 1
    for stat, value in now["wizard"]["stats"].items():
        assert value <= CAPS.get(stat, value)
        assert value - at_last_game["wizard"]["stats"][stat] in ((0, 1) if stat in CAPS else (0,))
    before = {spell["name"]: spell["casting_number"] for spell in at_last_game["spells"]}
    for spell in now["spells"]:
        assert spell["casting_number"] >= 5
        assert before.get(spell["name"], spell["casting_number"]) - spell["casting_number"] in (0, 1)


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (1, 2))])
def test_no_cap_breaks_totals_match_the_journal_and_undo_restores(owner, edition, seed):
    random = Random(seed)
    plan = founding.random_plan(load_rules(edition), random)
    band = Band(founding.found_warband(plan=plan, by=owner, dice_seed=str(seed)), owner)
    band.house_rules(books=["Sellsword"], black_market_rolls=4 if seed == 2 else 0)
    band.teach(*(spell for spell in RITUALS if spell not in band.spells))
    player, history, outcomes = Player(band, random), [band.json], Counter()

    for _ in range(STEPS):
        move = player.move(has_wizard=bool(history[-1]["wizard"]))
        if move == "undo" and len(history) == 1:
            continue
        entries = band.warband.entries.count()
        try:
            band.undo() if move == "undo" else getattr(player, move)()
        except Refusal:
            outcomes["refused"] += 1
            assert band.json == history[-1]
            continue
        outcomes[move] += 1
        now = band.json
        if move == "undo":
            history.pop()
            assert now == history[-1]
        elif band.warband.entries.count() > entries:
            history.append(now)
        check_caps(now, next(past for past in history if past["games_played"] == now["games_played"]))
        assert now["gold"] == sum(band.warband.entries.values_list("gold", flat=True))

    assert all(line.kind for entry in band.warband.entries.all() for line in entry.lines)
    assert list(faults_in_lines(band.warband)) == []
    assert (
        min(outcomes[move] for move in ("refused", "game", "undo", "raise_stat", "improve", "cast", "carry"))
        >= 1
    )
