"""The table of an ended campaign of either kind. Only reopening it, or deleting an account, changes it."""

from collections.abc import Collection
from datetime import date
from typing import Annotated, Any
from uuid import UUID

from pydantic import Field, TypeAdapter

from campaigns.models import Campaign, FinalTable
from common.api import Body
from common.transfer.columns import Links
from common.transfer.documents import Node
from common.users import User

_Figure = Annotated[int, Field(ge=-(10**15), le=10**15)]


class FinalRow(Body):
    # The id of the warband or kingdom.
    entrant: UUID
    rank: int = Field(ge=1)
    name: str
    player: str
    # The id of the user whose name `player` is. It does not travel in files.
    account: int | None = None
    # Each kind of campaign chooses the keys of these two.
    figures: dict[str, _Figure]
    labels: dict[str, str] = {}
    # What the score is the sum of, and those parts of it that an organiser gave.
    working: list[tuple[str, _Figure]] = []
    bonuses: list[tuple[str, _Figure]] = []
    # The number of each game that the scoring left out, with the reason.
    uncounted: list[tuple[_Figure, str]] = []
    transcended_on: date | None = None

    @property
    def ranked_by(self) -> str:
        """The key of the figure that decided the table."""
        return self.labels.get("ranked_by", "score")

    @property
    def has_played(self) -> bool:
        return any(self.figures.get(name) for name in ("games", "wins", "draws", "losses"))


class FinalTitle(Body):
    name: str
    why: str = ""
    holders: list[UUID]


class Final(Body):
    """Its rows are in rank order."""

    rows: list[FinalRow]
    titles: list[FinalTitle] = []
    # A sentence for each title that too many shared. It names sides, and no player.
    withheld: list[str] = []
    # How many sides played and then left.
    leavers: _Figure = 0

    @property
    def champions(self) -> list[FinalRow]:
        return [row for row in self.rows if row.rank == 1 and row.has_played]


def final_of(campaign: Campaign) -> Final | None:
    if not campaign.ended_on:
        return None
    contents = FinalTable.objects.filter(pk=campaign.pk).values_list("contents", flat=True).first()
    return None if contents is None else Final.model_validate(contents)


def store_final(campaign: Campaign, final: Final) -> None:
    FinalTable.objects.update_or_create(
        campaign_id=campaign.pk, defaults={"contents": final.model_dump(mode="json")}
    )


def discard_final(campaign: Campaign) -> None:
    FinalTable.objects.filter(pk=campaign.pk).delete()


def rename_player(user: User, alias: str, entrants: Collection[UUID]) -> None:
    """Put `alias` in the rows that bear the user's name, and in those of `entrants`, which are theirs now."""
    owned = set(map(str, entrants))

    def theirs(contents: dict[str, Any]) -> list[dict[str, Any]]:
        return [row for row in contents["rows"] if row["account"] == user.pk or row["entrant"] in owned]

    # Every campaign's, since a warband may have changed hands since its campaign ended.
    tables = FinalTable.objects.values_list("pk", "contents").iterator()
    naming = [pk for pk, contents in tables if theirs(contents)]
    for table in FinalTable.objects.filter(pk__in=naming).order_by("pk").select_for_update():
        for row in theirs(table.contents):
            row["player"], row["account"] = alias, None
        table.save()


def write_final(campaign: Campaign) -> dict[str, Any] | None:
    """Return the `final_table` of the campaign's file."""
    final = final_of(campaign)
    return final.model_dump(mode="json", exclude={"rows": {"__all__": {"account"}}}) if final else None


def restore_final(
    campaign: Campaign,
    node: Node,
    links: Links,
    *,
    by: User,
    figures: Collection[str],
    labels: Collection[str],
) -> None:
    """Store a file's `final_table`, once the rest of its campaign is in. Each row needs every key."""
    kind = campaign.its_kind
    if node.value is None:
        if campaign.ended_on:  # in a file from before tables were stored
            store_final(campaign, kind.final_table(campaign))
        return
    if not campaign.ended_on:
        node.refuse("only a campaign that has ended has one")
    final = _read_final(node, links, kind=kind.member_word, by=by, figures=figures, labels=labels)
    present = kind.present().filter(campaign=campaign.pk).values_list(kind.id_path, flat=True)
    if {row.entrant for row in final.rows} != set(present):
        node["rows"].refuse(f"it should have one for each {kind.member_word} that has not left")
    store_final(campaign, final)


def _read_final(
    node: Node, links: Links, *, kind: str, by: User, figures: Collection[str], labels: Collection[str]
) -> Final:
    final = node.read(TypeAdapter(Final))
    for row, written in zip(final.rows, node["rows"].each(len(final.rows)), strict=True):
        for part, names in (("figures", figures), ("labels", labels)):
            if missing := [name for name in names if name not in getattr(row, part)]:
                written.get(part).refuse(f"it needs “{missing[0]}”")
        row.entrant = links.find(kind, written["entrant"])
        row.account = by.pk if row.player == by.get_username() else None
    entrants = {row.entrant for row in final.rows}
    if len(entrants) < len(final.rows):
        node["rows"].refuse(f"a {kind} can have only one")
    for title, written in zip(final.titles, node.get("titles", []).each(len(final.titles)), strict=True):
        title.holders = [links.find(kind, holder) for holder in written["holders"].each(len(entrants))]
        if not entrants.issuperset(title.holders):
            written["holders"].refuse("each should have a row in the table")
    return final
