"""Writing out many warbands' rows and journals in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import groupby
from operator import attrgetter
from typing import Any
from uuid import UUID

from django.db.models import Model, QuerySet

from common.transfer._packed import PackedRows
from common.transfer._pictures import write_pictures, write_portraits
from common.transfer.columns import Links
from common.transfer.tables import Table
from warbands.models import Entry, Photo, Warband, WarbandPortrait
from warbands.models._totals import totals_from
from warbands.services.snapshots import Snapshot
from warbands.transfer.tables import ENTRIES, PHOTOS, ROWS, WARBAND

_BATCH = 200
TABLES: dict[str, Table[Any]] = {"warband": WARBAND, **ROWS}
_TABLE_NAMES = {table.model._meta.model_name: name for name, table in TABLES.items()}


def write_warbands(
    until: Mapping[Warband, int | None], links: Links, *, packed: bool = False
) -> list[dict[str, Any]]:
    """Write each as it was at a journal position, or as it is. With `packed`, lists are `PackedRows`."""
    keep = PackedRows if packed else list
    histories = {warband.pk: _History(warband, position) for warband, position in until.items()}
    written, journals = {}, {}
    for key, entries in _by_warband(histories, Entry.objects.select_related("by")):
        written[key], journal = histories[key].write_journal(entries, links)
        journals[key] = keep(journal)
    written = {key: written[key] for key in histories}
    for name, table in ROWS.items():
        for key, rows in _by_warband(histories, table.model.objects.all()):
            written[key][name] = keep(histories[key].write_rows(name, rows, links))
    _add_pictures(written, histories, links)
    return [warband | {"journal": journals[key]} for key, warband in written.items()]


def _by_warband(warbands: Collection[UUID], rows: QuerySet[Any]) -> Iterator[tuple[UUID, Iterable[Any]]]:
    """Give each warband's id with its rows, if it has any. Only a few rows are in memory at once."""
    theirs = rows.filter(warband__in=list(warbands)).order_by("warband_id", *rows.model._meta.ordering or ())
    without = set(warbands)
    for key, group in groupby(theirs.iterator(_BATCH), attrgetter("warband_id")):
        without.remove(key)
        yield key, group
    yield from ((key, ()) for key in without)


class _History:
    """What a warband's journal says of its other rows: the photos shown, and the way back to `until`."""

    def __init__(self, warband: Warband, until: int | None) -> None:
        self.warband, self.until = warband, until
        self.photos: set[str] = set()
        self._later: dict[str, list[Snapshot]] = defaultdict(list)

    def write_journal(
        self, entries: Iterable[Entry], links: Links
    ) -> tuple[dict[str, Any], list[dict[str, Any]]]:
        """Return the warband's own row and its journal. Call it before `write_rows`."""
        journal = []
        for entry in entries:
            if self.until and entry.position > self.until:
                for taken in entry.changes:
                    self._later[_TABLE_NAMES[taken["model"]]].append(taken)
            else:
                journal.append(_write_entry(entry, links))
                afters = (taken["after"] or {} for taken in entry.changes)
                self.photos.update(after["photo_id"] for after in afters if after.get("photo_id"))
        (own,) = self.write_rows("warband", [self.warband], links)
        if self.until:
            own |= totals_from(lambda column: sum(entry[column] for entry in journal))
        return own, journal

    def write_rows(self, name: str, rows: Iterable[Model], links: Links) -> list[dict[str, Any]]:
        by_id = {str(row.pk): dict(vars(row)) for row in rows}
        for taken in reversed(self._later[name]):
            if taken["before"] is None:
                del by_id[taken["id"]]
            else:
                by_id.setdefault(taken["id"], {}).update(taken["before"])
        return [{"id": key, **TABLES[name].write_values(row, links)} for key, row in by_id.items()]


def _add_pictures(written: dict[UUID, dict[str, Any]], histories: dict[UUID, _History], links: Links) -> None:
    found = Links()
    here = [key for key, history in histories.items() if not history.until]
    portraits = write_portraits(WarbandPortrait.objects.filter(warband__in=here), found, by_id="warband_id")
    shown = {photo for history in histories.values() for photo in history.photos}
    write_pictures(
        PHOTOS, Photo.objects.filter(warband__in=list(histories), pk__in=shown).order_by("pk"), found
    )
    for warband in written.values():
        warband["photos"] = []
    for portrait in portraits:
        written[UUID(portrait.pop("warband_id"))]["portrait"] = portrait
    for picture, row in found.pictures:
        if isinstance(row, Photo):
            written[row.warband_id]["photos"].append(picture)
    # Where there is no room for all to be large, the last in the file are.
    places = {key: place for place, key in enumerate(written)}
    links.pictures += sorted(found.pictures, key=lambda each: places[each[1].warband_id])


def _write_entry(entry: Entry, links: Links) -> dict[str, Any]:
    changes = []
    for taken in entry.changes:
        name = _TABLE_NAMES[taken["model"]]
        before, after = (
            fields and TABLES[name].write_values(fields, links)
            for fields in (taken["before"], taken["after"])
        )
        if before or after:
            changes.append({"table": name, "id": taken["id"], "before": before, "after": after})
    return ENTRIES.write_row(entry, links) | {"by_name": entry.author, "changes": changes}
