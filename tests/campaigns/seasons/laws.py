"""What must hold of the season after any campaign, for the random ones to try."""

from contextlib import suppress

import pytest

from campaigns.models import Campaign
from campaigns.services import membership
from campaigns.services._invitations import bring_along, invitees_of
from campaigns.services._next_season import start_next_season
from campaigns.transfer import export_campaign, import_campaign
from common.refusals import Refusal
from tests.support import audit_everything
from tests.warbands.test_correction_laws import tried


def scores(campaign):
    rows = campaign.its_kind.final_table(Campaign.objects.get(pk=campaign.pk)).rows
    return sorted((row.name, row.figures["score"]) for row in rows)


def try_the_next_season(campaign, organiser):
    """Every side comes along with its player and no score, and last season stands. It is then rolled back."""
    with tried():
        with suppress(Refusal):  # it may have ended already
            membership.end_campaign(campaign=campaign, by=organiser)
        before = scores(campaign)
        try:
            following = start_next_season(campaign=campaign, veterans=True, by=organiser)
            for side in (each.member for each in invitees_of(following)):
                if not following.its_kind.continuation.why_staying(following, side):
                    by = organiser if side.kept_for else side.owner
                    assert bring_along(campaign=following, member_id=side.id, by=by).player == side.player
            copy = import_campaign(data=export_campaign(following), by=organiser)
        except Refusal as refusal:
            pytest.fail(refusal.message)
        assert scores(copy) == scores(following)
        assert all(score == 0 for name, score in scores(following) if name in unchanged(following))
        assert scores(campaign) == before
        audit_everything()


def unchanged(campaign):
    return {side.name for side in campaign.its_kind.members(campaign=campaign.pk) if not side.is_flagged}
