"""Making the board, the journals and the stakes follow the deeds. The caller holds the campaign's lock."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Q

from campaigns.kingdoms.models import (
    Battle,
    Cause,
    ChangeKind,
    Deed,
    EntryKind,
    Kingdom,
    KingdomsCampaign,
    Territory,
)
from campaigns.kingdoms.rules._land import Board, DeedKind, Move
from campaigns.kingdoms.services._notes import note
from campaigns.kingdoms.services.journal import book, current_round, reverse_entry
from common.users import User

_HOW: dict[str, str] = {
    DeedKind.GRANT: "by an organiser's decision",
    DeedKind.HOMELAND: "as its homeland",
    DeedKind.REPORT: "in battle",
    DeedKind.LEAVING: "on leaving the campaign",
}


class _Line(NamedTuple):
    """One kingdom's gain (1) or loss (-1) of a territory by one deed."""

    deed: int
    territory: UUID
    kingdom: UUID
    land: int


@dataclass
class _History:
    board: Board = field(default_factory=Board)
    lines: dict[_Line, tuple[Deed, Move]] = field(default_factory=dict)
    # Each deed of income whose territory was held by another kingdom than the one that has the income.
    misplaced: list[tuple[Deed, UUID | None]] = field(default_factory=list)


def add_deed(campaign: KingdomsCampaign, kind: DeedKind, **details: Any) -> Deed:
    if details.get("round_number") is None:
        details["round_number"] = current_round(campaign)
    return campaign.deeds.create(kind=kind, **details)


@contextmanager
def following_deeds(
    campaign: KingdomsCampaign, territories: Iterable[Territory | None], *, by: User, **wording: Any
) -> Iterator[None]:
    """Around any change to these territories' deeds: books the difference that it makes to their history.

    `wording` may give the `how`, `cause` and links of the entries that the last deed adds.
    """
    wanted = {territory.pk for territory in territories if territory}
    before = _history(campaign, wanted)
    yield
    if not wanted:
        return
    after, books = _history(campaign, wanted), _Books(campaign, wanted, by)
    for line, (deed, _) in reversed(before.lines.items()):
        if line not in after.lines:
            books.take_back(line, deed)
    for line, (deed, move) in after.lines.items():
        if line not in before.lines:
            books.enter(line, deed, move, **wording)
    for deed, holder in after.misplaced:
        books.move_income(deed, holder)
    for key in wanted:
        campaign.territories.filter(pk=key).update(holder=after.board.holders.get(key))
    lapse_stakes(campaign, by=by, territory__in=wanted)
    _restore_stakes(campaign, wanted, by)


def _history(campaign: KingdomsCampaign, territories: set[UUID]) -> _History:
    history = _History()
    bearing = Q(territory__in=territories) | Q(kind__in=[DeedKind.LEAVING, DeedKind.RETURN])
    for deed in campaign.deeds.filter(bearing) if territories else ():
        holder = history.board.holders.get(deed.territory_id)
        if deed.kind == DeedKind.INCOME and deed.kingdom_id != holder:
            history.misplaced.append((deed, holder))
        for move in history.board.play(deed):
            for kingdom, land in ((move.source, -1), (move.to, 1)):
                if kingdom:
                    history.lines[_Line(deed.pk, move.territory, kingdom, land)] = (deed, move)
    return history


