from dataclasses import dataclass, field
from functools import cached_property

from warbands.models import Figure, Item, ItemKind, Mark, Role, Warband
from warbands.roster._lost_levels import ADVANCES_OWED
from warbands.roster._piles import Pile, piles_of
from warbands.roster._rite_offers import has_rites
from warbands.roster.captain import captain_levels_to_spend
from warbands.roster.figures import FigureCard, figure_card, unpaid_niggle
from warbands.roster.levels import levels_to_spend
from warbands.roster.places import roster_places, table_places
from warbands.roster.spells import SpellLine, free_picks, known_rituals, spell_lines
from warbands.rules.places import Places
from warbands.rules.rulebook import Rules
from warbands.state import State

_KIND_ORDER = {kind: place for place, kind in enumerate(ItemKind.values)}
_LATELY_DEPARTED = 5


@dataclass(frozen=True, kw_only=True)
class Roster:
    warband: Warband
    rules: Rules
    figures: list[FigureCard]
    departed: list[Figure]
    spells: list[SpellLine]
    vault: list[Item]
    base: Item | None
    resources: list[Item]
    places: Places
    # The limit that the figures ready to play would break, such as "8 soldiers".
    too_many_to_field: str
    may_take_a_base: bool
    has_preparations: bool
    captain_levels_to_spend: int
    levels_to_spend: int
    treasure_to_roll: int
    free_picks: int
    counters: dict[str, int] = field(default_factory=dict)
    advances_owed: int = 0
    has_rites: bool = False
    after_game_spells: list[str] = field(default_factory=list)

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
    def captain(self) -> FigureCard | None:
        return next((card for card in self.figures if card.role == Role.CAPTAIN), None)

    @property
    def departed_wizard(self) -> Figure | None:
        return next((figure for figure in self.departed if figure.role == Role.WIZARD), None)

    @property
    def summoned(self) -> list[FigureCard]:
        return [card for card in self.figures if card.role == Role.SUMMONED]

    @property
    def followers(self) -> list[FigureCard]:
        return [card for card in self.figures if card.role in (Role.CAPTAIN, Role.SOLDIER)]

    @property
    def holdings(self) -> list[Item]:
        return [self.base, *self.resources] if self.base else self.resources

    @cached_property
    def piles(self) -> list[Pile]:
        """The vault, with like items folded."""
        return piles_of(self.vault, self.rules)

    @property
    def holding_piles(self) -> list[Pile]:
        return piles_of(self.holdings, self.rules)

    @cached_property
    def lately_departed(self) -> list[tuple[Figure, int | None]]:
        """The latest few to go, and any that is still preserved, each with the game that it keeps until."""
        shown = []
        for place, figure in enumerate(self.departed):
            until = figure.preserved_until
            is_preserved = until is not None and until >= self.warband.games_played
            if is_preserved or place < _LATELY_DEPARTED:
                shown.append((figure, until if is_preserved else None))
        return shown

    @property
    def departed_earlier(self) -> int:
        return len(self.departed) - len(self.lately_departed)

    @property
    def grimoires(self) -> list[Item]:
        return [item for item in self.vault if item.kind == ItemKind.GRIMOIRE]

    @property
    def other_items(self) -> list[Item]:
        return [item for item in self.vault if item.kind != ItemKind.GRIMOIRE]


def build_roster(state: State) -> Roster:
    excess = table_places(state).excess
    return Roster(
        warband=state.warband,
        rules=state.rules,
        figures=[figure_card(state, figure) for figure in state.figures],
        departed=departed_from(state),
        spells=spell_lines(state),
        vault=sorted(
            (item for item in state.items if item.carrier_id is None),
            key=lambda item: (_KIND_ORDER[item.kind], item.name),
        ),
        base=state.base,
        resources=[held for held in state.holdings if held.kind == ItemKind.RESOURCE],
        places=roster_places(state),
        too_many_to_field=excess,
        may_take_a_base=not state.base and state.warband.games_played > state.latest_wizard.joined_after_game,
        has_preparations=bool(excess) or _has_preparations(state),
        captain_levels_to_spend=captain_levels_to_spend(state),
        levels_to_spend=levels_to_spend(state),
        treasure_to_roll=len(state.open_treasure),
        free_picks=free_picks(state),
        counters={name: amount for name, amount in sorted(state.counters.items()) if name != ADVANCES_OWED},
        advances_owed=state.counters[ADVANCES_OWED],
        has_rites=has_rites(state),
        after_game_spells=[spell.name for spell, _ in known_rituals(state, "after")],
    )


def departed_from(state: State) -> list[Figure]:
    """Return those who have died or left, the latest first."""
    gone = (figure for figure in state.everyone if figure.departure and figure.role != Role.SUMMONED)
    return sorted(gone, key=lambda figure: -(figure.left_after_game or 0))


def _has_preparations(state: State) -> bool:
    return bool(
        any(known_rituals(state, "before"))
        or any(unpaid_niggle(state, figure) for figure in state.fielded)
        or any(item.effects.use == "dreams" for item in state.items)
        or state.marked(Mark.STAYS_BEHIND)
    )


def roster_of(warband: Warband) -> Roster:
    return build_roster(State(warband))
