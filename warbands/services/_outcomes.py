"""Outcomes that are entered in place of dice: what became of a casualty, and what a treasure held."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from common._names import Names
from common.dice import Throw
from common.numbers import check_range, parse_whole_number
from common.refusals import Refusal
from common.text import clean_line, listed, quoted
from warbands.catalogue import Catalogue
from warbands.models import ItemKind
from warbands.rules._entered import LONGEST_WRITTEN, MOST_FOUND, Stated
from warbands.rules.rulebook import Rules
from warbands.rules.survival import FATE_NAMES, Survival
from warbands.rules.tables import Fate
from warbands.rules.treasure import Find, Haul
from warbands.services import _written
from warbands.services.journal import Change
from warbands.services.possessions import item_name

_OTHER_WORDS = {
    Fate.DEAD: ("died", "dies", "death", "killed", "KIA", "RIP"),
    Fate.INJURED: ("injured", "injury", "permanently injured"),
    Fate.BADLY_WOUNDED: (
        "wounded",
        "badly hurt",
        "BW",
        "misses next game",
        "miss next game",
        "misses a game",
    ),
    Fate.CLOSE_CALL: ("CC",),
    Fate.RECOVERED: (
        "recovered",
        "recovers",
        "recovery",
        "fully recovered",
        "fine",
        "OK",
        "okay",
        "survived",
    ),
}
_BEFORE_AN_INJURY = re.compile(r"^(?:permanent(?:ly)?\s+)?injur(?:y|ed)\W+(?=\w)", re.IGNORECASE)
# These only repeat what the rules will do.
_FOLLOWS = re.compile(
    r"(?:\W+and)?\W+(?P<remark>los[et]s?\s.+|miss(?:es)? (?:the )?(?:next|a) game\W*)$", re.IGNORECASE
)
_AMOUNT = r"[-−]?\d+(?:[.,]\d+)*"
_GOLD = re.compile(
    rf"\+?({_AMOUNT})\s*(?:gold(?: crowns?| coins?)?|crowns?|gcs?|gp|g)\b"
    rf"|^(?:gold|gc)\W+?({_AMOUNT})|^({_AMOUNT})$",
    re.IGNORECASE,
)
# It may be what the item is worth, and not gold that came with it.
_WITH_A_PRICE = re.compile(r"(.+?)\s*\((\d[\d,]*\s*[a-z ]+)\)", re.IGNORECASE)


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """Show any refusal from the block beside this field."""
    try:
        yield
    except Refusal as refusal:
        refusal.field = field
        raise


def _as_recorded(change: Change, name: str, throw: Throw) -> Stated | None:
    """Check that an outcome may be entered. One that was recorded stands, whatever has changed since."""
    if any(throw.rolls):
        raise Refusal("Enter the rolls or the result, not both.")
    if (before := change.outcomes_before.get(name)) and before.words == throw.outcome:
        return before
    if change.rules.dice_required:
        raise Refusal("The house rules require dice, so type the rolls instead of the result.")
    return None


def stated_survival(change: Change, name: str, throw: Throw) -> Survival:
    """`name` is that of the dice that it stands in for."""
    with blaming(name):
        _as_recorded(change, name, throw)
        survival = _survival_called(change.rules, throw.outcome)
    change.outcomes[name] = Stated(
        words=survival.injury.name if survival.injury else FATE_NAMES[survival.fate]
    )
    return survival


def _survival_called(rules: Rules, written: str) -> Survival:
    results = {name: Survival(fate) for fate, name in FATE_NAMES.items()}
    results |= {injury.name: Survival(Fate.INJURED, injury) for injury in rules.tables.injuries}
    others = [(word, FATE_NAMES[fate]) for fate, words in _OTHER_WORDS.items() for word in words]
    names = Names([*others, *((name, name) for name in results)])
    text = clean_line(written, what="result", limit=LONGEST_WRITTEN, required=False)
    if (match := names.sure(text)) and not match.asides:
        return results[match.thing]
    reading = _BEFORE_AN_INJURY.sub("", text)
    remark = follows["remark"].strip(" .)") if (follows := _FOLLOWS.search(reading)) else ""
    if (match := names.sure(_FOLLOWS.sub("", reading))) and not match.asides:
        survival = results[match.thing]
        # "Survived, lost an eye" is two results, and only the player can say which was rolled.
        if remark and (survival.fate is Fate.RECOVERED or _names_an_injury(rules, remark)):
            raise Refusal(f"{quoted(text)} gives two results. Write only the one that was rolled.")
        return survival
    if match:
        raise _written.unread(match.thing, match.asides[0])
    if near := names.likely(text):
        raise _written.unknown("survival result", text, near)
    fates = [name for fate, name in FATE_NAMES.items() if fate is not Fate.INJURED]
    raise Refusal(f"{quoted(text)} is not a survival result. Write {listed([*fates, 'an injury'], 'or')}.")


def _names_an_injury(rules: Rules, remark: str) -> bool:
    lost = re.sub(r"^\w+\s+(?:(?:his|her|their|some)\s+)?", "lost ", remark, flags=re.IGNORECASE)
    return Names.of(injury.name for injury in rules.tables.injuries).sure(lost) is not None


def stated_haul(change: Change, name: str, throw: Throw) -> Haul:
    with blaming(name):
        stated = _as_recorded(change, name, throw) or _finds_in(change.state.catalogue, throw.outcome)
    change.outcomes[name] = stated
    return Haul(stated.gold, tuple(Find(*find) for find in stated.finds), counters=stated.counters)


def _finds_in(catalogue: Catalogue, written: str) -> Stated:
    is_item = partial(_written.is_item, catalogue)
    gold, finds, counters = 0, list[tuple[str, str]](), list[tuple[str, int]]()
    for phrase in _written.phrases(written, is_item):
        if not is_item(phrase):
            if (priced := _WITH_A_PRICE.fullmatch(phrase)) and is_item(priced[1]):
                raise _written.unread(priced[1], priced[2])
            amounts = (parse_whole_number("".join(amount)) for amount in _GOLD.findall(phrase))
            gold += sum(check_range(amount, 0, MOST_FOUND, what="A treasure's gold") for amount in amounts)
            phrase = _GOLD.sub("", phrase).strip(" .")
        if not phrase:
            continue
        count, name = _written.count_and_name(phrase, is_item)
        if not is_item(name) and (counter := _counter_called(catalogue, name)):
            counters.append((counter, check_range(count, 1, MOST_FOUND, what=counter)))
        else:
            finds += _written.repeated(_find_called(catalogue, name), count, name)
    _written.within_limit([*finds, *counters])
    return Stated(
        words=clean_line(written.replace("\n", ";"), limit=LONGEST_WRITTEN, required=False) or "nothing",
        gold=check_range(gold, 0, MOST_FOUND, what="A treasure's gold"),
        finds=tuple(finds),
        counters=tuple(counters),
    )


def _counter_called(catalogue: Catalogue, name: str) -> str | None:
    """A book's table may give something that is only counted."""
    kinds = (kind for kind in catalogue.counters if kind.book and not catalogue.switched_off(kind))
    match = Names.of(kind.name for kind in kinds).sure(name)
    return match.thing if match and not match.asides else None


def _find_called(catalogue: Catalogue, name: str) -> tuple[str, str]:
    kind, spell = _written.item_called(catalogue, name)
    if problem := catalogue.switched_off(kind) or (spell and catalogue.switched_off(spell)):
        raise Refusal(problem)
    if kind.kind == ItemKind.BASE:
        raise Refusal(f"{kind.name} is a base, so it cannot be found as treasure.")
    item_name(kind, spell)  # which refuses a scroll with no spell
    return kind.key, spell.key if spell else ""
