"""The typed traits in players' words, so that a page says what the site applies from the data itself.

Each field that is not at its default gives a phrase or several, in the order that they are listed here.
A field that is worded as `None` is told by another, or says nothing that a player needs.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import MISSING, fields
from functools import cache
from typing import Any

from common.numbers import plain, signed
from common.text import counted, listed, with_article
from warbands.rules._needs import Growth, Limit, Needs
from warbands.rules._rites import Cost, Failure, Result, Rite, Roll, SurvivalHook
from warbands.rules._status import Status
from warbands.rules.rituals import Ritual
from warbands.rules.stats import Stat, describe_mods
from warbands.rules.tables import Fate, FindRow, Row, TableTraits
from warbands.rules.traits import (
    Boon,
    CreatureTraits,
    ItemTraits,
    ScenarioAward,
    ScenarioTraits,
    SchoolTraits,
    SoldierTraits,
    Surcharge,
)

FATES = {
    Fate.DEAD: "Dead",
    Fate.INJURED: "Permanent Injury",
    Fate.BADLY_WOUNDED: "Badly Wounded",
    Fate.CLOSE_CALL: "Close Call",
    Fate.RECOVERED: "Full Recovery",
}

_ALL = 999  # a book takes this much from a counter to empty it

# Text with a gap for the field's value, or a function of all the traits.
_Wording = str | Callable[[Any], str | Iterable[str]] | None


def describe(traits: object, *, without: Iterable[str] = ()) -> list[str]:
    """Return a sentence for each thing that these traits do. `without` names fields to leave out."""
    return [f"{phrase[0].upper()}{phrase[1:]}." for phrase in _phrases(traits, frozenset(without))]


def in_brief(traits: object, *, without: Iterable[str] = ()) -> str:
    """Return the same as part of a sentence, such as a cost: "50 gc; a level"."""
    return "; ".join(_phrases(traits, frozenset(without)))


def roll_range(row: Row) -> str:
    low, high = row.roll
    return str(low) if low == high else f"{low}–{high}"


def _phrases(traits: object, without: frozenset[str] = frozenset()) -> Iterator[str]:
    if traits is None:
        return
    defaults = _defaults(type(traits))
    for name, wording in WORDINGS[type(traits)].items():
        value = getattr(traits, name)
        if wording is None or name in without or value == defaults[name]:
            continue
        words = wording.format(_written(value)) if isinstance(wording, str) else wording(traits)
        yield from filter(None, [words] if isinstance(words, str) else words)


def _field_defaults(kind: type) -> dict[str, Any]:
    return {f.name: f.default if f.default_factory is MISSING else f.default_factory() for f in fields(kind)}


_defaults: Callable[[type], dict[str, Any]] = cache(_field_defaults)


def _written(value: Any) -> str:
    if isinstance(value, tuple):
        return listed(value)
    return plain(value) if isinstance(value, int) else str(value)


def _either(names: Iterable[str]) -> str:
    return listed(names, "or")


def _scores(scores: Mapping[Any, int]) -> str:
    return listed(f"{stat.label} {stat.written(scores[stat])}" for stat in Stat if stat in scores)


def _several(counts: Mapping[str, int]) -> str:
    return listed(f"{count} × {name}" if count > 1 else name for name, count in counts.items())


def _times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number} times")


def _table(name: str) -> str:
    return name if name.lower().endswith("table") else f"the {name} table"


def _growing(growth: Growth, *, first: str) -> str:
    steps = [f"for every {counted(growth.per_levels, 'level')}"] * bool(growth.per_levels)
    if levels := growth.at_levels:
        steps.append(f"at level{'s' * (len(levels) > 1)} {listed(map(str, levels))}")
    if not steps:
        return first
    ceiling = f", up to {growth.most}" if growth.most != Growth().most else ""
    return f"{first + ', and ' if growth.base else ''}+1 {listed(steps)}{ceiling}"


def _extra(name: str, what: str) -> _Wording:
    def words(status: Status) -> str:
        growth = getattr(status, name)
        return f"{what}: {_growing(growth, first=signed(growth.base))}"

    return words


def _limit(limit: Limit) -> str:
    if limit.per_levels or limit.at_levels:
        return f"a {limit.per}'s limit for {limit.of}: {_growing(limit, first=plain(limit.base))}"
    most = "only one" if limit.base == 1 else f"up to {limit.base} ×"
    return f"a {limit.per} may have {most} {limit.of}"


def _dearer(amount: int) -> str:
    return f"{plain(abs(amount))} gc {'more' if amount > 0 else 'less'}"


def _status(status: Status) -> Iterable[str]:
    prefix = f"from level {status.from_level}: " if status.from_level else ""
    return (prefix + phrase for phrase in _phrases(status))


def _roll(roll: Roll) -> str:
    added = [f"the wizard's {roll.stat.label}"] if roll.stat else []
    added += [f"{signed(factor)} for each of {name}" for name, factor in roll.counters.items()]
    return f"needs {roll.needs} on a d20" + (f", adding {listed(added)}" if added else "")


def _failures(rite: Rite) -> Iterator[str]:
    margins = sorted(failure.by for failure in rite.failures if not failure.natural)
    for failure in sorted(rite.failures, key=lambda each: (each.natural, each.by)):
        worse = next((by for by in margins if by > failure.by), None)
        if failure.natural:
            when = f"on a natural {failure.natural}"
        elif worse:
            when = f"if it fails by {roll_range(Row(roll=(failure.by, worse - 1)))}"
        else:
            when = "if it fails" + (f" by {failure.by} or more" if failure.by > 1 else "")
        yield f"{when}: {in_brief(failure) or 'nothing happens'}"


def _rites(rites: Iterable[Rite], when: str) -> Iterator[str]:
    for rite in rites:
        yield " ".join([f"{when}{', ' + rite.name if rite.name else ''}:", *describe(rite)]).rstrip(".")


def _find(row: FindRow) -> str:
    spell = " of a random spell" if row.random_spell else f" of {row.spell}" if row.spell else ""
    return f"{f'{row.count} × ' * (row.count > 1)}{row.item}{spell}"


def _further_rolls(row: FindRow) -> str:
    rolls = "a roll" if row.count == 1 else f"{row.count} rolls"
    return f"{rolls} on {_table(row.table)}" + (f" at {signed(row.modifier)}" if row.modifier else "")


def _leaves(stays_while: Needs) -> Iterator[str]:
    if stays_while.lacks:
        yield f"leaves if the warband has: {_either(stays_while.lacks)}"
    if rest := in_brief(stays_while, without=["lacks"]):
        yield f"leaves if this stops being true: {rest}"


def _surcharge(surcharge: Surcharge) -> str:
    causes = [*surcharge.spells, surcharge.school and f"the {surcharge.school} school", surcharge.resource]
    causes += surcharge.owns
    return f"costs {_dearer(surcharge.gold)} for a wizard with {_either(filter(None, causes))}"


def _with_modifiers(creatures: Mapping[str, int]) -> str:
    return _either(f"{name} ({signed(n)})" if n else name for name, n in creatures.items())


def _ritual_creatures(ritual: Ritual) -> str:
    if "demon" in ritual.effects:
        margins = (f"{name} (passed by {margin})" for name, margin in ritual.creatures.items())
        return f"calls: {_either(margins)}"
    return f"adds: {_with_modifiers(ritual.creatures)}"


_ACTIVITIES = {
    "hiring": "hire",
    "dismissing": "dismiss",
    "buying": "buy",
    "selling": "sell",
    "base": "use a base",
    "apprentice": "have an apprentice",
}
_USES = {
    "revive": "brings back a figure that has just died",
    "cure": "cures permanent injuries",
    "preserve": "keeps a dead figure until it can be brought back",
    "oil": "is used on a construct between games",
    "dreams": "is drunk between games",
}
_RESULT_FATES = {
    "revived": "the figure comes back",
    "misses_game": "the figure misses the next game",
    "leaves": "the figure leaves the warband",
    "dead": "the figure dies",
}
_SUBJECTS = {
    "bearer": "",
    "figure": "for a figure that you choose",
    "fallen": "for a figure that died in the last game",
    "departed": "for a figure that has left the warband",
}

_RESULT: dict[str, _Wording] = {
    "figure": lambda r: f"{with_article(r.figure)} joins the warband",
    "fate": lambda r: _RESULT_FATES[r.fate],
    "loses": "loses {}",
    "attach": "gains {}",
    "gold": lambda r: f"{signed(r.gold)} gc",
    "xp": lambda r: f"{signed(r.xp)} experience",
    "counters": lambda r: (
        f"{name} {signed(amount) if amount > -_ALL else 'back to 0'}" for name, amount in r.counters.items()
    ),
    "items": lambda r: f"{_several(Counter(r.items))} for the vault",
    "school": "the wizard's school becomes {}",
    "spells_harder": "each spell becomes {} harder",
    "learns": "the wizard learns {}",
    "forgets": "the wizard forgets {}",
    "unlocks": "the item is unlocked",
    "table": lambda r: f"a roll on {_table(r.table)}",
    "levels_lost": lambda r: f"the wizard loses {counted(r.levels_lost, 'level')}",
    "for_each": "gains and lost levels are counted once for each {}",
    "injuries": lambda r: counted(r.injuries, "permanent injury", "permanent injuries"),
    "next_game": lambda r: f"{describe_mods(r.next_game)} in the next game",
    "text": lambda r: r.text.rstrip("."),
}
_MECHANISMS: dict[str, _Wording] = {
    "keywords": lambda t: ", ".join(t.keywords),
    "needs": lambda t: _phrases(t.needs),
    "limits": lambda t: map(_limit, t.limits),
    "holds": lambda t: (f"holds {count} × {tag} without using a slot" for tag, count in t.holds.items()),
    "status": lambda t: _status(t.status),
    "survival": lambda t: _phrases(t.survival),
    "rites": lambda t: _rites(t.rites, "between games"),
    "after_game": lambda t: _rites(t.after_game, "after each game"),
    "unknown": lambda t: (
        f"the {'price' if each == 'price' else 'cost of its ingredients'} is not known" for each in t.unknown
    ),
}
_DAMAGE: dict[str, _Wording] = {
    "damage": lambda t: f"{signed(t.damage)} damage",
    "damage_times": "damage × {}",
}

WORDINGS: dict[type, dict[str, _Wording]] = {
    Needs: {
        "option": "needs the optional rule “{}”",
        "schools": lambda n: f"needs a wizard of the {_either(n.schools)} school",
        "level": "needs a wizard of level {} or more",
        "spells": lambda n: f"needs the spell{'s' * (len(n.spells) > 1)} {listed(n.spells)}",
        "owns": "the warband needs: {}",
        "lacks": lambda n: f"not while the warband has: {_either(n.lacks)}",
        "figure": lambda n: f"only for: {_either(n.figure)}",
        "has": "the figure needs: {}",
        "alongside": lambda n: f"chosen only with: {_either(n.alongside)}",
        "not_alongside": lambda n: f"not chosen with: {_either(n.not_alongside)}",
        "not_figure": lambda n: f"not for a figure that is or has: {_either(n.not_figure)}",
        "unless": lambda n: f"but allowed for: {_either(n.unless)}",
    },
    Limit: {"of": _limit} | dict.fromkeys(("per", "base", "per_levels", "at_levels", "most")),
    Status: {
        "from_level": None,
        "xp_per_level": "a level costs {} experience",
        "xp_cap_per_game": "a game earns {} experience at most",
        "stat_caps": lambda s: f"levels raise the wizard as far as {_scores(s.stat_caps)}",
        "extra_health_cap": _extra("extra_health_cap", "highest Health"),
        "closed_stats": lambda s: f"levels cannot raise {_either(stat.label for stat in s.closed_stats)}",
        "min_casting_number": "casting numbers go no lower than {}",
        "health_to_empower": "each point of empowering costs {} Health",
        "wizard_survival_bonus": "the wizard's optional bonus to survival is +{}",
        "max_soldiers": "{} soldiers at most, with an apprentice",
        "max_soldiers_without_apprentice": "{} soldiers at most, without an apprentice",
        "max_specialists": "the warband may have {} specialists at most",
        "extra_soldiers": _extra("extra_soldiers", "places for soldiers"),
        "extra_specialists": _extra("extra_specialists", "places for specialists"),
        "extra_caster_slots": _extra("extra_caster_slots", "each caster's item slots"),
        "extra_fielded": lambda s: f"{signed(s.extra_fielded)} to the soldiers who may play a game",
        "extra_companions": lambda s: f"{counted(s.extra_companions, 'more companion')} for each caster",
        "counts_as_standard": lambda s: f"one {_either(s.counts_as_standard)} counts as a standard soldier",
        "soldier_price": lambda s: (
            f"soldiers cost {_dearer(s.soldier_price)}"
            + (f", except: {listed(s.price_exempt)}" if s.price_exempt else "")
        ),
        "price_exempt": None,
        "apprentice_price": lambda s: f"an apprentice costs {_dearer(s.apprentice_price)}",
        "ingredients_price": lambda s: f"a potion's ingredients cost {_dearer(s.ingredients_price)}",
        "sale_prices": lambda s: (f"{tag} sells for {_dearer(n)}" for tag, n in s.sale_prices.items()),
        "treasure_rolls": lambda s: f"{signed(s.treasure_rolls)} to the treasure rolls after each game",
        "treasure_rerolls": lambda s: f"{counted(s.treasure_rerolls, 'treasure re-roll')} after each game",
        "treasure_table": lambda s: f"treasure is rolled on {_table(s.treasure_table)}",
        "open_from": "the warband must still have {}",
        "closed_spells": lambda s: f"cannot learn or cast: {_either(s.closed_spells)}",
        "open_spells": "needs no grimoire to learn: {}",
        "creatures": lambda s: (
            f"{spell} can also add: {_with_modifiers(added)}" for spell, added in s.creatures.items()
        ),
        "creatures_get": lambda s: (
            f"a creature from {spell} gains “{name}”" for spell, name in s.creatures_get.items()
        ),
        "suspends": lambda s: f"the warband cannot {_either(_ACTIVITIES[each] for each in s.suspends)}",
    },
    Result: _RESULT,
    Failure: _RESULT | {"by": None, "natural": None},
    Cost: {
        "gold": lambda c: f"{plain(c.gold)} gc{' for each figure' * c.per_member}",
        "gold_unknown": "gold (see your book for the amount)",
        "counters": lambda c: (
            f"{plain(n)} × {name}{' for each figure' * c.per_member}" for name, n in c.counters.items()
        ),
        "per_member": None,
        "exempt": "free for: {}",
        "xp": "{} experience",
        "level": "a level, in place of its usual advance",
        "item": lambda c: f"{with_article(c.item)}, or one of its charges if it has any",
        "itself": "this item, or one of its charges",
        "grimoire": "a grimoire of the chosen spell",
    },
    Roll: {"needs": _roll, "stat": None, "counters": None},
    Rite: {
        "name": None,
        "optional": "optional",
        "subject": lambda r: _SUBJECTS[r.subject],
        "needs": lambda r: _phrases(r.needs),
        "choose": lambda r: f"choose {listed(f'one {group}' for group in r.choose)}, and pay any price",
        "cost": lambda r: f"costs {in_brief(r.cost)}",
        "roll": lambda r: _roll(r.roll),
        "spell": "needs {} to be cast",
        "modifier": lambda r: f"{signed(r.modifier)} to the roll",
        "success": lambda r: "on success: " * bool(r.roll or r.spell or r.failures) + in_brief(r.success),
        "failures": _failures,
        "unpaid": lambda r: f"if it is not paid: {in_brief(r.unpaid) or 'nothing happens'}",
        "per_game": lambda r: f"{_times(r.per_game)} between games",
        "counts_as": "counts as {}",
        "once": "once for each wizard",
        "needs_a_place": "needs a free place for a soldier",
        "repeats": "can be repeated",
    },
    SurvivalHook: {
        "bonus": lambda h: f"{signed(h.bonus)} to survival rolls",
        "keep": lambda h: (
            f"rolls {'two' if h.dice == 2 else h.dice} dice for survival, and keeps the {h.keep}"
        ),
        "dice": None,
        "absorbs": lambda h: f"a new {listed(h.absorbs, 'or')} counts as Badly Wounded",
        "no_wizard_bonus": "a wizard loses the optional bonus to survival",
        "wrecks": lambda h: f"this destroys anything that depends only on it: {listed(h.wrecks)}",
        "reroll": "may roll for survival again, and the new roll stands",
        "table": lambda h: "survival: " + ", ".join(f"{roll_range(r)} {FATES[r.fate]}" for r in h.table),
        "becomes": lambda h: (f"{FATES[was]} counts as {FATES[now]}" for was, now in h.becomes.items()),
        "instead_of_death": lambda h: f"instead of dying: {in_brief(h.instead_of_death) or 'survives'}",
        "forfeits_xp": "that game's experience is then lost",
        "saves_items": lambda h: f"saves {counted(h.saves_items, 'item')} from a death or a Close Call",
        "covers": lambda h: f"this applies to any figure that is or has: {_either(h.covers)}",
        "once_a_game": "for one survival roll a game",
        "uses_up": "used up, or loses a charge, when it changes a survival roll",
    },
    ItemTraits: {
        "gear": "counts as: {}",
        "group": None,
        "spell": "its spell is {}",
        "mods": lambda t: describe_mods(t.mods),
        "lasting": lambda t: f"{describe_mods(t.lasting)}, permanently",
        "sets": lambda t: f"has {_scores(t.sets)}",
        "at_least": lambda t: f"has at least {_scores(t.at_least)}",
        "damage": _DAMAGE["damage"],
        "nature": "counts as: {}",
        "rank": "its bearer counts as a {} soldier",
        "casting": lambda t: (
            f"{signed(n)} to cast {spell}{' out of game' * t.out_of_game_only}"
            for spell, n in t.casting.items()
        ),
        "out_of_game_only": None,
        "own_spell_bonus": lambda t: f"{signed(t.own_spell_bonus)} to cast its spell",
        "next_casting": lambda t: f"{signed(t.next_casting)} to the next casting roll out of game",
        "before_a_game_only": "only for a spell that is cast before a game",
        "roll_modifier": lambda t: f"{signed(t.roll_modifier)} to the casting roll when it is used",
        "stops_casting": "its bearer cannot cast",
        "power": lambda t: f"{counted(t.power, 'point')} of power, refilled between games",
        "charges": lambda t: counted(t.charges, "charge"),
        "sale_per_spell": lambda t: (
            f"sells for {_dearer(n)} for each {school} spell known" for school, n in t.sale_per_spell.items()
        ),
        "sold_by_charge": "sells for less as its charges are used",
        "per_game": lambda t: f"{_times(t.per_game)} a game",
        "breaks_on": lambda t: f"after a use, breaks on a roll of {roll_range(Row(roll=t.breaks_on))}",
        "carried_by": lambda t: f"only for {'casters' if t.carried_by == 'casters' else 'bigger constructs'}",
        "slots": lambda t: f"takes {counted(t.slots, 'item slot') if t.slots else 'no item slot'}",
        "extra_slots": lambda t: f"{signed(t.extra_slots)} to its bearer's item slots",
        "cancels": lambda t: f"takes away the penalty of {_either(t.cancels)}",
        "in_vault": "works from the vault",
        "of_the_warband": "stays with the warband if the wizard dies",
        "unlock": "does nothing until it is unlocked, with a Will Roll of {}",
        "use": lambda t: _USES[t.use],
        "brewable": "can be brewed",
        "ingredients": "its ingredients cost {} gc",
        "embeddable": "Embed Enchantment can make it",
        "extra_places": lambda t: (
            counted(t.extra_places, "more soldier") + ", kept in reserve" * t.reserve_only
        ),
        "reserve_only": None,
        "kennel": "houses one hound beyond the limit on soldiers",
        "soldier_discount": "soldiers cost {} gc less",
        "soldier_mods": lambda t: f"{describe_mods(t.soldier_mods)} for every soldier",
        "heals_wizard": "a Badly Wounded wizard recovers at no cost",
        "niggling_discount": "{} gc off the fee for the wizard's Niggling Injury",
        "gold_per_game": "{} gc after each game",
        "xp_per_game": "{} experience after each game",
        "xp_within_cap": "{} experience after each game, within the cap",
        "table": lambda t: f"{'may roll' if t.optional_roll else 'rolls'} on {_table(t.table)} after a game",
        "optional_roll": None,
        "repeatable": "a warband can have more than one",
    }
    | _MECHANISMS,
    SoldierTraits: {
        "specialist": "specialist",
        "captain": "captain",
        "group": "counts as: {}",
        "nature": "{}",
        "large": "large",
        **_DAMAGE,
        "big_companion": None,
        "big_construct": None,
        "phantom": None,
        "takes_no_place": "takes no place in the warband",
        "fits_kennel": "can live in a kennel",
        "apothecary": "lowers the fees for wounds",
        "helps_cast": "helps to cast {}",
        "carries": lambda t: f"carries only: {_either(t.carries)}",
        "comes_with": "comes with {}",
        "needs_resource": lambda t: f"each needs {with_article(t.needs_resource)} at the base",
        "needs_spell": "needs the spell {}",
        "surcharges": lambda t: map(_surcharge, t.surcharges),
        "stays_while": lambda t: _leaves(t.stays_while),
    }
    | _MECHANISMS,
    CreatureTraits: {
        "keywords": _MECHANISMS["keywords"],
        **_DAMAGE,
        "spells": lambda t: f"casts {listed(f'{name} ({number})' for name, number in t.spells.items())}",
        "bounty": "a bounty of {} gc",
        "xp": "{} experience for killing it",
    },
    SchoolTraits: {
        "playable": lambda t: ["a wizard can start in it", *_phrases(t.playable)],
        "aligned_for": "an aligned school for: {}",
        "opposed_for": "an opposed school for: {}",
        "attach": "its wizards start with {}",
        "stats": lambda t: f"its wizards start with {_scores(t.stats)}",
        "starting_gold": "its wizards start with {} gc",
        "own_school_spells": "its wizards start with {} of its spells",
        "neutral_spells": lambda t: f"its wizards start with {counted(t.neutral_spells, 'neutral spell')}",
    },
    ScenarioAward: {
        "label": None,
        "xp": "{} experience",
        "xp_unknown": "see your book for the experience",
        "gold": "{} gc",
        "treasure_rolls": lambda a: (
            counted(a.treasure_rolls, "more treasure roll") if a.treasure_rolls > 0 else "no treasure roll"
        ),
        "raises_cap_to": "raises the game's cap to {}",
        "result": lambda a: _phrases(a.result),
        "most": "up to {} times",
    },
    ScenarioTraits: {
        "number": None,
        "arc": None,
        "awards": lambda t: (f"{award.label}: {in_brief(award) or 'noted'}" for award in t.awards),
        "awards_unknown": "some awards are missing here, so see your book",
        "solo": "solo or co-operative",
        "optional": "a campaign may skip it",
        "xp_cap": "a game earns {} experience at most",
        "tallies": lambda t: (f"{key.replace('_', ' ')}: {xp} experience" for key, xp in t.tallies.items()),
        "only_awards": "only its own awards earn experience",
        "awards_outside_cap": "its awards do not count towards the cap",
        "survival_rolls": "nobody rolls for survival",
        "central_reroll": "the central treasure cannot be re-rolled",
        "rich_in_books": "a scroll comes with the central treasure, and the rest roll again for books",
        "treasure_table": lambda t: f"every treasure is rolled on {_table(t.treasure_table)}",
        "central_table": lambda t: f"the central treasure is rolled on {_table(t.central_table)}",
        "book_rolls": lambda t: f"up to {counted(t.book_rolls, 'roll')} on its book's treasure table",
        "rolls_twice": "each treasure is rolled twice, and you keep either",
        "encounters": lambda t: f"creatures come from {_table(t.encounters)}",
    },
    TableTraits: {
        "rows": None,
        "die": None,
        "use": lambda t: (
            "for random encounters"
            if t.use == "encounters"
            else f"may replace {counted(t.per_game, 'treasure roll')} a game"
            if t.per_game
            else "may replace any treasure roll" * (t.per_game is None)
        ),
        "per_game": None,
        "also": lambda t: f"each roll also gives a roll on {_table(t.also)}",
        "black_market": "the black market may roll on it",
        "central_bonus": "the central treasure may add {} to its second die",
        "unique": "re-roll any item that the warband has had before",
    },
    FindRow: {
        "roll": None,
        "gold": "{} gc",
        "gold_per_pip": "d20 × {} gc",
        "roll_as_gold": "gold equal to the roll",
        "item": _find,
        "table": _further_rolls,
        **dict.fromkeys(("count", "random_spell", "spell", "modifier")),
        "counters": _RESULT["counters"],
        "counters_per_pip": lambda r: (f"d20 × {n} {name}" for name, n in r.counters_per_pip.items()),
        "creatures": lambda r: _several(r.creatures),
        "figure": _RESULT["figure"],
        "attach": "{}",
        "injuries": _RESULT["injuries"],
        "trap": "a trap",
        "text": _RESULT["text"],
    },
    Boon: {
        "mods": lambda b: f"{describe_mods(b.mods)} in the next game",
        "xp": "{} experience",
        "second_treasure_roll": "one treasure is rolled twice, and you keep either",
        "familiar": None,
        "text": _RESULT["text"],
    },
    Ritual: {
        "when": "cast {} a game",
        "effects": None,
        "wizard_only": "only the wizard can cast it",
        "once_a_warband": "once for the whole warband",
        "needs_resource": lambda r: f"needs {with_article(r.needs_resource)} at the base",
        "then_cast": "{} must then be cast as well",
        "creatures": _ritual_creatures,
        "except_soldiers": lambda r: f"never: {_either(r.except_soldiers)}",
        "hard_modifier": lambda r: f"{signed(r.hard_modifier)} to the roll for its hardest use",
        "xp": "{} experience",
        "boon": lambda r: _phrases(r.boon),
        "rite": lambda r: _phrases(r.rite),
        "from_a_scroll": "a scroll cannot cast it",
    },
}
