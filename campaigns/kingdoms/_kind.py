"""What a Kingdoms campaign offers to the code that all kinds share."""

from collections.abc import Collection, Sequence
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from campaigns.kinds import CLUB_NIGHT, HALL_OF_FAME, HOME, NEWS, CampaignKind, Member, RulesInBrief, Tab
from campaigns.kingdoms import transfer
from campaigns.kingdoms._annals import KingdomAnnals
from campaigns.kingdoms._seasons import KingdomsContinuation
from campaigns.kingdoms._summaries import summaries_in
from campaigns.kingdoms.access import as_kingdoms
from campaigns.kingdoms.models import Battle, Force, Kingdom
from campaigns.kingdoms.owed import battle_tasks
from campaigns.kingdoms.realm import Realm, estate_of, whole, with_forces
from campaigns.kingdoms.rules.settings import Rules
from campaigns.kingdoms.services import journal, kingdoms, rounds
from campaigns.kingdoms.standings import final_table, standings
from campaigns.kingdoms.views._leaderboard import KingdomLeaderboard
from campaigns.models import Campaign, Kind, Round
from campaigns.rules._seating import PlannedTable
from campaigns.rules._summaries import GameSummary
from campaigns.rules.scoring import Scoring
from campaigns.season.exports import Fixture
from campaigns.season.final import Final
from campaigns.season.owed import Task
from common.transfer.documents import Node
from common.transfer.tables import FileKind
from common.users import User

_BOARD = Tab("kingdoms:board", "Board")


class Kingdoms(CampaignKind):
    key = Kind.KINGDOMS
    file_kind = FileKind.KINGDOMS_CAMPAIGN
    continuation = KingdomsContinuation()

    name = "Kingdoms"
    member_word = "kingdom"
    game_word = "battle"
    introduction = (
        "Each player rules a kingdom, and fights its battles with Hordes of the Things (HoTT) armies."
    )
    joining = "create a kingdom"
    about_ending = "Ending the campaign makes the standings final."
    about_reopening = "Reopen the campaign to play more battles."
    emblem = "crown"

    folder = "kingdoms"
    tabs = (
        HOME,
        Tab("kingdoms:battles", "Battles", (Tab("kingdoms:battles", "All battles"), CLUB_NIGHT)),
        # "Standings" would push the sixth tab onto a second row on a phone.
        Tab("campaigns:table", "Ranks", (Tab("campaigns:table", "Table"), HALL_OF_FAME)),
        _BOARD,
        NEWS,
        Tab(
            "campaigns:club",
            "Club",
            (Tab("campaigns:club", "Players"), Tab("kingdoms:lists", "Lists and rules")),
        ),
    )
    create_route = "kingdoms:create"
    found_route = "kingdoms:found"
    claim_route = "kingdoms:claim"
    games_route = "kingdoms:battles"
    game_route = "kingdoms:battle"
    add_game_route = "kingdoms:add_battle"
    add_round_route = "kingdoms:add_round"
    edit_round_route = "kingdoms:edit_round"
    unused_settings = ("catch_up",)

    plays_three_ways = False

    id_path = "pk"
    owner_path = "owner"
    left = Q(has_left=True)

    def tabs_of(self, campaign: Campaign) -> Sequence[Tab]:
        board = _BOARD._replace(label=as_kingdoms(campaign).board_word.capitalize())
        return [board if tab is _BOARD else tab for tab in self.tabs]

    def title(self, campaign: Campaign) -> str:
        return "Kingdoms, with HoTT armies"

    def rules_in_brief(self, campaign: Campaign) -> RulesInBrief:
        usual = Rules().as_read()
        return RulesInBrief((), [row for row in as_kingdoms(campaign).rules.as_read() if row not in usual])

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
            is_in_play=not row.is_gone,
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

    def public_roster(self, member: Member) -> tuple[str, dict[str, Any]]:
        """Only an army that has fought, since one that is mustered may be a surprise."""
        fought = member.row.forces.exclude(battle__outcome="").exclude(army_values={})
        last = fought.order_by("battle__reported_at").last()
        return "kingdoms/public_kingdom.html", {"estate": estate_of(member.row), "army": last and last.army}

    def tasks(self, user: User) -> list[Task]:
        return battle_tasks(user)

    def games(self, campaign: Campaign, **lookups: object) -> list[GameSummary]:
        return summaries_in(campaign, **lookups)

    def game_rows(self) -> QuerySet[Battle]:
        return Battle.objects.all()

    def awaiting(self, members: Collection[UUID]) -> QuerySet[Force, Any]:
        return Force.objects.filter(kingdom__in=members, battle__outcome="").values("battle")

    def strengths(self, campaign: Campaign) -> dict[UUID, int]:
        # By rank rather than score, whose scale is the club's and could outweigh a rematch.
        return {row.kingdom.pk: -row.rank for row in standings(Realm(as_kingdoms(campaign)))}

    def neighbours(self, campaign: Campaign) -> dict[UUID, frozenset[UUID]]:
        return rounds.neighbours_in(as_kingdoms(campaign))

    def seat(self, round_: Round, tables: Sequence[PlannedTable], by: User) -> None:
        rounds.seat_kingdoms(round_, tables)

    def fixtures(self, campaign: Campaign) -> list[Fixture]:
        battles = whole(with_forces(Battle.objects.filter(campaign=campaign.pk)))
        return [Fixture(battle.pk, str(battle), "", battle.round_id, battle.played_on) for battle in battles]

    def unreported(self, campaign: Campaign) -> int:
        """A battle can be fought with no tap, and has no date until it is reported, so any may have been."""
        return Battle.objects.filter(campaign=campaign.pk, outcome="").count()

    def annals(self, campaign: Campaign) -> KingdomAnnals:
        return KingdomAnnals(as_kingdoms(campaign))

    def final_table(self, campaign: Campaign) -> Final:
        return final_table(as_kingdoms(campaign))

    def audit(self, campaign: Campaign) -> list[str]:
        return journal.audit(as_kingdoms(campaign))

    def scoring_changed(self, campaign: Campaign, before: Scoring) -> None:
        """Its scores are among its house rules, so nothing that it stores depends on these."""

    def write(self, campaign: Campaign) -> dict[str, Any]:
        return transfer.write_campaign(as_kingdoms(campaign))

    def restore(self, document: Node, by: User) -> Campaign:
        return transfer.restore_campaign(document, by)
