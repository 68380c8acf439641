"""Arranging games, and voiding them. Each player reports through their own post-game."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from campaigns._locks import lock_in_order
from campaigns.access import organises
from campaigns.models import Campaign, Game, Side
from campaigns.season._game_news import follow_changed_games
from campaigns.season._outlook import outlook
from campaigns.season._results import settle
from campaigns.season.games import GAME_REMOVED, view_of
from campaigns.services._awaiting import withdraw_from_games as withdraw_from_games
from campaigns.services._reinstating import bring_back, reports_to_reinstate
from campaigns.services._sides import MAX_SIDES as MAX_SIDES
from campaigns.services._sides import check_in_campaign, check_side_count
from campaigns.services.setup import running
from common.confirming import Loss
from common.days import check_date
from common.numbers import check_range
from common.refusals import Refusal
from common.text import REASON_LENGTH, clean_line, clean_notes, fold, listed, quoted
from common.users import User
from warbands.models import Report
from warbands.rules.experience import MAX_TALLY
from warbands.services.corrections import (
    Consequences,
    Correction,
    correct_game,
    preview_correction,
    preview_reinstatement,
)


@dataclass(frozen=True)
class Guest:
    name: str
    treasures: int = 0


@dataclass(frozen=True, kw_only=True)
class GameDetails:
    """`winners` are warband ids and guests' names; with None, most treasure wins."""

    warbands: Sequence[object]
    guests: Sequence[Guest] = ()
    played_on: date | None = None
    scenario: str = ""
    cooperative: bool = False
    winners: Sequence[object] | None = None
    story: str = ""


@dataclass(frozen=True, kw_only=True)
class Prospect:
    """What voiding or reinstating a game would do."""

    warbands: list[Consequences]
    # The changes in its result and in ranks.
    standings: list[str]
    warnings: list[str] = field(default_factory=list)


def _lock(game: Game) -> None:
    """Lock the game's campaign, which must be running, and read the game again."""
    campaign = running(game.campaign)
    try:
        game.refresh_from_db()
    except Game.DoesNotExist:
        raise Refusal(GAME_REMOVED) from None
    game.campaign = campaign


def reports_of(game: Game) -> list[Report]:
    return list(
        Report.objects.filter(meeting=game.pk, voided=False).select_related("warband").order_by("warband")
    )


@transaction.atomic
def create_game(*, campaign: Campaign, details: GameDetails, by: User) -> Game:
    game = Game(campaign=running(campaign))
    save_game(game, details, by)
    return game


@transaction.atomic
def edit_game(*, game: Game, details: GameDetails, by: User) -> None:
    _lock(game)
    if game.void_reason:
        raise Refusal("The game is void. Reinstate it first.")
    was = _result(game)
    save_game(game, details, by)
    now = _result(game)
    if game.round_id and now.keys() != was.keys():
        follow_changed_games(game.campaign, [game.round_id])
    if organises(by, game.campaign):
        return
    if game.round_id and now.keys() != was.keys():
        raise Refusal("Only an organiser can change who plays in a round's game.")
    if now != was and any(report.warband.owner_id != by.pk for report in reports_of(game)):
        raise Refusal("Another player has reported, so only an organiser can change the sides or the result.")


def _result(game: Game) -> dict[object, tuple[object, ...]]:
    """By side, all that is stored of who wins."""
    rows = Side.objects.filter(game=game).values_list(
        "warband", "guest", "guest_treasures", "won", "game__declared", "game__cooperative"
    )
    return {row[:2]: row[2:] for row in rows}


def save_game(game: Game, details: GameDetails, by: User) -> None:
    sides = _sides(game, details)
    for report in reports_of(game):
        if report.warband_id not in {side.warband_id for side in sides}:
            raise Refusal(
                f"{report.warband.name} has reported this game, so must stay in it.", field="warbands"
            )
    day = details.played_on or (None if game.round_id else game.played_on or timezone.localdate())
    game.played_on = day and check_date(day, "played_on")
    game.scenario = clean_line(details.scenario, what="scenario's name", field="scenario", required=False)
    game.story = clean_notes(details.story, field="story")
    game.cooperative, game.declared, game.changed_by = details.cooperative, details.winners is not None, by
    game.save()
    game.sides.all().delete()
    Side.objects.bulk_create(sides)
    settle(game.campaign, [game.pk])


