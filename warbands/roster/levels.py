"""The wizard's choices for a level, read off the warband's rows."""

from collections.abc import Iterator
from dataclasses import replace

from django.db.models import Prefetch, prefetch_related_objects

from common.catalogue import key_of
from spells.models import Spell
from warbands.models import Item, ItemKind, KnownSpell
from warbands.roster._lost_levels import owes_advances
from warbands.roster._tags import has_tag, spell_tags
from warbands.roster.figures import levelled
from warbands.roster.spells import cannot_cast, cannot_learn, casting_extras, casting_number, spells_in_order
from warbands.rules import levels
from warbands.rules.levels import Choice, Progress
from warbands.rules.stats import Stat, total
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
            hindrance=self._hindrance(spell.source),
        )
        return _unless(cannot_cast(self.state, spell.source), choice)

    def learning(self, spell: Spell) -> Choice:
        grimoire = self.grimoire_of(spell)
        held_since = grimoire.gained_after_game if grimoire else None
        choice = levels.learn_spell(
            self.state.rules,
            self.progress,
            name=spell.name,
            number=self._number_if_learned(spell),
            known=self.state.known(spell.pk) is not None,
            grimoire_after_game=_ALWAYS if spell in self._open_spells() else held_since,
            hindrance=self._hindrance(spell),
        )
        return _unless(cannot_learn(self.state, spell), choice)

    def _number_if_learned(self, spell: Spell) -> int:
        return self.state.catalogue.amended(spell).casting_number_for(self.state.warband.school)

    def _hindrance(self, spell: Spell) -> int:
        return int(total(casting_extras(self.state, spell, self.wizard)))

    def grimoire_of(self, spell: Spell) -> Item | None:
        copies = (item for item in self._grimoires() if item.spell_id == spell.pk)
        return min(copies, key=lambda item: item.gained_after_game, default=None)

    def _grimoires(self) -> list[Item]:
        return self.state.remembered(
            "grimoires", lambda: [item for item in self.state.items if item.kind == ItemKind.GRIMOIRE]
        )

    def grimoire_spells(self) -> list[Spell]:
        grimoires = self._grimoires()
        prefetch_related_objects(grimoires, Prefetch("spell", Spell.objects.select_related("school")))
        return list(dict.fromkeys(item.spell for item in grimoires if item.spell))

    def stats(self) -> Iterator[Choice]:
        return (self.raising(stat) for stat in Stat if stat in self.state.warband.rules.stat_caps)

    def improvements(self) -> Iterator[Choice]:
        return (self.improving(spell) for spell in spells_in_order(self.state))

    def new_spells(self) -> Iterator[Choice]:
        return map(self.learning, self._learnable())

    def improvements_on_the_page(self) -> Iterator[Choice]:
        for spell in spells_in_order(self.state):
            number, hindrance = casting_number(self.state, spell), self._hindrance(spell.source)
            effect = levels.casts_on(number - 1, was=number, hindrance=hindrance)
            yield replace(self.improving(spell), effect=effect)

    def as_it_now_casts(self, spell: KnownSpell, *, was_improved: bool) -> str:
        number, hindrance = casting_number(self.state, spell), self._hindrance(spell.source)
        return levels.casts_on(number, was=number + 1 if was_improved else None, hindrance=hindrance)

    def new_spells_on_the_page(self) -> Iterator[Choice]:
        for spell in self._learnable():
            effect = levels.casts_on(self._number_if_learned(spell), hindrance=self._hindrance(spell))
            yield replace(self.learning(spell), effect=effect)

    def _learnable(self) -> list[Spell]:
        return list(dict.fromkeys([*self.grimoire_spells(), *self._open_spells()]))

    def _open_spells(self) -> list[Spell]:
        """Return those that a status lets the wizard learn with no grimoire."""
        return self.state.remembered("open spells", self._find_open_spells)

    def _find_open_spells(self) -> list[Spell]:
        owned = {"", *(item.source_key for item in self.state.items)}
        statuses = (status for _, status in self.state.statuses if key_of(status.open_from) in owned)
        names = [name for status in statuses for name in status.open_spells]
        spells = self.state.catalogue.spells if names else ()
        return [s for s in spells if has_tag(spell_tags(s), names) and not self.state.known(s.pk)]


def levels_to_spend(state: State) -> int:
    """The levels that banked experience would buy, or none while every choice is closed."""
    banked = state.warband.xp_banked // state.rules.xp_per_level
    if banked <= 0 or state.wizard is None or owes_advances(state):
        return 0
    choices = LevelChoices(state)
    groups = (choices.stats, choices.improvements, choices.new_spells)
    return banked if any(not choice.closed for group in groups for choice in group()) else 0
