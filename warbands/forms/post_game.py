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
from warbands.forms.dice import A_FIND, DicePanel, playing, takes_an_outcome
from warbands.meetings import Meeting
from warbands.models import Action, DiceTable, Figure, Item, Role
from warbands.roster.spells import known_rituals, ritual_of
from warbands.rules._describing import describe
from warbands.rules._rites import Rite
from warbands.rules.experience import MAX_AWARD, MAX_TALLY, Award
from warbands.rules.rulebook import TREASURE, XpLine
from warbands.rules.scenarios import scoring
from warbands.rules.traits import MAX_POINTS, ScenarioAward, ScenarioTraits
from warbands.services import games
from warbands.services._careers import too_much_carried, with_careers
from warbands.services._scenarios import creature_awards, known_scenario
from warbands.services._survival_hooks import SurvivalHooks
from warbands.services._wear import most_uses
from warbands.services.bases import BASE_DICE
from warbands.services.casualties import results_for, survival_dice
from warbands.services.consumables import usable_in_game
from warbands.services.journal import Change
from warbands.services.options import Option, named_option
from warbands.services.spellcraft import Attempt, Offer
from warbands.services.treasure import market_dice, treasure_dice
from warbands.state import State

AWARD_ROWS = 8
# More than this stay open, for the treasure page to offer next.
TREASURES_AT_ONCE = 12
# The field that names each of the further dice that a page drew.
FURTHER = "further"
_MOST_FURTHER = 200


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
    risks: Sequence[str] = ()  # what failing does


@dataclass(frozen=True)
class ClaimRow:
    award: ScenarioAward
    field: BoundField
    amount: BoundField | None  # where its experience is not known


