"""Using up potions, scrolls and charges: in a game, or between games for their effect."""

from collections.abc import Iterator, Mapping
from functools import partial

from common.dice import Dice, Throw
from common.numbers import check_range, signed
from common.refusals import Refusal
from common.text import counted
from common.users import User
from warbands.models import Action, Entry, Figure, Item, ItemKind, Mark, Marker, Role, Warband
from warbands.roster._tags import traits_of
from warbands.roster.figures import figure_card
from warbands.roster.spells import cannot_cast, ritual_of
from warbands.rules.lines import Facts, LineKind
from warbands.rules.stats import Stat
from warbands.rules.traits import Boon, stored_traits
from warbands.services import remedies
from warbands.services.casualties import revives
from warbands.services.journal import Change, changing
from warbands.services.levels import add_advance
from warbands.services.options import Option, Outcome, choose_option
from warbands.services.possessions import lose_items
from warbands.services.ritual_effects import Occasion, options_for
from warbands.state import State

DREAMS_TARGET, DREAMS_GAIN, DREAMS_LOSS = 12, 50, -30

# These need a roll of their own, or the wizard's own game.
_NOT_FROM_A_SCROLL = {"demon", "knowledge", "transcend"}


def usable_in_game(state: State) -> list[Item]:
    """Not what is asked about at its own moment, such as what revives."""
    fielded = state.fielded
    carriers = {figure.pk for figure in fielded}
    at_hand = [item for item in state.items if item.carrier_id in carriers or item.effects.in_vault]
    at_hand += [item for figure in fielded for item in state.attached_to(figure)]
    runs_out = (item for item in at_hand if item.is_consumable or item.charges or _may_break(item))
    return [item for item in runs_out if not (item.is_locked or _has_its_own_moment(item))]


def _may_break(item: Item) -> bool:
    return bool(item.effects.breaks_on) and item.charges != 0


def _works_once(item: Item) -> bool:
    """A club's own item stays when it is empty, since the club may have a way to refill it."""
    traits = item.effects
    return bool(item.source and item.source.book) and traits.charges == 1 and not traits.power


def _has_its_own_moment(item: Item) -> bool:
    hook, rites = item.effects.survival, item.effects.after_game
    return revives(item) or bool(hook and hook.uses_up) or any(rite.cost.itself for rite in rites)


def use_in_game(change: Change, used: Mapping[str, int]) -> None:
    """`used` gives, by item id, 1 for a potion or scroll and otherwise the charges spent."""
    for item_id, count in used.items():
        item = change.state.item_or_attachment(item_id)
        if not (item.is_consumable or item.charges is not None):
            raise Refusal(f"{item.name} does not run out.")
        if not check_range(
            count, 0, 1 if item.charges is None else item.charges, what=f"The uses of {item.name}"
        ):
            continue
        facts = _facts_of_use(change.state, item, count)
        if item.charges is None or _works_once(item):
            change.note(f"Used {lose_items(change, [item], 'used')}", LineKind.USED, **facts)
        else:
            change.set(item, charges=item.charges - count)
            change.note(f"Used {counted(count, 'charge')} of {item.title}", LineKind.USED, **facts)


def _facts_of_use(state: State, item: Item, count: int = 1) -> Facts:
    facts = Facts(item=item.name, count=count)
    if item.carrier_id:
        facts["figure"] = state.row(Figure, item.carrier_id).number
    if item.spell_name:
        facts["spell"] = item.spell_name
    return facts


def _oilings(state: State, item: Item) -> Iterator[Option]:
    def oil(construct: Figure, change: Change, margin: int) -> Outcome:
        add_advance(change, figure=construct, stat=Stat.MOVE, amount=1, reason=item.name)
        return Outcome(
            f"{construct} gains +1 Move",
            effect="improved",
            target=construct.number,
            stat=Stat.MOVE.value,
            amount=1,
        )

    for figure in state.soldiers:
        if traits_of(state, figure).nature == "construct":
            oiled = any(a.figure_id == figure.pk and a.reason == item.name for a in state.advances)
            closed = f"{figure.name} has already been oiled." if oiled else ""
            yield Option(f"Oil {figure.name}", partial(oil, figure), f"oil-{figure.number}", closed)


