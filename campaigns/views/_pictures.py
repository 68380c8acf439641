"""A campaign's gallery, and the addresses of its pictures."""

from functools import partial
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.access import campaign_to_read, one_of, published_season
from campaigns.forms._accounts import game_label
from campaigns.models import Campaign
from campaigns.rules._summaries import Stage
from campaigns.season._accounts import Stories, light_pictures
from campaigns.season._portraits import banner_called, crests
from campaigns.services import _accounts as accounts
from campaigns.views.pages import act, for_members_of_any_kind, page, url_of
from common.confirming import ask_first
from common.forms import next_url
from common.once import RefusedRedirect
from common.pictures import jpeg_response, picture_response
from common.users import user_of

PHOTOS_ON_A_PAGE = 24
_MOST_TO_WRITE_UP = 6


@for_members_of_any_kind
@require_safe
def gallery(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    stories = Stories(campaign, user_of(request))
    shown = Paginator(light_pictures(campaign).reverse(), PHOTOS_ON_A_PAGE).get_page(request.GET.get("page"))
    played = [
        (game, side) for game, side in stories.unwritten() if game.stage in (Stage.AWAITED, Stage.DECIDED)
    ]
    strays = [view for view in stories.accounts if view.game is None]
    return page(
        request,
        "gallery",
        campaign,
        page=shown,
        photos=list(map(stories.view_of, shown)),
        strays=strays,
        own_strays=[view for view in strays if view.may_write and not view.is_empty],
        to_write=[(game, game_label(game), side) for game, side in played[:_MOST_TO_WRITE_UP]],
    )


@login_required
@require_safe
def picture(request: HttpRequest, campaign_id: UUID, picture_id: UUID) -> HttpResponse:
    """A photo or a banner. Unlike a page, the viewer's browser may keep it."""
    campaign = campaign_to_read(user_of(request), campaign_id, any_kind=True)
    photos = campaign.pictures.defer("large")
    found = photos.filter(pk=picture_id).first() or banner_called(campaign, picture_id)
    if found is None:
        raise Http404
    return picture_response(request, found)


@require_safe
def public_picture(request: HttpRequest, token: str, picture_id: UUID) -> HttpResponse:
    photos = published_season(token).pictures.defer("large")
    return picture_response(request, one_of(photos, pk=picture_id, is_public=True))


@require_safe
def crest(request: HttpRequest, crest_id: UUID) -> HttpResponse:
    """For anyone who has been shown its id, which only the campaign's own pages do."""
    return jpeg_response(one_of(crests(), picture_id=crest_id).jpeg)


@for_members_of_any_kind
def take_down(request: HttpRequest, campaign: Campaign, picture_id: UUID) -> HttpResponse:
    user, back = user_of(request), next_url(request) or url_of("gallery", campaign)
    if (photo := light_pictures(campaign).filter(pk=picture_id).first()) is None:
        messages.info(request, "That photo has been taken down.")
        return RefusedRedirect(back)
    accounts.require_writer_or_organiser(user, campaign, accounts.side_of(photo))
    asking = ask_first(request, partial(accounts.preview_take_down, picture=photo), back=back)
    action = partial(accounts.take_down, picture=photo, by=user)
    return asking or act(request, action, "Took down the photo.", back)
