"""A season, ranked. Once it has ended, its table and titles are the stored ones."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from campaigns.models import Campaign, Enrolment, Honour, Status
from campaigns.rules._history import History
from campaigns.rules._titles import (
    Feats,
    Showing,
    about_leavers,
    about_showings,
    earned_titles,
    withheld_titles,
)
from campaigns.rules.scoring import Played, Tally, ranks
from campaigns.season._partings import NewWizard, Parting, new_wizards_in, partings_in
from campaigns.season._placings import Contender, Placing, everyone_in, final_row, placing_from
from campaigns.season._worth import worth_of_active
from campaigns.season.final import Final, FinalTitle, final_of
from campaigns.season.games import Season, read_histories
from warbands.models import Departure, Warband
from warbands.rules.stats import Part

# What the table can be sorted on, besides rank, with each column's heading.
COLUMNS = {
    "games": "Games",
    "wins": "Wins",
    "treasure": "Treasures",
    "gold": "Gold",
    "level": "Level",
    "experience": "XP",
}


@dataclass(frozen=True)
class Standing:
    rank: int
    enrolment: Enrolment
    tally: Tally

    @property
    def warband(self) -> Warband:
        return self.enrolment.warband


@dataclass(frozen=True)
class Title:
    name: str
    holders: list[Enrolment]
    why: str = ""


class Departed(NamedTuple):
    enrolment: Enrolment
    day: date
    departure: str
    name: str
    type_name: str
    figure: UUID | None = None


class League(Season):
    """`table` and `honoured` are plain values, and quick. `standings` and `titles` give them with models."""

    @cached_property
    def final(self) -> Final | None:
        return final_of(self.campaign)

    @cached_property
    def _everyone(self) -> list[Contender]:
        return everyone_in(self.campaign)

    @cached_property
    def contenders(self) -> dict[UUID, Contender]:
        """By warband id, in order of name, without those that left."""
        return {one.id: one for one in self._everyone if not one.has_left}

    @cached_property
    def entrants(self) -> list[Enrolment]:
        """Kept only as a released name. The site uses `contenders`."""
        return [enrolment for enrolment in self.enrolments.values() if enrolment.status != Status.LEFT]

    @cached_property
    def histories(self) -> dict[UUID, History]:
        players = self.campaign.enrolments.values_list("warband", "kept_for", "warband__owner__username")
        return read_histories(self.campaign, {key: kept_for or owner for key, kept_for, owner in players})

    @cached_property
    def played(self) -> dict[UUID, list[Played]]:
        return {key: history.games for key, history in self.histories.items()}

    @cached_property
    def honours(self) -> list[Honour]:
        return list(Honour.objects.filter(enrolment__campaign=self.campaign))

    @cached_property
    def _departed(self) -> list[Parting]:
        return partings_in(self.campaign)

    @cached_property
    def departures(self) -> list[Departed]:
        """Those who died or transcended in one of the campaign's games, the latest first."""
        return [Departed(self.enrolments[row[0]], *row[1:]) for row in self._departed]

    @cached_property
    def _successions(self) -> list[NewWizard]:
        """Those whose lost levels keep their points. One that came after its warband finished lost none."""
        if not self.campaign.scoring.per_level:
            return []
        last = {key: one.last_position for key, one in self.contenders.items() if one.last_position}
        return [
            new
            for new in new_wizards_in(self.campaign)
            if new.position <= last.get(new.warband, new.position)
        ]

    @cached_property
    def levels_lost(self) -> dict[UUID, Counter[int]]:
        """With a wizard, by warband and game number. Kept only as a released name."""
        lost: dict[UUID, Counter[int]] = defaultdict(Counter)
        for new in self._successions:
            lost[new.warband][new.game] -= new.levels
        return lost

    @cached_property
    def table(self) -> list[Placing]:
        """In rank order."""
        if self.final is None:
            return self.table_on(date.max, lambda contender: contender.totals)
        scoring, contenders = self.campaign.scoring, self.contenders
        return [placing_from(row, contenders[row.entrant], scoring) for row in self.final.rows]

    @cached_property
    def _worth(self) -> dict[UUID, int]:
        """What each warband's items would sell for."""
        return {key: one.final_worth for key, one in self.contenders.items()} | worth_of_active(self.campaign)

    def counts_items_on(self, day: date) -> bool:
        """Their worth is known only as it is now, so a table from before the latest game leaves them out."""
        if not self.campaign.scoring.counts_items:
            return False
        return day == date.max or all(game.day <= day for key in self.contenders for game in self.played[key])

    def table_on(self, day: date, totals: Callable[[Contender], Mapping[str, int]]) -> list[Placing]:
        scoring, bonuses, lost = self.campaign.scoring, defaultdict(list), Counter[UUID]()
        for honour in self.honours:
            if honour.points and honour.given_on <= day:
                bonuses[honour.enrolment_id].append(Part(honour.reason, honour.points))
        transcended = {
            parting.warband: parting.day
            for parting in self._departed
            if parting.departure == Departure.TRANSCENDED and parting.day <= day
        }
        for new in self._successions:
            if new.day <= day:
                lost[new.warband] -= new.levels
        # The stored sums serve unless some games are to be left out.
        counts_all = day == date.max and not scoring.has_limits
        worth = self._worth if self.counts_items_on(day) else {}
        tallies = []
        for key, contender in self.contenders.items():
            games, xp_void = [], contender.sums.xp_void
            if not counts_all:
                games = [game for game in self.histories[key].games if game.day <= day]
                xp_void = sum(xp for played_on, xp in self.histories[key].left_over if played_on <= day)
            figures = totals(contender)
            tallies.append(
                Tally(
                    scoring,
                    games,
                    xp_earned=figures["xp_earned"],
                    xp_brought=contender.xp_brought,
                    xp_void=xp_void,
                    level=figures["level"],
                    levels_lost=lost.get(key, 0),
                    gold=figures["gold"],
                    bonuses=bonuses[contender.enrolment_id],
                    transcended_on=transcended.get(key),
                    sums=contender.sums if counts_all else None,
                    worth=worth.get(key),
                    head_start=contender.head_start,
                )
            )
        rows = map(Placing, ranks([tally.sort_key for tally in tallies]), self.contenders.values(), tallies)
        return sorted(rows, key=lambda row: row.rank)

    def table_by(self, column: str) -> list[Placing]:
        """Each keeps its rank."""
        if column not in COLUMNS:
            return self.table
        return sorted(self.table, key=lambda row: -getattr(row.tally, column))

    @cached_property
    def honoured(self) -> list[FinalTitle]:
        """The titles that an organiser gave, then those that the figures give."""
        if self.final is not None:
            return self.final.titles
        warbands = {contender.enrolment_id: key for key, contender in self.contenders.items()}
        given = [
            FinalTitle(name=honour.reason, holders=[warbands[honour.enrolment_id]])
            for honour in self.honours
            if honour.is_title and honour.enrolment_id in warbands
        ]
        return given + [
            FinalTitle(name=name, why=why, holders=[self.table[place].contender.id for place in places])
            for name, why, places in earned_titles(self._feats)
        ]

    @cached_property
    def _feats(self) -> list[Feats]:
        """In the table's order."""
        dead = Counter(parting.warband for parting in self._departed if parting.departure == Departure.DIED)
        return [
            Feats(
                tally.treasure,
                tally.wins,
                one.sums.casts,
                one.sums.kills,
                tally.gold - tally.head_start.gold if tally.games else 0,
                dead.get(one.id, 0),
            )
            for _, one, tally in self.table
        ]

    def left_out_of_titles(self, *, for_members: bool = False) -> list[str]:
        """Say who and what the titles pass over. Only members are told the names of those that left."""
        sides = [
            Showing(one.name, tally.games, len(tally.uncounted), tally.head_start.gold)
            for _, one, tally in self.table
        ]
        leavers = about_leavers(len(self._leavers), self._leavers if for_members else ())
        return [*self._withheld, *about_showings(sides), *leavers]

    @cached_property
    def _withheld(self) -> list[str]:
        if self.final is not None:
            return self.final.withheld
        return list(withheld_titles(self._feats, [row.contender.name for row in self.table]))

    @cached_property
    def _leavers(self) -> list[str]:
        return [one.name for one in self._everyone if one.has_left and one.sums.games]

    def named_titles(self) -> list[tuple[str, list[str], str]]:
        """Return each title's name, its holders' names and its reason."""
        names = {row.contender.id: row.contender.name for row in self.table}
        return [(title.name, [names[key] for key in title.holders], title.why) for title in self.honoured]

    def as_final(self) -> Final:
        rows = list(map(final_row, self.table))
        return Final(
            rows=rows,
            titles=self.honoured,
            withheld=self._withheld,
            leavers=len(self._leavers),
        )

    def _standing(self, row: Placing) -> Standing:
        enrolment = self.enrolments[row.contender.id]
        if self.final is not None:  # copies, which bear the names that it ended with
            enrolment, warband = copy(enrolment), copy(enrolment.warband)
            enrolment.warband, warband.name = warband, row.contender.name
            if enrolment.player != row.contender.player:
                enrolment.kept_for = row.contender.player
        return Standing(row.rank, enrolment, row.tally)

    @cached_property
    def standings(self) -> list[Standing]:
        return list(map(self._standing, self.table))

    def standings_on(self, day: date, totals: Callable[[Enrolment], Mapping[str, int]]) -> list[Standing]:
        """Kept only as a released name. The site uses `table_on`."""
        table = self.table_on(day, lambda contender: totals(self.enrolments[contender.id]))
        return list(map(self._standing, table))

    def sorted_by(self, column: str) -> list[Standing]:
        """Kept only as a released name. The site uses `table_by`."""
        return list(map(self._standing, self.table_by(column)))

    def titles(self) -> list[Title]:
        """Kept only as a released name. The site uses `honoured`."""
        holders = {row.warband.pk: row.enrolment for row in self.standings}
        return [Title(t.name, [holders[key] for key in t.holders], t.why) for t in self.honoured]


def standings(campaign: Campaign) -> list[Standing]:
    return League(campaign).standings
