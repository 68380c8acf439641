"""Undertaking a rite between games."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from common.catalogue import key_of
from common.dice import Throw
from common.numbers import check_range
from common.refusals import Refusal
from common.text import fold, quoted
from common.users import User
from warbands.models import Action, Entry, Figure, ItemType, Mark, Marker, Warband
from warbands.roster._rite_offers import RiteOffer, find_offer
from warbands.roster._rites import cannot_undertake, gold_for
from warbands.roster.prices import cannot_afford
from warbands.rules.traits import MAX_AMOUNT
from warbands.services._aftermath import contented, walk_out
from warbands.services._attaching import spend_casting_aids
from warbands.services._rites import attempt
from warbands.services.journal import Change, changing
from warbands.services.levels import take_level
from warbands.state import State

MOST_TIMES = 99


@dataclass(frozen=True, kw_only=True)
class Wish:
    """`rite` is an offer's key or name, and `choose` names one of each of its groups."""

    rite: str
    figure: str = ""
    choose: Sequence[str] = ()
    times: int = 1
    gold: int | None = None  # where the book's cost is not known
    throw: Throw = field(default_factory=Throw)
    # The dice that the player was shown, so that a stale page cannot make another try.
    dice: str = ""


def undertake(*, warband: Warband, wish: Wish, by: User) -> Entry:
    with changing(warband, Action.PREPARATION, by=by) as change:
        carry_out(change, wish)
    return change.entry


def carry_out(change: Change, wish: Wish) -> None:
    state = change.state
    offer = find_offer(state, wish.rite)
    rite = offer.rite
    if wish.dice not in ("", offer.dice_name):
        raise Refusal("That has been attempted since you opened this page, so it was not done again.")
    if offer.closed:
        raise Refusal(offer.closed)
    times = check_range(wish.times, 1, MOST_TIMES if rite.repeats else 1, what="How many", field="times")
    plan = offer.plan(_subject(offer, wish.figure), _chosen(state, offer, wish.choose), times)
    if reason := cannot_undertake(state, plan):
        raise Refusal(reason)
    gold = gold_for(state, plan) + _typed_cost(offer, wish.gold)
    change.require(cannot_afford(gold, change.purse))

    tries = [(state.latest_wizard, offer.source.tally, state.next_game)]
    tries += [(offer.caster, offer.spell.name, offer.game)] if offer.caster and offer.spell else []
    for figure, name, game in tries:
        change.add(Marker(game=game, figure=figure, mark=Mark.ATTEMPT, name=name))
    if offer.spell:
        spend_casting_aids(change, offer.spell.source, offer.caster)
    if rite.cost.level:
        take_level(change, offer.name)
    change.entry.xp_spent += rite.cost.xp * times
    dice = change.dice(offer.dice_name, wish.throw, game=offer.game)
    staying = contented(state)
    attempt(change, plan, offer.name, dice, needs=offer.needs, gold=gold)
    # The first line sums up the entry.
    change.lines.insert(0, change.lines.pop())
    walk_out(change, staying)


def _subject(offer: RiteOffer, wanted: str) -> Figure:
    figures = [figure for figure, _ in offer.subjects]
    if not wanted and len(figures) == 1:
        return figures[0]
    if found := next((figure for figure in figures if fold(wanted) == figure.pk.hex), None):
        return found
    raise Refusal("You cannot choose that figure for this." if wanted else "Choose a figure.", field="figure")


def _chosen(state: State, offer: RiteOffer, names: Sequence[str]) -> tuple[ItemType, ...]:
    groups = offer.rite.choose
    if len(names) != len(groups):
        wanted = " and ".join(f"one {group}" for group in groups) or "nothing"
        raise Refusal(f"Choose {wanted}.", field="choose")
    chosen = []
    for group, name in zip(groups, names, strict=True):
        keys = key_of(name), key_of(f"{group}: {name}")
        if (kind := next((kind for kind in state.catalogue.group(group) if kind.key in keys), None)) is None:
            raise Refusal(f"There is no {group} called {quoted(name)}.", field="choose")
        chosen.append(kind)
    return tuple(chosen)


def _typed_cost(offer: RiteOffer, gold: int | None) -> int:
    if not offer.rite.cost.gold_unknown:
        return 0
    if gold is None:
        raise Refusal("The cost is not known. Look it up in your book, and enter it.", field="gold")
    return check_range(gold, 0, MAX_AMOUNT, what="The cost", field="gold")