def _sides(game: Game, details: GameDetails) -> list[Side]:
    check_side_count(len(details.warbands), len(details.guests))
    allowed = {str(pk): pk for pk in game.campaign.enrolments.active().values_list("warband", flat=True)}
    allowed |= {
        str(side.warband_id): side.warband_id for side in Side.objects.filter(game=game.pk) if side.warband_id
    }
    sides: dict[str, Side] = {}
    for wanted in (str(warband).strip().lower() for warband in details.warbands):
        check_in_campaign(wanted, allowed)
        if fold(wanted) in sides:
            raise Refusal("A warband cannot play against itself.", field="warbands")
        sides[fold(wanted)] = Side(game=game, warband_id=allowed[wanted])
    for guest in details.guests:
        name = clean_line(guest.name, what="guest's name", field="guests")
        if fold(name) in sides:
            raise Refusal(f"There are two guests called {name}.")
        treasures = check_range(guest.treasures, 0, MAX_TALLY, what="A guest's treasures")
        sides[fold(name)] = Side(game=game, guest=name, guest_treasures=treasures)
    for winner in map(str, details.winners or ()):
        if fold(winner) not in sides:
            raise Refusal(f"The winner {quoted(winner)} did not play in this game.")
        sides[fold(winner)].won = True
    return list(sides.values())


def preview_deletion(*, game: Game) -> Loss:
    going = [f"The game {view_of(game).title}", *["The notes on the game"] * bool(game.story)]
    return Loss(question="Remove this game?", action="Remove the game", going=going)


@transaction.atomic
def delete_game(*, game: Game, by: User) -> None:
    _lock(game)
    if game.round_id and not organises(by, game.campaign):
        raise Refusal("Only an organiser can remove a round's game.")
    if Report.objects.filter(meeting=game.pk).exists():
        raise Refusal("Someone has reported this game, so it can only be voided.")
    game.delete()
    follow_changed_games(game.campaign, [game.round_id])


def _to_void(game: Game) -> list[Report]:
    """A warband that has left keeps what it gained; the standings still drop its report."""
    active = set(game.campaign.enrolments.active().values_list("warband", flat=True))
    return [report for report in reports_of(game) if report.warband_id in active]


def preview_void(*, game: Game) -> list[Consequences]:
    void = Correction(reason="A preview", void=True)
    return [
        preview_correction(warband=report.warband, number=report.number, correction=void)
        for report in _to_void(game)
    ]


@transaction.atomic
def prospect_of_voiding(*, game: Game, by: User) -> Prospect:
    _lock(game)
    standings = outlook(
        game.campaign, _warbands_in(game), lambda: void_game(game=game, reason="A preview", by=by)
    )
    game.refresh_from_db()
    return Prospect(warbands=preview_void(game=game), standings=standings)


@transaction.atomic
def void_game(*, game: Game, reason: str, by: User) -> None:
    _lock(game)
    game.void_reason = clean_line(reason, what="reason", field="reason", limit=REASON_LENGTH)
    game.changed_by = by
    game.save(update_fields=["void_reason", "changed_by"])
    for report in _to_void(game):
        correct_game(
            warband=report.warband,
            number=report.number,
            correction=Correction(reason=reason, void=True, with_its_game=True),
            by=by,
        )
    settle(game.campaign, [game.pk])


def _warbands_in(game: Game) -> list[UUID]:
    return [key for key in Side.objects.filter(game=game.pk).values_list("warband", flat=True) if key]


def _lock_with_its_warbands(game: Game) -> None:
    """They may be in other campaigns by now. The sides of a void game do not change."""
    lock_in_order(_warbands_in(game), campaigns=[game.campaign_id])
    _lock(game)


def paired_again(game: Game) -> list[str]:
    """Return a warning if any of its warbands has another game in its round."""
    others = Side.objects.filter(
        game__round__games=game.pk, game__void_reason="", warband__in=_warbands_in(game)
    ).exclude(game=game.pk)
    rows = list(others.order_by("warband__name").values_list("warband__name", "game__round__number"))
    if not rows:
        return []
    who = f"{listed(name for name, _ in rows)} {'have' if rows[1:] else 'has'}"
    return [f"{who} been paired again in round {rows[0][1]}, so this is a second game in that round."]


@transaction.atomic
def prospect_of_reinstating(*, game: Game, by: User) -> Prospect:
    _lock_with_its_warbands(game)
    if not game.void_reason:
        return Prospect(warbands=[], standings=[])
    standings = outlook(game.campaign, _warbands_in(game), lambda: reinstate_game(game=game, by=by))
    game.refresh_from_db()
    active = set(game.campaign.enrolments.active().values_list("warband", flat=True))
    warbands = []
    for report in reports_to_reinstate(game):
        seen = preview_reinstatement(warband=report.warband, number=report.number)
        # What a warband has done since it left is not the organiser's to read.
        warbands.append(seen if report.warband_id in active else replace(seen, depends=[], debts=[]))
    return Prospect(warbands=warbands, standings=standings, warnings=paired_again(game))


@transaction.atomic
def reinstate_game(*, game: Game, by: User) -> None:
    """Bring back a void game with the reports that it had, even of warbands that have left."""
    _lock_with_its_warbands(game)
    if not game.void_reason:
        return
    game.void_reason, game.changed_by = "", by
    game.save(update_fields=["void_reason", "changed_by"])
    for report in reports_to_reinstate(game):
        bring_back(game.campaign, report, by)
    settle(game.campaign, [game.pk])
