"""Names from the first release. `campaigns.season.games` is the one reader."""

from collections.abc import Iterable
from uuid import UUID

from campaigns.models import Campaign, Enrolment
from campaigns.rules._history import History
from campaigns.season.games import read_histories, reports_in

__all__ = ["History", "histories", "reports_in"]


def histories(campaign: Campaign, enrolments: Iterable[Enrolment]) -> dict[UUID, History]:
    return read_histories(campaign, {enrolment.warband_id: enrolment.player for enrolment in enrolments})