@dataclass(frozen=True)
class CareerRow:
    figure: Figure
    kills: BoundField
    carried: BoundField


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
        self.known_scenario = known_scenario(state, data.get("scenario", ""))
        self._traits = self.known_scenario.effects if self.known_scenario else ScenarioTraits()
        self._further = {
            name: self._panel(name, title="", first_roll="") for name in data.getlist(FURTHER)[:_MOST_FURTHER]
        }
        self._ask_for_items()
        self._ask_for_tallies()
        self._ask_for_awards()
        self._ask_for_careers()
        self.full_clean()

    def _panel(self, name: str, *, title: str, first_roll: str, example: str = "") -> DicePanel:
        example = example if self._takes_an_outcome(name) else ""
        return DicePanel(self.query, name, title=title, first_roll=first_roll, example=example)

    def _takes_an_outcome(self, name: str) -> bool:
        return takes_an_outcome(self.state.rules, self.query, name)

    def _usable(self) -> list[Item]:
        return usable_in_game(self.state)

    def _spells_on_offer(self) -> list[Offer]:
        return games.spells_after(
            warband=self.state.warband, casualties=self._casualties, scenario=self._scenario, state=self.state
        )

    def _ask_for_items(self) -> None:
        self.usable = self._usable()
        for item in self.usable:
            self.fields[f"used-{item.pk}"] = _count_or_tick(item.name, max(1, most_uses(item)))

    def _ask_for_tallies(self) -> None:
        state = self.state
        here = scoring(state.rules, self._traits, usual=state.warband.rules)
        # One that earns nothing here is still asked for, so that its count is kept if the scenario changes.
        keys = [
            key
            for rules in (state.rules, here)
            for key in rules.tallies(wizard_plays=state.wizard in state.fielded)
        ]
        self.lines = {key: line for key, line in here.xp.items() if key in keys}
        for key, line in self.lines.items():
            self.fields[f"tally-{key}"] = _count_or_tick(
                line.label, 1 if key != TREASURE and line.max_per_game == line.each else MAX_TALLY
            )
            self.fields[f"tally-{key}"].help_text = line.terms
        if note := self._central_note():
            self.fields["central"] = forms.BooleanField(
                label="One treasure was the central one", help_text=note, required=False
            )
        if state.captain in state.fielded:
            self.fields["captain_kills"] = CountField(
                label="Captain's kills: soldiers and creatures", high=MAX_TALLY
            )
            self.fields["captain_caster_kills"] = CountField(
                label="Captain's kills: spellcasters", high=MAX_TALLY
            )

    def _central_note(self) -> str:
        state = self.state
        if self._traits.central_table:
            return f"It is rolled on {self._traits.central_table}."
        if state.rules.central_treasure_reroll:
            return "You may reroll it."
        tables = state.catalogue.treasure_tables if state.rules.books else []
        return next((f"You may add to its roll on {t.name}." for t in tables if t.effects.central_bonus), "")

    def _ask_for_awards(self) -> None:
        scenarios = self.state.catalogue.scenarios
        groups: dict[str, list[tuple[str, str]]] = {"": [("", "Standard game, or another")]}
        for each in sorted(scenarios, key=lambda each: (each.book, each.traits.get("number", 0))):
            number = each.traits.get("number")
            groups.setdefault(each.book, []).append(
                (each.key, f"{number}. {each.name}" if number else each.name)
            )
        self.fields["scenario"].widget.choices = [*groups.pop(""), *groups.items()]
        awards = self._traits.awards
        self._kills = creature_awards(self.state, besides=awards)
        self.on_offer = {f"claim-{fold(award.label)}": award for award in (*awards, *self._kills)}
        for name, award in self.on_offer.items():
            self.fields[name] = _count_or_tick(award.label, award.most)
            if award.xp_unknown:
                label = f"Experience for {'each' if award.most > 1 else 'it'}"
                self.fields[f"{name}-xp"] = WholeNumberField(label=label, low=0, high=MAX_POINTS, blank=None)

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

    def _ask_for_careers(self) -> None:
        self._credited = with_careers(self.state)
        for figure in self._credited:
            kills, carried = career_fields(figure.number)
            self.fields[kills] = CountField(label=f"{figure.name}'s kills", high=MAX_TALLY)
            self.fields[carried] = CountField(label=f"{figure.name}'s treasure", high=MAX_TALLY)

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
        for name in self.on_offer:
            if self._value(name) and self.cleaned_data.get(f"{name}-xp", 0) is None:
                self.add_error(f"{name}-xp", "The site does not know this amount. Enter it from your book.")
        carriers = [row.carried.name for row in self.career_rows if self._value(row.carried.name)]
        if problem := too_much_carried(sum(map(self._value, carriers)), self._treasures):
            self.add_error(carriers[-1], problem)
            for name in carriers:
                self.cleaned_data.pop(name, None)

    def _value(self, name: str, fallback: Any = 0) -> Any:
        """A field in error counts as empty, so that the rest can still be previewed."""
        return self.cleaned_data.get(name, fallback)

    @property
    def names_a_closed_game(self) -> bool:
        """Whether the link or an earlier step named a game that does not wait for this report."""
        return bool(self.query.get("game")) and not self.meeting

    @property
    def has_item_errors(self) -> bool:
        return any(name.startswith("used-") for name in self.errors)

    @property
    def has_unseen_awards(self) -> bool:
        """Without scripts, a scenario's awards appear only once its choice has been sent."""
        known = self.known_scenario
        asks_more = self._traits.awards or self._traits.awards_unknown or self._traits.central_table
        return bool(known and asks_more and self.query.get("claims-for", known.key) != known.key)

    @property
    def scenario_terms(self) -> list[str]:
        """How the scenario changes the post-game, other than by its awards and tallies."""
        terms = (
            "xp_cap",
            "only_awards",
            "awards_outside_cap",
            "survival_rolls",
            "treasure_table",
            "rolls_twice",
        )
        return describe(ScenarioTraits(**{name: getattr(self._traits, name) for name in terms}))

    @property
    def has_unknown_amounts(self) -> bool:
        return self._traits.awards_unknown or any(award.xp_unknown for award in self._traits.awards)

    @property
    def has_kills(self) -> bool:
        return any(row.field.value() for row in self.kill_rows())

    def item_rows(self) -> list[tuple[Item, Figure | None, BoundField]]:
        carriers: dict[object, Figure] = {figure.pk: figure for figure in self.state.figures}
        return [(item, carriers.get(item.carrier_id), self[f"used-{item.pk}"]) for item in self.usable]

    def tally_rows(self) -> list[tuple[XpLine, BoundField]]:
        return [(line, self[f"tally-{key}"]) for key, line in self.lines.items()]

    def usual_counts(self) -> list[BoundField]:
        """Those that every scenario has, so that choosing one need only redraw their notes."""
        rules = self.state.rules
        names = [f"tally-{key}" for key in rules.tallies(wizard_plays=True) if key in self.lines]
        return [self[name] for name in names + ["central"] * rules.central_treasure_reroll]

    def scenario_counts(self) -> list[BoundField]:
        usual = {field.name for field in self.usual_counts()}
        return [
            self[name] for name in self.fields if name.startswith(("tally-", "central")) and name not in usual
        ]

    def captain_fields(self) -> list[BoundField]:
        return [self[name] for name in self.fields if name.startswith("captain_")]

    @cached_property
    def career_rows(self) -> list[CareerRow]:
        return [
            CareerRow(figure, *(self[name] for name in career_fields(figure.number)))
            for figure in self._credited
        ]

    @property
    def has_careers(self) -> bool:
        fields = (field for row in self.career_rows for field in (row.kills, row.carried))
        return any(field.errors or self._value(field.name) for field in fields)

    def claim_rows(self) -> list[tuple[ScenarioAward, BoundField]]:
        return [(row.award, row.field) for row in self.scenario_rows()]

    def scenario_rows(self) -> list[ClaimRow]:
        return [
            ClaimRow(award, self[name], self[f"{name}-xp"] if award.xp_unknown else None)
            for name, award in self.on_offer.items()
            if award not in self._kills
        ]

    def kill_rows(self) -> list[ClaimRow]:
        return [
            ClaimRow(award, self[name], None) for name, award in self.on_offer.items() if award in self._kills
        ]

    def award_rows(self) -> list[list[BoundField]]:
        return [[self[name] for name in award_fields(row)] for row in range(self.award_count)]

    @cached_property
    def casualty_rows(self) -> list[CasualtyRow]:
        hooks, rows = SurvivalHooks(Change(self.state.warband, Action.GAME, self.state)), []
        for figure in self.state.fielded:
            if figure.role != Role.SUMMONED:
                example = "Dead, Smashed Leg…" if figure.is_leader else "Dead, Badly Wounded…"
                panel = self._panel(
                    survival_dice(figure), title=figure.name, first_roll="Survival", example=example
                )
                panel.suggestions = results_for(self.state, figure, hooks.on(figure))
                rows.append(CasualtyRow(figure, str(figure.number) in self.query.getlist("down"), panel))
        return rows

    @property
    def _casualties(self) -> list[games.Casualty]:
        return [games.Casualty(row.figure.pk, row.panel.throw) for row in self.casualty_rows if row.down]

    @cached_property
    def spell_rows(self) -> list[SpellRow]:
        if not any(known_rituals(self.state, "after")):
            return []
        rows = []
        for offer in playing(self._spells_on_offer, (row.panel for row in self.casualty_rows)):
            possible = [option for option in offer.options if not option.closed]
            tries = 0 if offer.closed else self.query.getlist("cast").count(offer.dice_name)
            for number in range(1 if offer.closed else self.state.rules.spell_attempts):
                name = offer.dice_for_try(number)
                chosen = named_option(possible, self.query.get(f"{name}-with", "")) or next(
                    iter(possible), None
                )
                needs = offer.casting.needs - (chosen.modifier if chosen else 0)
                panel = self._panel(
                    name,
                    title=f"{offer.caster.name}'s {offer.spell.name}",
                    first_roll=f"Needs {needs}",
                )
                rows.append(SpellRow(offer, number < tries, chosen, panel, self._risks_of(offer)))
        return rows if any(not row.offer.closed for row in rows) else []

    def _risks_of(self, offer: Offer) -> list[str]:
        ritual = ritual_of(self.state, offer.spell.source, offer.spell.traits)
        return describe(Rite(failures=ritual.rite.failures)) if ritual and ritual.rite else []

    @property
    def has_risky_spells(self) -> bool:
        return any(row.risks and not row.offer.closed for row in self.spell_rows)

    @property
    def _scenario(self) -> str:
        return self.known_scenario.key if self.known_scenario else str(self._value("other_scenario", ""))

    @property
    def _claims(self) -> dict[str, int]:
        """One that waits for its amount is left out."""
        return {
            award.label: int(count)
            for name, award in self.on_offer.items()
            if (count := self._value(name)) and f"{name}-xp" not in self.errors
        }

    @property
    def _amounts(self) -> dict[str, int]:
        typed = {award.label: self._value(f"{name}-xp", None) for name, award in self.on_offer.items()}
        return {label: amount for label, amount in typed.items() if amount is not None}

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
            self._panel(
                treasure_dice(self.state.next_game, token),
                title="The central treasure"
                if token == 1 and self._value("central")
                else f"Treasure {token}",
                first_roll="Treasure",
                example=A_FIND,
            )
            for token in range(1, min(tokens, TREASURES_AT_ONCE) + 1)
        ]

    @property
    def treasure_tables(self) -> list[DiceTable]:
        """Those that the player may choose."""
        is_a_choice = self.treasure_panels and not self._traits.treasure_table
        return self.state.catalogue.treasure_tables if is_a_choice else []

    @cached_property
    def base_panel(self) -> DicePanel | None:
        base = self.state.base
        return (
            self._panel(BASE_DICE, title=f"The {base.name}", first_roll=base.name)
            if base and base.effects.table and base in self.state.working_at_home
            else None
        )

    @cached_property
    def market_panels(self) -> list[DicePanel]:
        return [
            self._panel(
                market_dice(number),
                title=f"Black market, stall {number}",
                first_roll="Treasure",
                example="Potion of Healing",
            )
            for number in range(1, self.state.rules.black_market_rolls + 1)
        ]

    @property
    def income_panels(self) -> list[DicePanel]:
        return [self.base_panel, *self.market_panels] if self.base_panel else self.market_panels

    @property
    def panels(self) -> list[DicePanel]:
        rows: list[CasualtyRow | SpellRow] = [*self.casualty_rows, *self.spell_rows]
        return [
            *(row.panel for row in rows),
            *self.treasure_panels,
            *self.income_panels,
            *self._further.values(),
        ]

    def further_panels(self, preview: Change) -> list[DicePanel]:
        """Only the preview knows which there are."""
        panels = []
        for name, title in preview.further.items():
            if preview.throws[name].asked:
                panel = self._further.setdefault(name, self._panel(name, title="", first_roll=""))
                panel.title = title
                panels.append(panel)
        return panels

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
            award_xp=self._amounts,
            awards=[award for award in awards if award != Award("")],
            captain_kills=self._value("captain_kills"),
            captain_caster_kills=self._value("captain_caster_kills"),
            kills={str(row.figure.pk): self._value(row.kills.name) for row in self.career_rows},
            treasure_carried={str(row.figure.pk): self._value(row.carried.name) for row in self.career_rows},
            spells=[
                Attempt(
                    spell=row.offer.spell.source.key,
                    caster=row.offer.caster.pk,
                    choice=row.chosen.value,
                    throw=row.panel.throw,
                )
                for row in self.spell_rows
                if row.ticked and row.chosen and not row.panel.is_refused
            ],
            central=bool(self._value("central")),
            treasure=[None if panel.later else panel.throw for panel in self.treasure_panels],
            base=self.base_panel.throw if self.base_panel else Throw(),
            market=[panel.throw for panel in self.market_panels],
            further={name: panel.throw for name, panel in self._further.items()},
            extra_treasure_rolls=self.extra_treasure_rolls,
        )


def career_fields(number: int) -> tuple[str, str]:
    """Return the names of the fields for that figure's kills and treasure."""
    return f"kills-{number}", f"carried-{number}"


def award_fields(row: int) -> tuple[str, str, str]:
    return f"award-{row}", f"award-{row}-xp", f"award-{row}-gold"
