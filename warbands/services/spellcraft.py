"""Casting out of game: who may try what, and the roll."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from common.dice import SIDES, Dice, Throw
from common.refusals import Refusal
from common.text import fold
from warbands.models import Figure, KnownSpell, Mark, Marker, Role
from warbands.roster.prices import cannot_afford
from warbands.roster.spells import Casting, cannot_cast_by, casting, known_rituals
from warbands.rules._entered import Cast
from warbands.rules.lines import Facts, LineKind
from warbands.rules.rituals import When
from warbands.services._attaching import spend_casting_aids
from warbands.services.journal import Change
from warbands.services.options import Option, Outcome, choose_option, named_option
from warbands.services.possessions import find_known_spell
from warbands.services.ritual_effects import Occasion, options_for
from warbands.state import State


@dataclass(frozen=True, kw_only=True)
class Attempt:
    """`caster` is a figure's id, or "wizard" or "apprentice". `choice` is one of the offer's options."""

    spell: str
    caster: object = Role.WIZARD
    choice: str = ""
    throw: Throw = field(default_factory=Throw)


@dataclass(frozen=True, kw_only=True)
class Offer:
    """One caster's next try at one spell."""

    caster: Figure
    spell: KnownSpell
    casting: Casting
    options: list[Option]
    tried: int
    closed: str

    @property
    def dice_name(self) -> str:
        """The option is no part of it, so choosing another is no way to a better roll."""
        return self.dice_for_try(self.tried)

    def dice_for_try(self, number: int) -> str:
        return f"cast-{self.caster.number}-{self.spell.source.key}-{number}"

    @property
    def priced_options(self) -> list[tuple[Option, int]]:
        """Each with the roll that it needs."""
        return [(option, self.casting.needs - option.modifier) for option in self.options]

    @property
    def has_second_roll(self) -> bool:
        return any(option.then_cast for option in self.options)


def offers(state: State, when: When, *, fell: Collection[Figure] = ()) -> list[Offer]:
    """Those after a game are for the one being recorded, in which `fell` went down."""
    found = []
    last_game = state.next_game - (when == "before")
    for spell, ritual in known_rituals(state, when):
        for caster in state.casters:
            if caster.role == Role.WIZARD or not ritual.wizard_only:
                occasion = Occasion(
                    state=state,
                    caster=caster,
                    spell=spell.source,
                    ritual=ritual,
                    last_game=last_game,
                    fell=caster in fell,
                )
                found.append(_offer(occasion, spell))
    return found


def _offer(occasion: Occasion, spell: KnownSpell) -> Offer:
    state, caster = occasion.state, occasion.caster
    needs = casting(state, spell, caster.role, caster, out_of_game=True)
    options = [
        replace(option, closed=option.closed or f"That needs a roll of {roll}, which is impossible on a d20.")
        if (roll := needs.needs - option.modifier) > SIDES
        else option
        for option in options_for(occasion)
    ]
    tried = sum(marker.name == spell.name for marker in state.marked(Mark.ATTEMPT, caster))
    if caster not in state.fielded:
        closed = f"{caster.name} misses this game."
    elif barred := cannot_cast_by(state, spell.source, caster):
        closed = barred
    elif tried >= state.rules.spell_attempts:
        closed = f"{caster.name} has no attempts left at {spell.name} for this game."
    elif not options:
        closed = f"{spell.name} has no valid target."
    else:
        closed = options[0].closed if all(option.closed for option in options) else ""
    return Offer(caster=caster, spell=spell, casting=needs, options=options, tried=tried, closed=closed)


def _offer_for(state: State, attempt: Attempt, available: Sequence[Offer]) -> Offer | None:
    spell, who = find_known_spell(state, attempt.spell), fold(str(attempt.caster))
    mine = (offer for offer in available if who in (offer.caster.role, offer.caster.pk.hex))
    return next((offer for offer in mine if offer.spell == spell), None)


