"""What a link to a roster shows in a chat."""

from django import template

from common.text import counted
from warbands.models import Warband
from warbands.services._portrait import portrait_of

register = template.Library()


@register.filter
def warband_in_brief(warband: Warband) -> str:
    return (
        f"A level {warband.level} {warband.school.name} warband, with "
        f"{counted(warband.games_played, 'game')} played. Frostgrave, {warband.rules.title.lower()}."
    )


@register.simple_tag
def banner_url(warband: Warband, home: str) -> str:
    """Return the address of the warband's banner under the roster at `home`, if it has one."""
    portrait = portrait_of(warband)
    return f"{home}photos/{portrait.picture_id}.jpg" if portrait and portrait.picture_id else ""
