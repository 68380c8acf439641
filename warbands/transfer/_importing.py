"""Making a warband from its file, for an import or a copy."""

from collections.abc import Callable

from django.db import transaction

from common.models import Library
from common.transfer.columns import Links
from common.transfer.documents import Node
from common.transfer.tables import FileKind, check_kind
from common.users import User
from warbands.models import Action, Warband
from warbands.services.house_rules import library_of
from warbands.services.journal import Change, changing
from warbands.transfer.content import edition_of, restore_content, restore_rules
from warbands.transfer.history import restore_warband


@transaction.atomic
def warband_from(
    *,
    document: Node,
    by: User,
    note: Callable[[Change], None],
    library: Library | None = None,
) -> Warband:
    """`note` words its journal entry. Its content goes into `library`, or else the player's usual one."""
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
