from collections.abc import Mapping
from typing import Any

from django.db import transaction

from campaigns.models import CODE_LENGTH, Campaign, Enrolment
from common.editions import DEFAULT_EDITION
from common.refusals import Refusal
from common.text import clean_line, fold
from common.users import User
from warbands.models import Warband
from warbands.services.settings import adopt_rules, new_revision

# What being in a campaign changes, before its own house rules.
CAMPAIGN_RULES = {"players_may_adjust": False}


@transaction.atomic
def create_campaign(
    *, name: str, by: User, edition: int = DEFAULT_EDITION, house_rules: Mapping[str, Any] | None = None
) -> Campaign:
    revision = new_revision(edition, CAMPAIGN_RULES | dict(house_rules or {}))
    campaign = Campaign.objects.create(name=clean_line(name), revision=revision)
    campaign.organisers.add(by)
    return campaign


def campaign_with_code(code: str) -> Campaign:
    """Reads a code in any letter case and with any spacing, or a whole pasted invitation link."""
    typed = fold(code.strip().rstrip("/").rpartition("/")[2][: 4 * CODE_LENGTH]).upper()
    if campaign := Campaign.objects.select_related("revision").filter(join_code=typed).first():
        return campaign
    raise Refusal("No campaign has that code. Check it with your organiser.", field="code")


def cannot_join(campaign: Campaign, warband: Warband) -> str:
    enrolment = getattr(warband, "enrolment", None)
    if enrolment:
        return f"{warband.name} is already in {enrolment.campaign.name}."
    if warband.archived:
        return f"{warband.name} is archived. Restore it first."
    if warband.revision.edition != campaign.revision.edition:
        return (
            f"{campaign.name} is for the {campaign.revision.rules.title.lower()}, and {warband.name} is not."
        )
    return ""


@transaction.atomic
def join_campaign(*, campaign: Campaign, warband: Warband, by: User) -> Enrolment:
    """Joining again changes nothing, so an invitation can be opened twice."""
    locked = Warband.objects.select_for_update().get(pk=warband.pk)
    if enrolment := Enrolment.objects.filter(campaign=campaign, warband=locked).first():
        return enrolment
    if reason := cannot_join(campaign, locked):
        raise Refusal(reason, field="warband")
    adopt_rules(warband=warband, revision=campaign.revision, summary=f"Joined {campaign.name}", by=by)
    return Enrolment.objects.create(campaign=campaign, warband=locked)


@transaction.atomic
def leave_campaign(*, campaign: Campaign, warband: Warband, by: User) -> None:
    """The warband keeps all that it has gained, and goes back to the book's rules."""
    Warband.objects.select_for_update().get(pk=warband.pk)
    if not Enrolment.objects.filter(campaign=campaign, warband=warband).delete()[0]:
        raise Refusal(f"{warband.name} is not in {campaign.name}.")
    revision = new_revision(campaign.revision.edition)
    adopt_rules(warband=warband, revision=revision, summary=f"Left {campaign.name}", by=by)
