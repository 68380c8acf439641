"""What a Kingdoms campaign offers to the code that all kinds share."""

from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from campaigns.kinds import CampaignKind, Member, Tab
from campaigns.kingdoms import transfer
from campaigns.kingdoms._summaries import summaries_in
from campaigns.kingdoms.access import as_kingdoms
from campaigns.kingdoms.models import Battle, Kingdom
from campaigns.kingdoms.owed import battle_tasks
from campaigns.kingdoms.realm import whole, with_forces
from campaigns.kingdoms.services import journal, kingdoms
from campaigns.kingdoms.standings import final_table
from campaigns.kingdoms.views._leaderboard import KingdomLeaderboard
from campaigns.models import Campaign, Kind
from campaigns.rules._summaries import GameSummary
from campaigns.rules.scoring import Scoring
from campaigns.season.exports import Fixture
from campaigns.season.final import Final
from campaigns.season.owed import Task
from common.transfer.documents import Node
from common.transfer.tables import FileKind
from common.users import User


class Kingdoms(CampaignKind):
    key = Kind.KINGDOMS
    file_kind = FileKind.KINGDOMS_CAMPAIGN

    name = "Kingdoms"
    member_word = "kingdom"
    game_word = "battle"
    joining = "found a kingdom"
    about_ending = "Ending fixes the standings."
    about_reopening = "Reopening lets play go on."
    emblem = "crown"

    folder = "kingdoms"
    tabs = (
        Tab("kingdoms:battles", "Battles"),
        Tab("kingdoms:board", "Board"),
        Tab("kingdoms:lists", "Lists"),
    )
    create_route = "kingdoms:create"
    found_route = "kingdoms:found"
    claim_route = "kingdoms:claim"
    games_route = "kingdoms:battles"
    game_route = "kingdoms:battle"
    unused_settings = ("catch_up",)

    id_path = "pk"
    owner_path = "owner"
    left = Q(has_left=True)

    def title(self, campaign: Campaign) -> str:
        return "Kingdoms, with HoTT armies"

    def member_rows(self) -> QuerySet[Kingdom]:
        return Kingdom.objects.select_related("owner")

    def member(self, row: Kingdom) -> Member:
        return Member(
            row=row,
            id=row.pk,
            name=row.name,
            owner=row.owner,
            has_left=row.has_left,
            style=f"colour-{row.colour}",
            emblem=self.emblem,
            url=row.get_absolute_url(),
            manage_url=reverse("kingdoms:manage", args=[row.campaign_id, row.pk]),
            # Only the campaign's members can open a kingdom.
            own_url=reverse("campaigns:list") if row.has_left else row.get_absolute_url(),
        )

    def join_page(self, request: HttpRequest, campaign: Campaign) -> HttpResponse:
        return redirect(self.found_route, campaign.join_code)

    def hand_over(self, member: Member, to: User) -> None:
        Kingdom.objects.filter(pk=member.id).update(owner=to, retired=False)

    def preview_leaving(self, member: Member) -> tuple[list[str], list[str]]:
        return kingdoms.preview_leaving(kingdom=member.row)

    def leave(self, member: Member, by: User) -> None:
        kingdoms.leave(kingdom=member.row, by=by)

    def leaderboard(self, campaign: Campaign) -> KingdomLeaderboard:
        return KingdomLeaderboard(as_kingdoms(campaign))

    def tasks(self, user: User) -> list[Task]:
        return battle_tasks(user)

    def games(self, campaign: Campaign, **lookups: object) -> list[GameSummary]:
        return summaries_in(campaign, **lookups)

    def fixtures(self, campaign: Campaign) -> list[Fixture]:
        battles = whole(with_forces(Battle.objects.filter(campaign=campaign.pk)))
        return [Fixture(battle.pk, str(battle), "", battle.round_id, battle.played_on) for battle in battles]

    def unreported(self, campaign: Campaign) -> int:
        return (
            Battle.objects.filter(campaign=campaign.pk, outcome="", taps__taken_back=False).distinct().count()
        )

    def final_table(self, campaign: Campaign) -> Final:
        return final_table(as_kingdoms(campaign))

    def audit(self, campaign: Campaign) -> list[str]:
        return journal.audit(as_kingdoms(campaign))

    def scoring_changed(self, campaign: Campaign, before: Scoring) -> None:
        """Its points are among its house rules, so nothing that it stores depends on these."""

    def write(self, campaign: Campaign) -> dict[str, Any]:
        return transfer.write_campaign(as_kingdoms(campaign))

    def restore(self, document: Node, by: User) -> Campaign:
        return transfer.restore_campaign(document, by)
