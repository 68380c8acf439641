"""A whole paper sheet at once: the post-game, and what the player then spent."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from django.db import transaction

from common._names import Names
from common.dice import Roll, Throw
from common.refusals import Refusal
from common.text import fold, listed, quoted
from common.users import User
from warbands.models import Entry, ItemKind, Warband
from warbands.roster.prices import cannot_sell
from warbands.rules.stats import Stat
from warbands.services import bases, figures, items, levels
from warbands.services._outcomes import blaming
from warbands.services._written import is_item, item_called, names_in, unknown, unread
from warbands.services.games import PostGame, record_game
from warbands.services.journal import Change
from warbands.services.possessions import item_name
from warbands.state import State

TREASURE_LINES = 6
# In the order in which they are printed, typed and booked. Selling first pays for the rest.
SPENDING = {
    "levels": "Levels",
    "sold": "Sold",
    "bought": "Bought",
    "dismissed": "Dismissed",
    "hired": "Hired",
}

_LEVEL = re.compile(
    r"(?:(?P<learn>learn(?:ed|t|s)?|new)\W+|(?:improve|raise)d?\s+)?"
    r"(?:[-−+]1\s*)?(?P<name>.+?)(?:\s*[-−+]\s?1)?",
    re.IGNORECASE,
)
_WITH_ROLLS = re.compile(r"(.+?)\s*\((\d{1,2})[\s,]+(\d{1,2})\)")
_WITH_A_NAME = re.compile(r"(.+?)\s*(?:\((.+)\)|\s(?:called|named)\s(.+))", re.IGNORECASE)
# What is written beside a soldier and is not its name: a count or a price.
_NOT_A_NAME = re.compile(
    r"(?:.*\()?(?:free|[x×]?\s*\d[\d,]*\s*(?:[x×]|gcs?|gp|g|gold|crowns)?)\)?", re.IGNORECASE
)
_APPRENTICE = Names.of(["Apprentice"])


@dataclass(frozen=True, kw_only=True)
class Sheet:
    """Each text is a list as it was written, such as "Fight, Bone Dart" or "2 Thugs and an Archer"."""

    game: PostGame
    levels: str = ""
    sold: str = ""
    bought: str = ""
    dismissed: str = ""
    hired: str = ""
    site_may_roll: bool = False  # otherwise a die that is missing is refused


def enter_sheet(
    *,
    warband: Warband,
    sheet: Sheet,
    by: User,
    number: int | None = None,
    check: Callable[[Change], None] | None = None,
) -> list[Entry]:
    """Book all of it or none, each action as its own entry. `number` and `check` are `record_game`'s."""

    def check_game(change: Change) -> None:
        if check:
            check(change)
        for name, dice in change.throws.items():
            if roll := _missing(sheet, dice.rolls):
                raise Refusal(f"The roll for {roll.label} is missing from {quoted(name)}.", field=name)

    with transaction.atomic():  # which also keeps the post-game's locks until the end
        entries = [record_game(warband=warband, game=sheet.game, by=by, number=number, check=check_game)]
        spender = _Spender(warband, sheet, by)
        for field in SPENDING:
            if written := getattr(sheet, field):
                with blaming(field):
                    entries += getattr(spender, field)(written)
    return entries


def _missing(sheet: Sheet, rolls: Iterable[Roll]) -> Roll | None:
    return None if sheet.site_may_roll else next((roll for roll in rolls if not roll.typed), None)


