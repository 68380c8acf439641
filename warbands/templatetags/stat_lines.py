"""The six stats in a row. Built here because a roster draws dozens, and templates are slow at small loops."""

from collections.abc import Mapping

from django import template
from django.utils.safestring import SafeString, mark_safe

from warbands.rules.stats import Part, Stat, StatValue

register = template.Library()

_HEADINGS = {stat: f'<abbr title="{stat.label}">{stat.letter}</abbr>' for stat in Stat}


@register.simple_tag
def stat_line(values: list[StatValue]) -> SafeString:
    # No user's text is in it, so it needs no escaping.
    cells = (f"<span{_shift(value)}>{_HEADINGS[value.stat]}<b>{value.written}</b></span>" for value in values)
    return mark_safe(f'<span class="stats">{"".join(cells)}</span>')


@register.simple_tag
def profile_line(profile: Mapping[Stat, int]) -> SafeString:
    return stat_line([StatValue(stat, (Part("", profile[stat]),)) for stat in Stat])


def _shift(value: StatValue) -> str:
    if not value.extras or value.effective == value.levelled:
        return ""
    return ' class="up"' if value.effective > value.levelled else ' class="down"'
