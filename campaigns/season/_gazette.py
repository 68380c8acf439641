"""A campaign's gazette: which games belong to which issue, and each issue as the facts stand."""

import unicodedata
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property
from itertools import chain, zip_longest
from uuid import UUID

from django.utils.formats import date_format, time_format

from campaigns.models import Campaign, Gazette, Round
from campaigns.rules._annals import Moment, PastRank
from campaigns.rules._fortunes import Fortune
from campaigns.rules._issue import Brief, Coming, Issue, Photo
from campaigns.rules._newsdesk import write_issue
from campaigns.rules._phrases import Phrasebook
from campaigns.rules._round_facts import Facts
from campaigns.rules._summaries import GameSummary, Stage
from campaigns.season.final import Final, final_of
from common._portraits import PIXELS

MOST_PHOTOS = 7  # in an issue
_LONGEST_IN_TITLE = 28
_PLAIN_TITLE = "The Gazette"
_LEFT_TO_RIGHT = "\u200e"


@dataclass(frozen=True)
class ListedIssue:
    number: int
    day: date
    is_posted: bool


@dataclass(frozen=True)
class Period:
    """What one issue covers: a round, or a month of the games that no round's issue takes."""

    round: Round | None
    starts_on: date
    ends_on: date

    @property
    def name(self) -> str:
        return f"round {self.round.number}" if self.round else date_format(self.starts_on, "F Y")


def issues_of(campaign: Campaign, posted_only: bool = False) -> list[ListedIssue]:
    """Return the issues, the latest first, without writing any."""
    posted = set(campaign.gazettes.exclude(posted_at=None).values_list("round", flat=True))
    if posted_only and not posted:
        return []
    games = campaign.its_kind.games(campaign, **({"round__in": posted} if posted_only else {}))
    rounds = _with_a_result(campaign.rounds.reverse(), games)
    return [ListedIssue(each.number, each.starts_on, each.pk in posted) for each in rounds]


def has_an_issue(round_: Round, campaign: Campaign) -> bool:
    return bool(_with_a_result([round_], campaign.its_kind.games(campaign, round=round_.pk)))


def _with_a_result(rounds: Iterable[Round], games: Iterable[GameSummary]) -> list[Round]:
    decided = {game.round_id for game in games if game.stage == Stage.DECIDED}
    return [round_ for round_ in rounds if round_.pk in decided]


def in_a_sentence(name: str) -> str:
    """A name in Arabic or Hebrew would otherwise draw the score or name that follows it to its left."""
    is_right_to_left = any(unicodedata.bidirectional(char) in ("R", "AL") for char in name)
    return f"{_LEFT_TO_RIGHT}{name}{_LEFT_TO_RIGHT}" if is_right_to_left else name


