"""Arranging games, and voiding them. Each player reports through their own post-game."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.db import transaction
from django.utils import timezone

from campaigns.access import organises
from campaigns.models import Campaign, Game, Side
from campaigns.services.setup import running
from common.days import check_date
from common.numbers import check_range
from common.refusals import Refusal
from common.text import REASON_LENGTH, clean_line, clean_notes, fold, quoted
from common.users import User
from warbands.models import Report, Variant, Warband
from warbands.rules.experience import MAX_TALLY
from warbands.services.corrections import Consequences, Correction, correct_game, preview_correction
from warbands.services.undo import next_to_undo, undo

MAX_SIDES = 8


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
    running(game.campaign)
    if Game.objects.exclude(void_reason="").filter(pk=game.pk).exists():
        raise Refusal("The game is void. Reinstate it first.")
    was = _result(game)
    save_game(game, details, by)
    if organises(by, game.campaign):
        return
    now = _result(game)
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


def _sides(game: Game, details: GameDetails) -> list[Side]:
    if not details.warbands or len(details.warbands) + len(details.guests) > MAX_SIDES:
        raise Refusal(
            f"A game has 1 to {MAX_SIDES} sides, and at least one of the campaign's warbands.",
            field="warbands",
        )
    allowed = {str(pk): pk for pk in game.campaign.enrolments.active().values_list("warband", flat=True)}
    allowed |= {
        str(side.warband_id): side.warband_id for side in Side.objects.filter(game=game.pk) if side.warband_id
    }
    sides: dict[str, Side] = {}
    for wanted in (str(warband).strip().lower() for warband in details.warbands):
        if wanted not in allowed:
            raise Refusal("One of those warbands is not in this campaign.", field="warbands")
        if fold(wanted) in sides:
            raise Refusal("A warband cannot meet itself.", field="warbands")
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


@transaction.atomic
def delete_game(*, game: Game, by: User) -> None:
    running(game.campaign)
    if game.round_id and not organises(by, game.campaign):
        raise Refusal("Only an organiser can remove a round's game.")
    if Report.objects.filter(meeting=game.pk).exists():
        raise Refusal("Someone has reported this game, so it can only be voided.")
    game.delete()


def pairings_of(campaign: Campaign, warband: Warband) -> list[Side]:
    """Its places in games that are only a pairing, with no record that another player needs."""
    pairings = []
    for side in Side.objects.filter(game__campaign=campaign, warband=warband):
        game = side.game
        members = game.sides.exclude(warband=None).count()
        is_written_up = game.declared or game.story or game.void_reason or members < game.sides.count()
        if not (Report.objects.filter(meeting=game.pk).exists() or (is_written_up and members > 1)):
            pairings.append(side)
    return pairings


def withdraw_from_games(campaign: Campaign, warband: Warband) -> None:
    """From those that are only a pairing. It stays in any that has a record, as a side with no treasure."""
    for side in pairings_of(campaign, warband):
        (side if side.game.sides.exclude(warband=None).count() > 2 else side.game).delete()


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
def void_game(*, game: Game, reason: str, by: User) -> None:
    running(game.campaign)
    game.void_reason, game.changed_by = (
        clean_line(reason, what="reason", field="reason", limit=REASON_LENGTH),
        by,
    )
    game.save(update_fields=["void_reason", "changed_by"])
    for report in _to_void(game):
        correct_game(
            warband=report.warband,
            number=report.number,
            correction=Correction(reason=reason, void=True, with_its_game=True),
            by=by,
        )


@transaction.atomic
def reinstate_game(*, game: Game, by: User) -> None:
    """A report comes back if its voiding is still its warband's latest step, and is otherwise owed again."""
    running(game.campaign)
    game.refresh_from_db()
    voided = Report.objects.filter(
        meeting=game.pk,
        voided=True,
        warband__archived=False,
        warband__enrolments__in=game.campaign.enrolments.active(),
    )
    for report in voided.order_by("warband") if game.void_reason else ():
        last = next_to_undo(report.warband)
        if last and (last.variant, last.game) == (Variant.VOIDED_WITH_ITS_GAME, report.number):
            undo(warband=report.warband, position=last.position, by=by)
    game.void_reason, game.changed_by = "", by
    game.save(update_fields=["void_reason", "changed_by"])
