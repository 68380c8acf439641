"""The six stats in a row. Built here because a roster draws dozens, and templates are slow at small loops."""

from collections.abc import Mapping

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from warbands.rules.stats import Part, Stat, StatValue

register = template.Library()


@register.simple_tag
def stat_line(values: list[StatValue]) -> SafeString:
    cells = ((_shift(value), value.stat.label, value.stat.letter, value.written) for value in values)
    return format_html(
        '<span class="stats">{}</span>',
        format_html_join("", '<span{}><abbr title="{}">{}</abbr><b>{}</b></span>', cells),
    )


@register.simple_tag
def profile_line(profile: Mapping[Stat, int]) -> SafeString:
    return stat_line([StatValue(stat, (Part("", profile[stat]),)) for stat in Stat])


def _shift(value: StatValue) -> str:
    if not value.extras or value.effective == value.levelled:
        return ""
    return format_html(' class="{}"', "up" if value.effective > value.levelled else "down")
