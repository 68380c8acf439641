"""The parts of a roster's page that are cached between requests. They are drawn with no request to read."""

from uuid import UUID

from django.db import DEFAULT_DB_ALIAS
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from common._cached_html import cached_html
from warbands.models import Warband
from warbands.roster._chat_text import roster_for_a_chat
from warbands.roster.build import roster_of

_PARTS = {
    "crest": "warbands/parts/crest.html",
    "steps": "warbands/parts/roster_steps.html",
    "notices": "warbands/parts/roster_notices.html",
    "sections": "warbands/parts/roster_sections.html",
    "chat": "widgets/chat_text.html",
}


def drawn_for_a_member(warband: Warband, *, may_edit: bool, is_awaited: bool) -> dict[str, SafeString]:
    """Return each of `_PARTS`, and the `portrait`."""
    lasting = cached_html(_lasting, pk=warband.pk, name=warband.name, may_edit=may_edit)
    return lasting | cached_html(
        _for_a_member,
        warband=warband,
        may_edit=may_edit,
        is_awaited=is_awaited,
        is_playing=getattr(warband, "is_playing", False),
        position=_position(warband),
        campaign_link=lasting["campaign_link"],
    )


def drawn_for_a_visitor(warband: Warband) -> dict[str, SafeString]:
    """Return the `sections` of the page that a share link opens."""
    return cached_html(_for_a_visitor, warband=warband, position=_position(warband))


def _position(warband: Warband) -> int | None:
    """Return its latest journal position, if loaded. In the key, it shows most changes with no query."""
    return getattr(warband, "journal_position", None)


def _for_a_member(warband: Warband, **context: object) -> dict[str, str]:
    roster = roster_of(warband)
    context |= {"warband": warband, "roster": roster, "home": "./", "careers_link": True}
    context["chat_text"] = roster_for_a_chat(roster)
    return {part: render_to_string(template, context) for part, template in _PARTS.items()}


def _lasting(pk: UUID, name: str, may_edit: bool) -> dict[str, str]:
    """Draw what a game or a purchase leaves alone, so that it need not be drawn again with the rest."""
    warband = Warband.from_db(DEFAULT_DB_ALIAS, ["id", "name"], [pk, name])  # any other field is a query
    context = {"warband": warband, "home": "./", "may_edit": may_edit}
    return {
        "portrait": render_to_string("stories/warband_portrait.html", context),
        "campaign_link": render_to_string("warbands/parts/campaign_link.html", context),
    }


def _for_a_visitor(warband: Warband, **context: object) -> dict[str, str]:
    context |= {"warband": warband, "roster": roster_of(warband), "home": warband.share_url}
    return {"sections": render_to_string(_PARTS["sections"], context)}
