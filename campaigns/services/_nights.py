"""Club night, for any kind of campaign: saying who is coming, and pairing them."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import time
from enum import StrEnum
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction

from campaigns.access import organises
from campaigns.models import Attendance, Campaign, Gazette, Round
from campaigns.rules._seating import Candidate, Seating, free_numbers, seat
from campaigns.rules._summaries import GameSummary, Stage
from campaigns.season._game_news import follow_pairings
from campaigns.season._nights import Night
from campaigns.services.setup import locked, running
from common.confirming import Loss
from common.refusals import Refusal
from common.text import REASON_LENGTH, clean_line, clean_notes, counted
from common.users import User


@dataclass(frozen=True, kw_only=True)
class Evening:
    """A round's time, place and briefing."""

    starts_at: time | None = None
    place: str = ""
    briefing: str = ""

    def write_on(self, round_: Round) -> None:
        if self.starts_at is not None and self.starts_at.tzinfo:
            raise Refusal("Give the time by the club's clock, with no time zone.", field="starts_at")
        round_.starts_at = self.starts_at and self.starts_at.replace(second=0, microsecond=0)
        round_.place = clean_line(
            self.place, what="place", field="place", limit=REASON_LENGTH, required=False
        )
        round_.briefing = clean_notes(self.briefing, field="briefing")


class Pairing(StrEnum):
    """How far pairing goes. None touches a game that has begun."""

    # Seat those who are expected, and break up the games of those who are Out.
    LATECOMERS = "latecomers"
    # Also break up the games of those who have not answered, once anyone is In.
    HERE = "here"
    # Also pair again those who have a game.
    AFRESH = "afresh"


def lock_round(round_: Round) -> None:
    """Lock the round's campaign, which must be running, and read the round again."""
    campaign = running(round_.campaign)
    try:
        round_.refresh_from_db()
    except Round.DoesNotExist:
        raise Refusal(f"Round {round_.number} has been removed.") from None
    round_.campaign = campaign


@transaction.atomic
def say_who_is_coming(*, round_: Round, answers: Mapping[UUID, bool | None], by: User) -> None:
    """`answers` are by member, and None takes one back. No game changes until the round is paired again."""
    lock_round(round_)
    campaign, kind = round_.campaign, round_.campaign.its_kind
    members = {member.id: member for member in kind.members(campaign=campaign.pk)}
    is_organiser = organises(by, campaign)
    for key, coming in answers.items():
        if (member := members.get(key)) is None or member.has_left:
            raise Refusal(f"That {kind.member_word} is not in {campaign.name}.")
        if member.owner != by and not is_organiser:
            raise PermissionDenied(f"Only its player and the organisers can answer for {member.name}.")
        if coming and not member.is_in_play:
            raise Refusal(f"{member.name} is not in play, so it cannot be paired.")
    round_.attendance.filter(member__in=answers).delete()
    Attendance.objects.bulk_create(
        Attendance(round_id=round_.pk, member=key, coming=coming)
        for key, coming in answers.items()
        if coming is not None
    )


def candidates_in(campaign: Campaign) -> list[Candidate]:
    kind = campaign.its_kind
    in_play = {member.id: member for member in kind.members(campaign=campaign.pk) if member.is_in_play}
    neighbours = kind.neighbours(campaign)
    return [
        Candidate(key, in_play[key].player, strength, neighbours.get(key))
        for key, strength in kind.strengths(campaign).items()
        if key in in_play
    ]


def _seating(round_: Round, how: Pairing) -> Seating:
    campaign, kind = round_.campaign, round_.campaign.its_kind
    night = Night(round_)
    expected = {presence.member.id for presence in night.expected}
    if how == Pairing.LATECOMERS:
        expected |= {one.member.id for one in night.presences if one.game and one.coming is None}
    return seat(
        [one for one in candidates_in(campaign) if one.id in expected],
        # With those that are no longer in play, or their opponents would be left waiting for them.
        {member.id for member in kind.members(campaign=campaign.pk)} - expected,
        kind.games(campaign),
        round_id=round_.pk,
        three_ways=kind.plays_three_ways,
        afresh=how == Pairing.AFRESH,
    )


@transaction.atomic
def preview_pairing(*, round_: Round, how: Pairing = Pairing.HERE) -> Loss:
    lock_round(round_)
    word = round_.campaign.its_kind.game_word
    return Loss(
        question=f"Change the tables of round {round_.number}?",
        action="Change the tables",
        going=[
            f"The {word} {game.title} at table {game.table}, with anything that was set up for it"
            for game in _seating(round_, how).broken_up
        ],
        staying=[f"Every {word} that has begun"],
    )


@transaction.atomic
def pair_those_here(*, round_: Round, how: Pairing = Pairing.HERE, by: User) -> Seating:
    lock_round(round_)
    seating, kind = _seating(round_, how), round_.campaign.its_kind
    if seating.changes_anything:
        kind.game_rows().filter(pk__in=[game.id for game in seating.broken_up]).delete()
        kind.seat(round_, seating.tables, by)
        follow_pairings(round_)
    return seating


def going_with(round_: Round) -> list[str]:
    """Return what removing a round of any kind takes with it, besides its games."""
    answers, gazettes = round_.attendance.count(), Gazette.objects.filter(round=round_.pk)
    parts = {
        "Its briefing": bool(round_.briefing),
        f"{counted(answers, 'answer')} of In or Out": bool(answers),
        "Its gazette, with the editorial": gazettes.exclude(leader="", posted_at=None).exists(),
    }
    return [words for words, is_there in parts.items() if is_there]


def number_tables(campaign: Campaign) -> None:
    """Give each game of a round that has no table the first that is free."""
    kind = campaign.its_kind
    rows = kind.game_rows().filter(campaign=campaign.pk).exclude(round=None)
    unnumbered = list(rows.filter(table_number=None))
    taken: dict[int | None, set[int | None]] = defaultdict(set)
    for game in kind.games(campaign, round__in={row.round_id for row in unnumbered}) if unnumbered else ():
        if game.stage != Stage.VOID:
            taken[game.round_id].add(game.table)
    numbers = {key: free_numbers(tables) for key, tables in taken.items()}
    for row in unnumbered:
        row.table_number = next(numbers.setdefault(row.round_id, free_numbers(())))
    rows.bulk_update(unnumbered, ["table_number"], batch_size=200)


@transaction.atomic
def already_arranged(campaign: Campaign, members: Collection[object]) -> GameSummary | None:
    """Take the campaign's lock, and return a game between just these that is still to be decided."""
    kind, wanted = locked(campaign).its_kind, {str(member).strip().lower() for member in members}
    known = [member.id for member in kind.members(campaign=campaign.pk) if str(member.id) in wanted]
    games = kind.games(campaign, pk__in=kind.awaiting(known)) if len(wanted) > 1 else []
    return next((game for game in games if set(map(str, game.members)) == wanted), None)
