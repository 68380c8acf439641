"""A file of one warband, with its history."""

from collections.abc import Callable

from django.db import transaction

from common.heavy import FILES
from common.models import Library
from common.transactions import at_one_instant
from common.transfer._pictures import fit_pictures
from common.transfer.columns import Links
from common.transfer.documents import Node
from common.transfer.tables import FileKind, check_kind, write_file
from common.users import User
from warbands.models import Action, RulesRevision, Warband
from warbands.rules.lines import LineKind
from warbands.services.house_rules import library_of
from warbands.services.journal import Change, changing, locked_warband
from warbands.transfer.content import edition_of, restore_content, restore_rules, write_content, write_rules
from warbands.transfer.history import restore_warband, revisions_in, write_warband


@FILES.turn()
@at_one_instant()
def export_warband(warband: Warband) -> bytes:
    warband = locked_warband(warband)  # or its rows and journal could disagree
    links = Links(warband.revision.edition)
    written = write_warband(warband, links)
    parts = {
        "edition": links.edition,
        "warband": written,
        "rules": write_rules(RulesRevision.objects.filter(pk__in=revisions_in([written]))),
        "content": write_content(warband.revision.library_id, links, written),
    }
    fit_pictures(links)
    return write_file(FileKind.WARBAND, parts)


def _note_the_file(change: Change) -> None:
    change.note("Imported from a Frostledger file", LineKind.IMPORTED)


@transaction.atomic
def import_own(
    *,
    document: Node,
    by: User,
    note: Callable[[Change], None] = _note_the_file,
    library: Library | None = None,
) -> Warband:
    """As a new warband in no campaign, which keeps any house rules that it had.

    Its content goes into `library`, or else the player's usual one.
    """
    check_kind(document, FileKind.WARBAND)
    document.only("format", "version", "kind", "edition", "warband", "rules", "content")
    library = library or library_of(by, edition_of(document))
    document, links = restore_content(document, library), Links(library.edition, library.pk)
    restore_rules(document["rules"], links, own=library)
    links.declare("warband", document["warband"]["id"])
    warband = restore_warband(document["warband"], links, owner=by)
    with changing(warband, Action.IMPORT, by=by) as change:
        note(change)
        if change.rules.dice_required or not change.rules.players_may_adjust:  # it has no organiser now
            kept = {
                name: value
                for name, value in warband.revision.house_rules.items()
                if name not in ("players_may_adjust", "dice_required")
            }
            change.set(
                change.warband,
                revision=library.revisions.create(
                    edition=library.edition, house_rules=kept, rulings=warband.revision.rulings
                ),
            )
    return warband
