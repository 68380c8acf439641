"""Turning recovered treasure into gold and items, and rolling for the black market."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace

from common.dice import Dice, Throw
from common.numbers import plain
from common.refusals import Refusal
from common.text import counted, listed
from common.users import User
from spells.models import Spell
from warbands.models import Action, Entry, ItemKind, ItemType, MarketOffer, Report, Treasure, Warband
from warbands.roster.spells import cannot_cast
from warbands.rules._entered import Entered
from warbands.rules.lines import Facts, LineKind
from warbands.rules.treasure import EXTRA_REROLL, Find, Haul, Perks
from warbands.services._entered import keep_later_dice
from warbands.services._loot import Run, roller, title_of
from warbands.services._outcomes import stated_haul
from warbands.services._results import Scene, store_haul
from warbands.services.journal import Change, changing
from warbands.services.options import Outcome
from warbands.services.possessions import add_item, item_name
from warbands.state import State

TRANSCENDENCE = "Transcendence"
TAKE_TRANSCENDENCE = "transcendence"


def treasure_dice(game: int, token: int) -> str:
    return f"treasure-{game}-{token}"


def market_dice(number: int) -> str:
    return f"market-{number}"


def _in_catalogue(state: State, find: Find) -> tuple[ItemType, Spell | None]:
    return state.catalogue.items.shipped(find.item), state.catalogue.spells.shipped(
        find.spell
    ) if find.spell else None


def _opens_transcendence(state: State, spell: Spell) -> bool:
    """A grimoire of the wizard's own school, found when all of its spells are known, other books' aside."""
    if (
        not state.rules.transcendence
        or spell.school_id != state.warband.school_id
        or state.known_as(TRANSCENDENCE)
    ):
        return False
    school = [
        other
        for other in state.catalogue.spells
        if other.school_id == spell.school_id and other.book == spell.school.book and not other.library_id
    ]
    is_open = not cannot_cast(state, state.catalogue.spells.shipped(TRANSCENDENCE))
    return is_open and all(state.known(other.pk) for other in school)


def collect(change: Change, haul: Haul, dice: Dice, *, game: int | None = None) -> str:
    """Put a haul's items in the vault, and say what it held. Its gold is for the caller's line."""
    return describe_haul(haul, store_finds(change, haul, dice, game=game))


def describe_haul(haul: Haul, items: Sequence[str]) -> str:
    return listed([f"{plain(haul.gold)} gc", *items] if haul.gold else items)


def store_finds(change: Change, haul: Haul, dice: Dice, *, game: int | None = None) -> list[str]:
    """Put a haul's items in the vault, and return their names."""
    state, found = change.state, []
    for find in haul.finds:
        kind, spell = _in_catalogue(state, find)
        may_swap = spell and kind.kind == ItemKind.GRIMOIRE and _opens_transcendence(state, spell)
        if may_swap and dice.ask(TAKE_TRANSCENDENCE, f"Take the grimoire of {TRANSCENDENCE} instead"):
            spell = state.catalogue.spells.shipped(TRANSCENDENCE)
        item = add_item(change, kind, spell, after_game=game)
        item.found_by_dice = dice.name
        found.append(item.name)
    return found


def store_the_rest(change: Change, haul: Haul, dice: Dice) -> Outcome:
    """All that a book's table gave besides gold and items."""
    return store_haul(change, replace(haul, gold=0, finds=()), Scene(name="Treasure", dice=dice))


def new_token(*, game: int, token: int, perks: Perks) -> Treasure:
    return Treasure(
        game=game, token=token, perks={name: value for name, value in asdict(perks).items() if value}
    )


