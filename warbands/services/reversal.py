"""Taking back a part of what a game did. Released names, which the site itself no longer calls."""

from collections.abc import Iterable, Sequence

from warbands.models import Entry, Figure, Item
from warbands.services._knock_on import KnockOn
from warbands.services._netting import taking_back, withdrawal
from warbands.services.journal import Change
from warbands.services.snapshots import Snapshot, model_of


def reverse_effects(change: Change, entries: Sequence[Entry], *, only: Figure | None = None) -> list[str]:
    """Of the game's own entries, on everyone or `only` on one casualty. Returns what had to stand."""
    changes = [
        each for each in taking_back(entries).values() if only is None or _is_about(change, each, only)
    ]
    return KnockOn(change, after=entries[0].position).carry_over(changes)


def _is_about(change: Change, taken: Snapshot, figure: Figure) -> bool:
    row = model_of(taken)._default_manager.get(pk=taken["id"])
    return figure.pk in (row.pk, getattr(row, "figure_id", None), getattr(row, "carrier_id", None))


def take_back_finds(change: Change, finds: Iterable[Item]) -> list[str]:
    """Returns what had to stand: an item since sold or used, or a spell learned from one."""
    changes = [withdrawal("item", item.pk, change.game) for item in finds]
    return KnockOn(change, after=change.warband.entries.count()).carry_over(changes)
