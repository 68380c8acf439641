from typing import Annotated, Any

from pydantic import Field

from campaigns.models import Campaign, Enrolment, Game, Honour, Round, Side
from campaigns.rules.scoring import HeadStart, Scoring
from campaigns.season._placings import FIGURES, LABELS
from campaigns.season._results import settle
from campaigns.season._worth import StoredValuations
from campaigns.season.final import restore_final, write_final
from campaigns.services._reinstating import reports_to_reinstate
from campaigns.services.membership import keeping_for
from campaigns.transfer import _club
from common.api import Body
from common.models import Library
from common.text import NAME_LENGTH
from common.transfer.columns import EmptyObject, Json, Links, Ref
from common.transfer.documents import Node
from common.transfer.tables import Table
from common.users import User
from warbands.models import Report, RulesRevision, Warband
from warbands.services.corrections import reinstate_report
from warbands.services.house_rules import library_of
from warbands.transfer.content import edition_of, restore_content, restore_rules, write_content, write_rules
from warbands.transfer.history import restore_warband, revisions_in, write_warbands

MOST_WARBANDS = 1000


class _Final(Body):
    xp_earned: int
    level: int
    gold: int
    games_played: int
    position: int = Field(ge=1)
    items: StoredValuations | None = None


CAMPAIGN = Table(
    Campaign,
    "name created ended_on catch_up rules_text",
    revision=Ref("set of rules"),
    stored_as={"scoring": "scoring_values"},
    scoring=Json(Scoring, sparse=True),
)
ENROLMENTS = Table(
    Enrolment,
    "status joined xp_brought kept_for retired",
    kind="enrolment",
    limit=MOST_WARBANDS,
    warband=Ref("warband"),
    own_revision=Ref("set of rules"),
    flags=Json(Annotated[list[str], Field(max_length=500)]),
    final=Json(_Final | EmptyObject, sparse=True),
    head_start=Json(HeadStart, sparse=True),
)
HONOURS = Table(Honour, "reason points is_title given_on", enrolment=Ref("enrolment"))
ROUNDS = Table(
    Round, "number starts_on ends_on scenario place briefing", kind="round", starts_at=_club.CLOCK_TIME
)
GAMES = Table(
    Game,
    "table_number played_on scenario cooperative declared story void_reason created",
    kind="game",
    limit=50_000,
    round=Ref("round"),
)
SIDES = Table(
    Side, "guest guest_treasures won report_number", limit=200_000, game=Ref("game"), warband=Ref("warband")
)


def write_campaign(campaign: Campaign, *, packed: bool = False) -> dict[str, Any]:
    """A warband that has left or finished is written as it was then: the rest is its own affair.

    With `packed` it takes little memory, and is fit only for `write_file`.
    """
    links = Links(campaign.frostgrave.edition)
    enrolments = list(campaign.enrolments.select_related("warband__owner").order_by("pk"))
    held = (
        Warband.objects.select_for_update()
        .filter(pk__in=[e.warband_id for e in enrolments])
        .order_by("pk")
        .in_bulk()
    )
    until = {held[e.warband_id]: None if e.is_active else e.final["position"] for e in enrolments}
    warbands = write_warbands(until, links, packed=packed)
    revisions = revisions_in(warbands) | {
        campaign.frostgrave.pk,
        *(enrolment.own_revision_id for enrolment in enrolments),
    }
    return {
        "edition": links.edition,
        "campaign": CAMPAIGN.write_row(campaign, links),
        "enrolments": [
            ENROLMENTS.write_row(enrolment, links) | {"kept_for": enrolment.player[:NAME_LENGTH]}
            for enrolment in enrolments
        ],
        "honours": HONOURS.write(Honour.objects.filter(enrolment__campaign=campaign), links),
        "rounds": ROUNDS.write(campaign.rounds.all(), links),
        "games": GAMES.write(campaign.games.all(), links),
        "sides": SIDES.write(Side.objects.filter(game__campaign=campaign), links),
        **_club.write_club(campaign, links),
        "final_table": write_final(campaign),
        "warbands": warbands,
        "rules": write_rules(RulesRevision.objects.filter(pk__in=revisions), campaign.frostgrave.library_id),
        "content": write_content(campaign.frostgrave.library_id, links, warbands),
    }


