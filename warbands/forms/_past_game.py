"""The post-game's form, for a game that has been recorded."""

from dataclasses import replace

from django.http import QueryDict

from common.dice import Dice
from common.text import REASON_LENGTH, fold
from warbands.forms.dice import STATED
from warbands.forms.post_game import FURTHER, TREASURES_AT_ONCE, PostGameForm, award_fields, career_fields
from warbands.models import Item
from warbands.rules._entered import Entered, Stated
from warbands.rules.experience import MAX_AWARDS
from warbands.services.games import PostGame, spells_on_offer, treasure_rolls_in
from warbands.services.past_games import PastGame
from warbands.services.spellcraft import Offer
from warbands.services.treasure import treasure_dice


class PastGameForm(PostGameForm):
    """What was recorded and has no box here, as a program may have sent, stays as it was."""

    most_awards = MAX_AWARDS
    award_length = REASON_LENGTH

    def __init__(self, data: QueryDict, *, past: PastGame) -> None:
        self.past, self.extra_treasure_rolls = past, past.recorded.extra_treasure_rolls
        data = data.copy()
        # A treasure that is counted out and then in again has lost its boxes.
        unseen = filled_in(past, past.recorded)
        for token in range(1, past.report.tokens + 1):
            name = treasure_dice(past.report.number, token)
            if name not in data and f"{name}-later" not in data:
                for key in (
                    name,
                    *(f"{name}-{part}" for part in ("choice", "step", "shown", "later", "outcome")),
                ):
                    if key in unseen:
                        data.setlist(key, unseen.getlist(key))
        super().__init__(data, state=past.before, meetings=())

    def _usable(self) -> list[Item]:
        usable = super()._usable()
        used = map(self.state.item_or_attachment, self.past.recorded.used)
        return list(dict.fromkeys([*usable, *used]))

    def _spells_on_offer(self) -> list[Offer]:
        return spells_on_offer(self.past.prepared(self.past.entered), self._casualties, self._scenario)

    def game(self) -> PostGame:
        game, recorded = super().game(), self.past.recorded
        tallies = dict(recorded.tallies)
        for key, count in game.tallies.items():
            is_still_ticked = self._value(f"tally-{key}") is True and tallies.get(key)
            tallies[key] = tallies[key] if is_still_ticked else count
        # One spell can make the next needless, so their order counts.
        order = [(attempt.spell, str(attempt.caster)) for attempt in (*recorded.spells, *game.spells)]
        game = replace(
            game,
            spells=sorted(game.spells, key=lambda attempt: order.index((attempt.spell, str(attempt.caster)))),
            tallies=tallies,
            played_on=game.played_on or recorded.played_on,
            central=game.central if "central" in self.fields else recorded.central,
        )
        unseen = recorded.treasure[TREASURES_AT_ONCE : treasure_rolls_in(self.state, game)]
        return replace(game, treasure=[*game.treasure, *unseen])


def filled_in(past: PastGame, game: PostGame) -> QueryDict:
    """What the form would hold once this game had been typed into it."""
    played, report = past.play(game, past.entered)
    entered, state = Entered.model_validate(report.entered), past.before
    known = state.catalogue.scenarios.on_offer(game.scenario) if game.scenario else None
    values = {
        "number": report.number,
        "version": past.version,
        "played_on": report.played_on,
        "scenario": known.key if known else "",
        "other_scenario": "" if known else game.scenario,
        "central": game.central,
        "captain_kills": game.captain_kills,
        "captain_caster_kills": game.captain_caster_kills,
        **{f"used-{key}": count for key, count in entered.used.items()},
        **{f"tally-{key}": count for key, count in game.tallies.items()},
        **{f"claim-{fold(label)}": count for label, count in game.scenario_awards.items()},
        **{f"{cast.dice}-with": cast.choice for cast in entered.spells},
    }
    for figure in state.fielded:
        counts = (each.get(str(figure.number)) for each in (entered.kills, entered.treasure_carried))
        values |= zip(career_fields(figure.number), counts, strict=True)
    for row, award in enumerate(game.awards):
        values |= zip(award_fields(row), (award.label, award.xp, award.gold), strict=True)
    for token in range(1, report.tokens + 1):
        name = treasure_dice(report.number, token)
        values[f"{name}-later"] = name not in played.throws
    data = QueryDict(mutable=True)
    data.update(
        {name: str(value) for name, value in values.items() if value}
    )  # a tick box reads "0" as ticked
    data.update({f"claim-{fold(label)}-xp": str(amount) for label, amount in game.award_xp.items()})
    data.setlist(FURTHER, list(played.further))
    data.setlist("down", [str(f.number) for f in state.figures if str(f.pk) in report.casualties])
    first_tries = {
        (offer.caster.number, offer.spell.source.key): offer.dice_name
        for offer in spells_on_offer(past.prepared(past.entered), game.casualties, game.scenario)
    }
    data.setlist("cast", [first_tries[cast.caster, cast.spell] for cast in entered.spells])
    for dice in played.throws.values():
        _fill_dice(data, dice, played.outcomes.get(dice.name))
    return data


def _fill_dice(data: QueryDict, dice: Dice, outcome: Stated | None) -> None:
    data.setlist(dice.name, [str(roll.value) if roll.typed else "" for roll in dice.rolls])
    data.setlist(f"{dice.name}-choice", dice.choices)
    data.setlist(f"{dice.name}-step", [STATED if outcome else ""] * len(dice.asked))
    if outcome:
        data[f"{dice.name}-outcome"] = outcome.words
    data[f"{dice.name}-shown"] = ""
