"""The campaign's game for a match at the table. The caller holds the campaign's lock."""

from collections.abc import Collection
from uuid import UUID

from campaigns.models import Campaign, Game, Side, Status
from campaigns.services.games import GameDetails, Guest, save_game
from common.text import fold
from common.users import User
from warbands.models import Match, Report, Seat
from warbands.rules.rulebook import TREASURE
from warbands.services._table import scores_in


def arrange(match: Match, seat: Seat, warband: UUID, by: User) -> UUID | None:
    playing = {"enrolments__warband": match.warband_id, "enrolments__status": Status.ACTIVE}
    if (campaign := Campaign.objects.filter(ended_on=None, **playing).first()) is None:
        return match.meeting
    members = set(campaign.enrolments.active().values_list("warband", flat=True))
    if warband not in members:
        return match.meeting
    if not match.meeting:
        return _new_game(campaign, match, members, by)
    game = campaign.games.filter(pk=match.meeting).first()
    if game is None or not _is_open_to_players(game):
        return match.meeting
    # The other sides stay as the game has them, since someone may have edited it.
    sides = list(game.sides.all())
    warbands = [side.warband_id for side in sides if side.warband_id not in (None, warband)]
    guests = [
        Guest(s.guest, s.guest_treasures) for s in sides if s.guest and fold(s.guest) != fold(seat.guest)
    ]
    if seat.warband_id:
        warbands.append(warband)
    else:
        guests.append(Guest(seat.guest))
    if len(warbands) < 2 and match.made_its_meeting:
        call_off(game.pk)
        return None
    details = GameDetails(
        warbands=warbands,
        guests=guests,
        played_on=game.played_on,
        scenario=game.scenario or match.scenario,
        cooperative=game.cooperative,
        story=game.story,
    )
    if warbands:
        save_game(game, details, by)
    return game.pk


def _new_game(campaign: Campaign, match: Match, members: Collection[UUID], by: User) -> UUID | None:
    seats = list(match.seats.defer("sheet"))
    warbands = [seat.warband_id for seat in seats if seat.warband_id in members]
    if len(warbands) < 2:
        return None
    guests = [Guest(seat.guest_name) for seat in seats if seat.warband_id not in members]
    details = GameDetails(
        warbands=warbands, guests=guests, scenario=match.scenario, cooperative=match.cooperative
    )
    save_game(game := Game(campaign=campaign), details, by)
    return game.pk


def _is_open_to_players(game: Game) -> bool:
    is_settled = game.round_id or game.void_reason or game.declared
    return not (is_settled or Report.objects.filter(meeting=game.pk).exists())


def call_off(meeting: UUID) -> None:
    game = Game.objects.filter(pk=meeting, campaign__ended_on=None, story="").first()
    if game and _is_open_to_players(game):
        game.delete()


def count_guests_treasure(games: Collection[UUID]) -> None:
    """A guest makes no report, so theirs is the table's count, unless someone has entered another."""
    played = Match.objects.filter(meeting__in=games)
    guests = Side.objects.filter(
        game__in=played.values("meeting"), warband=None, game__campaign__ended_on=None
    )
    for side in guests if games else ():
        for seat, score in scores_in(played.filter(meeting=side.game_id).latest("started")):
            if seat.guest_name == side.guest and side.guest_treasures == seat.guest_treasures:
                side.guest_treasures = seat.guest_treasures = score.counts[f"tally/{TREASURE}"]
                for row in (side, seat):
                    row.save(update_fields=["guest_treasures"])
