"""Taking back what an old game did to figures and items, leaving alone whatever has changed since."""

from collections.abc import Iterable, Sequence

from warbands.models import Action, Entry, Figure, Injury, Item, MarketOffer, Report, Role
from warbands.services.journal import Change
from warbands.services.snapshots import Fields

_LEAVING = ("departure", "left_after_game")


def reverse_effects(change: Change, entries: Sequence[Entry], *, only: Figure | None = None) -> list[str]:
    """Of the game's own entries, on everyone or `only` on one casualty. Returns what had to stand."""
    later = Entry.objects.standing().filter(warband=change.warband, position__gt=entries[0].position)
    if later.filter(action=Action.SUCCESSION).exists():
        return ["A new wizard has led the warband since, so that game's casualties and losses stand."]
    stands = []
    for entry in reversed(entries):
        for taken in reversed(entry.changes):
            before, after = taken["before"], taken["after"]
            if taken["model"] == "figure" and before and (only is None or str(only.pk) == taken["id"]):
                stands += _figure(
                    change, change.state.row(Figure, taken["id"]), before, after, whole_game=not only
                )
            elif taken["model"] == "injury":
                _injury(change, change.state.row(Injury, taken["id"]), before, only)
            elif taken["model"] == "item" and before:
                _item(change, change.state.row(Item, taken["id"]), before, after, only)
            elif taken["model"] == "marketoffer" and only is None:
                change.set(change.state.row(MarketOffer, taken["id"]), taken=True)
    return stands


def _figure(change: Change, figure: Figure, before: Fields, after: Fields, *, whole_game: bool) -> list[str]:
    if figure.role == Role.SUMMONED:
        return []
    if "xp" in before and whole_game:
        change.set(figure, xp=max(0, figure.xp - (after["xp"] - before["xp"])))
        change.note(f"{figure.name} gives back that game's own experience")
    untouched = {
        name: old for name, old in before.items() if name != "xp" and getattr(figure, name) == after[name]
    }
    if any(name in before and name not in untouched for name in _LEAVING):  # it left at some other time
        untouched = {name: old for name, old in untouched.items() if name not in _LEAVING}
    if untouched.get("departure") == "":
        if figure.is_leader and (successor := change.state.in_role(figure.role)):
            return [f"{figure.name} stays dead, since {successor.name} has taken that place."]
        change.note(f"{figure} is back in the warband")
    elif untouched.get("departure"):
        change.note(f"{figure} is dead again")
    elif "misses_game" in untouched and figure.misses_game == change.state.next_game:
        change.note(f"{figure} is fit for the next game")
    change.set(figure, **untouched)
    return []


def _injury(change: Change, injury: Injury, before: Fields | None, only: Figure | None) -> None:
    figure = change.state.row(Figure, injury.figure_id)
    if only not in (None, figure):
        return
    if before is None and not injury.cured:
        change.set(injury, cured=True)
        change.note(f"{figure.name} never had {injury.name} from that game")
    elif before and injury.cured != before["cured"] and only is None:
        times = sum(other.name == injury.name for other in change.state.injuries_of(figure))
        if before["cured"] or times < 2:
            change.set(injury, cured=before["cured"])
            change.note(f"{figure.name}'s {injury.name} is as it was before")


def _item(change: Change, item: Item, before: Fields, after: Fields, only: Figure | None) -> None:
    if only and (item.carrier_id != only.pk or after.get("gone") != "lost"):
        return
    if item.charges is not None and "charges" in before and not item.gone:
        change.set(item, charges=item.charges + before["charges"] - after["charges"])
        change.note(f"Charges returned to {item.title}")
    if after.get("gone") in ("lost", "used") and item.gone == after["gone"]:
        if Report.objects.filter(
            warband=change.warband, number=item.found_in_game or 0, voided=True
        ).exists():
            change.set(item, gone="voided")
            return
        change.set(item, gone="", carrier=None)
        change.note(f"{item.name} is back in the vault")


def take_back_finds(change: Change, finds: Iterable[Item]) -> list[str]:
    """Returns what had to stand: an item since sold or used, or a spell learned from one."""
    stands = []
    for found in finds:
        item = change.state.row(Item, found.pk)
        if not item.gone:
            change.set(item, gone="voided")
            change.note(f"{item.name} is taken back")
        elif item.gone != "voided":
            stands.append(f"{item.name} has since been {item.gone}, and that stands.")
        if (
            item.kind == "grimoire"
            and (known := change.state.known(item.spell_id))
            and known.learned_after_game
        ):
            stands.append(f"{known.name} has been learned, and stays known.")
    return stands
