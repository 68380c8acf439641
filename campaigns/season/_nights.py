"""A round of any kind of campaign as a club night: who is coming, and who plays whom."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.kinds import Member
from campaigns.models import Campaign, Round
from campaigns.rules._summaries import GameSummary, SideSummary, Stage
from common.text import listed

_SMALL_HOURS = timedelta(hours=5)


def club_day() -> date:
    """Return today, or yesterday while its night may still be going on."""
    return (timezone.localtime() - _SMALL_HOURS).date()


def coming_rounds(campaign: Campaign) -> QuerySet[Round]:
    """Return those that are on or still to come, the soonest first."""
    return campaign.rounds.filter(ends_on__gte=club_day()).order_by("starts_on", "number")


def coming_round(campaign: Campaign) -> Round | None:
    return coming_rounds(campaign).first()


def current_round(campaign: Campaign) -> Round | None:
    """Return the round that is on or next, or else the last."""
    return coming_round(campaign) or campaign.rounds.order_by("starts_on", "number").last()


@dataclass(frozen=True)
class Presence:
    member: Member
    # None until it has answered.
    coming: bool | None
    game: GameSummary | None


class Night:
    def __init__(self, round_: Round) -> None:
        self.round, self.campaign = round_, round_.campaign

    @property
    def has_started(self) -> bool:
        return self.round.starts_on <= timezone.localdate()

    @cached_property
    def games(self) -> list[GameSummary]:
        """By table, without the void."""
        games = self.campaign.its_kind.games(self.campaign, round=self.round.pk)
        return sorted((game for game in games if game.stage != Stage.VOID), key=lambda game: game.table or 0)

    @cached_property
    def answers(self) -> dict[UUID, bool]:
        return dict(self.round.attendance.values_list("member", "coming"))

    @cached_property
    def presences(self) -> list[Presence]:
        """Of each side that is in play, by its player's name."""
        seats = {member: game for game in self.games for member in game.members}
        members = self.campaign.its_kind.members(campaign=self.campaign.pk)
        in_play = sorted((one for one in members if one.is_in_play), key=lambda one: one.player.casefold())
        return [Presence(one, self.answers.get(one.id), seats.get(one.id)) for one in in_play]

    @cached_property
    def coming(self) -> list[Presence]:
        return [presence for presence in self.presences if presence.coming]

    @cached_property
    def expected(self) -> list[Presence]:
        """Those who are In. While nobody is, all who are not Out."""
        return self.coming or [presence for presence in self.presences if presence.coming is None]

    @property
    def unseated(self) -> list[Presence]:
        return [presence for presence in self.expected if not presence.game]

    @property
    def dropped_out(self) -> list[Presence]:
        """Those who are Out, and still have a game that has not begun."""
        return [one for one in self.presences if one.coming is False and one.game and not one.game.has_begun]

    @property
    def owing(self) -> list[tuple[GameSummary, SideSummary]]:
        due = (game for game in self.games if self.has_started or game.stage == Stage.AWAITED)
        return [(game, side) for game in due for side in game.owing]

    @property
    def has_a_result(self) -> bool:
        return any(game.stage == Stage.DECIDED for game in self.games)

    @property
    def is_finished(self) -> bool:
        return self.has_a_result and all(game.stage == Stage.DECIDED for game in self.games)

    @property
    def names_coming(self) -> str:
        return listed(one.member.player for one in self.coming)

    @property
    def names_unseated(self) -> str:
        return listed(one.member.player for one in self.unseated)

    @property
    def names_owing(self) -> str:
        return listed(side.player for _, side in self.owing)

    @property
    def size(self) -> str:
        """How tightly a big screen must set its tables."""
        return "few" if len(self.games) <= 4 else "some" if len(self.games) <= 9 else "many"

    def chat_lines(self) -> list[str]:
        round_ = self.round
        lines = [f"{self.campaign.name}, round {round_.number}", round_.when, round_.place, round_.scenario]
        lines += [f"Table {game.table}: {game.chat_line}" for game in self.games]
        if self.games and self.unseated:
            lines.append(f"No game yet: {self.names_unseated}")
        elif not self.games and self.coming:
            lines.append(f"In: {self.names_coming}")
        return [line for line in lines if line]
