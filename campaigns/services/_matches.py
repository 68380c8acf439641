"""The campaign's game for a match at the table. The caller holds the campaign's lock."""

from collections.abc import Collection
from uuid import UUID

from campaigns.models import Campaign, Game, Side, Status
from campaigns.services.games import GameDetails, Guest, save_game
from common.users import User
from warbands.models import Match, Report
from warbands.rules.rulebook import TREASURE
from warbands.services._table import scores_in


def arrange(match: Match, by: User) -> UUID | None:
    playing = {"enrolments__warband": match.warband_id, "enrolments__status": Status.ACTIVE}
    if (campaign := Campaign.objects.filter(ended_on=None, **playing).first()) is None:
        return match.meeting
    game = campaign.games.filter(pk=match.meeting).first() if match.meeting else Game(campaign=campaign)
    if game is None or not _is_open_to_players(game):
        return match.meeting
    members = set(campaign.enrolments.active().values_list("warband", flat=True))
    seats = list(match.seats.defer("sheet"))
    warbands = [seat.warband_id for seat in seats if seat.warband_id in members]
    if len(warbands) < 2 and (match.made_its_meeting or not match.meeting):
        call_off(game.pk)
        return None
    guests = [Guest(s.guest_name) for s in seats if s.warband_id not in members]
    details = GameDetails(
        warbands=warbands,
        guests=guests,
        played_on=game.played_on,
        scenario=game.scenario or match.scenario,
        cooperative=match.cooperative,
        story=game.story,
    )
    save_game(game, details, by)
    return game.pk


def _is_open_to_players(game: Game) -> bool:
    is_settled = game.round_id or game.void_reason or game.declared
    return not (is_settled or Report.objects.filter(meeting=game.pk).exists())


def call_off(meeting: UUID) -> None:
    game = Game.objects.filter(pk=meeting, campaign__ended_on=None, story="").first()
    if game and _is_open_to_players(game):
        game.delete()


def count_guests_treasure(games: Collection[UUID]) -> None:
    """A guest makes no report, so theirs is the table's count, unless someone has entered one."""
    played = Match.objects.filter(meeting__in=games)
    unset = Side.objects.filter(game__in=played.values("meeting"), warband=None, guest_treasures=0)
    for side in unset.filter(game__campaign__ended_on=None) if games else ():
        for seat, score in scores_in(played.filter(meeting=side.game_id).latest("started")):
            if seat.guest_name == side.guest:
                side.guest_treasures = score.counts[f"tally/{TREASURE}"]
                side.save(update_fields=["guest_treasures"])