class Chronicle:
    """Writes any number of a campaign's issues in a fixed number of queries."""

    def __init__(self, campaign: Campaign, *, for_public: bool = False) -> None:
        self.campaign, self._for_public = campaign, for_public
        self.annals = campaign.its_kind.annals(campaign)
        self._tables: dict[int, list[PastRank]] = {}

    @property
    def title(self) -> str:
        """The name on the masthead. A campaign's name that is too long for it goes in the motto."""
        name = self.campaign.name
        name = name[4:] if name.casefold().startswith("the ") else name
        return f"The {in_a_sentence(name)} Gazette" if len(name) <= _LONGEST_IN_TITLE else _PLAIN_TITLE

    @property
    def motto(self) -> str:
        return self.campaign.name if self.title == _PLAIN_TITLE else self.annals.words.motto

    @cached_property
    def final(self) -> Final | None:
        return final_of(self.campaign)

    @cached_property
    def names(self) -> dict[UUID, str]:
        """A side goes by the name that it finished or left with."""
        return {key: in_a_sentence(name) for key, name in self.annals.names().items()}

    @cached_property
    def games(self) -> list[GameSummary]:
        """Without the void ones, by round and table. One with no table is numbered by its order."""
        seated: dict[int | None, int] = defaultdict(int)
        games = []
        for game in self.campaign.its_kind.games(self.campaign):
            seated[game.round_id] += 1
            sides = [
                replace(side, name=self.names.get(side.member or game.id) or in_a_sentence(side.name))
                for side in game.sides
            ]
            if game.stage != Stage.VOID:
                table = (game.table or seated[game.round_id]) if game.round_id else None
                games.append(replace(game, sides=sides, table=table))
        return sorted(games, key=lambda game: (not game.round_id, game.round_number or 0, game.table or 0))

    @cached_property
    def rounds(self) -> list[Round]:
        return list(self.campaign.rounds.all())

    @cached_property
    def _issued(self) -> list[Round]:
        return _with_a_result(self.rounds, self.games)

    @cached_property
    def periods(self) -> list[Period]:
        last_day = max((round_.ends_on for round_ in self._issued), default=date.min)
        days = (game.day for game in self.games if game.stage == Stage.DECIDED and not game.round_id)
        months = sorted({day.replace(day=1) for day in days if day and day > last_day})
        return [
            *(Period(round_, round_.starts_on, round_.ends_on) for round_ in self._issued),
            *(Period(None, first, _last_of_month(first)) for first in months),
        ]

    def _place_by_day(self, day: date) -> int:
        later = (place for place, period in enumerate(self.periods) if day <= period.ends_on)
        return next(later, len(self.periods))

    @cached_property
    def _places(self) -> dict[UUID | None, int]:
        """Each game's place in `periods`, or one past the end while no issue takes it."""
        numbers = [round_.number for round_ in self._issued]
        places: dict[UUID | None, int] = {}
        for game in self.games:
            if game.round_number is None:
                places[game.id] = self._place_by_day(game.day or date.max)
            elif (place := bisect_left(numbers, game.round_number)) < len(numbers):
                places[game.id] = place
            else:
                places[game.id] = max(len(numbers), self._place_by_day(game.day or date.max))
        return places

    def place_of(self, game: UUID | None, day: date = date.max) -> int:
        return self._places[game] if game in self._places else self._place_by_day(day)

    def _round_after(self, period: Period) -> Round | None:
        later = (each for each in self.rounds if period.round and each.number > period.round.number)
        return next(later, None)

    def _moment(self, place: int) -> Moment:
        period, *later = self.periods[place:]
        until = max(later[0].starts_on, period.ends_on + timedelta(days=1)) if later else date.max
        number = period.round.number if period.round else None
        return Moment(lambda game, day: self.place_of(game, day) <= place, until, number)

    def _table_after(self, place: int) -> list[PastRank]:
        if place not in self._tables:
            self._tables[place] = self.annals.table_at(self._moment(place)) if place >= 0 else []
        return self._tables[place]

    @cached_property
    def fortunes(self) -> list[Fortune]:
        """In the order of the games."""
        order = {game.id: place for place, game in enumerate(self.games)}
        found = (each for each in self.annals.fortunes() if each.member in self.names)
        return sorted(
            found, key=lambda each: (order.get(each.game or each.member, len(order)), self.names[each.member])
        )

    @cached_property
    def _added(self) -> dict[int, Gazette]:
        return {row.round_id: row for row in self.campaign.gazettes.all()}

    @cached_property
    def _photos(self) -> dict[UUID | None, list[Photo]]:
        pictures = self.campaign.pictures.exclude(game=None).defer(*PIXELS)
        # A side that was moved to another table has left its photos behind.
        sides = {(game.id, member) for game in self.games for member in (None, *game.members)}
        by_game = defaultdict(list)
        for each in pictures.filter(is_public=True) if self._for_public else pictures:
            if (each.game, each.member) in sides:
                by_game[each.game].append(
                    Photo(id=each.pk, caption=each.caption, width=each.width, height=each.height)
                )
        return by_game

    def issue(self, number: int) -> Issue | None:
        """Return a round's issue, if it has one that the reader may see."""
        for place, round_ in enumerate(self._issued):
            if round_.number == number and (self._is_posted(round_) or not self._for_public):
                return self.write(place)
        return None

    def _is_posted(self, round_: Round) -> bool:
        return round_.pk in self._added and self._added[round_.pk].posted_at is not None

    def neighbours(self, number: int) -> tuple[int | None, int | None]:
        """Return the numbers of the issues before and after, of those that the reader may see."""
        numbers = [each.number for each in self._issued if self._is_posted(each) or not self._for_public]
        return (
            max((other for other in numbers if other < number), default=None),
            min((other for other in numbers if other > number), default=None),
        )

    def write(self, place: int, *, illustrated: bool = True) -> Issue:
        """Return the issue for one of `periods`."""
        period = self.periods[place]
        round_ = period.round
        facts = Facts(
            words=self.annals.words,
            period=period.name,
            scenario=round_.scenario if round_ else "",
            names=self.names,
            games=[game for game in self.games if self._places[game.id] == place],
            earlier=self._decided_before(place),
            fortunes=[each for each in self.fortunes if self.place_of(each.game, each.day) == place],
            before=self._table_after(place - 1),
            after=self._table_after(place),
            has_ended=self.campaign.ended_on is not None,
            score_heading=self.annals.score_heading,
        )
        # The start of the campaign travels in its file, so a copy reads the same.
        book = Phrasebook(str(int(self.campaign.created.timestamp())), round_.number if round_ else place)
        dateline = _dates(round_) if round_ else date_format(period.starts_on, "F Y")
        issue = write_issue(facts, book, number=round_.number if round_ else None, dateline=dateline)
        added = self._added.get(round_.pk) if round_ else None
        return replace(
            issue,
            photos=self._pick_photos(facts, issue.feature.game),
            illustration=self.annals.illustration(self._moment(place)) if illustrated else None,
            coming=self._coming(self._round_after(period)),
            leader=added.leader if added else "",
            is_posted=bool(added and added.posted_at),
        )

    def _decided_before(self, place: int) -> list[GameSummary]:
        games = (game for game in self.games if game.stage == Stage.DECIDED and self._places[game.id] < place)
        return sorted(games, key=lambda game: (self._places[game.id], game.day or date.min))

    def _pick_photos(self, facts: Facts, feature: UUID) -> list[Photo]:
        """One from each game in turn, starting with the headline's. A wide one suits the front best."""
        albums = [
            [
                replace(photo, caption=photo.caption or game.title)
                for photo in sorted(self._photos[game.id], key=lambda photo: photo.width <= photo.height)
            ]
            for game in sorted(facts.games, key=lambda game: game.id != feature)
        ]
        return [photo for photo in chain(*zip_longest(*albums)) if photo][:MOST_PHOTOS]

    def _coming(self, round_: Round | None) -> Coming | None:
        if round_ is None or (self.campaign.ended_on and round_ not in self._issued):
            return None
        tables = [Brief(str(game.table), game.title) for game in self.games if game.round_id == round_.pk]
        details = [
            _dates(round_),
            time_format(round_.starts_at, "H:i") if round_.starts_at else "",
            "" if self._for_public else round_.place,
            round_.scenario,
            "" if tables else "The tables are still to be drawn",
        ]
        return Coming(
            heading=f"Next: round {round_.number}", details=" · ".join(filter(None, details)), tables=tables
        )


def _dates(round_: Round) -> str:
    if round_.starts_on == round_.ends_on:
        return date_format(round_.starts_on, "l j F Y")
    return f"{date_format(round_.starts_on, 'j F')} to {date_format(round_.ends_on, 'j F Y')}"


def _last_of_month(first: date) -> date:
    return (first + timedelta(days=31)).replace(day=1) - timedelta(days=1)
