"""What a link to a roster shows in a chat."""

from django import template

from common.text import counted
from warbands.models import Warband
from warbands.roster.build import Roster
from warbands.services._portrait import portrait_of

register = template.Library()


@register.filter
def roster_in_brief(roster: Roster) -> str:
    warband = roster.warband
    leader = f", led by {roster.wizard.name}" if roster.wizard else ""
    return (
        f"A level {warband.level} {warband.school.name} warband{leader}. "
        f"{counted(len(roster.figures), 'figure')}, {counted(warband.games_played, 'game')} played. "
        f"Frostgrave, {roster.rules.title.lower()}."
    )


@register.simple_tag
def banner_url(warband: Warband, home: str) -> str:
    """Return the address of the warband's banner under the roster at `home`, if it has one."""
    portrait = portrait_of(warband)
    return f"{home}photos/{portrait.picture_id}.jpg" if portrait and portrait.picture_id else ""
