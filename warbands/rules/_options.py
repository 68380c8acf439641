"""The books' optional rules, and the rules that a warband plays by once its statuses are laid over them."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from common.books import books_for, in_edition
from common.text import fold
from warbands.rules._amendments import amend
from warbands.rules._bounds import strict
from warbands.rules._rites import Rite, SurvivalHook
from warbands.rules._status import Status
from warbands.rules.rulebook import Rules
from warbands.rules.stats import Stat

_REPLACED = (
    *("xp_per_level", "xp_cap_per_game", "min_casting_number", "health_to_empower", "wizard_survival_bonus"),
    *("max_soldiers", "max_soldiers_without_apprentice"),
)


@strict
@dataclass(frozen=True, kw_only=True)
class Option:
    """A rule of a book's that a group agrees to separately. Entries may need it."""

    book: str
    name: str
    summary: str
    status: Status = field(default_factory=Status)
    survival: SurvivalHook | None = None  # for those that it `covers`
    after_game: tuple[Rite, ...] = ()

    @property
    def key(self) -> str:
        return fold(self.name)


@cache
def options_for(edition: int) -> tuple[Option, ...]:
    rows = [in_edition(row, edition) | {"book": b.name} for b in books_for(edition) for row in b.options]
    return TypeAdapter(tuple[Option, ...]).validate_python(rows)


def options_on(rules: Rules) -> list[Option]:
    if not rules.options:
        return []
    on = [o for o in options_for(rules.edition) if o.name in rules.options and o.book in rules.books]
    if not (ours := rules.amendments.get("options")):
        return on
    return [replace(o, status=amend(o.status, ours[o.key])) if o.key in ours else o for o in on]


def with_statuses(rules: Rules, statuses: Iterable[Status], level: int) -> Rules:
    """Replacements go first, so that what is added holds whatever the order."""
    if not (statuses := list(statuses)):
        return rules

    def extra(name: str) -> int:
        return sum(growth.at(level) for status in statuses if (growth := getattr(status, name)))

    values: dict[str, Any] = {name: getattr(rules, name) for name in _REPLACED}
    caps, specialists = dict(rules.stat_caps), rules.max_specialists
    for status in statuses:
        values |= {name: value for name in _REPLACED if (value := getattr(status, name)) is not None}
        caps |= {Stat(stat): cap for stat, cap in status.stat_caps.items()}
        if specialists is not None and status.max_specialists is not None:
            specialists = min(specialists, status.max_specialists)
    if Stat.HEALTH in caps:
        caps[Stat.HEALTH] += extra("extra_health_cap")
    for name in ("max_soldiers", "max_soldiers_without_apprentice"):
        values[name] = max(0, values[name] + extra("extra_soldiers"))
    closed = {stat for status in statuses for stat in status.closed_stats}
    return replace(
        rules,
        **values,
        stat_caps={stat: cap for stat, cap in caps.items() if stat not in closed},
        max_specialists=None if specialists is None else max(0, specialists + extra("extra_specialists")),
        wizard_slots=rules.wizard_slots + extra("extra_caster_slots"),
        apprentice_slots=rules.apprentice_slots + extra("extra_caster_slots"),
        apprentice_price=max(0, rules.apprentice_price + sum(s.apprentice_price for s in statuses)),
    )