def _checked(state: State, attempt: Attempt, when: When, fell: Collection[Figure]) -> tuple[Offer, Option]:
    offer = _offer_for(state, attempt, offers(state, when, fell=fell))
    if offer is None:
        raise Refusal(f"That caster cannot cast {find_known_spell(state, attempt.spell).name} {when} a game.")
    if offer.closed:
        raise Refusal(offer.closed)
    return offer, choose_option(offer.options, attempt.choice, what=offer.spell.name)


def cast_before_game(change: Change, attempt: Attempt) -> None:
    _cast(change, *_checked(change.state, attempt, "before", ()), attempt.throw)


def cast_after_game(change: Change, attempts: Sequence[Attempt], *, fell: Collection[Figure]) -> list[Cast]:
    """All are chosen before any is rolled, so one that an earlier success makes needless is passed over."""
    state, casts = change.state, list[Cast]()
    planned = [_checked(state, attempt, "after", fell) for attempt in attempts]
    for attempt, (at_first, chosen) in zip(attempts, planned, strict=True):
        who = at_first.caster.number, at_first.spell.source.key
        offer = _offer_for(state, attempt, offers(state, "after", fell=fell))
        if offer and offer.tried >= state.rules.spell_attempts:
            raise Refusal(offer.closed)
        if offer and (option := named_option(offer.options, chosen.value)) and not option.closed:
            dice_name = offer.dice_name
            _cast(change, offer, option, attempt.throw, field=dice_name)
        else:
            dice_name = at_first.dice_for_try(sum((cast.caster, cast.spell) == who for cast in casts))
            change.note(
                f"{at_first.caster.name} has no need to try {at_first.spell.name}",
                LineKind.CAST_NEEDLESS,
                dice=change.dice(dice_name, attempt.throw),
                figure=at_first.caster.number,
                spell=at_first.spell.name,
            )
        casts.append(Cast(caster=who[0], spell=who[1], choice=chosen.value, dice=dice_name))
    return casts


def _cast(change: Change, offer: Offer, option: Option, throw: Throw, field: str = "choice") -> None:
    state, caster, spell = change.state, offer.caster, offer.spell
    if reason := cannot_afford(option.price, change.purse):
        raise Refusal(reason, field=field)
    change.add(Marker(game=state.next_game, figure=caster, mark=Mark.ATTEMPT, name=spell.name))
    spend_casting_aids(change, spell.source, caster)
    dice = change.dice(offer.dice_name, throw, game=state.next_game)
    margin = _roll(change, dice, offer, option, spell, offer.casting.needs - option.modifier)
    if margin < 0:
        return
    if option.then_cast:
        second = casting(state, option.then_cast, caster.role, caster, out_of_game=True)
        if _roll(change, dice, offer, option, option.then_cast, second.needs) < 0:
            return
    outcome = option.then(change, margin)
    text = f"{caster.name} casts {spell.name}: {outcome.removeprefix(f'{spell.name}: ') or 'it works'}"
    facts = Facts(figure=caster.number, spell=spell.name) | outcome.facts
    change.note(
        text, LineKind.CAST, gold=outcome.gold - option.price, xp=option.xp + outcome.xp, dice=dice, **facts
    )


def _roll(change: Change, dice: Dice, offer: Offer, option: Option, spell: KnownSpell, needs: int) -> int:
    """Return by how much the roll succeeded. A failure, which is below 0, gets its line here."""
    roll = dice.roll(f"Needs {needs}")
    if roll < needs:
        text = f"{offer.caster.name} fails {spell.name}, with {roll} against {needs}"
        facts = Facts(figure=offer.caster.number, spell=spell.name, roll=roll, needs=needs)
        harm = option.otherwise(change, roll - needs, roll) if option.otherwise else Outcome("")
        text, facts = (f"{text}: {harm}", facts | harm.facts) if harm else (text, facts)
        change.note(text, LineKind.CAST_FAILED, gold=harm.gold - option.price, xp=harm.xp, dice=dice, **facts)
    return roll - needs
