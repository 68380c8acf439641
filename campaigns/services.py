from collections.abc import Mapping
from typing import Any

from django.db import transaction

from campaigns.models import CODE_LENGTH, Campaign, Enrolment
from common.editions import DEFAULT_EDITION, check_edition
from common.models import Library
from common.refusals import Refusal
from common.text import clean_line, fold
from common.users import User
from warbands.models import RulesRevision, Warband
from warbands.services.founding import Plan, found_warband
from warbands.services.house_rules import adopt_rules, library_of, new_revision

# What being in a campaign changes, before its own house rules.
CAMPAIGN_RULES = {"players_may_adjust": False}


def _revision(library: Library, house_rules: Mapping[str, Any] | None, preset: str) -> RulesRevision:
    return new_revision(library, CAMPAIGN_RULES | dict(house_rules or {}), preset=preset)


def _locked(campaign: Campaign) -> Campaign:
    """Taken before any warband's lock, so that one that joins cannot miss a change of rules."""
    return Campaign.objects.select_for_update().get(pk=campaign.pk)


@transaction.atomic
def create_campaign(
    *,
    name: str,
    by: User,
    edition: int = DEFAULT_EDITION,
    house_rules: Mapping[str, Any] | None = None,
    preset: str = "",
) -> Campaign:
    library = Library.objects.create(edition=check_edition(edition))
    campaign = Campaign.objects.create(
        name=clean_line(name), revision=_revision(library, house_rules, preset)
    )
    campaign.organisers.add(by)
    return campaign


@transaction.atomic
def set_campaign_rules(
    *, campaign: Campaign, house_rules: Mapping[str, Any], preset: str = "", by: User
) -> None:
    """These replace its house rules as a whole, for every warband in it, from now on."""
    campaign.revision = _revision(_locked(campaign).revision.library, house_rules, preset)
    campaign.save(update_fields=["revision"])
    for warband in Warband.objects.filter(enrolment__campaign=campaign).order_by("pk"):
        adopt_rules(
            warband=warband, revision=campaign.revision, summary=f"{campaign.name} changed its rules", by=by
        )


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
    campaign, locked = _locked(campaign), Warband.objects.select_for_update().get(pk=warband.pk)
    if enrolment := Enrolment.objects.filter(campaign=campaign, warband=locked).first():
        return enrolment
    if reason := cannot_join(campaign, locked):
        raise Refusal(reason, field="warband")
    own = (
        locked.revision
        if locked.has_own_rules
        else new_revision(library_of(locked.owner, locked.revision.edition))
    )
    adopt_rules(warband=warband, revision=campaign.revision, summary=f"Joined {campaign.name}", by=by)
    return Enrolment.objects.create(campaign=campaign, warband=locked, own_revision=own)


@transaction.atomic
def found_in_campaign(*, campaign: Campaign, plan: Plan, by: User, dice_seed: str = "") -> Warband:
    """With the campaign's starting kit, picks and content."""
    warband = found_warband(plan=plan, revision=_locked(campaign).revision, by=by, dice_seed=dice_seed)
    join_campaign(campaign=campaign, warband=warband, by=by)
    return warband


@transaction.atomic
def leave_campaign(*, campaign: Campaign, warband: Warband, by: User) -> None:
    """The warband keeps all that it has gained, and goes back to its own rules."""
    enrolment = Enrolment.objects.filter(campaign=_locked(campaign), warband=warband).first()
    if enrolment is None:
        raise Refusal(f"{warband.name} is not in {campaign.name}.")
    enrolment.delete()
    adopt_rules(warband=warband, revision=enrolment.own_revision, summary=f"Left {campaign.name}", by=by)
