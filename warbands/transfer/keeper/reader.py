"""A whole Keeper file as a description."""

from typing import Any

from common.catalogue import available, key_of
from common.text import counted, fold, listed, quoted
from common.transfer.documents import Node
from spells.catalogue import school_shelf
from spells.models import School
from warbands.models import ItemKind, ItemType
from warbands.rules import description as limits
from warbands.rules._status import Status
from warbands.rules.description import DescribedFigure, DescribedSpell, Description
from warbands.rules.rulebook import load_rules
from warbands.rules.traits import SchoolTraits, read_traits
from warbands.services.arrival.founding import Origin
from warbands.transfer.keeper._rules import house_rules, options_in_use
from warbands.transfer.keeper.figures import Figures
from warbands.transfer.keeper.items import Items
from warbands.transfer.keeper.values import Reading, each, flag, in_words, line, number, part, text, worded

MAX_BYTES = 2**20
MOST_HISTORY = 5000
MOST_RECORDS = 400  # the dead stay in the list of soldiers

_EDITION = 2
_UNDERSTOOD = {
    *("horse", "monster_hunting", "supply_points", "cargo_transport"),
    *("id", "schema_version", "name", "created", "updated", "gold", "notes", "wizard", "apprentice"),
    *("captain", "soldiers", "vault_items", "vault", "base", "homerules", "history", "black_market"),
    *("giant_blooded_pending", "thrall_pending"),
}


def is_keepers(document: Node) -> bool:
    return isinstance(document.get("wizard").value, dict)


def read_keeper(document: Node, *, games_played: int | None = None) -> tuple[Description, Origin]:
    """Keeper counts no games, so without `games_played` they are guessed from its log."""
    reading, book, wizard = Reading(), load_rules(_EDITION), part(document, "wizard")
    log = _log(document, reading)
    items = Items(document, reading)
    figures = Figures(document, book, items, reading)
    with wizard["school"].blamed():
        school = school_shelf().find(line(wizard["school"]))
    xp = number(wizard.get("xp"), 0, limits.MOST_TOTAL) or 0
    level = number(wizard.get("level"), 0, limits.MOST_LEVELS) or 0
    apprentice, captain = part(document, "apprentice"), part(document, "captain")
    soldiers = list(filter(None, map(figures.soldier, each(document.get("soldiers"), MOST_RECORDS))))
    if len(soldiers) > limits.MOST_SOLDIERS:
        document["soldiers"].refuse(f"it can have {limits.MOST_SOLDIERS} living soldiers at most")
    people: dict[str, Any] = {
        "wizard": figures.wizard(wizard, school=school),
        "apprentice": figures.apprentice(apprentice) if apprentice.value else None,
        "captain": figures.captain(captain) if captain.value else None,
    }
    if len(items.stored) > limits.MOST_STORED:
        document.refuse(f"it can have {limits.MOST_STORED} items that nobody carries at most")
    theirs = house_rules(part(document, "homerules"), book, _statuses(people["wizard"], school), reading)
    base_notes = text(part(document, "base").get("notes"))
    description = Description(
        name=reading.name(document.get("name")) or "Unnamed warband",
        edition=_EDITION,
        school=school.name,
        level=level,
        xp_earned=xp,
        games_played=_guess_games(log, xp, reading) if games_played is None else games_played,
        gold=number(document.get("gold"), -limits.MOST_TOTAL, limits.MOST_TOTAL) or 0,
        soldiers=soldiers,
        spells=_spells(wizard, reading),
        vault=items.stored,
        counters=_counters(document),
        notes=reading.notes(
            "the warband",
            text(document.get("notes")),
            base_notes and f"Base: {base_notes}",
            *_extras(document, has_rider=figures.has_rider, reading=reading),
        ),
        house_rules=theirs | options_in_use(document, level),
        **people,
        **_base(part(document, "base"), log, reading),
    )
    for total in (document.get("gold"), wizard.get("level"), wizard.get("xp")):
        if total.value is None:
            reading.remarks.append(f"The file does not give {total.name}, so it is taken to be 0.")
    if unknown := [quoted(key) for key in document.fields if key not in _UNDERSTOOD]:
        shown = listed([*unknown[:5], *([f"{len(unknown) - 5:,} more"] if unknown[5:] else [])])
        reading.remarks.append(f"These fields of the file are not understood, and are left out: {shown}.")
    return description, Origin("Warband Keeper", reading.remarks, reading.history, assumes_weapons=True)


