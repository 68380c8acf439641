"""Deaths, transcendences and new wizards, each dated by the campaign's game that it followed."""

from datetime import date
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import OuterRef, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce

from campaigns.models import Campaign, Game
from campaigns.season.games import reports_in
from warbands.models import Action, Departure, Entry, Figure


class Parting(NamedTuple):
    warband: UUID
    day: date
    departure: str
    name: str
    type_name: str
    figure: UUID


class NewWizard(NamedTuple):
    warband: UUID
    day: date
    game: int
    levels: int
    position: int


def _day_of_game(campaign: Campaign, number: str) -> Subquery:
    """For a warband's rows: the day of their game `number`, or null unless it counts in this campaign."""
    games = Game.objects.filter(pk=OuterRef("meeting")).order_by()
    reports = (
        reports_in(campaign)
        .filter(warband=OuterRef("warband"), number=OuterRef(number))
        .alias(reason=Coalesce(Subquery(games.values("void_reason")), Value("")))
        .filter(reason="")
    )
    return Subquery(reports.order_by().values(day=Coalesce(Subquery(games.values("day")), "played_on")))


def _partings(campaign: Campaign) -> QuerySet[Figure, Any]:
    day = _day_of_game(campaign, "left_after_game")
    return Figure.objects.filter(
        warband__enrolments__campaign=campaign, departure__in=(Departure.DIED, Departure.TRANSCENDED)
    ).values_list("warband", day, "departure", "name", "type_name", "pk")


def _successions(campaign: Campaign) -> QuerySet[Entry, Any]:
    entries = Entry.objects.standing().filter(
        action=Action.SUCCESSION, warband__enrolments__campaign=campaign
    )
    return entries.values_list("warband", _day_of_game(campaign, "game"), "game", "levels", "position")


def partings_in(campaign: Campaign) -> list[Parting]:
    """Return those who died or transcended, the latest first."""
    found = (parting for parting in map(Parting._make, _partings(campaign)) if parting.day)
    return sorted(found, key=lambda parting: parting.day, reverse=True)


def new_wizards_in(campaign: Campaign) -> list[NewWizard]:
    return [wizard for wizard in map(NewWizard._make, _successions(campaign)) if wizard.day]