class _Spender:
    """One method for each of `SPENDING`."""

    def __init__(self, warband: Warband, sheet: Sheet, by: User) -> None:
        self.warband, self.sheet, self.by = warband, sheet, by
        self.catalogue = State(warband).catalogue

    def _do(self, name: str, service: Callable[..., Entry], /, **arguments: object) -> Entry:
        """A refusal says which `name` of the list it is about."""
        try:
            return service(warband=self.warband, by=self.by, **arguments)
        except Refusal as refusal:
            if name not in refusal.message:
                raise Refusal(f"{name}: {refusal.message}") from None
            raise

    def levels(self, written: str) -> Iterator[Entry]:
        spells = [spell.name for spell in self.catalogue.spells]
        stats = Names((name, stat.label) for stat in Stat for name in (stat.letter, stat.label))
        for phrase in names_in(written, lambda name: self.catalogue.spells.on_offer(name) is not None):
            said = _LEVEL.fullmatch(phrase)
            assert said
            state, name = State(self.warband), said["name"]
            known = [spell.name for spell in state.spells]
            choices = Names.of([*spells, *state.warband.rules.stat_caps, *known])
            if stat := stats.exactly(name):
                yield self._raise(stat, phrase)
            elif not (match := choices.sure(name)):
                raise unknown(
                    "stat or spell", name, [near[:1].upper() + near[1:] for near in choices.likely(name)]
                )
            elif aside := next((aside for aside in match.asides if not _is_about_a_level(aside)), None):
                raise unread(match.thing, aside)
            elif isinstance(match.thing, Stat):
                yield self._raise(match.thing.label, phrase)
            else:
                improves = match.thing in known and not said["learn"]
                service = levels.improve_spell if improves else levels.learn_spell
                yield self._do(match.thing, service, spell=match.thing)

    def _raise(self, stat: str, phrase: str) -> Entry:
        if re.search(r"[-−]\s?1", phrase):  # which is how a spell's level is written
            raise Refusal(f"A level raises {stat}, and {quoted(phrase)} would lower it.")
        return self._do(stat, levels.raise_stat, stat=stat)

    def sold(self, written: str) -> Iterator[Entry]:
        for name in names_in(written, partial(is_item, self.catalogue)):
            state = State(self.warband)
            owned = Names.of(item.name for item in state.items)
            match = owned.sure(name)
            called = (
                match.thing if match and not match.asides else item_name(*item_called(self.catalogue, name))
            )
            if not (copies := [item for item in state.items if item.name == called]):
                raise Refusal(f"The warband has no {called} to sell.")
            spare = min(copies, key=lambda item: (bool(cannot_sell(state, item)), bool(item.carrier_id)))
            yield self._do(called, items.sell, item=spare.pk)

    def bought(self, written: str) -> Iterator[Entry]:
        for phrase in names_in(written, partial(is_item, self.catalogue)):
            rolled = _WITH_ROLLS.fullmatch(phrase)
            kind, spell = item_called(self.catalogue, rolled[1] if rolled else phrase)
            if rolled and not kind.effects.own_spell_bonus:
                raise Refusal(f"Nothing is rolled for {kind.name}.")
            if kind.kind == ItemKind.BASE:
                if State(self.warband).base:
                    raise Refusal("Moving base may lose resources, so do it from the warband's Base page.")
                yield self._do(kind.name, bases.move_to_base, location=kind.key)
                continue
            throw = Throw((int(rolled[2]), int(rolled[3])) if rolled else ())
            entry = self._do(
                kind.name, items.buy, item=kind.key, spell=spell.key if spell else "", throw=throw
            )
            if _missing(self.sheet, (roll for line in entry.lines for roll in line.rolls)):
                raise Refusal(f"This item's spell is random, so add the two rolls: {kind.name} (4 7).")
            yield entry

    def dismissed(self, written: str) -> Iterator[Entry]:
        at_first = {fold(figure.name) for figure in State(self.warband).figures}
        for name in names_in(written, lambda name: fold(name) in at_first):
            present = State(self.warband).figures
            names = Names.of([*(each.type_name for each in present), *(each.name for each in present)])
            if not (match := names.sure(name)):
                raise unknown("figure in the warband", name, names.likely(name))
            called = match.thing
            if count := next(filter(_NOT_A_NAME.fullmatch, match.asides), None):
                raise unread(called, count)
            meant = [each for each in present if each.name == called]
            meant = meant or [each for each in present if each.type_name == called]
            if len(meant) > 1:
                raise Refusal(f"Say which {called}: {listed((each.name for each in meant), 'or')}.")
            yield self._do(meant[0].name, figures.dismiss, figure=meant[0].pk)

    def hired(self, written: str) -> Iterator[Entry]:
        soldiers = self.catalogue.soldiers

        def is_a_type(name: str) -> bool:
            return bool((match := soldiers.match(name)) and not match.asides)

        named = set[str]()
        for phrase in names_in(written, is_a_type):
            said = None if is_a_type(phrase) else _WITH_A_NAME.fullmatch(phrase)
            kind, name = (said[1], said[2] or said[3]) if said else (phrase, "")
            if _NOT_A_NAME.fullmatch(name):
                raise unread(kind, name)
            if name and name in named:
                raise Refusal(
                    f"Name one at a time, such as Thug (Wren), Thug (Pip), and not {quoted(phrase)}."
                )
            named.add(name)
            if not is_a_type(kind) and _APPRENTICE.get(kind):
                yield figures.hire_apprentice(warband=self.warband, name=name, by=self.by)
            elif not (match := soldiers.match(kind)):
                raise unknown("soldier", kind, [near.name for near in soldiers.likely(kind)])
            elif match.asides:
                raise unread(match.thing.name, match.asides[0])
            else:
                yield self._do(match.thing.name, figures.hire_soldier, kind=match.thing.key, name=name)


def _is_about_a_level(aside: str) -> bool:
    return fold(aside) in ("new", "learned", "learnt", "improved")
