"""The wizard's choices for a level, read off the warband's rows."""

from collections.abc import Iterator
from dataclasses import replace

from spells.models import Spell
from warbands.models import Item, KnownSpell
from warbands.roster._learning import (
    grimoires_in,
    hindrance_to,
    learnable,
    number_if_learned,
    open_spells,
    spells_in_grimoires,
)
from warbands.roster._lost_levels import owes_advances
from warbands.roster.figures import levelled
from warbands.roster.spells import cannot_cast, cannot_learn, casting_number, spells_in_order
from warbands.rules import levels
from warbands.rules.levels import Choice, Progress
from warbands.rules.stats import Stat
from warbands.state import State

# For a spell that needs no grimoire: as if one had been there since before the first game.
_ALWAYS = -1


def _unless(closed: str, choice: Choice) -> Choice:
    return replace(choice, closed=closed) if closed else choice


class LevelChoices:
    def __init__(self, state: State) -> None:
        self.state = state
        self.wizard = state.living_wizard()
        games = state.warband.games_played
        bought = [advance for advance in state.advances if advance.after_game == games and not advance.reason]
        # A late joiner's levels stand in for many games, so the limits after each one do not apply.
        bought = [] if state.warband.catch_up_levels else bought
        self.progress = Progress(
            games_played=games,
            xp_banked=state.warband.xp_banked,
            stats=levelled(state, self.wizard),
            raised=frozenset(Stat(advance.stat) for advance in bought if advance.figure_id == self.wizard.pk),
            improved=frozenset(str(advance.spell_id) for advance in bought if advance.spell_id),
        )

    @property
    def short_of_experience(self) -> str:
        return owes_advances(self.state) or levels.short_of_experience(self.state.rules, self.progress)

    def raising(self, stat: Stat) -> Choice:
        barring = (name for name, status in self.state.statuses if stat in status.closed_stats)
        closed = next((f"{name}: {stat.label} cannot be raised." for name in barring), "")
        return _unless(closed, levels.raise_stat(self.state.rules, self.progress, stat))

    def improving(self, spell: KnownSpell) -> Choice:
        choice = levels.improve_spell(
            self.state.rules,
            self.progress,
            key=str(spell.pk),
            name=spell.name,
            number=casting_number(self.state, spell),
            learned_after_game=spell.learned_after_game,
            hindrance=hindrance_to(self.state, spell.source, self.wizard),
        )
        return _unless(cannot_cast(self.state, spell.source), choice)

    def learning(self, spell: Spell) -> Choice:
        grimoire = self.grimoire_of(spell)
        held_since = grimoire.gained_after_game if grimoire else None
        choice = levels.learn_spell(
            self.state.rules,
            self.progress,
            name=spell.name,
            number=number_if_learned(self.state, spell),
            known=self.state.known(spell.pk) is not None,
            grimoire_after_game=_ALWAYS if spell in open_spells(self.state) else held_since,
            hindrance=hindrance_to(self.state, spell, self.wizard),
        )
        return _unless(cannot_learn(self.state, spell), choice)

    def grimoire_of(self, spell: Spell) -> Item | None:
        copies = (item for item in grimoires_in(self.state) if item.spell_id == spell.pk)
        return min(copies, key=lambda item: item.gained_after_game, default=None)

    def grimoire_spells(self) -> list[Spell]:
        return spells_in_grimoires(self.state)

    def stats(self) -> Iterator[Choice]:
        return (self.raising(stat) for stat in Stat if stat in self.state.warband.rules.stat_caps)

    def improvements(self) -> Iterator[Choice]:
        return (self.improving(spell) for spell in spells_in_order(self.state))

    def new_spells(self) -> Iterator[Choice]:
        return map(self.learning, learnable(self.state))


def levels_to_spend(state: State) -> int:
    """The levels that banked experience would buy, or none while every choice is closed."""
    banked = state.warband.xp_banked // state.rules.xp_per_level
    if banked <= 0 or state.wizard is None or owes_advances(state):
        return 0
    choices = LevelChoices(state)
    groups = (choices.stats, choices.improvements, choices.new_spells)
    return banked if any(not choice.closed for group in groups for choice in group()) else 0
