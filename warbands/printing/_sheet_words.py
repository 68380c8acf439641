"""Everything on a roster sheet is worded here; templates/print/warband.typ only lays it out."""

from collections import defaultdict
from collections.abc import Container
from typing import Any
from urllib.parse import urljoin

from django.urls import reverse

from common.markup import qr_svg
from common.numbers import plain
from common.pdf import masthead
from warbands.meetings import Meeting
from warbands.models import Warband
from warbands.printing._write_ins import write_ins
from warbands.printing.figures import blank_block, figure_block
from warbands.printing.tallies import achievements, experience_terms, used_items
from warbands.roster._piles import Pile, piles_of, times
from warbands.roster.build import Roster
from warbands.roster.spells import SpellLine
from warbands.rules.rulebook import Rules
from warbands.rules.scenarios import scoring
from warbands.rules.stats import Stat
from warbands.services.games import scenario_named
from warbands.state import State

_TOTALS = {"Level": "level", "XP earned": "xp_earned", "XP banked": "xp_banked", "Gold": "gold"}
_BLANK_SOLDIERS, _BLANK_SPELLS = 10, 16
_LISTED_BY_SPELL = ("Grimoire", "Scroll")


def word_sheet(
    roster: Roster,
    meeting: Meeting | None,
    *,
    site: str = "",
    shared: bool = False,
    photos: Container[str] = (),
    state: State | None = None,
) -> dict[str, Any]:
    """`photos` names those to be printed. With the roster's `state`, its scenarios are not read again."""
    warband, rules = roster.warband, roster.rules
    scenario, traits = scenario_named(state or State(warband), meeting.scenario if meeting else "")
    scored = scoring(rules, traits, usual=warband.rules)
    soldiers = [figure_block(card, rules, photos) for card in roster.followers + roster.summoned]
    used = used_items(roster)
    wizard, captain = (bool(card and not card.absent) for card in (roster.wizard, roster.captain))
    return {
        **masthead(
            warband.name,
            warband.school.name,
            rules.title,
            f"before game {warband.games_played + 1}",
            emblem=warband.school.key,
        ),
        "holder": "",
        "footnote": "Numbers include items and injuries; a stat without them is in brackets",
        "totals": [(label, plain(getattr(warband, name))) for label, name in _TOTALS.items()],
        "letters": [stat.letter for stat in Stat],
        "casters": [figure_block(card, rules, photos) for card in roster.casters],
        # Blocks are two abreast, and blank ones fill the last row.
        "soldiers": soldiers + [blank_block()] * (2 - len(soldiers) % 2),
        "spells": list(map(_spell, roster.spells)),
        "base": [(pile.title, pile.summary) for pile in piles_of(roster.holdings, rules)]
        + [(name, plain(amount)) for name, amount in roster.counters.items()],
        **_vault(piles_of(roster.vault, rules)),
        "game": " · ".join(filter(None, [meeting.title if meeting else "", scenario])),
        "item_tallies": len(used),
        "tallies": used + achievements(scored, traits.awards, wizard=wizard, captain=captain),
        "terms": experience_terms(scored),
        **write_ins(rules, roster),
        "link": _link(warband, meeting, site, shared=shared) if site else None,
        "notes": warband.notes,
    }


def word_blank_sheet(rules: Rules) -> dict[str, Any]:
    return {
        **masthead("", rules.title, emblem="frostledger"),
        "printed": "",
        "holder": "",
        "footnote": f"Blank roster, {rules.title.lower()}",
        "totals": [(label, "") for label in _TOTALS],
        "letters": [stat.letter for stat in Stat],
        "casters": [
            blank_block("Wizard", slots=rules.wizard_slots, survival=True),
            blank_block("Apprentice", slots=rules.apprentice_slots, survival=True),
        ],
        "soldiers": [blank_block(slots=4, holds="Gear", survival=True)] * _BLANK_SOLDIERS,
        "spells": [None] * _BLANK_SPELLS,
        "base": [],
        **_vault([]),
        "game": "",
        "item_tallies": 0,
        "tallies": achievements(rules),
        "terms": experience_terms(rules),
        **write_ins(rules),
        "link": None,
        "notes": "",
    }


def _spell(spell: SpellLine) -> dict[str, str]:
    return {
        "name": spell.name,
        "school": spell.school,
        "category": spell.category,
        "summary": spell.closed or spell.reminder,
        "wizard": "–" if spell.closed else str(spell.wizard.needs),
        "apprentice": "–" if spell.wizard_only or spell.closed else str(spell.apprentice.needs),
    }


def _vault(piles: list[Pile]) -> dict[str, Any]:
    """A grimoire's or scroll's spell is all that there is to say of it, so those are run together."""
    things, spells = [], defaultdict(list)
    for pile in piles:
        kind = pile.item.title.removesuffix(f" of {pile.item.spell_name}")
        if pile.item.spell_name and kind in _LISTED_BY_SPELL:
            spells[f"{kind}s"].append(times(pile.count, pile.item.spell_name))
        else:
            things.append((pile.title, pile.summary))
    return {
        "vault": things,
        "grimoires_and_scrolls": [(kind, ", ".join(names)) for kind, names in spells.items()],
    }


def _link(warband: Warband, meeting: Meeting | None, site: str, *, shared: bool) -> dict[str, str]:
    if shared:  # the post-game's address holds the warband's private id
        path, caption = warband.share_url, "Scan for the latest roster"
    else:
        path = reverse("warbands:post_game", args=[warband.pk]) + (f"?game={meeting.id}" if meeting else "")
        caption = "Scan to record this game"
    url = urljoin(site, path)
    return {"url": url, "code": qr_svg(url), "caption": caption}
