"""A whole campaign of either kind in a file. Its importer organises it, and keeps its players' sides."""

from campaigns.kinds import every_kind
from campaigns.models import Campaign
from campaigns.services.setup import locked
from campaigns.transfer import frostgrave
from common import quotas
from common.drafts import importing
from common.heavy import FILES
from common.transactions import at_one_instant
from common.transfer.documents import read_document
from common.transfer.tables import check_kind, write_file
from common.users import User


@FILES.turn()
@at_one_instant()
def export_campaign(campaign: Campaign) -> bytes:
    campaign = locked(campaign)
    return write_file(campaign.its_kind.file_kind, campaign.its_kind.write(campaign))


@FILES.turn()
def import_campaign(*, data: bytes, by: User, any_size: bool = False) -> Campaign:
    document = read_document(data, any_size=any_size)
    restorers = {kind.file_kind: kind.restore for kind in every_kind()}
    restore = restorers[check_kind(document, *restorers)]
    quotas.check_campaigns(by)
    quotas.check_warbands(by, adding=len(document.get("warbands", []).each(frostgrave.MOST_WARBANDS)))
    quotas.check_storage(by, adding=len(data), field="file")
    with importing(by):
        campaign: Campaign = restore(document, by)
        campaign.started_by = by
        campaign.save(update_fields=["started_by"])
        campaign.organisers.add(by)
    return campaign
