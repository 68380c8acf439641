from collections import Counter
from dataclasses import dataclass
from uuid import UUID

from warbands.models import Figure, Role
from warbands.rules.stats import Part, Stat, StatValue
from warbands.rules.survival import describe_harm, harm_of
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
    stats: list[StatValue]
    gear: str
    summary: str
    notes: str
    injuries: list[InjuryLine]
    misses_next_game: bool

    @property
    def worked_stats(self) -> list[StatValue]:
        return [value for value in self.stats if len(value.parts) > 1]

    def stat(self, stat: Stat) -> StatValue:
        return next(value for value in self.stats if value.stat is stat)


def own_parts(state: State, figure: Figure) -> dict[Stat, list[Part]]:
    """What makes up a figure's levelled stats."""
    if figure.role == Role.APPRENTICE:
        parts = {
            stat: [Part("wizard's", value)] for stat, value in levelled(state, state.latest_wizard).items()
        }
        for stat, offset in figure.profile.items():
            parts[stat].append(Part("apprentice", offset))
    else:
        parts = {stat: [Part("start", figure.profile[stat])] for stat in Stat}
    for advance in state.advances:
        if advance.figure_id == figure.pk:
            parts[Stat(advance.stat)].append(Part(advance.label, advance.amount))
    return parts


def levelled(state: State, figure: Figure) -> dict[Stat, float]:
    return {stat: StatValue(stat, tuple(parts)).levelled for stat, parts in own_parts(state, figure).items()}


def injury_lines(state: State, figure: Figure) -> list[InjuryLine]:
    table = {row.name: row for row in state.rules.tables.injuries}
    times = Counter(injury.name for injury in state.injuries_of(figure))
    return [InjuryLine(name, count, harm_of(table[name], count)) for name, count in times.items()]


def figure_card(state: State, figure: Figure) -> FigureCard:
    injuries = injury_lines(state, figure)
    sources = [(injury.title, injury.harm.mods) for injury in injuries]
    return FigureCard(
        id=figure.pk,
        name=figure.name,
        role=figure.role,
        type_name=figure.type_name,
        stats=[
            StatValue(
                stat, tuple(own), tuple(Part(label, mods[stat]) for label, mods in sources if stat in mods)
            )
            for stat, own in own_parts(state, figure).items()
        ],
        gear=figure.gear,
        summary=figure.summary,
        notes=figure.notes,
        injuries=injuries,
        misses_next_game=figure.misses_game == state.next_game,
    )
