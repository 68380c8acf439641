"""A Frostgrave campaign's games, for the pages that all kinds share."""

from django.db.models import Exists, OuterRef, Q
from django.urls import reverse

from campaigns.models import Campaign, GameAccount, Side
from campaigns.rules._summaries import GameSummary, SideSummary, Stage
from campaigns.season.games import GameView, Season, SideView
from warbands.models import Match, Report


def summaries_in(campaign: Campaign, **lookups: object) -> list[GameSummary]:
    games = campaign.games.filter(**lookups)
    season = Season(campaign, games.annotate(is_named=_is_named()))
    return list(map(_summary, season.games.values()))


def _is_named() -> Q:
    """Whether anything speaks of the game: a report, even a void one, a match or a player's account.

    A report that one of its sides has made since its round began, and that names no game, may be of it too.
    """
    loose = Report.objects.filter(
        meeting=None, voided=False, played_on__gte=OuterRef(OuterRef("round__starts_on"))
    )
    naming = (
        Report.objects.filter(meeting=OuterRef("pk")),
        Match.objects.filter(meeting=OuterRef("pk")),
        GameAccount.objects.filter(game=OuterRef("pk")),
        Side.objects.filter(Exists(loose.filter(warband=OuterRef("warband"))), game=OuterRef("pk")),
    )
    return Q(*map(Exists, naming), _connector=Q.OR)


def _summary(view: GameView) -> GameSummary:
    game = view.game
    is_written_up = game.declared or bool(game.story) or len(view.members) < len(view.sides)
    return GameSummary(
        id=game.pk,
        url=game.get_absolute_url(),
        sides=[_side(side, view) for side in view.sides],
        stage=_stage(view),
        round_id=game.round_id,
        round_number=game.round.number if game.round else None,
        table=game.table_number if game.round_id else None,
        day=view.day,
        scenario=view.scenario,
        cooperative=game.cooperative,
        has_begun=vars(game)["is_named"] or is_written_up,
    )


def _stage(view: GameView) -> Stage:
    if view.status == "open":
        return Stage.AWAITED if view.is_past else Stage.TO_PLAY
    return Stage.VOID if view.status == "void" else Stage.DECIDED


def _side(side: SideView, view: GameView) -> SideSummary:
    if (entrant := side.enrolment) is None:
        return SideSummary(name=side.name, outcome=side.outcome, score=side.treasures)
    warband, report_url = entrant.warband, ""
    if entrant.is_active and side.treasures is None and not view.game.void_reason:
        report_url = f"{reverse('warbands:post_game', args=[warband.pk])}?game={view.game.pk}"
    return SideSummary(
        name=side.name,
        member=warband.pk,
        player=entrant.player,
        owner_id=warband.owner_id,
        is_kept=bool(entrant.kept_for),
        style=f"school-{warband.school.key}",
        emblem=warband.school.key,
        outcome=side.outcome,
        score=side.treasures,
        report_url=report_url,
    )
