"""A past game, played again in memory on the warband as it was just before."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import cached_property

from django.db.models import Model

from common.dice import Throw
from common.refusals import Refusal
from warbands.catalogue import Catalogue
from warbands.models import Action, Entry, Report, Warband
from warbands.rules._entered import Entered, Thrown
from warbands.rules.experience import Award
from warbands.rules.rulebook import TREASURE
from warbands.rules.scenarios import Claim
from warbands.services._careers import with_careers
from warbands.services._scenarios import creature_awards
from warbands.services.bases import BASE_DICE
from warbands.services.casualties import survival_dice
from warbands.services.games import (
    Casualty,
    PostGame,
    awards_on_offer,
    play_through,
    scenario_named,
    treasure_rolls_in,
)
from warbands.services.journal import Change
from warbands.services.snapshots import Fields
from warbands.services.spellcraft import Attempt
from warbands.services.treasure import market_dice, treasure_dice
from warbands.state import State, all_rows


def entry_of(report: Report) -> Entry:
    return Entry.objects.standing().get(warband=report.warband_id, action=Action.GAME, game=report.number)


class Replay:
    def __init__(self, warband: Warband, report: Report) -> None:
        self.report = report
        # An undo and what it undid cancel out, so both are left out.
        self.since = list(
            Entry.objects.standing()
            .filter(warband=warband, position__gte=entry_of(report).position)
            .exclude(action=Action.UNDO)
            .defer("details")
        )
        self._warband, self._rows = copy(warband), all_rows(warband)
        self._wind_back()
        self._catalogue = Catalogue(report.revision.rules, report.revision.library_id)

    def _wind_back(self) -> None:
        warband = self._warband
        by_id: dict[str, Model] = {str(row.pk): row for rows in self._rows.values() for row in rows}
        by_id[str(warband.pk)] = warband
        for entry in reversed(self.since):
            warband.gold -= entry.gold
            warband.xp_earned -= entry.xp
            warband.xp_banked -= entry.xp - entry.xp_spent
            warband.level -= entry.levels
            warband.games_played -= entry.games
            for taken in reversed(entry.changes):
                if taken["before"] is None:
                    by_id.pop(taken["id"], None)
                elif row := by_id.get(taken["id"]):
                    _put_back(row, taken["before"])
        warband.revision = self.report.revision
        for rows in self._rows.values():
            rows[:] = [row for row in rows if str(row.pk) in by_id]

    @cached_property
    def swapped(self) -> dict[str, Fields]:
        """By id, what each row was a copy of before it became another entry's."""
        earlier: dict[str, Fields] = {}
        for taken in (taken for entry in reversed(self.since) for taken in entry.changes):
            before = taken["before"] or {}
            if sources := {name: before[name] for name in ("source_id", "spell_id") if name in before}:
                earlier.setdefault(taken["id"], {}).update(sources)
        return earlier

    def begin(self) -> Change:
        """A change to a copy of the warband as it was. It is never booked."""
        warband = copy(self._warband)
        state = State(warband, {model: [copy(row) for row in rows] for model, rows in self._rows.items()})
        state.catalogue = self._catalogue
        return Change(warband, Action.GAME, state)

    @cached_property
    def before(self) -> State:
        return self.begin().state

    def prepared(self, entered: Entered) -> Change:
        """One in which the site's dice fall as `entered` has them."""
        change = self.begin()
        change.rolled_before = {name: thrown.rolled for name, thrown in entered.dice.items()}
        change.chosen_before = {name: thrown.choices for name, thrown in entered.dice.items()}
        change.tables_before = {name: thrown.table for name, thrown in entered.dice.items()}
        change.outcomes_before = {name: thrown.outcome for name, thrown in entered.dice.items()}
        return change

    def play(self, game: PostGame, entered: Entered) -> tuple[Change, Report]:
        change = self.prepared(entered)
        return change, play_through(change, game)

    def game_from(self, entered: Entered) -> PostGame:
        report, state = self.report, self.before
        ids = {str(figure.number): str(figure.pk) for figure in state.everyone}

        def throw(name: str) -> Throw:
            return entered.dice.get(name, Thrown()).throw(ids)

        def by_id(counts: Mapping[str, int]) -> dict[str, int]:
            credited = ((str(figure.pk), str(figure.number)) for figure in with_careers(state))
            return {key: counts[number] for key, number in credited if number in counts}

        tokens = (treasure_dice(report.number, token) for token in range(1, report.tokens + 1))
        attached = (item for figure in state.figures for item in state.attached_to(figure))
        owned = {str(item.pk) for item in (*state.items, *attached)}
        game = PostGame(
            scenario=report.scenario,
            played_on=report.played_on,
            used={key: count for key, count in entered.used.items() if key in owned},
            casualties=[
                Casualty(figure.pk, throw(survival_dice(figure)))
                for figure in state.fielded
                if str(figure.pk) in report.casualties
            ],
            tallies=report.tallies,
            captain_kills=entered.captain_kills,
            captain_caster_kills=entered.captain_caster_kills,
            kills=by_id(entered.kills),
            treasure_carried=by_id(entered.treasure_carried),
            spells=[
                Attempt(
                    spell=cast.spell,
                    caster=ids.get(str(cast.caster)),
                    choice=cast.choice,
                    throw=throw(cast.dice),
                )
                for cast in entered.spells
            ],
            central=entered.central,
            treasure=[throw(name) if name in entered.dice else None for name in tokens],
            base=throw(BASE_DICE),
            market=[throw(market_dice(n)) for n in range(1, state.rules.black_market_rolls + 1)],
            further={name: throw(name) for name in entered.dice},
        )
        return self.with_awards(game, [Award(**award) for award in report.awards])

    def with_awards(self, game: PostGame, awards: Iterable[Award]) -> PostGame:
        """Those that the scenario offers become claims again. The report's treasure rolls stay as many."""
        on_offer = awards_on_offer(self.before, scenario_named(self.before, game.scenario)[1])
        on_offer += creature_awards(self.before, besides=on_offer)
        claimed: dict[str, int] = {}
        amounts: dict[str, int] = {}
        others = []
        for award in awards:
            claims = (
                Claim(replace(offer, xp=award.xp // count) if offer.xp_unknown else offer, count)
                for offer in on_offer
                if offer.label not in claimed
                for count in range(1, offer.most + 1)
            )
            if claim := next((claim for claim in claims if claim.as_award() == award), None):
                claimed[claim.award.label] = claim.count
                amounts |= {claim.award.label: claim.award.xp} if claim.award.xp_unknown else {}
            else:
                others.append(award)
        game = replace(game, scenario_awards=claimed, award_xp=amounts, awards=others, extra_treasure_rolls=0)
        explained = treasure_rolls_in(self.before, replace(game, tallies={TREASURE: self.report.treasures}))
        return replace(game, extra_treasure_rolls=self.report.tokens - explained)

    def with_possible_spells(self, game: PostGame, entered: Entered) -> PostGame:
        """Without those that can no longer be tried, such as one by a caster who turns out to have died."""

        def plays(spells: Sequence[Attempt]) -> bool:
            with suppress(Refusal):
                self.play(replace(game, spells=spells), entered)
                return True
            return False

        if not game.spells or plays(game.spells):
            return game
        possible: list[Attempt] = []
        for attempt in game.spells:
            if plays([*possible, attempt]):
                possible.append(attempt)
        return replace(game, spells=possible)


def _put_back(row: Model, before: Fields) -> None:
    for field in row._meta.fields:
        if field.attname in before:
            setattr(row, field.attname, field.to_python(before[field.attname]))