class _Books:
    def __init__(self, campaign: KingdomsCampaign, territories: set[UUID], by: User) -> None:
        self.kingdoms: dict[UUID | None, Kingdom] = dict(campaign.kingdoms.in_bulk().items())
        self.territories = campaign.territories.in_bulk(territories)
        self.by = by

    def enter(self, line: _Line, deed: Deed, move: Move, how: str = "", **links: Any) -> None:
        is_gain, territory = line.land > 0, self.territories[line.territory]
        other = self.kingdoms.get(move.source if is_gain else move.to)
        verb, preposition = ("Gained", "from") if is_gain else ("Lost", "to")
        rival = f" {preposition} {other.name}" if other else ""
        links = {
            "cause": Cause.BATTLE if deed.battle_id else Cause.TERRITORY,
            "battle": deed.battle,
            "round_number": deed.round_number,
        } | links
        book(
            self.kingdoms[line.kingdom],
            summary=f"{verb} {territory.name}{rival}, {how or _HOW.get(deed.kind, 'after a correction')}",
            kind=EntryKind.LAND_GAINED if is_gain else EntryKind.LAND_LOST,
            facts={"territory": territory.name, "other": other and other.name, "deed": deed.kind},
            land=line.land,
            territory=territory,
            by=self.by,
            **links,
        )

    def take_back(self, line: _Line, deed: Deed) -> None:
        standing = self.kingdoms[line.kingdom].entries.standing()
        same = standing.filter(territory=line.territory, land=line.land, battle=deed.battle_id)
        if entry := same.filter(round_number=deed.round_number).last() or same.last():
            reverse_entry(entry, by=self.by)
        else:  # history that was carried over has no entry of its own
            opposite = line._replace(land=-line.land)
            self.enter(opposite, deed, Move(line.territory, None, None), how="after a correction")

    def move_income(self, deed: Deed, holder: UUID | None) -> None:
        assert deed.territory_id
        territory = self.territories[deed.territory_id]
        was, now = self.kingdoms.get(deed.kingdom_id), self.kingdoms.get(holder)
        income = f"The income of {territory.name} for round {deed.round_number}"
        for kingdom, amount, other, fate in (
            (was, -deed.amount, now, f"goes to {now.name}" if now else "is given back"),
            (now, deed.amount, was, f"comes from {was.name}" if was else "is paid"),
        ):
            if kingdom:
                book(
                    kingdom,
                    Cause.INCOME,
                    f"{income} {fate}, after a correction",
                    amount,
                    kind=EntryKind.INCOME_MOVED,
                    facts={
                        "territory": territory.name,
                        "round": deed.round_number,
                        "other": other and other.name,
                    },
                    round_number=deed.round_number,
                    by=self.by,
                )
        deed.kingdom = now
        deed.save(update_fields=["kingdom"])


def lapse_stakes(campaign: KingdomsCampaign, *, by: User, **among: Any) -> None:
    """Take a third kingdom's territory out of each unreported battle, and ask both sides again."""
    staked = Battle.objects.filter(campaign=campaign, outcome="", territory__holder__isnull=False, **among)
    for battle in staked.select_related("territory__holder").select_for_update(of=["self"]):
        territory = battle.territory
        assert territory
        assert territory.holder
        if not battle.forces.filter(kingdom=territory.holder).exists():
            text = f"{territory.name} went to {territory.holder.name}, so it is no longer at stake"
            note(
                battle,
                text,
                by,
                ChangeKind.STAKE_LAPSED,
                territory=territory.name,
                holder=territory.holder.name,
                agreed=" ".join(battle.forces.filter(agreed=True).values_list("role", flat=True)),
            )
            battle.territory, battle.lapsed_stake = None, territory
            battle.save(update_fields=["territory", "lapsed_stake", "changes"])
            battle.forces.update(agreed=False, asked_again=True)


def _restore_stakes(campaign: KingdomsCampaign, territories: set[UUID], by: User) -> None:
    """Put a lapsed stake back once no third kingdom holds it, unless a side has chosen again."""
    lapsed = campaign.battles.filter(outcome="", territory=None, lapsed_stake__in=territories)
    for battle in lapsed.exclude(forces__agreed=True).select_related("lapsed_stake"):
        territory = battle.lapsed_stake
        assert territory
        if territory.holder_id and not battle.forces.filter(kingdom=territory.holder_id).exists():
            continue
        lapses = [change for change in battle.changes if change.get("kind") == ChangeKind.STAKE_LAPSED]
        had_agreed = lapses[-1]["facts"].get("agreed", "").split() if lapses else []
        battle.forces.filter(role__in=had_agreed).update(agreed=True)
        note(
            battle,
            f"{territory.name} is at stake again",
            by,
            ChangeKind.STAKE_RESTORED,
            territory=territory.name,
        )
        battle.territory, battle.lapsed_stake = territory, None
        battle.save(update_fields=["territory", "lapsed_stake", "changes"])
