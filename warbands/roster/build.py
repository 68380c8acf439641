from dataclasses import dataclass

from warbands.models import Figure, Item, ItemKind, Role, Warband
from warbands.roster.figures import FigureCard, figure_card
from warbands.roster.levels import levels_to_spend
from warbands.roster.spells import SpellLine, free_picks, spell_lines
from warbands.rules.rulebook import Rules
from warbands.state import State


@dataclass(frozen=True, kw_only=True)
class Roster:
    warband: Warband
    rules: Rules
    figures: list[FigureCard]
    departed: list[Figure]
    spells: list[SpellLine]
    vault: list[Item]
    soldier_limit: int
    levels_to_spend: int
    treasure_to_roll: int
    free_picks: int

    @property
    def wizard(self) -> FigureCard | None:
        return next((card for card in self.figures if card.role == Role.WIZARD), None)

    @property
    def apprentice(self) -> FigureCard | None:
        return next((card for card in self.figures if card.role == Role.APPRENTICE), None)

    @property
    def casters(self) -> list[FigureCard]:
        return [card for card in (self.wizard, self.apprentice) if card]

    @property
    def soldiers(self) -> list[FigureCard]:
        return [card for card in self.figures if card.role == Role.SOLDIER]

    @property
    def grimoires(self) -> list[Item]:
        return [item for item in self.vault if item.kind == ItemKind.GRIMOIRE]

    @property
    def other_items(self) -> list[Item]:
        return [item for item in self.vault if item.kind != ItemKind.GRIMOIRE]


def build_roster(state: State) -> Roster:
    return Roster(
        warband=state.warband,
        rules=state.rules,
        figures=[figure_card(state, figure) for figure in state.figures],
        departed=sorted((f for f in state.everyone if f.departure), key=lambda f: -(f.left_after_game or 0)),
        spells=spell_lines(state),
        vault=sorted(state.items, key=lambda item: (ItemKind.values.index(item.kind), item.name)),
        soldier_limit=state.rules.soldier_limit(has_apprentice=state.apprentice is not None),
        levels_to_spend=levels_to_spend(state),
        treasure_to_roll=len(state.open_treasure),
        free_picks=free_picks(state),
    )


def roster_of(warband: Warband) -> Roster:
    return build_roster(State(warband))
