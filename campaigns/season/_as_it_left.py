"""A campaign's warbands as it last saw them. What one did after it left or finished is its own affair."""

from collections import defaultdict
from collections.abc import Collection
from functools import cached_property
from typing import Any
from uuid import UUID

from django.db.models import IntegerField, OuterRef, QuerySet, Subquery
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from campaigns.models import Campaign, Enrolment, Status
from warbands.models import Entry

Row = dict[str, Any]


class AsItLeft:
    def __init__(self, campaign: Campaign, warbands: Collection[UUID] | None = None) -> None:
        enrolments = campaign.enrolments.order_by()
        self._enrolments = enrolments if warbands is None else enrolments.filter(warband__in=warbands)

    @property
    def warbands(self) -> QuerySet[Enrolment, Any]:
        """Their ids, as a subquery."""
        return self._enrolments.values("warband")

    @cached_property
    def later_entries(self) -> list[tuple[int, list[Row]]]:
        """The id and changes of each entry since its warband left, the latest first."""
        away = self._enrolments.exclude(status=Status.ACTIVE)
        last = away.filter(warband=OuterRef("warband")).values(
            last=Cast(KT("final__position"), IntegerField())
        )
        entries = Entry.objects.filter(warband__in=away.values("warband"), position__gt=Subquery(last))
        return list(entries.order_by("-position").values_list("pk", "changes"))

    @cached_property
    def _changes_since(self) -> dict[str, list[Row]]:
        by_row = defaultdict(list)
        for _, changes in self.later_entries:
            for taken in reversed(changes):
                by_row[taken["id"]].append(taken)
        return by_row

    def rows(self, rows: QuerySet[Any], *fields: str) -> list[Row]:
        """Return those fields as they were, without the rows that have been made since."""
        found = []
        for row in rows.values("id", *fields):
            befores = [taken["before"] for taken in self._changes_since.get(str(row["id"]), ())]
            if None not in befores:
                for before in befores:
                    row.update({name: before[name] for name in fields if name in before})
                found.append(row)
        return found
