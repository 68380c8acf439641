"""A Frostgrave campaign's past, for the gazette and the yearbook."""

from collections import defaultdict
from collections.abc import Collection
from copy import copy
from dataclasses import replace
from datetime import date, timedelta
from functools import cached_property, partial
from uuid import UUID

from django.utils import timezone

from campaigns.models import Campaign
from campaigns.rules._annals import Annals, Listing, Moment, PastRank, Profile, Vocabulary
from campaigns.rules._fortunes import Fortune
from campaigns.rules._history import History
from campaigns.season._as_it_left import Row
from campaigns.season._fortunes import WarbandFortunes, record_of
from campaigns.season.history import Ledger, _ledgers, _totals_on
from campaigns.season.standings import League
from warbands.models import Departure, Injury, Item, ItemKind, KnownSpell, Role, Warband
from warbands.roster.careers import Career

_NEVER = date.max
_EVE = _NEVER - timedelta(days=1)
_ROLES = list(Role.values)
_TREASURES = (ItemKind.WEAPON, ItemKind.ARMOUR, ItemKind.MAGIC_ITEM)


class WarbandAnnals(Annals):
    words = Vocabulary(
        motto="All the news from the frozen city",
        side="warband",
        game="game",
        chief="wizard",
        fallen="The fallen",
        finds="Out of the ruins",
        roll_of_honour="Those who did not come back from the ruins.",
        fell="Fell",
        found="Found",
        loss=("death", "deaths"),
        deaths_are_final=True,
    )

    def __init__(self, campaign: Campaign) -> None:
        self._campaign, self._league = campaign, League(campaign)

    @property
    def score_heading(self) -> str:
        return self._campaign.scoring.heading

    @cached_property
    def _everyone(self) -> WarbandFortunes:
        return WarbandFortunes(self._campaign)

    def names(self) -> dict[UUID, str]:
        past = self._everyone.as_it_left
        return {
            row["id"]: row["name"] for row in past.rows(Warband.objects.filter(pk__in=past.warbands), "name")
        }

    def fortunes(self, members: Collection[UUID] | None = None) -> list[Fortune]:
        return (self._everyone if members is None else WarbandFortunes(self._campaign, members)).all()

    @cached_property
    def _ledgers(self) -> dict[UUID, Ledger]:
        return _ledgers(list(self._league.contenders))

    @cached_property
    def _meetings(self) -> dict[tuple[UUID, int], UUID | None]:
        return {(report.warband_id, report.number): report.meeting for report in self._league.reports}

    @cached_property
    def _joined(self) -> dict[UUID, date]:
        rows = self._campaign.enrolments.values_list("warband", "joined")
        return {warband: timezone.localdate(joined) for warband, joined in rows}

    def table_at(self, moment: Moment) -> list[PastRank]:
        """Rank, with the standings' own code, a copy of the season whose later games are put off for ever.

        Days alone cannot part the rounds: two can share a day, and a result can come in late.
        """
        today = self._league
        histories = {key: self._history_at(moment, key, whole) for key, whole in today.histories.items()}
        seen = {key: [game for game in each.games if game.day != _NEVER] for key, each in histories.items()}
        days = {(key, game.day) for key, games in seen.items() for game in games}
        numbers = {(key, game.number) for key, games in seen.items() for game in games}
        joined, ledgers = self._joined, self._ledgers
        then = copy(today)
        vars(then).update(
            histories=histories,
            contenders={
                key: one
                for key, one in today.contenders.items()
                if seen.get(key) or (key in seen and joined.get(key, _NEVER) < moment.until)
            },
            honours=[honour for honour in today.honours if honour.given_on < moment.until],
            _departed=[one for one in today._departed if (one.warband, one.day) in days],
            _successions=[new for new in today._successions if (new.warband, new.game) in numbers],
        )
        if self._campaign.scoring.ranks_on_items and not then.counts_items_on(_EVE):
            return []  # what items were worth then is not kept
        table = then.table_on(_EVE, partial(_totals_on, then, ledgers, _EVE))
        return [PastRank(one.id, rank, tally.score, len(seen[one.id])) for rank, one, tally in table]

    def _history_at(self, moment: Moment, warband: UUID, history: History) -> History:
        meetings = self._meetings

        def put_off(number: int, day: date) -> date:
            return day if moment.has_seen(meetings.get((warband, number)), day) else _NEVER

        void_days = {number: put_off(number, day) for number, day in history.left_over_days.items()}
        return replace(
            history,
            games=[game._replace(day=put_off(game.number, game.day)) for game in history.games],
            left_over_days=void_days,
            left_over=list(zip(void_days.values(), (xp for _, xp in history.left_over), strict=True)),
        )

    def profiles(self) -> dict[UUID, Profile]:
        past = self._everyone.as_it_left
        theirs = {"warband__in": past.warbands}
        injuries = defaultdict(list)
        for injury in past.rows(Injury.objects.filter(**theirs), "figure", "name", "cured", "withdrawn"):
            if not (injury["cured"] or injury["withdrawn"]):
                injuries[injury["figure"]].append(injury["name"])
        figures = defaultdict(list)
        for figure in sorted(self._everyone.figures, key=lambda figure: _ROLES.index(figure["role"])):
            if figure["departure"] in ("", Departure.TRANSCENDED):
                figures[figure["warband"]].append(self._described(figure, injuries[figure["id"]]))
        belongings: dict[UUID, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        spells = KnownSpell.objects.filter(**theirs).order_by("name")
        for spell in past.rows(spells, "warband", "name", "forgotten"):
            if not spell["forgotten"]:
                belongings[spell["warband"]]["Spells"].append(spell["name"])
        items = Item.objects.filter(**theirs, kind__in=(*_TREASURES, ItemKind.BASE))
        for item in past.rows(items, "warband", "name", "kind", "gone"):
            if not item["gone"]:
                heading = "Base" if item["kind"] == ItemKind.BASE else "Prized"
                belongings[item["warband"]][heading].append(item["name"])
        final = self._league.final
        schools = {row.entrant: row.labels["school_key"] for row in (final.rows if final else ())}
        return {
            warband: Profile(
                emblem=schools.get(warband, "banner"),
                roster=Listing("The warband", figures[warband]),
                belongings=[
                    (heading, ", ".join(dict.fromkeys(names)))
                    for heading, names in sorted(belongings[warband].items())
                ],
            )
            for warband in self._joined
        }

    def _described(self, figure: Row, injuries: list[str]) -> tuple[str, str]:
        career = Career(self._everyone.outings_of(figure))
        notes = [
            figure["type_name"] if figure["type_name"] != figure["name"] else "",
            figure["departure"],
            record_of(career) if career.games else "",
            *dict.fromkeys(injuries),
        ]
        return figure["name"], ", ".join(filter(None, notes))
