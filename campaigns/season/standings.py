from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from uuid import UUID

from campaigns.models import Campaign, Enrolment, Honour, Status
from campaigns.rules.scoring import Played, Tally, ranks
from campaigns.season.games import Reported, Season
from warbands.models import Action, Departure, Entry, Figure, Warband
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


class League(Season):
    """A season, ranked."""

    @cached_property
    def entrants(self) -> list[Enrolment]:
        return [enrolment for enrolment in self.enrolments.values() if enrolment.status != Status.LEFT]

    @cached_property
    def played(self) -> dict[UUID, list[Played]]:
        by_warband = defaultdict(list)
        for report in self.counted_reports:
            by_warband[report.warband_id].append(self._played(report))
        return by_warband

    def _played(self, report: Reported) -> Played:
        view = self.game_of(report)
        own = next((side for side in view.sides if side.report is report), None) if view else None
        player = self.enrolments[report.warband_id].player
        return Played(
            number=report.number,
            day=(view.day if view else None) or report.played_on,
            xp=report.xp,
            treasures=report.treasures,
            outcome=own.outcome if own else None,
            met_a_member=bool(view and any(member.player != player for member in view.members)),
        )

    @cached_property
    def honours(self) -> list[Honour]:
        return list(Honour.objects.filter(enrolment__campaign=self.campaign))

    @cached_property
    def departures(self) -> list[tuple[Figure, Played]]:
        """Those who died or transcended in one of the campaign's games, the latest first."""
        figures = Figure.objects.filter(
            warband__enrolments__campaign=self.campaign, departure__in=(Departure.DIED, Departure.TRANSCENDED)
        ).only("warband_id", "name", "type_name", "role", "departure", "left_after_game")
        games = {
            (warband_id, game.number): game for warband_id, played in self.played.items() for game in played
        }
        found = ((figure, games.get((figure.warband_id, figure.left_after_game or 0))) for figure in figures)
        return sorted(
            ((figure, game) for figure, game in found if game), key=lambda pair: pair[1].day, reverse=True
        )

    @cached_property
    def levels_lost(self) -> Counter[tuple[UUID, int]]:
        """With a wizard, by warband and game number. They keep their points."""
        lost: Counter[tuple[UUID, int]] = Counter()
        if self.campaign.scoring.per_level:
            successions = Entry.objects.standing().filter(
                action=Action.SUCCESSION, warband__enrolments__campaign=self.campaign
            )
            for warband_id, game, levels in successions.values_list("warband", "game", "levels"):
                lost[warband_id, game] -= levels
        return lost

    @cached_property
    def standings(self) -> list[Standing]:
        return self.standings_on(date.max, Enrolment.totals)

    def standings_on(self, day: date, totals: Callable[[Enrolment], Mapping[str, int]]) -> list[Standing]:
        bonuses = defaultdict(list)
        for honour in self.honours:
            if honour.points and honour.given_on <= day:
                bonuses[honour.enrolment_id].append(Part(honour.reason, honour.points))
        transcended = {
            figure.warband_id: game.day
            for figure, game in self.departures
            if figure.departure == Departure.TRANSCENDED and game.day <= day
        }
        void: Counter[UUID] = Counter()
        for report in self.reports:
            if self.is_left_over(report) and report.played_on <= day:
                void[report.warband_id] += report.xp
        tallies = []
        for enrolment in self.entrants:
            figures = totals(enrolment)
            games = [game for game in self.played[enrolment.warband_id] if game.day <= day]
            tallies.append(
                Tally(
                    self.campaign.scoring,
                    games,
                    xp_earned=figures["xp_earned"],
                    xp_brought=enrolment.xp_brought,
                    xp_void=void[enrolment.warband_id],
                    level=figures["level"],
                    levels_lost=sum(self.levels_lost[enrolment.warband_id, game.number] for game in games),
                    gold=figures["gold"],
                    bonuses=bonuses[enrolment.pk],
                    transcended_on=transcended.get(enrolment.warband_id),
                )
            )
        rows = map(Standing, ranks([tally.sort_key for tally in tallies]), self.entrants, tallies)
        return sorted(rows, key=lambda row: row.rank)

    def sorted_by(self, column: str) -> list[Standing]:
        """Each keeps its rank."""
        return (
            sorted(self.standings, key=lambda row: -getattr(row.tally, column))
            if column in COLUMNS
            else self.standings
        )

    def titles(self) -> list[Title]:
        """Those that an organiser gave, then those that the figures give."""
        by_pk = {enrolment.pk: enrolment for enrolment in self.entrants}
        given = [
            Title(h.reason, [by_pk[h.enrolment_id]])
            for h in self.honours
            if h.is_title and h.enrolment_id in by_pk
        ]
        casts: Counter[UUID] = Counter()
        kills: Counter[UUID] = Counter()
        for report in self.counted_reports:
            casts[report.warband_id] += report.tallies.get("spell_cast", 0)
            kills[report.warband_id] += sum(
                count for key, count in report.tallies.items() if key.endswith("_killed")
            )
        dead = Counter(
            figure.warband_id for figure, _ in self.departures if figure.departure == Departure.DIED
        )
        contests: dict[str, tuple[str, Callable[[Standing], int]]] = {
            "Hoarder": ("Most treasures", lambda row: row.tally.treasure),
            "Conqueror": ("Most wins", lambda row: row.tally.wins),
            "Spellslinger": ("Most spells cast", lambda row: casts[row.warband.pk]),
            "Slayer": ("Most kills", lambda row: kills[row.warband.pk]),
            "Moneybags": ("Most gold", lambda row: row.tally.gold if row.tally.games else 0),
            "Gravedigger": ("Most dead", lambda row: dead[row.warband.pk]),
        }
        earned = []
        for name, (why, measure) in contests.items():
            best = max(map(measure, self.standings), default=0)
            holders = [row.enrolment for row in self.standings if measure(row) == best]
            if best > 0 and len(holders) <= _MOST_HOLDERS:
                earned.append(Title(name, holders, f"{why}: {best:,}"))
        return given + earned


_MOST_HOLDERS = 3  # a title that many share is no distinction


def standings(campaign: Campaign) -> list[Standing]:
    return League(campaign).standings
