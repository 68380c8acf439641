"""Taking back all that a game did to figures and items."""

from collections.abc import Iterable, Sequence

from warbands.models import Entry, Figure, Item
from warbands.services._knock_on import KnockOn, inverse, net_of, withdrawal
from warbands.services.journal import Change
from warbands.services.snapshots import Snapshot, model_of


def reverse_effects(change: Change, entries: Sequence[Entry], *, only: Figure | None = None) -> list[str]:
    """Of the game's own entries, on everyone or `only` on one casualty. Returns what had to stand."""
    game = entries[0]
    changes = [
        inverse(taken) if taken["before"] is not None else withdrawal(taken["model"], taken["id"], game.game)
        for taken in net_of(entries).values()
        if taken["model"] != "report" and (only is None or _is_about(change, taken, only))
    ]
    return KnockOn(change, after=game.position).carry_over(changes)


def _is_about(change: Change, taken: Snapshot, figure: Figure) -> bool:
    row = model_of(taken)._default_manager.get(pk=taken["id"])
    return figure.pk in (row.pk, getattr(row, "figure_id", None), getattr(row, "carrier_id", None))


def take_back_finds(change: Change, finds: Iterable[Item]) -> list[str]:
    """Returns what had to stand: an item since sold or used, or a spell learned from one."""
    changes = [withdrawal("item", item.pk, change.game) for item in finds]
    return KnockOn(change, after=change.warband.entries.count()).carry_over(changes)
