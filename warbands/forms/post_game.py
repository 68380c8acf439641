from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from django import forms
from django.forms.boundfield import BoundField
from django.http import QueryDict

from common.dice import Throw
from common.forms import CountField, DayField, Form, LineField, WholeNumberField
from common.refusals import Refusal
from common.text import NAME_LENGTH, clean_line, fold
from warbands.forms.dice import DicePanel
from warbands.meetings import Meeting
from warbands.models import Figure, Item, Role
from warbands.roster.spells import known_rituals
from warbands.rules.experience import MAX_AWARD, MAX_TALLY, Award
from warbands.rules.rulebook import TREASURE, XpLine
from warbands.rules.traits import ScenarioAward
from warbands.services import games
from warbands.services.bases import BASE_DICE
from warbands.services.casualties import survival_dice
from warbands.services.consumables import usable_in_game
from warbands.services.options import Option, named_option
from warbands.services.spellcraft import Attempt, Offer
from warbands.services.treasure import market_dice, treasure_dice
from warbands.state import State

AWARD_ROWS = 8
# More than this stay open, for the treasure page to offer next.
TREASURES_AT_ONCE = 12


@dataclass(frozen=True)
class CasualtyRow:
    figure: Figure
    down: bool
    panel: DicePanel


@dataclass(frozen=True)
class SpellRow:
    offer: Offer
    ticked: bool
    chosen: Option | None
    panel: DicePanel


def _count_or_tick(label: str, most: int) -> forms.Field:
    return (
        forms.BooleanField(label=label, required=False) if most == 1 else CountField(label=label, high=most)
    )


