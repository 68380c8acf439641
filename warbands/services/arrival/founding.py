"""From a description to a warband, in one journal entry."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction

from common import quotas
from common.numbers import plain
from common.text import counted
from common.users import User
from spells.catalogue import school_shelf
from warbands.models import Action, Line, Warband
from warbands.rules.description import Description
from warbands.rules.lines import LineKind
from warbands.services.arrival._books import switch_on_books
from warbands.services.arrival._possessions import bring_possessions
from warbands.services.arrival._questions import Questions
from warbands.services.arrival.checks import oddities
from warbands.services.arrival.content import Content
from warbands.services.arrival.figures import Newcomers
from warbands.services.arrival.remarks import HISTORY, Topic, remark
from warbands.services.arrival.spells import bring_spells
from warbands.services.house_rules import library_of, new_revision
from warbands.services.journal import Change, changing

_SECTIONS = ("", *Topic, HISTORY)


@dataclass(frozen=True)
class Origin:
    """Where a description came from, what its reader had to say, and the story so far."""

    name: str
    remarks: Sequence[str] = ()
    history: Sequence[str] = ()
    # Whether it takes a figure with no weapon listed to have one, so that players never list them.
    assumes_weapons: bool = False


PAPER = Origin("paper")


@transaction.atomic
def found_under_way(
    *, description: Description, origin: Origin = PAPER, questions: Questions | None = None, by: User
) -> Warband:
    """`questions` holds the player's answers about doubtful names, and gathers those to ask."""
    quotas.check_warbands(by)
    warband = Warband.objects.create(
        owner=by,
        name=description.name,
        notes=description.notes.strip(),
        revision=new_revision(library_of(by, description.edition), description.house_rules),
        school=school_shelf().find(description.school, field="school"),
    )
    with changing(warband, Action.IMPORT, by=by) as change:
        change.entry.summary = f"Brought in {warband.name} from {origin.name}"
        change.gain_levels(description.level)  # limits and statuses grow with it
        content = Content(change, questions)
        bring_spells(change, content, description.spells)
        next_game = description.games_played + 1
        _figures(Newcomers(change, content, next_game=next_game, armed=origin.assumes_weapons), description)
        bring_possessions(change, content, description)
        switch_on_books(change)
        # Last, so that the rows date from before game 1 and nothing counts as new since the latest game.
        _totals(change, description)
        for text in origin.remarks:
            remark(change, Topic.FILE, text)
        for text in oddities(change.state, change.entry):
            remark(change, Topic.RULES, text)
        change.lines += [Line(text, HISTORY, kind=LineKind.HISTORY.value) for text in origin.history]
        change.lines.sort(key=lambda line: _SECTIONS.index(line.section))
    return warband


def _figures(newcomers: Newcomers, description: Description) -> None:
    newcomers.wizard(description.wizard)
    if description.apprentice:
        newcomers.apprentice(description.apprentice)
    if description.captain:
        newcomers.captain(description.captain)
    for soldier in description.soldiers:
        newcomers.soldier(soldier)


def _totals(change: Change, description: Description) -> None:
    entry, earned, banked = change.entry, description.xp_earned, description.xp_banked
    cost = description.level * change.rules.xp_per_level
    if earned is None:
        earned = cost + (banked or 0)
    if banked is None:
        banked = max(0, earned - cost)
    if banked > earned:
        had = f"{plain(banked)} experience is banked, more than the {plain(earned)} earned"
        remark(change, Topic.RULES, f"{had}, so it all counts as earned.")
        earned = banked
    entry.game = entry.games = description.games_played
    entry.levels, entry.xp_spent = description.level, earned - banked
    change.note(
        f"Level {description.level}, after {counted(entry.games, 'game')}",
        LineKind.BROUGHT_IN,
        gold=description.gold,
        xp=earned,
        level=description.level,
        count=entry.games,
    )
