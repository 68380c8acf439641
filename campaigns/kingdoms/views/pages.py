"""What the Kingdoms pages share."""

import hashlib
from collections.abc import Callable

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.access import organises
from campaigns.kingdoms.access import campaign_to_organise, campaign_to_read
from campaigns.kingdoms.models import Battle, KingdomsCampaign
from campaigns.kingdoms.services import _previews
from campaigns.kingdoms.services.battles import held
from campaigns.views.pages import fetching, page
from common.users import user_of

for_members = fetching(campaign_to_read)
for_organisers = fetching(campaign_to_organise)


def url_of(name: str, campaign: KingdomsCampaign, *args: object) -> str:
    return reverse(f"kingdoms:{name}", args=[campaign.pk, *args])


def may_edit(request: HttpRequest, campaign: KingdomsCampaign) -> bool:
    return not campaign.ended_on and organises(user_of(request), campaign)


@transaction.atomic
def after_preview(
    request: HttpRequest, battle: Battle, action: Callable[[], object], *, question: str, button: str
) -> HttpResponse | None:
    """Return the page that shows what the action would change, or else do it and return None.

    A GET is shown it, and so is a POST with a `preview` field, or with `ask` if the battle has a report by
    now. The page posts the same fields back, and is shown again if the action would by then do something
    else. A POST from anywhere else acts at once.
    """
    sent = request.POST
    if request.method != "POST" or "preview" in sent or ("ask" in sent and held(battle).has_a_report):
        outlook = _previews.outlook(battle.campaign, action)
        seen = hashlib.sha256(repr(outlook).encode(errors="replace")).hexdigest()[:16]
        if sent.get("seen") != seen:
            typed = [
                (name, value)
                for name, values in sent.lists()
                if name not in ("csrfmiddlewaretoken", "preview", "seen")
                for value in values
            ]
            return page(
                request,
                "preview",
                battle.campaign,
                battle=battle,
                question=question,
                button=button,
                sections=outlook.sections(),
                typed=typed,
                seen=seen,
                has_changed="seen" in sent,
            )
    action()
    return None