def restore_campaign(document: Node, by: User) -> Campaign:
    parts = (
        "edition",
        "campaign",
        "enrolments",
        "honours",
        "rounds",
        "games",
        "sides",
        "final_table",
        "warbands",
        "rules",
        "content",
    )
    document.only("format", "version", "kind", *parts, *_club.PARTS)
    library = Library.objects.create(edition=edition_of(document))
    document, links = restore_content(document, library), Links(library.edition, library.pk)
    restore_rules(document["rules"], links, own=library_of(by, library.edition), campaign=library)
    campaign = CAMPAIGN.read_row(document["campaign"], links)
    if campaign.revision is None or campaign.revision.library != library:
        document["campaign"].get("revision").refuse("it should be one of the campaign's own sets of rules")
    campaign.save()
    ROUNDS.restore(document["rounds"], links, campaign=campaign)
    GAMES.declare(document["games"], links)
    GAMES.restore(document["games"], links, campaign=campaign)
    for node in document["warbands"].each(MOST_WARBANDS):
        links.declare("warband", node["id"])
        restore_warband(node, links, owner=by)
    enrolments = ENROLMENTS.restore(document["enrolments"], links, campaign=campaign)
    if len(enrolments) != len(document["warbands"].value):
        document["enrolments"].refuse("each warband needs one")
    for enrolment, node in zip(enrolments, document["enrolments"].each(MOST_WARBANDS), strict=True):
        _settle_in(enrolment, node, by)
    HONOURS.restore(document["honours"], links)
    sides = SIDES.restore(document["sides"], links)
    if campaign.games.filter(sides=None).exists():
        document["sides"].refuse("each game needs one at least")
    away = {enrolment.warband_id: enrolment for enrolment in enrolments if not enrolment.is_active}
    for side, node in zip(sides, document["sides"].each(SIDES.limit), strict=True):
        if side.report_number and side.warband_id in away:
            _reinstate_if_cut_off(side, node, away[side.warband_id], by)
    settle(campaign)
    restore_final(campaign, document.get("final_table"), links, by=by, figures=FIGURES, labels=LABELS)
    _club.restore_club(campaign, document, links, by)
    return campaign


def _reinstate_if_cut_off(side: Side, node: Node, enrolment: Enrolment, by: User) -> None:
    """A departed warband's journal ends where it left, so it lacks a reinstatement that came later."""
    report = Report.objects.filter(
        warband=enrolment.warband, number=side.report_number or 0, voided=True
    ).first()
    if report is None:
        return
    if report not in reports_to_reinstate(side.game):
        node["report_number"].refuse("that report is void, and was not voided with this game")
    with node.blamed():
        entry = reinstate_report(warband=enrolment.warband, number=report.number, by=by)
    enrolment.final["position"] = entry.position  # its other totals count the game already
    enrolment.save(update_fields=["final"])


def _settle_in(enrolment: Enrolment, node: Node, by: User) -> None:
    if not (enrolment.is_active or enrolment.final):
        node["final"].refuse("a warband that has left or finished needs its totals")
    if not enrolment.is_active and enrolment.final["position"] != enrolment.warband.entries.count():
        node["final"]["position"].refuse("it should be that of the warband's last journal entry")
    if enrolment.final.get("games_played", 0) > enrolment.warband.games_played and not enrolment.is_active:
        node["final"]["games_played"].refuse("it is more than the warband has played")
    rules = enrolment.warband.revision
    if enrolment.own_revision.library.owner != by or enrolment.is_active != (
        rules == enrolment.campaign.revision
    ):
        node.refuse("the warband's rules should be the campaign's while it is active, and otherwise its own")
    enrolment.kept_for, enrolment.claim_token = keeping_for(enrolment.kept_for, by)
    enrolment.save()
