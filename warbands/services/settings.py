"""A warband's name, rules, archiving and share link."""

from common.unguessable import new_secret
from common.users import User
from warbands.models import Action, Entry, Warband
from warbands.rules.lines import LineKind
from warbands.services.figures import relabel
from warbands.services.journal import changing


def edit_warband(*, warband: Warband, name: str | None = None, notes: str | None = None, by: User) -> Entry:
    with changing(warband, Action.ROSTER, by=by) as change:
        relabel(change, change.warband, name=name, notes=notes)
    return change.entry


def set_archived(*, warband: Warband, archived: bool, by: User) -> Entry:
    with changing(warband, Action.ARCHIVE, by=by) as change:
        if archived != change.warband.archived:
            change.set(change.warband, archived=archived)
            kind = LineKind.ARCHIVED if archived else LineKind.RESTORED
            change.note(f"{'Archived' if archived else 'Restored'} {warband.name}", kind)
    return change.entry


# The share link stays out of the journal, so that nothing can bring a revoked one back.
def share(*, warband: Warband) -> str:
    Warband.objects.filter(pk=warband.pk, share_token="").update(share_token=new_secret())
    warband.refresh_from_db()
    return warband.share_url


def stop_sharing(*, warband: Warband) -> None:
    Warband.objects.filter(pk=warband.pk).update(share_token="")
    warband.refresh_from_db()
