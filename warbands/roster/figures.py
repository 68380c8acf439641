from collections import Counter, defaultdict
from dataclasses import dataclass, field
from uuid import UUID

from warbands.models import Figure, Item, ItemKind, Mark, Role
from warbands.roster._advances import advances_to
from warbands.roster._piles import Pile, piles_of
from warbands.roster._tags import traits_of
from warbands.roster.kit import kit_of
from warbands.roster.prices import niggling_fee
from warbands.rules.stats import Mods, Part, Stat, StatValue, total
from warbands.rules.survival import describe_harm, harm_of, most_times
from warbands.rules.tables import Harm
from warbands.state import State


@dataclass(frozen=True)
class InjuryLine:
    name: str
    times: int
    harm: Harm

    @property
    def title(self) -> str:
        return f"{self.name}, twice" if self.times > 1 else self.name

    @property
    def effect(self) -> str:
        return describe_harm(self.harm)


@dataclass(frozen=True, kw_only=True)
class FigureCard:
    id: UUID
    name: str
    role: str
    type_name: str
    specialist: bool
    stats: list[StatValue]
    gear: list[str]
    items: list[Item]
    slots: int
    slots_used: int
    summary: str
    notes: str
    injuries: list[InjuryLine]
    boons: list[str]
    misses_next_game: bool
    stays_behind: bool
    photo: UUID | None
    # A captain's.
    level: int
    xp: int
    tricks: dict[str, str]
    number: int = 0
    # Statuses first. Those on a spell are with the spell.
    attachments: list[Item] = field(default_factory=list)
    keywords: list[str] = field(default_factory=list)
    # `items`, with like ones folded.
    piles: list[Pile] = field(default_factory=list)

    @property
    def statuses(self) -> list[str]:
        return [each.name for each in self.attachments if each.kind == ItemKind.STATUS]

    @property
    def worked_stats(self) -> list[StatValue]:
        return [value for value in self.stats if len(value.parts) > 1]

    @property
    def title(self) -> str:
        if self.role == Role.CAPTAIN:
            return f"Captain, level {self.level}"
        if self.role == Role.SUMMONED:
            return f"{self.type_name}, this game only"
        return f"{self.type_name}, specialist" if self.specialist else self.type_name

    @property
    def absent(self) -> bool:
        return self.misses_next_game or self.stays_behind

    def stat(self, stat: Stat) -> StatValue:
        return next(value for value in self.stats if value.stat is stat)


def own_parts(state: State, figure: Figure) -> dict[Stat, list[Part]]:
    """What makes up a figure's levelled stats."""
    return _levelled_parts(state, figure)


def _levelled_parts(state: State, figure: Figure, *, as_taught: bool = False) -> dict[Stat, list[Part]]:
    """`as_taught` is what an apprentice goes by: a wizard's centaur legs are not passed on."""
    if figure.role == Role.APPRENTICE:
        taught = _levelled_parts(state, state.latest_wizard, as_taught=True)
        parts = {
            stat: [Part("wizard's", StatValue(stat, tuple(own)).levelled)] for stat, own in taught.items()
        }
        for stat, offset in figure.profile.items():
            parts[stat].append(Part("apprentice", offset))
    else:
        parts = {stat: [Part("start", figure.profile[stat])] for stat in Stat}
    for attachment in state.attached_to(figure):
        traits = attachment.effects
        is_own = as_taught and attachment.kind != ItemKind.STATUS
        for stat, value in ({} if is_own else {**traits.at_least, **traits.sets}).items():
            if (gain := value - total(parts[stat])) > 0 or (gain and stat in traits.sets):
                parts[stat].append(Part(attachment.name, gain))
        for stat, amount in traits.lasting.items():
            parts[stat].append(Part(attachment.name, amount))
    for advance in advances_to(state, figure.id):
        parts[Stat(advance.stat)].append(Part(advance.label, advance.amount))
    return parts


def levelled(state: State, figure: Figure) -> dict[Stat, float]:
    return {stat: StatValue(stat, tuple(parts)).levelled for stat, parts in own_parts(state, figure).items()}


def injury_lines(state: State, figure: Figure) -> list[InjuryLine]:
    if not (injuries := state.injuries_of(figure)):
        return []
    rules, is_captain = state.rules, figure.role == Role.CAPTAIN
    lines = {
        name: InjuryLine(name, times, harm_of(rules, rules.injury_named(name), times, is_captain=is_captain))
        for name, times in Counter(injury.name for injury in injuries).items()
    }
    felt = [name for name, line in lines.items() if not line.harm.fatal]
    for item in state.working_on(figure) if felt else ():
        if name := next((name for name in item.effects.cancels if name in felt), None):
            felt.remove(name)
            lines[name] = InjuryLine(name, lines[name].times, Harm(note=f"no penalty, with {item.name}"))
    return list(lines.values())


