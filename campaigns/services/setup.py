"""Creating a campaign, and its settings."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone

from campaigns.models import CODE_LENGTH, Campaign, Enrolment, Honour, new_join_code
from campaigns.rules.scoring import read_scoring
from common import quotas
from common.confirming import Loss
from common.editions import DEFAULT_EDITION, check_edition
from common.models import Library
from common.numbers import check_range
from common.refusals import Refusal
from common.text import REASON_LENGTH, clean_line, clean_notes, fold
from common.unguessable import new_secret
from common.users import User
from warbands.models import RulesRevision, Warband
from warbands.rules.rulebook import LATEST_RULINGS
from warbands.rules.traits import MAX_AMOUNT
from warbands.services.house_rules import adopt_rules, new_revision, with_books

# What being in a campaign changes, before its own house rules.
CAMPAIGN_RULES = {"players_may_adjust": False}
RULES_TEXT_LENGTH = 20_000


def locked(campaign: Campaign) -> Campaign:
    """Taken before any warband's lock, so that one that joins cannot miss a change of rules."""
    if current := Campaign.objects.select_for_update().filter(pk=campaign.pk).first():
        return current
    raise Refusal(f"{campaign.name} has been deleted, with its organiser's account.")


def why_closed(campaign: Campaign) -> str:
    return f"{campaign.name} has ended. An organiser can reopen it." if campaign.ended_on else ""


def running(campaign: Campaign) -> Campaign:
    campaign = locked(campaign)
    if closed := why_closed(campaign):
        raise Refusal(closed)
    return campaign


def _revision(
    library: Library, house_rules: Mapping[str, Any] | None, preset: str, rulings: int = LATEST_RULINGS
) -> RulesRevision:
    return new_revision(library, CAMPAIGN_RULES | dict(house_rules or {}), preset=preset, rulings=rulings)


@transaction.atomic
def create_campaign(
    *,
    name: str,
    by: User,
    edition: int = DEFAULT_EDITION,
    house_rules: Mapping[str, Any] | None = None,
    preset: str = "",
) -> Campaign:
    quotas.check_campaigns(by)
    library = Library.objects.create(edition=check_edition(edition))
    campaign = Campaign.objects.create(
        name=clean_line(name), revision=_revision(library, house_rules, preset), started_by=by
    )
    campaign.organisers.add(by)
    return campaign


@transaction.atomic
def set_campaign_rules(
    *, campaign: Campaign, house_rules: Mapping[str, Any], preset: str = "", by: User
) -> None:
    """These replace its house rules as a whole, for every warband in it, from now on."""
    current = running(campaign).frostgrave
    campaign.revision = _revision(current.library, house_rules, preset, current.rulings)
    campaign.save(update_fields=["revision"])
    for warband in Warband.objects.filter(enrolments__in=campaign.enrolments.active()).order_by("pk"):
        adopt_rules(
            warband=warband, revision=campaign.frostgrave, summary=f"{campaign.name} changed its rules", by=by
        )


@transaction.atomic
def set_campaign_books(
    *, campaign: Campaign, books: Sequence[str], options: Sequence[str] = (), by: User
) -> None:
    """Its other house rules stay as they are."""
    if house_rules := with_books(running(campaign).frostgrave, books, options):
        set_campaign_rules(campaign=campaign, house_rules=house_rules, by=by)


@transaction.atomic
def edit_campaign(
    *,
    campaign: Campaign,
    name: str | None = None,
    rules_text: str | None = None,
    catch_up: bool | None = None,
    published: bool | None = None,
    shows_season: bool | None = None,
    scoring: Mapping[str, Any] | None = None,
) -> None:
    """None leaves a setting as it is."""
    changes = {
        "name": None if name is None else clean_line(name),
        "rules_text": None
        if rules_text is None
        else clean_notes(rules_text, field="rules_text", limit=RULES_TEXT_LENGTH),
        "catch_up": catch_up,
        "published": published,
        "shows_season": shows_season,
        "scoring_values": None
        if scoring is None
        else read_scoring(scoring).model_dump(exclude_defaults=True),
    }
    before = locked(campaign).scoring
    after = before if scoring is None else read_scoring(scoring)
    if after != before:
        running(campaign)
    _update(campaign, **{field: value for field, value in changes.items() if value is not None})
    if after != before:
        campaign.its_kind.scoring_changed(campaign, before)


def preview_new_code(*, campaign: Campaign) -> Loss:
    code = campaign.join_code
    return Loss(
        question=f"Change the code of {campaign.name}?",
        action="Change the code",
        going=[
            f"The code {code[:4]}-{code[4:]}, with its invitation link and QR code",
            "The calendar link, so anyone who subscribed must add the new one",
        ],
        staying=["Everyone who has joined", "Claim links, and the public page's address"],
    )


def renew_code(*, campaign: Campaign) -> None:
    """The old invitation and calendar links stop working."""
    _update(campaign, join_code=new_join_code(), calendar_token=new_secret())


def _update(campaign: Campaign, **fields: Any) -> None:
    Campaign.objects.filter(pk=campaign.pk).update(**fields)
    campaign.refresh_from_db()
    vars(campaign).pop("scoring", None)


def campaign_with_code(code: str) -> Campaign:
    """Reads a code in any letter case and with any spacing, or a whole pasted invitation link."""
    typed = fold(code.strip().rstrip("/").rpartition("/")[2][: 4 * CODE_LENGTH]).upper()
    if campaign := Campaign.objects.select_related("revision").filter(join_code=typed).first():
        return campaign
    raise Refusal("No campaign has that code. Check it with your organiser.", field="code")


@transaction.atomic
def give_honour(*, enrolment: Enrolment, reason: str, points: int = 0, is_title: bool = False) -> Honour:
    running(enrolment.campaign)
    reason = clean_line(reason, what="reason", field="reason", limit=REASON_LENGTH)
    if not (check_range(points, -MAX_AMOUNT, MAX_AMOUNT, what="The points", field="points") or is_title):
        raise Refusal("Give some points, or make it a title.", field="points")
    return enrolment.honours.create(
        reason=reason, points=points, is_title=is_title, given_on=timezone.localdate()
    )


@transaction.atomic
def withdraw_honour(*, honour: Honour) -> None:
    running(honour.enrolment.campaign)
    Honour.objects.filter(pk=honour.pk).delete()
