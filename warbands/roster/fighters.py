"""Figures as the companion needs them: with their weapons, and the spells that they can cast in a game."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from common.catalogue import key_of
from common.text import fold
from spells.casting import APPRENTICE_PENALTY
from warbands.models import Creature, Figure, Item, Role, SoldierType
from warbands.roster._tags import traits_of
from warbands.roster.figures import figure_card
from warbands.roster.kit import kit_of
from warbands.roster.spells import (
    cannot_cast,
    casting,
    casting_number,
    ritual_of,
    spells_in_order,
    with_attachments,
)
from warbands.rules.kit import Kit
from warbands.rules.play import TREASURE_FIGHT, SpellInPlay
from warbands.rules.rulebook import Gear
from warbands.rules.stats import Stat
from warbands.rules.traits import read_traits
from warbands.state import State

UNARMED_DAMAGE = -2
_NEVER_IN_A_GAME = ("outofgame", "beforeagame", "afteragame")
# Weapons that only a soldier's profile gives, so the gear table has no price for them.
_UNSOLD = {"Bladed Staff": [Gear(damage=1, guard=1)], "Javelins": [Gear(), Gear(use="missile")]}


@dataclass(frozen=True, kw_only=True)
class Weapon:
    """`bonus` is on top of the figure's stat, which already has its best weapon's."""

    name: str
    is_missile: bool = False
    bonus: int = 0
    damage: int = 0
    damage_times: int = 1
    guard: int = 0


@dataclass(frozen=True, kw_only=True)
class Castable:
    """`needs` is the roll, after bonuses. `most` is the highest that roll and empowering may come to."""

    name: str
    school: str
    summary: str
    needs: int
    most: int | None
    earns: bool
    attack: int | None
    summons: str
    one_at_a_time: bool = False
    health_each_try: int = 0
    health_if_cast: int = 0
    # Cast while setting up, it is out of game: it neither hurts nor earns, and needs this.
    needs_before_game: int | None = None


@dataclass(frozen=True)
class Possession:
    id: str
    name: str
    summary: str
    uses: int
    # Whether it may do something in a fight that no stat shows, so that the player is reminded of it.
    is_situational: bool


@dataclass(frozen=True, kw_only=True)
class Fighter:
    key: str
    name: str
    type: str
    role: str
    stats: dict[Stat, float]
    weapons: list[Weapon]
    is_large: bool
    feels_wounds: bool
    carries_treasure: bool
    treasure_fight: int
    items: list[Possession]
    notes: list[str]
    spells: list[Castable]
    keywords: tuple[str, ...] = ()


def fighter(state: State, figure: Figure, *, with_spells: bool = True) -> Fighter:
    card, kit, traits = figure_card(state, figure), kit_of(state, figure), traits_of(state, figure)
    silenced = any(item.effects.stops_casting for item in state.working_on(figure))
    is_laden = any(
        gear.two_handed or gear.guard or gear.use in ("missile", "shield") for _, gear, _, _ in _arms(kit)
    )
    return Fighter(
        key=str(figure.number),
        name=figure.name,
        type=figure.type_name,
        role=figure.role,
        stats={value.stat: value.effective for value in card.stats},
        weapons=_weapons(kit),
        is_large=traits.large or "Large" in card.keywords,
        feels_wounds=traits.nature not in ("undead", "construct"),
        carries_treasure=traits.nature != "animal" and not traits.phantom,
        treasure_fight=TREASURE_FIGHT if is_laden or state.rules.treasure_hinders_the_lightly_armed else 0,
        items=[_possession(item) for item in card.items if not item.is_locked],
        notes=[
            *filter(None, [", ".join(card.gear), card.summary]),
            *(f"{each.name}: {each.summary}" for each in card.attachments),
            *(f"{name}: {effect}" for name, effect in card.tricks.items()),
            *(f"{injury.title}: {injury.effect}" for injury in card.injuries),
            *card.boons,
        ],
        keywords=tuple(card.keywords),
        spells=list(_spells(state, figure)) if with_spells and figure.is_caster and not silenced else [],
    )


def creature(state: State, kind: SoldierType) -> Fighter:
    figure = Figure(
        number=0,
        role=Role.SUMMONED,
        name=kind.name,
        type_name=kind.name,
        profile=kind.profile,
        gear=kind.gear,
        summary=kind.summary,
        traits=kind.traits,
    )
    return fighter(state, figure)


def wild_creature(state: State, kind: Creature) -> Fighter:
    words, natures = set(map(fold, kind.effects.keywords)), ("undead", "construct", "animal", "demon")
    traits = {
        "nature": next((nature for nature in natures if nature in words), ""),
        "keywords": kind.effects.keywords,
        "damage": kind.effects.damage,
        "damage_times": kind.effects.damage_times,
    }
    spells = ", ".join(f"{name} on {needs}" for name, needs in kind.effects.spells.items())
    summary = " ".join(filter(None, [kind.summary, spells and f"Casts {spells}."]))
    like_a_soldier = SoldierType(
        name=kind.name, gear=kind.gear, summary=summary, traits=traits, **kind.profile
    )
    return replace(creature(state, like_a_soldier), role="creature", carries_treasure=False)


def _possession(item: Item) -> Possession:
    traits = item.effects
    uses = item.charges or traits.power or int(item.is_consumable)
    is_counted = uses or traits.mods or traits.damage or traits.casting or traits.own_spell_bonus
    return Possession(str(item.pk), item.name, item.summary, uses, is_situational=not is_counted)


def _arms(kit: Kit) -> Iterator[tuple[str, Gear, int, int]]:
    """Each piece of gear, with what its magic adds to the roll and to damage."""
    table = {fold(name): [gear] for name, gear in kit.rules.gear.items()} | {
        fold(n): g for n, g in _UNSOLD.items()
    }
    for item in kit.items:
        for gear in table.get(fold(item.traits.gear), ()):
            yield (
                item.name,
                gear,
                item.traits.mods.get(Stat.SHOOT if gear.use == "missile" else Stat.FIGHT, 0),
                item.traits.damage,
            )
    for name in dict.fromkeys(kit.ordinary):
        for gear in table.get(fold(name), ()):
            yield name, gear, 0, 0


def _weapons(kit: Kit) -> list[Weapon]:
    """The best first."""
    arms = [
        Weapon(
            name=name,
            is_missile=gear.use == "missile",
            bonus=bonus,
            damage=gear.damage + damage,
            guard=gear.guard,
        )
        for name, gear, bonus, damage in _arms(kit)
        if not gear.is_armour
    ]
    if all(weapon.is_missile for weapon in arms):
        arms.append(
            Weapon(name="Unarmed", damage=UNARMED_DAMAGE) if kit.outfitted else Weapon(name="Its own weapons")
        )
    strength = kit.traits.damage + sum(
        each.traits.damage for each in (*kit.items, *kit.attached) if not each.traits.gear
    )
    weapons = [
        replace(
            weapon,
            bonus=weapon.bonus - max(other.bonus for other in arms if other.is_missile == weapon.is_missile),
            damage=weapon.damage + (0 if weapon.is_missile else strength),
            damage_times=1 if weapon.is_missile else kit.traits.damage_times,
        )
        for weapon in arms
    ]
    return sorted(weapons, key=lambda weapon: (-weapon.bonus, -weapon.damage - weapon.guard))


def _spells(state: State, caster: Figure) -> Iterator[Castable]:
    rules, attached = state.rules, state.attached_to(state.latest_wizard)
    for spell in spells_in_order(state):
        if fold(spell.source.category) in _NEVER_IN_A_GAME or cannot_cast(state, spell.source):
            continue
        number = casting_number(state, spell) + APPRENTICE_PENALTY * (caster.role == Role.APPRENTICE)
        needs = casting(state, spell, caster.role, caster).needs
        limit = None if spell.source.key == key_of("Summon Demon") else rules.most_empowered
        ritual = ritual_of(state, spell.source, spell.traits)
        in_play = read_traits(SpellInPlay, spell.source.in_play)
        yield Castable(
            name=spell.name,
            school=spell.source.school.key,
            summary=with_attachments(
                spell.source.summary, (a for a in attached if a.spell_id == spell.source_id)
            ),
            needs=needs,
            most=None if limit is None else limit - (number - needs),
            earns=number > rules.easy_casting_number,
            attack=spell.source.attack,
            summons=in_play.summons or (next(iter(ritual.creatures), "") if ritual else ""),
            one_at_a_time=in_play.one_at_a_time,
            health_each_try=in_play.health_each_try,
            health_if_cast=in_play.health_if_cast,
            needs_before_game=casting(state, spell, caster.role, caster, out_of_game=True).needs
            if ritual and ritual.when == "before"
            else None,
        )
