"""A whole campaign of either kind in a file. Its importer organises it, and keeps its players' sides."""

from campaigns.kingdoms import transfer as kingdoms
from campaigns.kingdoms.models import KingdomsCampaign
from campaigns.models import Campaign
from campaigns.services.setup import locked
from campaigns.transfer import frostgrave
from common import quotas
from common.drafts import importing
from common.heavy import FILES
from common.refusals import Refusal
from common.transactions import at_one_instant
from common.transfer.documents import read_document
from common.transfer.tables import FileKind, kind_of, write_file
from common.users import User


@FILES.turn()
@at_one_instant()
def export_campaign(campaign: Campaign) -> bytes:
    campaign = locked(campaign)
    if campaign.is_kingdoms:
        return write_file(
            FileKind.KINGDOMS_CAMPAIGN, kingdoms.write_campaign(KingdomsCampaign.objects.get(pk=campaign.pk))
        )
    return write_file(FileKind.FROSTGRAVE_CAMPAIGN, frostgrave.write_campaign(campaign))


@FILES.turn()
def import_campaign(*, data: bytes, by: User, any_size: bool = False) -> Campaign:
    document = read_document(data, any_size=any_size)
    restorers = {
        FileKind.FROSTGRAVE_CAMPAIGN: frostgrave.restore_campaign,
        FileKind.KINGDOMS_CAMPAIGN: kingdoms.restore_campaign,
    }
    if (restore := restorers.get(kind_of(document))) is None:
        raise Refusal("That file is one warband. Import it from the Warbands page.", field="file")
    quotas.check_campaigns(by)
    quotas.check_warbands(by, adding=len(document.get("warbands", []).each(frostgrave.MOST_WARBANDS)))
    quotas.check_storage(by, adding=len(data), field="file")
    with importing(by):
        campaign: Campaign = restore(document, by)
        campaign.started_by = by
        campaign.save(update_fields=["started_by"])
        campaign.organisers.add(by)
    return campaign
