from typing import Any

from campaigns.models import Campaign, Honour, Side
from campaigns.season.final import write_final
from campaigns.transfer import _club
from campaigns.transfer._frostgrave_tables import CAMPAIGN, ENROLMENTS, GAMES, HONOURS, ROUNDS, SIDES
from common.text import NAME_LENGTH
from common.transfer.columns import Links
from warbands.models import RulesRevision, Warband
from warbands.transfer._histories import write_warbands
from warbands.transfer.content import write_content, write_rules
from warbands.transfer.history import revisions_in


def write_parts(campaign: Campaign, *, packed: bool) -> dict[str, Any]:
    """With `packed` it takes little memory, and is fit only for `write_file`."""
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
