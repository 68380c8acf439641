"""A file of one warband, with its history."""

from common.heavy import FILES
from common.transactions import at_one_instant
from common.transfer._pictures import fit_pictures
from common.transfer.columns import Links
from common.transfer.documents import Node
from common.transfer.tables import FileKind, write_file
from common.users import User
from warbands.models import RulesRevision, Warband
from warbands.rules.lines import LineKind
from warbands.services.journal import Change, locked_warband
from warbands.transfer._importing import warband_from
from warbands.transfer.content import write_content, write_rules
from warbands.transfer.history import revisions_in, write_warband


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


def import_own(*, document: Node, by: User) -> Warband:
    """As a new warband in no campaign, which keeps any house rules that it had."""
    return warband_from(document=document, by=by, note=_note_the_file)
