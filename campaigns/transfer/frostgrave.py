from typing import Any

from campaigns.models import Campaign, Enrolment, Side
from campaigns.season._placings import FIGURES, LABELS
from campaigns.season._results import settle
from campaigns.season.final import restore_final
from campaigns.services._reinstating import reports_to_reinstate
from campaigns.services.membership import keeping_for
from campaigns.transfer import _club
from campaigns.transfer._frostgrave_tables import CAMPAIGN as CAMPAIGN
from campaigns.transfer._frostgrave_tables import ENROLMENTS as ENROLMENTS
from campaigns.transfer._frostgrave_tables import GAMES as GAMES
from campaigns.transfer._frostgrave_tables import HONOURS as HONOURS
from campaigns.transfer._frostgrave_tables import MOST_WARBANDS as MOST_WARBANDS
from campaigns.transfer._frostgrave_tables import ROUNDS as ROUNDS
from campaigns.transfer._frostgrave_tables import SIDES as SIDES
from campaigns.transfer._frostgrave_writing import write_parts
from common.models import Library
from common.transfer.columns import Links
from common.transfer.documents import Node
from common.users import User
from warbands.models import Report
from warbands.services.corrections import reinstate_report
from warbands.services.house_rules import library_of
from warbands.transfer.content import edition_of, restore_content, restore_rules
from warbands.transfer.history import restore_warband


def write_campaign(campaign: Campaign) -> dict[str, Any]:
    """A warband that has left or finished is written as it was then: the rest is its own affair."""
    return write_parts(campaign, packed=False)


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
