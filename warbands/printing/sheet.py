"""The roster sheet, as a PDF."""

from dataclasses import replace
from typing import Any

from common.pdf import render_pdf
from warbands.meetings import Meeting, open_meetings
from warbands.models import Warband
from warbands.printing._photos import photos_of
from warbands.printing._sheet_words import word_blank_sheet, word_sheet
from warbands.roster.build import Roster
from warbands.rules.rulebook import Rules


def roster_sheet(
    roster: Roster, *, paper: str = "a4", site: str = "", shared: bool = False, photos: bool = False
) -> bytes:
    """`site` is the site's address, without which there is no QR code."""
    pictures = photos_of(roster) if photos else {}
    meeting = next_meeting(roster.warband, shared=shared)
    data = word_sheet(roster, meeting, site=site, shared=shared, photos=pictures)
    return render_pdf("print/roster.typ", data, paper=paper, pictures=pictures)


def next_meeting(warband: Warband, *, shared: bool = False) -> Meeting | None:
    """The game that the post-game would suggest, or else the first to come. A visitor learns no opponent."""
    meeting = min(open_meetings(warband), key=lambda meeting: not meeting.is_due, default=None)
    return replace(meeting, title="") if meeting and shared else meeting


def sheet_data(
    roster: Roster, meeting: Meeting | None, *, site: str = "", shared: bool = False
) -> dict[str, Any]:
    return word_sheet(roster, meeting, site=site, shared=shared)


def blank_sheet(rules: Rules, *, paper: str = "a4") -> bytes:
    return render_pdf("print/roster.typ", word_blank_sheet(rules), paper=paper)
