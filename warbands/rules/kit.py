"""What a figure carries: slots, who may have what, and what it does to the stats."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace

from common.text import counted, fold, listed, with_article
from warbands.rules.rulebook import Gear, Rules
from warbands.rules.stats import Mods, Stat
from warbands.rules.traits import ItemTraits, SoldierTraits

UNARMED: Mods = {Stat.FIGHT: -2}


@dataclass(frozen=True)
class Carried:
    name: str
    traits: ItemTraits
    tags: Collection[str] = ()  # folded


@dataclass(frozen=True, kw_only=True)
class Kit:
    """Casters and captains are `outfitted`: they choose their gear, which takes slots and changes stats.

    A soldier's listed gear is already in the profile, and takes no slot.
    """

    rules: Rules
    owner: str
    slots: int
    is_caster: bool = False
    outfitted: bool = False
    traits: SoldierTraits = field(default_factory=SoldierTraits)
    gear: tuple[str, ...] = ()
    items: tuple[Carried, ...] = ()
    attached: tuple[Carried, ...] = ()

    @property
    def ordinary(self) -> list[str]:
        """The gear that no magic version has replaced."""
        left = list(self.gear)
        for gear in (item.traits.gear for item in self.items if item.traits.gear):
            if match := next((name for name in left if fold(name) == fold(gear)), None):
                left.remove(match)
        return left

    @property
    def _arms(self) -> list[tuple[str, Gear]]:
        """The weapons and armour that take slots, magic or not."""
        names = (self.ordinary if self.outfitted else []) + [item.traits.gear for item in self.items]
        return [(name, self.rules.gear[name]) for name in names if name in self.rules.gear]

    @property
    def _loose(self) -> list[Carried]:
        """The items that nothing holds for free."""
        room = Counter[str]()
        for traits in (self.traits, *(each.traits for each in (*self.items, *self.attached))):
            if traits.holds:
                room.update({fold(tag): number for tag, number in traits.holds.items()})
        loose = []
        for item in self.items:
            if tag := next((tag for tag in room if room[tag] and tag in item.tags), None):
                room[tag] -= 1
            else:
                loose.append(item)
        return loose

    def _slots_for(self, name: str) -> int:
        if not (self.outfitted and (gear := self.rules.gear.get(name))):
            return 1
        return self.rules.two_handed_slots if gear.two_handed else gear.slots

    @property
    def slots_used(self) -> int:
        used = sum(
            self._slots_for(name) for name in self.ordinary if self.outfitted and name in self.rules.gear
        )
        used += sum(each.traits.slots or 0 for each in self.attached)
        for traits in (item.traits for item in self._loose):
            if traits.slots is not None:
                used += traits.slots
            elif traits.gear in self.rules.gear or traits.carried_by != "big_constructs":
                used += self._slots_for(traits.gear)
        return max(0, used - (self.rules.first_dagger_is_free and any(gear.small for _, gear in self._arms)))

    def with_item(self, item: Carried) -> "Kit":
        """A figure with no slots has one for an item that is made for its kind, such as a hound's collar."""
        is_made_for_it = bool(item.traits.needs and item.traits.needs.figure)
        slots = max(self.slots, is_made_for_it) + item.traits.extra_slots
        return replace(self, items=(*self.items, item), slots=max(0, slots))

    def with_attachment(self, attachment: Carried) -> "Kit":
        slots = max(0, self.slots + attachment.traits.extra_slots)
        return replace(self, attached=(*self.attached, attachment), slots=slots)

    def cannot_take(self, item: Carried) -> str:
        traits, owner = item.traits, self.owner
        if traits.carried_by == "big_constructs" and not self.traits.big_construct:
            return f"{item.name} fits only a medium or large construct."
        changed = self.with_item(item)
        is_held = len(changed._loose) == len(self._loose)
        if traits.carried_by != "big_constructs" and not (changed.slots or is_held):
            return f"{owner} cannot carry items."
        if self.traits.carries and not any(fold(tag) in item.tags for tag in self.traits.carries):
            return f"{owner} can carry only: {listed(self.traits.carries, 'or')}."
        if traits.carried_by == "casters" and not self.is_caster:
            return f"Only a spellcaster can use {item.name}."
        needs_match = traits.gear and not self.outfitted and self.rules.soldiers_need_matching_gear
        if needs_match and fold(traits.gear) not in map(fold, self.ordinary):
            return f"{owner} has no ordinary {traits.gear} for it to replace."
        kinds = {other.traits.group or other.traits.gear for other in self._loose}
        is_limited = self.rules.one_item_of_each_type and not (is_held or traits.repeatable)
        if is_limited and (kind := traits.group or traits.gear) and kind in kinds:
            return f"{owner} already has a magic {kind}, and may have one of each type."
        return self.new_problem_in(changed)

    def new_problem_in(self, changed: "Kit") -> str:
        """A breach that a change of rules left behind is no bar to something else."""
        old = list(self.problems())
        return next((problem for problem in changed.problems() if problem not in old), "")

    def problems(self) -> Iterator[str]:
        arms = self._arms
        uses = Counter(gear.use for _, gear in arms)
        if (
            self.is_caster
            and not self.rules.casters_may_wear_armour
            and any(gear.is_armour for _, gear in arms)
        ):
            yield "A spellcaster cannot use armour or a shield."
        if uses["body"] > 1 or uses["shield"] > 1:
            yield f"{self.owner} can have one suit of armour and one shield."
        if uses["shield"] and (bar := next((name for name, gear in arms if gear.bars_shield), "")):
            yield f"A shield cannot be carried with {with_article(bar)}."
        if self.slots_used > self.slots:
            slots = counted(self.slots, "item slot")
            yield f"{self.owner} has {slots}, and that would take {self.slots_used}."

    def effects(self) -> list[tuple[str, Mods]]:
        found = self._gear_effects() if self.outfitted else []
        found += [(each.name, each.traits.mods) for each in self.attached]
        # A weapon helps only while it is the one in use, so only the best counts for each stat.
        best: dict[Stat, Carried] = {}
        for item in self.items:
            gear = self.rules.gear.get(item.traits.gear)
            for stat, amount in item.traits.mods.items():
                if gear is None or gear.is_armour or stat not in (Stat.FIGHT, Stat.SHOOT):
                    found.append((item.name, {stat: amount}))
                elif stat not in best or amount > best[stat].traits.mods[stat]:
                    best[stat] = item
        return found + [(item.name, {stat: item.traits.mods[stat]}) for stat, item in best.items()]

    def _gear_effects(self) -> list[tuple[str, Mods]]:
        arms = dict(self._arms)
        found = [(name, gear.mods) for name, gear in arms.items() if gear.mods]
        if not any(gear.use == "melee" for gear in arms.values()):
            found.append(("unarmed", UNARMED))
        if self.rules.two_weapon_bonus and any(gear.pairs_with in arms for gear in arms.values()):
            found.append(("two weapons", {Stat.FIGHT: self.rules.two_weapon_bonus}))
        return found

    def price_of(self, wanted: tuple[str, ...]) -> int:
        """Of changing to this ordinary gear. What is put down is not refunded."""
        table = self.rules.gear
        added = [name for name in wanted if name not in self.gear]
        if not self.is_caster:
            return sum(table[name].price for name in added if name not in self.rules.captain.free_gear)
        keeps_free_one = any(table[name].free_choice for name in wanted if name in self.gear)
        lost_it = self.rules.close_call_keeps == "none" and not any(
            table[name].free_choice for name in self.gear
        )
        free = (
            0
            if keeps_free_one or lost_it
            else max((table[n].price for n in added if table[n].free_choice), default=0)
        )
        return sum(table[name].price for name in added) - free

    def gear_after_close_call(self) -> tuple[str, ...]:
        if self.rules.close_call_keeps != "free":
            return self.gear if self.rules.close_call_keeps == "all" else ()
        if not self.is_caster:
            return self.rules.captain.free_gear
        return (
            next(
                (name for name in self.gear if self.rules.gear[name].free_choice), self.rules.starting_weapon
            ),
        )