def spent_injuries(state: State, figure: Figure) -> set[str]:
    """Those that the figure cannot have again."""
    rules, times = state.rules, Counter(injury.name for injury in state.injuries_of(figure))
    who = {"is_wizard": figure.role == Role.WIZARD, "is_captain": figure.role == Role.CAPTAIN}
    return {row.name for row in rules.tables.injuries if times[row.name] >= most_times(rules, row, **who)}


def unpaid_niggle(state: State, figure: Figure) -> InjuryLine | None:
    for line in injury_lines(state, figure):
        if niggling_fee(state, figure, line.harm) and not state.marked(Mark.FEE_PAID, figure):
            return line
    return None


def _passing_effects(state: State, figure: Figure) -> list[tuple[str, Mods]]:
    """Injuries, spells and the base: all that changes a stat other than levels and the kit."""
    found = [(line.title, line.harm.mods) for line in injury_lines(state, figure)]
    if niggle := unpaid_niggle(state, figure):
        found.append((f"{niggle.name}, unpaid", {Stat.HEALTH: niggle.harm.unpaid_health}))
    if figure.role == Role.APPRENTICE and state.rules.apprentice_shares_injuries and state.wizard:
        found += [(f"wizard's {line.title}", line.harm.mods) for line in injury_lines(state, state.wizard)]
    if figure.role == Role.WIZARD:
        for row, amount in state.counted:
            found.append((row.name, {stat: each * amount for stat, each in row.effects.mods.items()}))
    if figure.role == Role.SOLDIER:
        found += [(held.name, held.effects.soldier_mods) for held in state.working_at_home]
    return found + [(marker.name, marker.boon.mods) for marker in state.marked(Mark.BOON, figure)]


def _stat_values(state: State, figure: Figure, effects: list[tuple[str, Mods]]) -> list[StatValue]:
    values = []
    ceiling = None if figure.role == Role.SUMMONED else state.rules.max_armour
    extras: dict[Stat, list[Part]] = defaultdict(list)
    for label, mods in effects:
        for stat, amount in mods.items():
            extras[stat].append(Part(label, amount))
    for stat, own in own_parts(state, figure).items():
        value = StatValue(stat, tuple(own), tuple(extras[stat]))
        if stat is Stat.ARMOUR and ceiling is not None and value.effective > ceiling:
            over = Part(f"over the limit of {ceiling}", ceiling - value.effective)
            value = StatValue(stat, value.own, (*value.extras, over))
        if stat is Stat.HEALTH and value.effective < 1:
            value = StatValue(stat, value.own, (*value.extras, Part("to stay alive", 1 - value.effective)))
        values.append(value)
    return values


def figure_card(state: State, figure: Figure) -> FigureCard:
    kit, items = kit_of(state, figure), state.carried_by(figure)
    sources = (figure.effects, *(item.effects for item in state.working_on(figure)))
    return FigureCard(
        id=figure.pk,
        number=figure.number,
        name=figure.name,
        role=figure.role,
        type_name=figure.type_name,
        specialist=traits_of(state, figure).specialist and state.rules.max_specialists is not None,
        stats=_stat_values(state, figure, kit.effects() + _passing_effects(state, figure)),
        gear=kit.ordinary,
        items=items,
        piles=piles_of(items, state.rules),
        slots=kit.slots,
        slots_used=kit.slots_used,
        summary=figure.summary,
        notes=figure.notes,
        injuries=injury_lines(state, figure),
        boons=[marker.description for marker in state.marked(Mark.BOON, figure)],
        misses_next_game=figure.misses_game == state.next_game,
        stays_behind=bool(state.marked(Mark.STAYS_BEHIND, figure)),
        photo=figure.photo_id,
        level=figure.level,
        xp=figure.xp,
        tricks={name: state.rules.captain.tricks.get(name, "") for name in figure.tricks},
        attachments=sorted(
            (each for each in state.attached_to(figure) if not each.spell_id),
            key=lambda each: (each.kind != ItemKind.STATUS, each.gained_after_game, each.name),
        ),
        keywords=list(dict.fromkeys(word for each in sources for word in each.keywords)),
    )