def open_token(change: Change, treasure: Treasure, throw: Throw, *, entered: Entered | None = None) -> None:
    """`entered` is what its game has been told so far."""
    entered, game = entered or Entered(), treasure.game
    perks, change.about_game = Perks(**treasure.perks), game
    run = Run(change, f"treasure-{game}-", {name: each.choices for name, each in entered.dice.items()})
    dice, table = run.begin(treasure_dice(game, treasure.token), throw, perks, game=game)
    if throw.outcome:
        haul = stated_haul(change, dice.name, throw)
    else:
        haul = roller(change, dice).treasure(
            table,
            perks,
            is_central=entered.central and treasure.token == 1,
            spare_rerolls=run.left(EXTRA_REROLL, perks.rerolls),
        )
    items, rest = store_finds(change, haul, dice, game=game), store_the_rest(change, haul, dice)
    text, facts = describe_haul(haul, items), Facts(token=treasure.token, items=items)
    if share := haul.gold * perks.captain_share // 100:
        text, facts["share"] = f"{text}, less {share} gc for the captain", share
    if rest:
        facts = rest.facts | facts | Facts(items=[*items, *rest.facts.get("items", ())])
    text = "; ".join(filter(None, [text, rest])) or "nothing"
    if title := title_of(change, table):
        text, facts["table"] = f"{text} ({title})", title
    change.note(text, LineKind.TREASURE, gold=haul.gold - share, dice=dice, **facts)


def apply_open_treasure(change: Change, throws: Mapping[str, Throw]) -> None:
    """`throws` are keyed by treasure id."""
    waiting = {str(treasure.pk): treasure for treasure in change.state.open_treasure}
    if not throws:
        raise Refusal(
            "Choose a treasure to roll for." if waiting else "There is no treasure left to roll for."
        )
    games = {treasure.game for key, treasure in waiting.items() if key in throws}
    reports = {
        report.number: report for report in Report.objects.filter(warband=change.warband, number__in=games)
    }
    rolled = defaultdict(list)
    for key, throw in throws.items():
        if (treasure := waiting.get(key)) is None:
            raise Refusal("That treasure has already been rolled for.")
        change.section = "Rolled later"
        report = reports.get(treasure.game)
        open_token(change, treasure, throw, entered=Entered.model_validate((report and report.entered) or {}))
        change.set(treasure, rolled=True)
        rolled[treasure.game].append(change.throws[treasure_dice(treasure.game, treasure.token)])
    for game, dice in rolled.items():
        keep_later_dice(change, reports.get(game), dice)
    verb = "Entered" if all(throw.outcome for throw in throws.values()) else "Rolled for"
    change.entry.summary = f"{verb} {counted(len(throws), 'treasure')}"


def roll_open_treasure(*, warband: Warband, throws: Mapping[str, Throw], by: User) -> Entry:
    with changing(warband, Action.TREASURE, by=by) as change:
        apply_open_treasure(change, throws)
    return change.entry


def roll_oldest_treasure(*, warband: Warband, throw: Throw, by: User) -> Entry:
    with changing(warband, Action.TREASURE, by=by) as change:
        apply_open_treasure(change, {str(oldest.pk): throw for oldest in change.state.open_treasure[:1]})
    return change.entry


def roll_black_market(change: Change, throws: Sequence[Throw]) -> None:
    rules = change.rules
    if len(throws) > rules.black_market_rolls:
        raise Refusal(f"These rules have {counted(rules.black_market_rolls, 'black market roll')}.")
    for number in range(1, rules.black_market_rolls + 1):
        throw = throws[number - 1] if number <= len(throws) else Throw()
        dice, table = Run(change, "market-").begin(market_dice(number), throw, Perks(), for_market=True)
        offers, title = [], title_of(change, table)
        if throw.outcome:
            stock = stated_haul(change, dice.name, throw)
        else:
            stock = roller(change, dice).on(table, with_gold=False)
        for find in stock.finds:
            kind, spell = _in_catalogue(change.state, find)
            if kind.price is not None:
                name, price = item_name(kind, spell), kind.price * rules.black_market_percent // 100
                offer = MarketOffer(source=kind, spell=spell, name=name, price=price, game=change.game)
                offers.append(change.add(offer))
        on_sale = listed(f"{offer.name} at {plain(offer.price)} gc" for offer in offers)
        facts = Facts(items=[offer.name for offer in offers], prices=[offer.price for offer in offers])
        if title:
            facts["table"] = title
        text = f"On sale: {on_sale or 'nothing'}" + f" ({title})" * bool(title)
        change.note(text, LineKind.MARKET, dice=dice, **facts)
