"""What counts as an invitation, on a site whose sign-up needs one."""

from urllib.parse import urlsplit

from django.urls import Resolver404, resolve

from campaigns.kinds import every_kind
from campaigns.services import claims
from campaigns.services.setup import campaign_with_code
from common.refusals import Refusal


def is_invitation(url: str) -> bool:
    """A running campaign's invitation link, or a claim link that has not been used."""
    try:
        page = resolve(urlsplit(url).path)
        if page.view_name in ("campaigns:join", *(kind.found_route for kind in every_kind())):
            return not campaign_with_code(page.kwargs["code"]).ended_on
        if page.view_name in (kind.claim_route for kind in every_kind()):
            return bool(claims.awaiting(page.kwargs["token"]))
    except (Resolver404, Refusal):
        pass
    return False
