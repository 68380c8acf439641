"""The gazette's leaders and posted marks, in the file of a campaign of either kind."""

from typing import Annotated, Any

from pydantic import AfterValidator

from campaigns.models import Campaign, Gazette
from campaigns.services._gazette import LEADER_LENGTH
from common.text import clean_notes
from common.transfer.columns import Links, Ref, Typed
from common.transfer.documents import Node
from common.transfer.tables import Table
from common.users import User

PART = "gazette"
GAZETTES = Table(
    Gazette,
    "posted_at",
    round=Ref("round"),
    leader=Typed(Annotated[str, AfterValidator(lambda text: clean_notes(text, limit=LEADER_LENGTH))]),
)


def write_gazette(campaign: Campaign, links: Links) -> dict[str, Any]:
    return {PART: GAZETTES.write(campaign.gazettes.all(), links)}


def restore_gazette(campaign: Campaign, document: Node, links: Links, by: User) -> None:
    """Call it once the rounds are in. It announces nothing, and an older file has no such part."""
    GAZETTES.restore(document.get(PART, []), links, campaign_id=campaign.pk, changed_by=by)