class PostGameForm(Form):
    """Every step of the post-game at once. The page shows one step, and carries the others unseen."""

    most_awards = AWARD_ROWS
    award_length = NAME_LENGTH
    extra_treasure_rolls = 0

    number = forms.IntegerField(widget=forms.HiddenInput, min_value=1, max_value=1_000_000)
    scenario = forms.CharField(required=False, widget=forms.Select(attrs={"class": "form-select"}))
    other_scenario = LineField(label="A scenario not in the list", required=False)
    played_on = DayField(required=False)

    def __init__(self, data: QueryDict, *, state: State, meetings: Sequence[Meeting]) -> None:
        super().__init__(data)
        self.query, self.state = data, state
        self.meetings = meetings
        self.meeting = next((meeting for meeting in meetings if str(meeting.id) == data.get("game")), None)
        self._ask_for_items()
        self._ask_for_tallies()
        self._ask_for_awards()
        self.full_clean()

    def _usable(self) -> list[Item]:
        return usable_in_game(self.state)

    def _spells_on_offer(self) -> list[Offer]:
        return games.spells_after(warband=self.state.warband, casualties=self._casualties)

    def _ask_for_items(self) -> None:
        self.usable = self._usable()
        for item in self.usable:
            self.fields[f"used-{item.pk}"] = _count_or_tick(item.name, item.charges or 1)

    def _ask_for_tallies(self) -> None:
        state = self.state
        self.lines = state.rules.tallies(wizard_plays=state.wizard in state.fielded)
        for key, line in self.lines.items():
            self.fields[f"tally-{key}"] = _count_or_tick(
                line.label, 1 if key != TREASURE and line.max_per_game == line.each else MAX_TALLY
            )
        if state.rules.central_treasure_reroll:
            self.fields["central"] = forms.BooleanField(
                label="One treasure was the central one", required=False
            )
        if state.captain in state.fielded:
            self.fields["captain_kills"] = CountField(
                label="Soldiers and creatures the captain put out", high=MAX_TALLY
            )
            self.fields["captain_caster_kills"] = CountField(
                label="Spellcasters the captain put out", high=MAX_TALLY
            )

    def _ask_for_awards(self) -> None:
        scenarios = self.state.catalogue.scenarios
        self.fields["scenario"].widget.choices = [
            ("", "Standard game, or another"),
            *((s.key, s.name) for s in scenarios),
        ]
        self.known_scenario = scenarios.on_offer(self.query.get("scenario", ""))
        traits = games.scenario_named(self.state, self.known_scenario.key if self.known_scenario else "")[1]
        self.on_offer = {
            f"claim-{fold(award.label)}": award for award in games.awards_on_offer(self.state, traits)
        }
        for name, award in self.on_offer.items():
            self.fields[name] = _count_or_tick(award.label, award.most)

        filled = [
            row for row in range(self.most_awards) if any(self.query.get(name) for name in award_fields(row))
        ]
        self.has_awards = bool(filled)
        self.award_count = min(self.most_awards, max(filled, default=-1) + 2)
        self.has_room_for_awards = self.award_count < self.most_awards
        for label, xp, gold in map(award_fields, range(self.award_count)):
            self.fields[label] = LineField(label="For", required=False, limit=self.award_length)
            self.fields[xp] = WholeNumberField(label="Experience", low=0, high=MAX_AWARD)
            self.fields[gold] = WholeNumberField(label="Gold", low=0, high=MAX_AWARD)

    def clean(self) -> None:
        """The service's own checks, made field by field, so that one bad value does not spoil the preview."""
        checks: dict[str, Callable[[Any], object]] = {"played_on": games.check_played_on}
        checks["other_scenario"] = partial(clean_line, what="text", required=False)
        for row in range(self.award_count):
            label = award_fields(row)[0]
            checks[label] = partial(clean_line, what="text", required=False, limit=self.award_length)
        for name, check in checks.items():
            try:
                if name in self.cleaned_data:
                    check(self.cleaned_data[name])
            except Refusal as refusal:
                self.add_error(name, refusal.message)

    def _value(self, name: str, fallback: Any = 0) -> Any:
        """A field in error counts as empty, so that the rest can still be previewed."""
        return self.cleaned_data.get(name, fallback)

    @property
    def has_item_errors(self) -> bool:
        return any(name.startswith("used-") for name in self.errors)

    @property
    def has_unseen_awards(self) -> bool:
        """Without scripts, a scenario's awards appear only once its choice has been sent."""
        known = self.known_scenario
        return bool(known and known.effects.awards and self.query.get("claims-for", known.key) != known.key)

    def item_rows(self) -> list[tuple[Item, Figure | None, BoundField]]:
        carriers: dict[object, Figure] = {figure.pk: figure for figure in self.state.figures}
        return [(item, carriers.get(item.carrier_id), self[f"used-{item.pk}"]) for item in self.usable]

    def tally_rows(self) -> list[tuple[XpLine, BoundField]]:
        return [(line, self[f"tally-{key}"]) for key, line in self.lines.items()]

    def captain_fields(self) -> list[BoundField]:
        return [self[name] for name in self.fields if name.startswith("captain_")]

    def claim_rows(self) -> list[tuple[ScenarioAward, BoundField]]:
        return [(award, self[name]) for name, award in self.on_offer.items()]

    def award_rows(self) -> list[list[BoundField]]:
        return [[self[name] for name in award_fields(row)] for row in range(self.award_count)]

    @cached_property
    def casualty_rows(self) -> list[CasualtyRow]:
        return [
            CasualtyRow(
                figure,
                down=str(figure.number) in self.query.getlist("down"),
                panel=DicePanel(self.query, survival_dice(figure), title=figure.name, first_roll="Survival"),
            )
            for figure in self.state.fielded
            if figure.role != Role.SUMMONED
        ]

    @property
    def _casualties(self) -> list[games.Casualty]:
        return [games.Casualty(row.figure.pk, row.panel.throw) for row in self.casualty_rows if row.down]

    @cached_property
    def spell_rows(self) -> list[SpellRow]:
        if not any(known_rituals(self.state, "after")):
            return []
        rows = []
        for offer in self._spells_on_offer():
            possible = [option for option in offer.options if not option.closed]
            tries = 0 if offer.closed else self.query.getlist("cast").count(offer.dice_name)
            for number in range(1 if offer.closed else self.state.rules.spell_attempts):
                name = offer.dice_for_try(number)
                chosen = named_option(possible, self.query.get(f"{name}-with", "")) or next(
                    iter(possible), None
                )
                needs = offer.casting.needs - (chosen.modifier if chosen else 0)
                panel = DicePanel(
                    self.query,
                    name,
                    title=f"{offer.caster.name}'s {offer.spell.name}",
                    first_roll=f"Needs {needs}",
                )
                rows.append(SpellRow(offer, number < tries, chosen, panel))
        return rows if any(not row.offer.closed for row in rows) else []

    @property
    def _scenario(self) -> str:
        return self.known_scenario.key if self.known_scenario else str(self._value("other_scenario", ""))

    @property
    def _claims(self) -> dict[str, int]:
        return {award.label: int(self._value(name)) for name, award in self.on_offer.items()}

    @property
    def _treasures(self) -> int:
        """While the tally is unreadable, as many as already have dice, so that none of those are lost."""
        tokens = range(1, TREASURES_AT_ONCE + 1)
        drawn = sum(treasure_dice(self.state.next_game, token) in self.query for token in tokens)
        return int(self._value(f"tally-{TREASURE}", drawn))

    @cached_property
    def treasure_panels(self) -> list[DicePanel]:
        so_far = games.PostGame(
            scenario=self._scenario,
            tallies={TREASURE: self._treasures},
            scenario_awards=self._claims,
            extra_treasure_rolls=self.extra_treasure_rolls,
        )
        tokens = games.treasure_rolls_in(self.state, so_far)
        return [
            DicePanel(
                self.query,
                treasure_dice(self.state.next_game, token),
                title="The central treasure"
                if token == 1 and self._value("central")
                else f"Treasure {token}",
                first_roll="Treasure",
            )
            for token in range(1, min(tokens, TREASURES_AT_ONCE) + 1)
        ]

    @cached_property
    def base_panel(self) -> DicePanel | None:
        base = self.state.base
        return (
            DicePanel(self.query, BASE_DICE, title=f"The {base.name}", first_roll=base.name)
            if base and base.effects.table
            else None
        )

    @cached_property
    def market_panels(self) -> list[DicePanel]:
        return [
            DicePanel(
                self.query, market_dice(number), title=f"Black market, stall {number}", first_roll="Treasure"
            )
            for number in range(1, self.state.rules.black_market_rolls + 1)
        ]

    @property
    def income_panels(self) -> list[DicePanel]:
        return [self.base_panel, *self.market_panels] if self.base_panel else self.market_panels

    @property
    def panels(self) -> list[DicePanel]:
        rows: list[CasualtyRow | SpellRow] = [*self.casualty_rows, *self.spell_rows]
        return [*(row.panel for row in rows), *self.treasure_panels, *self.income_panels]

    def game(self) -> games.PostGame:
        awards = (
            Award(self._value(label, ""), self._value(xp), self._value(gold))
            for label, xp, gold in map(award_fields, range(self.award_count))
        )
        return games.PostGame(
            meeting=self.meeting.id if self.meeting else None,
            scenario=self._scenario,
            played_on=self._value("played_on", None),
            used={str(item.pk): int(self._value(f"used-{item.pk}")) for item in self.usable},
            casualties=self._casualties,
            tallies={key: int(self._value(f"tally-{key}")) for key in self.lines}
            | {TREASURE: self._treasures},
            scenario_awards=self._claims,
            awards=[award for award in awards if award != Award("")],
            captain_kills=self._value("captain_kills"),
            captain_caster_kills=self._value("captain_caster_kills"),
            spells=[
                Attempt(
                    spell=row.offer.spell.source.key,
                    caster=row.offer.caster.pk,
                    choice=row.chosen.value,
                    throw=row.panel.throw,
                )
                for row in self.spell_rows
                if row.ticked and row.chosen
            ],
            central=bool(self._value("central")),
            treasure=[None if panel.later else panel.throw for panel in self.treasure_panels],
            base=self.base_panel.throw if self.base_panel else Throw(),
            market=[panel.throw for panel in self.market_panels],
            extra_treasure_rolls=self.extra_treasure_rolls,
        )


def award_fields(row: int) -> tuple[str, str, str]:
    return f"award-{row}", f"award-{row}-xp", f"award-{row}-gold"
