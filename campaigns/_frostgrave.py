"""What a Frostgrave campaign offers to the code that all kinds share."""

from collections.abc import Collection, Sequence
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaigns._frostgrave_seasons import FrostgraveContinuation
from campaigns.kinds import CLUB_NIGHT, HALL_OF_FAME, HOME, NEWS, CampaignKind, Member, RulesInBrief, Tab
from campaigns.models import Campaign, Enrolment, Game, Kind, Round, Side, Status
from campaigns.rules._seating import PlannedTable
from campaigns.rules._summaries import GameSummary
from campaigns.rules.scoring import Scoring
from campaigns.season import exports, owed
from campaigns.season._annals import WarbandAnnals
from campaigns.season._results import settle
from campaigns.season._summaries import summaries_in
from campaigns.season.final import Final
from campaigns.season.games import Season
from campaigns.season.standings import League
from campaigns.services import membership, rounds
from campaigns.services.audit import audit_results
from campaigns.transfer import frostgrave
from campaigns.transfer._frostgrave_writing import write_parts
from campaigns.views._leaderboard import WarbandLeaderboard
from campaigns.views.members import choose_warband
from common.transfer.documents import Node
from common.transfer.tables import FileKind
from common.users import User
from warbands.roster.build import roster_of
from warbands.rules._departures import departures_from_the_book
from warbands.services._club_numbers import compare_numbers


class Frostgrave(CampaignKind):
    key = Kind.FROSTGRAVE
    file_kind = FileKind.FROSTGRAVE_CAMPAIGN
    continuation = FrostgraveContinuation()

    name = "Frostgrave"
    member_word = "warband"
    game_word = "game"
    joining = "enter a warband"
    about_ending = "Ending the campaign makes the standings final, and frees the warbands to play elsewhere."
    about_reopening = "Reopening brings back every warband that has not joined another campaign since."
    emblem = "banner"

    folder = "campaigns"
    tabs = (
        HOME,
        Tab(
            "campaigns:games",
            "Games",
            (Tab("campaigns:games", "All games", also=("campaigns:rounds",)), CLUB_NIGHT),
        ),
        Tab(
            "campaigns:table",
            "Standings",
            (
                Tab("campaigns:table", "Table", also=("campaigns:entrant",)),
                Tab("campaigns:season", "Charts"),
                HALL_OF_FAME,
            ),
        ),
        NEWS,
        Tab("campaigns:club", "Club", (Tab("campaigns:club", "Players"), Tab("campaigns:rules", "Rules"))),
    )
    create_route = "campaigns:create"
    found_route = "campaigns:found"
    claim_route = "campaigns:claim"
    games_route = "campaigns:games"
    game_route = "campaigns:game"
    add_game_route = "campaigns:add_game"
    add_round_route = "campaigns:add_round"
    edit_round_route = "campaigns:edit_round"

    plays_three_ways = True

    id_path = "warband"
    owner_path = "warband__owner"
    left = Q(status=Status.LEFT)

    def title(self, campaign: Campaign) -> str:
        return f"Frostgrave, {campaign.frostgrave.rules.title.lower()}"

    def rules_in_brief(self, campaign: Campaign) -> RulesInBrief:
        rules = campaign.frostgrave.rules
        rows = [*departures_from_the_book(rules), *compare_numbers(rules)]
        return RulesInBrief(rules.books, [(row.label, row.ours) for row in rows if row.differs])

    def member_rows(self) -> QuerySet[Enrolment]:
        return Enrolment.objects.select_related("warband__owner", "warband__school")

    def member(self, row: Enrolment) -> Member:
        warband, has_left = row.warband, row.status == Status.LEFT
        return Member(
            row=row,
            id=warband.pk,
            name=warband.name,
            owner=warband.owner,
            has_left=has_left,
            style=f"school-{warband.school.key}",
            emblem=warband.school.key,
            url=row.get_absolute_url(),
            manage_url=reverse("campaigns:manage_entrant", args=[row.campaign_id, warband.pk]),
            own_url=warband.get_absolute_url(),
            is_flagged=bool(row.flags) and not has_left,
            is_in_play=row.is_active and not (warband.archived or row.retired),
        )

    def join_page(self, request: HttpRequest, campaign: Campaign) -> HttpResponse:
        return choose_warband(request, campaign)

    def hand_over(self, member: Member, to: User) -> None:
        membership.hand_over(enrolment=member.row, to=to)

    def preview_leaving(self, member: Member) -> tuple[list[str], list[str]]:
        return membership.preview_leaving(enrolment=member.row)

    def leave(self, member: Member, by: User) -> None:
        membership.leave_campaign(campaign=member.campaign, warband=member.row.warband, by=by)

    def leaderboard(self, campaign: Campaign) -> WarbandLeaderboard:
        return WarbandLeaderboard(campaign)

    def public_roster(self, member: Member) -> tuple[str, dict[str, Any]]:
        warband = member.row.warband
        return "campaigns/public_warband.html", {"warband": warband, "roster": roster_of(warband)}

    def tasks(self, user: User) -> list[owed.Task]:
        return owed.tasks_for(user)

    def games(self, campaign: Campaign, **lookups: object) -> list[GameSummary]:
        return summaries_in(campaign, **lookups)

    def game_rows(self) -> QuerySet[Game]:
        return Game.objects.all()

    def awaiting(self, members: Collection[UUID]) -> QuerySet[Side, Any]:
        return Side.objects.filter(warband__in=members, treasures=None, game__void_reason="").values("game")

    def strengths(self, campaign: Campaign) -> dict[UUID, int]:
        return rounds.levels_in(campaign)

    def seat(self, round_: Round, tables: Sequence[PlannedTable], by: User) -> None:
        rounds.seat_warbands(round_, tables, by)

    def fixtures(self, campaign: Campaign) -> list[exports.Fixture]:
        return exports.fixtures_of(Season(campaign))

    def unreported(self, campaign: Campaign) -> int:
        return sum(view.is_past and view.status == "open" for view in Season(campaign).games.values())

    def annals(self, campaign: Campaign) -> WarbandAnnals:
        return WarbandAnnals(campaign)

    def final_table(self, campaign: Campaign) -> Final:
        return League(campaign).as_final()

    def audit(self, campaign: Campaign) -> list[str]:
        return audit_results(campaign)

    def scoring_changed(self, campaign: Campaign, before: Scoring) -> None:
        if campaign.scoring.tie_is_a_win != before.tie_is_a_win:
            settle(campaign)

    def write(self, campaign: Campaign) -> dict[str, Any]:
        return write_parts(campaign, packed=True)

    def restore(self, document: Node, by: User) -> Campaign:
        return frostgrave.restore_campaign(document, by)