def _log(document: Node, reading: Reading) -> list[str]:
    log = []
    for entry in each(document.get("history"), MOST_HISTORY):
        if said := line(entry.get("text")):
            log.append(said.lower())
            reading.history.append(f"{line(entry.get('when'))[:10]} {said}".strip())
    return log


def _guess_games(log: list[str], xp: int, reading: Reading) -> int:
    logged = sum(said.startswith(("after-game:", "game notes:")) for said in log)
    games = min(max(logged, int(xp > 0)), limits.MOST_GAMES)
    if games:
        reading.remarks.append(f"Keeper does not count games. Its log suggests {counted(games, 'game')}.")
    return games


def _extras(document: Node, *, has_rider: bool, reading: Reading) -> list[str]:
    """Return notes on what has no place here: a horse belongs to its rider, and a kill to its game."""
    notes = reading.extras(document, "the warband", {"monster_hunting": "Monster hunting"})
    horse = part(document, "horse")
    if flag(horse.get("owned")) and not has_rider:
        reading.remarks.append(
            "The horse has no rider, so it is in the notes. Give it one with an adjustment."
        )
        upgrades = in_words(horse.get("upgrades").value)
        notes.append(f"A horse with no rider{upgrades and ': '}{upgrades}")
    return notes


def _counters(document: Node) -> dict[str, int]:
    amounts = {
        "Supplies": document.get("supply_points"),
        "Debt markers": part(part(document, "wizard"), "underworld_favors").get("markers"),
    }
    return {
        name: amount for name, node in amounts.items() if (amount := number(node, 0, limits.MOST_COUNTED))
    }


def _spells(wizard: Node, reading: Reading) -> list[DescribedSpell]:
    spells: list[DescribedSpell] = []
    for node in each(wizard.get("spells"), limits.MOST_SPELLS):
        school, joined, name = (half.strip() for half in line(node.get("id")).partition("::"))
        if not (joined and name):
            school, name = line(node.get("school")), line(node.get("name"))
        if not fold(name):
            node.refuse("it should name a spell")
        base = number(node.get("base_cn"), 1, limits.HIGHEST_CASTING_NUMBER)
        needs = number(node.get("cn"), 1, limits.HIGHEST_CASTING_NUMBER)
        if needs is None and base and (improved := number(node.get("cn_improve"), 0, 99)):
            worked_out = base + (number(node.get("cn_penalty"), 0, 6) or 0) - improved
            needs = min(max(5, worked_out), limits.HIGHEST_CASTING_NUMBER)
        spells.append(
            DescribedSpell(
                name=reading.shortened(name),
                school=reading.shortened(school),
                casting_number=needs,
                base_number=base,
                category=reading.name(node.get("type")),
            )
        )
    return spells


def _base(base: Node, log: list[str], reading: Reading) -> dict[str, Any]:
    location = line(base.get("location"))
    resources = [key for key in map(line, each(base.get("resources"), limits.MOST_RESOURCES)) if key]
    chosen = resources or any(said.startswith(("base established", "base moved")) for said in log)
    if fold(location) == "laboratory" and not chosen:
        location = ""
        reading.remarks.append(
            "Keeper gives every new warband a Laboratory, and nothing shows that you chose it, so it is "
            "left out. Take it, or any other base, once a game has been played."
        )
    return {
        "base": "" if fold(location) == "none" else reading.shortened(worded(location)),
        "resources": [reading.shortened(worded(key)) for key in resources],
    }


def _statuses(wizard: DescribedFigure, school: School) -> dict[str, Status]:
    names = [*read_traits(SchoolTraits, school.traits).attach, *(each.name for each in wizard.attachments)]
    kinds = ItemType.objects.filter(available(_EDITION), kind=ItemKind.STATUS, key__in=map(key_of, names))
    return {kind.key: kind.effects.status for kind in kinds if kind.effects.status}
