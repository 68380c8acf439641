"""One warband's rows and journal, written out and brought back."""

import json
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder

from common.transfer._pictures import restore_pictures, restore_portrait
from common.transfer.columns import Links
from common.transfer.documents import Node
from common.transfer.tables import Table, refusing_clashes
from common.users import User
from warbands.models import Action, Entry, Report, Role, Warband, WarbandPortrait
from warbands.roster.figures import figure_card
from warbands.rules.description import MOST_GAMES
from warbands.rules.lines import figures_in
from warbands.rules.stats import Stat
from warbands.services.audit import audit
from warbands.services.snapshots import Fields, Snapshot
from warbands.state import State
from warbands.transfer._histories import TABLES, write_warbands
from warbands.transfer.tables import ENTRIES, PHOTOS, ROWS, WARBAND

MOST_HEALTH = 999


def write_warband(warband: Warband, links: Links, *, until: int | None = None) -> dict[str, Any]:
    """With `until`, as it was at that position of its journal, and without its banner and story."""
    return write_warbands({warband: until}, links)[0]


def restore_warband(node: Node, links: Links, *, owner: User) -> Warband:
    """Its id has been declared. Its rows get ids of their own, so a file can touch nothing but itself."""
    links = links.scoped()
    warband = WARBAND.read_row(
        node,
        links,
        also=[*ROWS, "photos", "portrait", "journal"],
        owner=owner,
        id=links.find("warband", node["id"]),
    )
    with refusing_clashes(node):
        warband.save(force_insert=True)
    restore_pictures(PHOTOS, node.get("photos", []), links, warband=warband)
    if node.get("portrait").value is not None:
        restore_portrait(WarbandPortrait(warband=warband), node["portrait"], links)
    for name, table in ROWS.items():
        table.declare(node.get(name, []), links)
    for name, table in ROWS.items():
        table.restore(node.get(name, []), links, warband=warband)
    entries = _restore_journal(node["journal"], links, warband)
    if faults := audit(warband):
        node.refuse(f"it does not agree with its journal, since its {faults[0]}")
    _check_games(node, warband)
    state = State(warband)
    _check_playable(node, state)
    _check_figures_named(node["journal"], entries, state)
    return warband


def _restore_journal(journal: Node, links: Links, warband: Warband) -> list[Entry]:
    nodes = journal.each(ENTRIES.limit)
    changes = [node.get("changes", []).each(10_000) for node in nodes]
    # Some are of rows that an undo has removed since.
    for change in (change for entry in changes for change in entry):
        if not links.knows(kind := _table_of(change).kind, change["id"]):
            links.declare(kind, change["id"])
    rows: dict[str, Fields] = {str(warband.pk): {}}
    entries = []
    with refusing_clashes(journal):
        for position, (node, its_changes) in enumerate(zip(nodes, changes, strict=True), start=1):
            entry = ENTRIES.read_row(node, links, also=["changes"], warband=warband)
            if entry.position != position:
                node["position"].refuse(f"it should be {position}")
            entry.changes = [_snapshot(change, links, warband) for change in its_changes]
            for change, taken in zip(its_changes, entry.changes, strict=True):
                if not _follows_on(taken, rows):
                    change["before"].refuse("it is not what the earlier entries left")
            if entry.by_name == warband.owner.get_username():
                entry.by, entry.by_name = warband.owner, ""
            entry.save()
            links.declare(ENTRIES.kind, node["id"], entry.pk)
            entries.append(entry)
    return entries


def _follows_on(taken: Snapshot, rows: dict[str, Fields]) -> bool:
    """Plays the change onto `rows`. Undo puts each before back, so it must be what was really there."""
    row, before = rows.pop(taken["id"], None), taken["before"]
    if taken["after"] is not None:
        rows[taken["id"]] = (row or {}) | taken["after"]
    if row is None or before is None:
        return row is None and before is None
    return all(row.get(name, old) == old for name, old in before.items())


def _table_of(change: Node) -> Table[Any]:
    if (table := TABLES.get(str(change["table"].value).strip().lower())) is None:
        change["table"].refuse(f"it should be one of {', '.join(TABLES)}")
    return table


def _snapshot(change: Node, links: Links, warband: Warband) -> Snapshot:
    change.only("table", "id", "before", "after")
    table = _table_of(change)
    row_id = links.find(table.kind, change["id"])
    before, after = (
        None
        if side.value is None
        else json.loads(json.dumps(table.read_values(side, links, whole=False), cls=DjangoJSONEncoder))
        for side in (change["before"], change["after"])
    )
    if table is WARBAND and (row_id != warband.pk or before is None or after is None):
        change.refuse("it should be a change to this warband")
    if before is not None and after is not None and before.keys() != after.keys():
        change.refuse("its before and after should have the same fields")
    return Snapshot(model=table.model._meta.model_name or "", id=str(row_id), before=before, after=after)


def _check_games(node: Node, warband: Warband) -> None:
    reported = set(Report.objects.filter(warband=warband).values_list("number", flat=True))
    if reported != set(warband.entries.standing().filter(action=Action.GAME).values_list("game", flat=True)):
        node["reports"].refuse("each needs its game in the journal, and each game there its report")
    if warband.games_played > len(reported) + MOST_GAMES:
        node["games_played"].refuse(f"it can be {MOST_GAMES} more than the games in its journal at most")


def _check_figures_named(journal: Node, entries: list[Entry], state: State) -> None:
    """An entry that was undone may name a figure that went with it."""
    numbers = {figure.number for figure in state.everyone}
    undone = {entry.undoes_id for entry in entries}
    for node, entry in zip(journal.each(ENTRIES.limit), entries, strict=True):
        named = {number for line in entry.lines for number in figures_in(line.facts)}
        if entry.pk not in undone and (unknown := named - numbers):
            node["details"].refuse(f"the warband has no figure with the number {min(unknown)}")


def _check_playable(node: Node, state: State) -> None:
    """What the rest of the site takes for granted, and no constraint says."""
    if not any(figure.role == Role.WIZARD for figure in state.everyone):
        node["figures"].refuse("a warband needs a wizard, living or not")
    injuries = {row.name for row in state.rules.tables.injuries}
    for figure in state.everyone:
        if figure.role != Role.APPRENTICE and len(figure.profile) < len(Stat):
            node["figures"].refuse(f"{figure.name} needs all six stats in its profile")
        if unknown := [injury.name for injury in state.injuries_of(figure) if injury.name not in injuries]:
            node["injuries"].refuse(f"there is no injury called “{unknown[0]}”")
    if any(advance.figure_id and not advance.stat for advance in state.advances):
        node["advances"].refuse("one that is to a figure needs a stat")
    tables = {held.effects.table for held in state.working} - {"", *state.rules.tables.finds}
    if not all(map(state.catalogue.tables.get, tables)):
        node["items"].refuse("a base names a dice table that this edition does not have")
    if any(figure_card(state, figure).stat(Stat.HEALTH).effective > MOST_HEALTH for figure in state.figures):
        node["figures"].refuse(f"a figure can have {MOST_HEALTH} Health at most")


def revisions_in(written: list[dict[str, Any]]) -> set[int]:
    """The ids of every set of rules that these warbands have played under."""
    changes = (change for warband in written for entry in warband["journal"] for change in entry["changes"])
    sides = (side for change in changes for side in (change["before"], change["after"]))
    return {row["revision"] for row in (*written, *sides) if row and "revision" in row}
