"""The rows of a roster's long lists. As templates they took a quarter of the time of drawing a veteran."""

from collections.abc import Iterable
from html import escape

from django import template
from django.utils.safestring import SafeString, mark_safe

from common.templatetags.ui import emblem
from warbands.roster._piles import Pile
from warbands.roster.spells import Casting, SpellLine

register = template.Library()


@register.simple_tag
def item_rows(piles: Iterable[Pile], home: str = "", linked: bool = False) -> SafeString:
    """With `linked`, each row opens its item's page, which is under the roster at `home`."""
    return mark_safe("\n".join(item_row(pile, home, linked) for pile in piles))


@register.simple_tag
def item_row(pile: Pile, home: str = "", linked: bool = False) -> SafeString:
    words = f"<strong>{escape(pile.title)}</strong>"
    if pile.summary:
        words += f"<small>{escape(pile.summary)}</small>"
    if linked:
        words = f'<a class="grow row-link" href="{escape(home)}vault/{pile.pk}/">{words}</a>'
    else:
        words = f'<div class="grow">{words}</div>'
    return mark_safe(f"<li>{emblem(pile.kind)}{words}</li>")


@register.simple_tag
def spell_rows(spells: Iterable[SpellLine]) -> SafeString:
    """Each opens to show how its casting numbers add up."""
    return mark_safe("\n".join(map(_spell_row, spells)))


def _spell_row(spell: SpellLine) -> str:
    working = [spell.school, f"Wizard: {spell.wizard.working}"]
    if not spell.wizard_only:
        working.append(f"Apprentice: {spell.apprentice.working}")
    apprentice = "<b>–</b>" if spell.wizard_only else _roll(spell.apprentice)
    return (
        f'<details class="school-{escape(spell.school_key)}"><summary>{emblem(spell.school_key)}'
        f'<span class="grow"><strong>{escape(spell.name)}</strong>{_reminders(spell)}</span> '
        f'<span class="needs"><span class="visually-hidden">Wizard </span>{_roll(spell.wizard)}</span>'
        f'<span class="needs second"><span class="visually-hidden">Apprentice </span>{apprentice}</span>'
        f"</summary><p>{'<br>'.join(map(escape, working))}</p></details>"
    )


def _reminders(spell: SpellLine) -> str:
    category = f"<i>{escape(spell.category)}.</i> " if spell.category else ""
    lines = [f'<small class="gist">{category}{escape(spell.summary)}</small>']
    if spell.closed:
        lines.append(f'<small class="injury">{escape(spell.closed)}</small>')
    lines += [
        f"<small><b>{escape(each.name)}.</b> {escape(each.summary)}</small>" for each in spell.attachments
    ]
    return "".join(lines)


def _roll(casting: Casting) -> str:
    return f"<b>{casting.needs}</b><small>{casting.chance}%</small>"
