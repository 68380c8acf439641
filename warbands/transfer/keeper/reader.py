"""A whole Keeper file as a description."""

from typing import Any

from common.text import counted, fold, listed, quoted, with_article
from common.transfer.documents import Node
from spells.catalogue import school_shelf
from warbands.catalogue import Catalogue
from warbands.rules import description as limits
from warbands.rules._options import with_statuses
from warbands.rules.description import DescribedFigure, DescribedSpell, Description
from warbands.rules.rulebook import Rules, load_rules
from warbands.rules.traits import SchoolTraits, read_traits
from warbands.services.arrival.content import as_written
from warbands.services.arrival.founding import Origin
from warbands.transfer.keeper._rules import house_rules
from warbands.transfer.keeper.figures import Figures
from warbands.transfer.keeper.items import Items
from warbands.transfer.keeper.values import Reading, each, line, number, part, text, worded

MAX_BYTES = 2**20
MOST_HISTORY = 5000
MOST_RECORDS = 400  # the dead stay in the list of soldiers

_EDITION = 2
# A school cannot be added to a library, so each of the supplements' plays as the nearest of the ten.
_STAND_INS = {
    "astromancer": "Elementalist",
    "distortionist": "Summoner",
    "fatecaster": "Soothsayer",
    "sonancer": "Sigilist",
    "spiritualist": "Necromancer",
    "firegiant": "Elementalist",
    "vampire": "Necromancer",
}
_EXTRAS = {
    "horse": "Horse",
    "monster_hunting": "Monster hunting",
    "supply_points": "Supply",
    "cargo_transport": "Cargo transport",
}
_UNDERSTOOD = {
    *_EXTRAS,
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
    school, stand_in = _school(wizard, reading)
    xp = number(wizard.get("xp"), 0, limits.MOST_TOTAL) or 0
    level = number(wizard.get("level"), 0, limits.MOST_LEVELS) or 0
    apprentice, captain = part(document, "apprentice"), part(document, "captain")
    soldiers = list(filter(None, map(figures.soldier, each(document.get("soldiers"), MOST_RECORDS))))
    if len(soldiers) > limits.MOST_SOLDIERS:
        document["soldiers"].refuse(f"it can have {limits.MOST_SOLDIERS} living soldiers at most")
    people: dict[str, Any] = {
        "wizard": figures.wizard(wizard, stand_in),
        "apprentice": figures.apprentice(apprentice) if apprentice.value else None,
        "captain": figures.captain(captain) if captain.value else None,
    }
    base_notes = text(part(document, "base").get("notes"))
    description = Description(
        name=reading.name(document.get("name")) or "Unnamed warband",
        edition=_EDITION,
        school=school,
        level=level,
        xp_earned=xp,
        games_played=_guess_games(log, xp, reading) if games_played is None else games_played,
        gold=number(document.get("gold"), -limits.MOST_TOTAL, limits.MOST_TOTAL) or 0,
        soldiers=soldiers,
        spells=_spells(wizard, reading),
        vault=items.stored,
        notes=reading.notes(
            "the warband",
            text(document.get("notes")),
            base_notes and f"Base: {base_notes}",
            *reading.extras(document, "the warband", _EXTRAS),
        ),
        house_rules=house_rules(
            part(document, "homerules"), book, _with_status(book, people["wizard"], school, level), reading
        ),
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


def _school(wizard: Node, reading: Reading) -> tuple[str, str]:
    """The school that the wizard plays as, and a note if that is not the one in the file."""
    named = line(wizard["school"])
    if fold(named) not in _STAND_INS:
        with wizard["school"].blamed():
            return school_shelf().find(named).name, ""
    school = _STAND_INS[fold(named)]
    note = f"The wizard is {with_article(named.title())}, and plays here as {with_article(school)}."
    reading.remarks.append(f"{note} Every casting number is kept.")
    return school, note


def _spells(wizard: Node, reading: Reading) -> list[DescribedSpell]:
    spells: list[DescribedSpell] = []
    for node in each(wizard.get("spells"), limits.MOST_SPELLS):
        school, joined, name = (half.strip() for half in line(node.get("id")).partition("::"))
        if not (joined and name):
            school, name = line(node.get("school")), line(node.get("name"))
        if not fold(name):
            node.refuse("it should name a spell")
        if any(fold(other.name) == fold(name) and fold(other.school) != fold(school) for other in spells):
            name = f"{name} ({school})"  # two schools each have a Pyre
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


def _with_status(book: Rules, wizard: DescribedFigure, school: str, level: int) -> Rules:
    catalogue = Catalogue(book)
    born = read_traits(SchoolTraits, catalogue.schools.find(school).traits).attach
    names = {*born, *(attachment.name for attachment in wizard.attachments)}
    kinds = {as_written(catalogue.attachments, name) for name in names}
    return with_statuses(book, [kind.effects.status for kind in kinds if kind and kind.effects.status], level)