def _dreams(state: State, item: Item, dice: Dice | None) -> Iterator[Option]:
    if (wizard := state.wizard) is None:
        return
    will = int(figure_card(state, wizard).stat(Stat.WILL).effective)

    def drink(change: Change, margin: int) -> Outcome:
        assert dice
        xp = DREAMS_GAIN if dice.roll("Will") + will >= DREAMS_TARGET else DREAMS_LOSS
        boon = Boon(text=f"{signed(xp)} experience after this game", xp=xp)
        change.add(
            Marker(
                game=state.next_game,
                figure=wizard,
                mark=Mark.BOON,
                name=item.name,
                traits=stored_traits(boon),
            )
        )
        text = f"{wizard.name} has {'dreams' if xp > 0 else 'nightmares'}, worth {boon.text}"
        return Outcome(text, effect="boon", target=wizard.number, amount=xp, for_game=state.next_game)

    closed = "" if wizard in state.fielded else f"{wizard.name} misses this game."
    if any(marker.name == item.name for marker in state.marked(Mark.BOON, wizard)):
        closed = f"{wizard.name} has already drunk one for this game."
    yield Option(f"{wizard.name} drinks it, and needs {DREAMS_TARGET - will} or more", drink, "drink", closed)


def _readings(state: State, scroll: Item) -> list[Option]:
    """A scroll casts its out-of-game spell with no roll, so it cannot do what a harder roll would."""
    ritual = ritual_of(state, scroll.spell, scroll.spell.traits) if scroll.spell else None
    if not (scroll.spell and ritual and ritual.from_a_scroll and state.rules.scrolls_work_between_games):
        return []
    able = state.casters if ritual.when == "after" else [f for f in state.casters if f in state.fielded]
    readers = [caster for caster in able if caster.role == Role.WIZARD or not ritual.wizard_only]
    too_soon = ritual.when == "after" and not state.warband.games_played
    if (
        not readers
        or too_soon
        or cannot_cast(state, scroll.spell)
        or _NOT_FROM_A_SCROLL & set(ritual.effects)
    ):
        return []
    reader = next((caster for caster in readers if caster.pk == scroll.carrier_id), readers[0])
    occasion = Occasion(
        state=state, caster=reader, spell=scroll.spell, ritual=ritual, last_game=state.warband.games_played
    )
    options = options_for(occasion)
    any_size = "construct" in ritual.effects and state.rules.scrolls_make_any_construct
    return [o for o in options if not (o.then_cast or o.price) and (any_size or not o.modifier)]


def uses_between_games(state: State, item: Item, dice: Dice | None = None) -> list[Option]:
    last_game = state.warband.games_played
    if item.kind == ItemKind.SCROLL:
        return _readings(state, item)
    match item.effects.use:
        case "revive":
            return list(remedies.revivals(state, last_game))
        case "cure":
            return list(remedies.full_cures(state, last_game))
        case "preserve":
            return list(remedies.preservations(state, last_game))
        case "oil":
            return list(_oilings(state, item))
        case "dreams":
            return list(_dreams(state, item, dice))
    return []


def use_item(
    *, warband: Warband, item: object, choice: str = "", throw: Throw | None = None, by: User
) -> Entry:
    """Use a potion or scroll between games, for one of its effects."""
    with changing(warband, Action.ITEMS, by=by) as change:
        used = change.state.item(item)
        dice = change.dice(f"use-{used.source_key}", throw or Throw(), game=change.state.next_game)
        options = uses_between_games(change.state, used, dice)
        if not choice:
            # The plain casting, even where the rules let a scroll do more.
            options = [option for option in options if not option.modifier] or options
        option = choose_option(options, choice, what=used.name)
        outcome = option.then(change, 0)
        facts = _facts_of_use(change.state, used) | outcome.facts
        text = f"Used {lose_items(change, [used], 'used')}: {outcome}"
        change.note(text, LineKind.USED, gold=outcome.gold, xp=outcome.xp, dice=dice, **facts)
    return change.entry


def mark_used(*, warband: Warband, item: object, count: int = 1, by: User) -> Entry:
    """For a use in a game that its report left out."""
    with changing(warband, Action.ITEMS, by=by) as change:
        use_in_game(change, {str(item): count})
    return change.entry
