from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.access import one_of, published_season
from campaigns.models import Campaign
from campaigns.views.pages import for_members_of_any_kind
from common.pictures import jpeg_response


@for_members_of_any_kind
@require_safe
def picture(request: HttpRequest, campaign: Campaign, picture_id: UUID) -> HttpResponse:
    return jpeg_response(one_of(campaign.pictures.all(), pk=picture_id).jpeg)


@require_safe
def public_picture(request: HttpRequest, token: str, picture_id: UUID) -> HttpResponse:
    return jpeg_response(one_of(published_season(token).pictures.all(), pk=picture_id, is_public=True).jpeg)
