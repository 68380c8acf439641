"""Working out what the first release did not store, once, when its database or one of its files is opened.

Migrations call this with their own models, so it uses their fields and none of their methods. It is the one
place that reads old wording, to turn it into facts. It changes no treasury and no territory's holder.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import Any
from uuid import UUID

from django.apps.registry import Apps

from campaigns.kingdoms.rules._land import Board, DeedKind
from campaigns.kingdoms.rules.amounts import NOTHING, Points
from common.refusals import Refusal

_PHONE = re.compile(r".* Tapped on (.{1,150})'s phone\.", re.DOTALL)
_AMOUNT = r"≈?(\d[\d,]*(?:\.\d+)?[⅓⅔]?)(?:, | and |$)"


def phone_in(summary: str) -> str:
    """Return the username that ends a tap's summary, if one does."""
    return found[1] if (found := _PHONE.fullmatch(summary)) else ""


def trace_deeds(apps: Apps, campaign_id: UUID, database: str = "default") -> None:
    """Write the campaign's deeds from its journals and reports, and lapse the stakes that should have."""
    past = _Past(apps, campaign_id, database)
    past.deed_model.objects.using(database).bulk_create(past.deeds())
    for battle in past.battles:
        holder = battle.territory_id and past.territories[battle.territory_id].holder_id
        if not battle.outcome and holder and holder not in past.sides[battle.pk].values():
            battle.territory_id, battle.lapsed_stake_id = None, battle.territory_id
            battle.save(update_fields=["territory", "lapsed_stake"])
            battle.forces.update(agreed=False, asked_again=True)


class _Past:
    def __init__(self, apps: Apps, campaign_id: UUID, database: str) -> None:
        def rows(model: str, way: str = "campaign") -> Any:
            return (
                apps.get_model("kingdoms", model)
                ._default_manager.using(database)
                .filter(**{way: campaign_id})
            )

        self.campaign_id, self.deed_model = campaign_id, apps.get_model("kingdoms", "Deed")
        self.territories = rows("Territory").in_bulk()
        self.battles = list(rows("Battle").select_related("round"))
        self.left = list(rows("Kingdom").filter(has_left=True))
        self.entries = {entry.pk: entry for entry in rows("Entry", "kingdom__campaign").order_by("pk")}
        self.undone = {entry.undoes_id for entry in self.entries.values()}
        self.moved_land = {entry.battle_id for entry in self.entries.values() if entry.land}
        self.sides: dict[UUID, dict[str, UUID]] = defaultdict(dict)
        for battle, role, kingdom in rows("Force", "battle__campaign").values_list(
            "battle", "role", "kingdom"
        ):
            self.sides[battle][role] = kingdom
        # The board as the deeds give it, and as the journals had it at the same moment.
        self.board = Board()
        self.held: dict[UUID, Counter[UUID]] = defaultdict(Counter)
        self.gained_as: dict[UUID, str] = {}
        self.round_number = 0

    def deeds(self) -> Iterator[Any]:
        for _, make, subject in sorted(self._moments(), key=lambda moment: moment[0]):
            yield from make(subject)
        for key, territory in self.territories.items():
            yield from self._carry_over(key, territory.holder_id)

    def _moments(self) -> list[tuple[datetime, Any, Any]]:
        moments: list[tuple[datetime, Any, Any]] = [
            (battle.reported_at, self._report, battle) for battle in self.battles if battle.outcome
        ]
        payments: dict[int, list[Any]] = defaultdict(list)
        last_seen = {kingdom.pk: kingdom.founded for kingdom in self.left}
        for entry in self.entries.values():
            moments.append((entry.created, self._entry, entry))
            if entry.cause == "income" and entry.pk not in self.undone:
                payments[entry.round_number].append(entry)
            if entry.cause not in ("undo", "battle") or (entry.land > 0 and entry.pk not in self.undone):
                last_seen[entry.kingdom_id] = entry.created
        for battle in self.battles:
            for key in self.sides[battle.pk].values() if battle.outcome else ():
                last_seen[key] = max(battle.reported_at, last_seen.get(key, battle.reported_at))
        moments += [(paid[0].created, self._income, paid) for paid in payments.values()]
        # Leaving left no trace unless it gave up land, so it goes after the last sign of the kingdom.
        return moments + [(last_seen[kingdom.pk], self._leaving, kingdom.pk) for kingdom in self.left]

    def _deed(self, kind: DeedKind, territory: UUID | None, kingdom: UUID | None, **details: Any) -> Any:
        details = {"round_number": self.round_number, "amount": NOTHING} | details
        deed = self.deed_model(
            campaign_id=self.campaign_id, kind=kind, territory_id=territory, kingdom_id=kingdom, **details
        )
        self.board.play(deed)
        return deed

    def _holder(self, territory: UUID) -> UUID | None:
        return next((kingdom for kingdom, count in self.held[territory].items() if count > 0), None)

    def _carry_over(self, territory: UUID, holder: UUID | None) -> Iterator[Any]:
        if self.board.holders.get(territory) != holder:
            yield self._deed(DeedKind.CARRIED_OVER, territory, holder)

    def _entry(self, entry: Any) -> Iterator[Any]:
        self.round_number = max(self.round_number, entry.round_number)
        territory = self.entries.get(entry.undoes_id, entry).territory_id
        if not (entry.land and territory):
            return
        self.held[territory][entry.kingdom_id] += entry.land
        if entry.land > 0:
            self.gained_as[territory] = entry.summary
        if entry.cause != "territory":
            return
        if entry.land < 0 and entry.summary.endswith(", on leaving the campaign"):
            yield from self._leaving(entry.kingdom_id)
            yield self._deed(DeedKind.RETURN, None, entry.kingdom_id)
        else:
            yield self._deed(
                DeedKind.GRANT, territory, self._holder(territory), round_number=entry.round_number
            )

    def _leaving(self, kingdom: UUID) -> Iterator[Any]:
        yield self._deed(DeedKind.LEAVING, None, kingdom)

    def _report(self, battle: Any) -> Iterator[Any]:
        sides, territory = self.sides[battle.pk], battle.territory_id
        if (
            territory
            and self._holder(territory) not in (None, *sides.values())
            and battle.pk not in self.moved_land
        ):
            territory = None  # a third kingdom had it by then, so the battle did not decide it
        number = battle.round.number if battle.round else self.round_number
        yield self._deed(
            DeedKind.REPORT, territory, sides.get(battle.outcome), battle=battle, round_number=number
        )

    def _income(self, paid: list[Any]) -> Iterator[Any]:
        entries = {entry.kingdom_id: entry for entry in paid}
        for key, territory in self.territories.items():
            holder = self._holder(key)
            if amount := self._yield_of(territory, entries.get(holder)) if holder else territory.income:
                yield from self._carry_over(key, holder)
                yield self._deed(
                    DeedKind.INCOME, key, holder, amount=amount, round_number=paid[0].round_number
                )

    def _yield_of(self, territory: Any, entry: Any) -> Points:
        """What a territory added to an entry of income, which may not be what it pays now."""
        if entry is None:
            return NOTHING
        listing = re.search(f"(?:: |, | and ){re.escape(territory.name)} {_AMOUNT}", entry.summary)
        if listing and "≈" not in listing[0]:
            try:
                return Points.parse(listing[1])
            except Refusal:
                return NOTHING
        is_renamed = territory.name not in self.gained_as.get(territory.pk, "")
        return max(NOTHING, min(territory.income, entry.amount)) if listing or is_renamed else NOTHING
