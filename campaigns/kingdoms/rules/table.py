"""A battle in progress: whose bound it is, each side's CAs and losses, and the combat being fought."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from campaigns.kingdoms.rules import taps
from campaigns.kingdoms.rules.armies import Choice, Element, Muster
from campaigns.kingdoms.rules.combat import BID_PRICES, DIE, ROLES, Combat, Fighter, Role, Stage, enemy_of
from campaigns.kingdoms.rules.elements import stronghold
from common.numbers import check_range
from common.refusals import Refusal
from common.text import counted, listed, quoted

MAX_TACTICAL = 12
MAX_COST = 99


@dataclass(frozen=True)
class Use:
    """Something that CAs buy."""

    key: str
    name: str
    cost: int
    detail: str = ""

    @property
    def is_trait(self) -> bool:
        return self.key.startswith("trait-")


MOVES = (
    Use("move", "Move", 1, "One element or group"),
    Use("mercenary", "Move mercenaries", 2, "A mercenary, or a group with one in it"),
    Use("again", "Extra group move", 1, "Beyond a base width and missile range of the enemy"),
    Use("further", "100 paces more", 1, "Even into contact"),
)


@dataclass
class Side:
    role: Role
    name: str
    army: Muster
    cas: int = 0
    # Places in the army, and None for the stronghold.
    lost: set[int | None] = field(default_factory=set)

    @property
    def lost_elements(self) -> list[int]:
        return sorted(place for place in self.lost if place is not None)

    @property
    def ap_lost(self) -> int:
        return self.army.ap_of(self.lost_elements)

    @property
    def pieces(self) -> dict[int | None, Element]:
        """Everything of its that can fight."""
        pieces: dict[int | None, Element] = dict(enumerate(self.army.elements))
        if self.role == "defender":
            pieces[None] = Element(
                label="The stronghold", choice=Choice(type="stronghold"), profile=stronghold()
            )
        return pieces

    @property
    def standing(self) -> dict[int | None, Element]:
        return {place: element for place, element in self.pieces.items() if place not in self.lost}

    @property
    def uses(self) -> list[Use]:
        hires = any(element.choice.mercenary for element in self.army.elements)
        traits = [
            Use(f"trait-{place}", t.name, t.cost, t.effect)
            for place, t in enumerate(self.army.traits)
            if t.cost
        ]
        return [use for use in MOVES if hires or use.key != "mercenary"] + traits

    def has_trait(self, key: str) -> bool:
        return any(use.is_trait and use.key == key for use in self.uses)

    def piece(self, place: int | None) -> Element:
        if element := self.pieces.get(place):
            return element
        raise Refusal(f"{self.name} has no such element.")


@dataclass(frozen=True)
class Defeat:
    loser: Side
    ending: str
    reason: str


class Table:
    def __init__(
        self, armies: Mapping[Role, tuple[str, Muster]], *, needs_greater_losses: bool = True
    ) -> None:
        self.sides = {role: Side(role, *armies[role]) for role in ROLES}
        self.bound = 0
        self.active: Side | None = None
        self.combat: Combat | None = None
        self._needs_greater_losses = needs_greater_losses

    def apply(self, action: taps.Action) -> str:
        """Refuses what cannot be done now. Otherwise says what happened, in words that both may read."""
        if (self.active is None) != isinstance(action, taps.Begin):
            raise Refusal(
                "The battle has begun already." if self.active else "Say who takes the first bound."
            )
        match action:
            case taps.Begin():
                return self._start_bound(action.side)
            case taps.Bid():
                return self._bid(self.sides[action.side], action.plus)
            case taps.Roll():
                return self._roll(action)
            case taps.Settle():
                return self._settle(action.lost)
            case taps.Spend() if self.combat and self.sides[action.side].has_trait(action.use):
                return self._spend_in_combat(self.combat, action)
        if self.combat:
            raise Refusal("Finish the combat first.")
        match action:
            case taps.EndBound():
                if self.sides[action.side] is not self.active:
                    raise Refusal(f"It is not the bound of {self.sides[action.side].name}.")
                return self._start_bound(enemy_of(action.side))
            case taps.Spend():
                return self._spend(self.sides[action.side], action)
            case taps.Engage():
                return self._engage(action)
            case taps.Mark():
                return self._mark(self.sides[action.side], action.element, lost=action.lost)

    @property
    def defeat(self) -> Defeat | None:
        if None in (defender := self.sides["defender"]).lost:
            return Defeat(defender, "stronghold_captured", "its stronghold is captured")
        # The heavier loser first, for a club at which both can be beaten at once.
        for side in sorted(self.sides.values(), key=lambda side: -side.ap_lost):
            if self._needs_greater_losses and side.ap_lost <= self.sides[enemy_of(side.role)].ap_lost:
                continue
            if any(side.army.elements[place].choice.general for place in side.lost_elements):
                return Defeat(side, "general_lost", "its general is lost")
            if side.ap_lost >= side.army.breaks_at:
                return Defeat(side, "half_lost", f"it has lost {side.ap_lost} of its {side.army.total_ap} AP")
        return None

    def why_closed(self, side: Side, use: Use) -> str:
        if use in MOVES and side is not self.active:
            return f"{side.name} moves only in its own bound."
        if use.key == "mercenary" and not any(element.choice.mercenary for element in side.standing.values()):
            return f"{side.name} has no mercenary left."
        return self._why_too_dear(side, use.cost)

    def most_to_bid(self, role: Role) -> int:
        price = BID_PRICES.get(self.combat.stage) if self.combat else None
        return self.sides[role].cas // price if price else 0

    @property
    def to_bid(self) -> list[Role]:
        """A side that cannot afford a bid is not asked for one, since everyone can see its CAs."""
        return [
            role
            for role in ROLES
            if self.combat and self.most_to_bid(role) and role not in self.combat.sealed
        ]

    @staticmethod
    def _why_too_dear(side: Side, cost: int) -> str:
        return f"That costs {counted(cost, 'CA')}, and {side.name} has {side.cas}." if cost > side.cas else ""

    def _start_bound(self, role: Role) -> str:
        self.bound += 1
        self.active = side = self.sides[role]
        side.cas += side.army.cas_a_bound
        return f"Bound {self.bound}: {side.name} has {counted(side.cas, 'CA')}."

    def _spend(self, side: Side, action: taps.Spend) -> str:
        other = Use("other", "Another cost", check_range(action.cost, 1, MAX_COST, what="The cost"))
        use = next((use for use in (*side.uses, other) if use.key == action.use), None)
        if use is None:
            raise Refusal(f"{side.name} cannot spend CAs on {quoted(action.use)}.")
        if closed := self.why_closed(side, use):
            raise Refusal(closed)
        side.cas -= use.cost
        return f"{side.name} spent {counted(use.cost, 'CA')}: {use.name}."

    def _spend_in_combat(self, combat: Combat, action: taps.Spend) -> str:
        """A sealed bid holds no CAs back, since a refusal for its sake would tell how large it is."""
        spent = self._spend(self.sides[action.side], action)
        opened = self._open_bids_if_all_in(combat) if combat.stage in BID_PRICES else ""
        return f"{spent} {opened}".rstrip()

    def _mark(self, side: Side, place: int | None, *, lost: bool) -> str:
        element = side.piece(place)
        if (place in side.lost) == lost:
            raise Refusal(f"{element.label} is {'lost' if lost else 'on the table'} already.")
        side.lost ^= {place}
        return f"{side.name} {'lost' if lost else 'got back'} {element.label}."

    def _engage(self, action: taps.Engage) -> str:
        fighters = {}
        for role, chosen in zip(ROLES, (action.attacker, action.defender), strict=True):
            element = self.sides[role].piece(chosen.element)
            if chosen.element in self.sides[role].lost:
                raise Refusal(f"{element.label} is lost, and cannot fight.")
            if chosen.shoots and not element.profile.range:
                raise Refusal(f"{element.label} cannot shoot or cast.")
            tactical = check_range(chosen.tactical, -MAX_TACTICAL, MAX_TACTICAL, what="A tactical factor")
            fighters[role] = Fighter(role, chosen.element, element, tactical, chosen.shoots)
        self.combat = Combat(fighters)
        self._open_bids_if_all_in(self.combat)
        return f"Combat: {' against '.join(fighter.element.label for fighter in fighters.values())}."

    def _combat_at(self, *stages: Stage) -> Combat:
        if self.combat is None:
            raise Refusal("No combat is being fought.")
        if self.combat.stage not in stages:
            waiting = {"roll": "the dice", "result": "its losses"}.get(self.combat.stage, "the bids")
            raise Refusal(f"The combat is waiting for {waiting}.")
        return self.combat

    def _bid(self, side: Side, plus: int) -> str:
        combat = self._combat_at(*BID_PRICES)
        if side.role in combat.sealed:
            raise Refusal(f"The bid of {side.name} is in already.")
        if plus < 0:
            raise Refusal("A bid cannot be below 0.")
        if closed := self._why_too_dear(side, plus * BID_PRICES[combat.stage]):
            raise Refusal(closed)
        combat.sealed[side.role] = plus
        return self._open_bids_if_all_in(combat) or f"{side.name} sealed a bid."

    def _open_bids_if_all_in(self, combat: Combat) -> str:
        """CAs are paid only now, or the count of them would give a sealed bid away."""
        if self.to_bid:
            return ""
        stage, bids = combat.stage, []
        for role, side in self.sides.items():
            sealed = combat.sealed.get(role, 0)
            combat.fighters[role].bought[stage] = plus = min(sealed, self.most_to_bid(role))
            side.cas -= plus * BID_PRICES[stage]
            bids.append(f"{side.name} +{plus}" + f" (its CAs no longer covered +{sealed})" * (plus < sealed))
        combat.stage, combat.sealed = "roll" if stage == "before" else "result", {}
        return f"Bids {stage} the roll: {listed(bids)}."

    def _roll(self, action: taps.Roll) -> str:
        combat = self._combat_at("roll")
        dice = [check_range(die or 0, 1, DIE, what="A die") for die in (action.attacker, action.defender)]
        for fighter, die in zip(combat.fighters.values(), dice, strict=True):
            fighter.die = die
        combat.stage = "after"
        self._open_bids_if_all_in(combat)
        rolled = (f"{side.name} {die}" for side, die in zip(self.sides.values(), dice, strict=True))
        return f"Dice: {listed(rolled)}."

    def _settle(self, lost: frozenset[Role]) -> str:
        combat = self._combat_at("result")
        losses = [
            self._mark(self.sides[role], combat.fighters[role].place, lost=True)
            for role in ROLES
            if role in lost
        ]
        self.combat = None
        totals = f"Totals {combat.total('attacker')} to {combat.total('defender')}."
        return " ".join([totals, *(losses or ["Nothing was lost."])])
