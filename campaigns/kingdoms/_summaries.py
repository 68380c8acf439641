"""A Kingdoms campaign's battles, for the pages that all kinds share. Nothing of a tap is in them."""

from django.db.models import Exists, OuterRef
from django.urls import reverse

from campaigns.kingdoms.models import Battle, Force, Tap
from campaigns.kingdoms.realm import whole, with_forces
from campaigns.models import Campaign
from campaigns.rules._summaries import GameSummary, SideSummary, Stage
from campaigns.rules.results import Outcome


def summaries_in(campaign: Campaign, **lookups: object) -> list[GameSummary]:
    taps = Tap.objects.filter(battle=OuterRef("pk"), taken_back=False)
    battles = Battle.objects.filter(campaign=campaign.pk, **lookups).annotate(has_taps=Exists(taps))
    return list(map(_summary, whole(with_forces(battles))))


def _summary(battle: Battle) -> GameSummary:
    has_begun = battle.has_a_report or vars(battle)["has_taps"]
    return GameSummary(
        id=battle.pk,
        url=battle.get_absolute_url(),
        sides=[_side(force, battle) for force in battle.sides.values()],
        stage=Stage.DECIDED if battle.outcome else Stage.AWAITED if has_begun else Stage.TO_PLAY,
        round_id=battle.round_id,
        round_number=battle.round.number if battle.round else None,
        table=battle.table_number if battle.round_id else None,
        day=battle.played_on if battle.outcome else None,
        scenario=f"the battle for {battle.territory.name}" if battle.territory else "",
        score_name="AP destroyed",
        has_begun=has_begun,
    )


def _side(force: Force, battle: Battle) -> SideSummary:
    kingdom, outcome, score, report_url = force.kingdom, None, None, ""
    if battle.outcome:
        outcome = {force.role: Outcome.WIN, "draw": Outcome.DRAW}.get(battle.outcome, Outcome.LOSS)
        score = sum(other.ap_lost for other in battle.forces.all() if other != force)
    elif not kingdom.is_gone:
        report_url = reverse("kingdoms:report", args=[battle.campaign_id, battle.pk])
    return SideSummary(
        name=kingdom.name,
        member=kingdom.pk,
        player=kingdom.player,
        owner_id=kingdom.owner_id,
        is_kept=bool(kingdom.kept_for),
        style=f"colour-{kingdom.colour}",
        emblem="crown",
        outcome=outcome,
        score=score,
        report_url=report_url,
    )
