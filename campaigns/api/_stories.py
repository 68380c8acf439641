"""Accounts, photos, banners and the crest. A `game_id` may be a battle's, and a `member_id` a kingdom's."""

from datetime import datetime
from uuid import UUID

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from ninja import Router
from pydantic import BaseModel, Field

from campaigns.access import campaign_to_organise, campaign_to_read, member_in, one_of
from campaigns.kinds import Member
from campaigns.models import Campaign, Picture
from campaigns.season._accounts import Stories, light_pictures
from campaigns.season._portraits import crest_row, portrait_shown
from campaigns.services import _accounts as accounts
from campaigns.services import _portraits as portraits
from common._story_api import PortraitOut, StoryIn, picture_in, portrait_out, portrait_response
from common._writing import revision_of
from common.api import Body
from common.pictures import picture_response
from common.users import user_of

router = Router(tags=["Stories and pictures"])

_ACCOUNT = "/{campaign_id}/games/{game_id}/stories/{member_id}"
_PICTURE = "/{campaign_id}/pictures/{picture_id}"
_MEMBER = "/{campaign_id}/members/{member_id}"
_PICTURES_AT_ONCE = 100


class AccountMoveIn(Body):
    game: UUID


class PictureIn(Body):
    caption: str | None = None
    is_public: bool | None = Field(None, description="Whether the public page may show it.")


class PictureOut(BaseModel):
    id: UUID
    game: UUID | None
    member: UUID | None
    caption: str
    is_public: bool
    width: int
    height: int
    created: datetime


class GalleryOut(BaseModel):
    count: int
    pages: int
    pictures: list[PictureOut]


class AccountOut(BaseModel):
    game: UUID
    game_title: str
    member: UUID
    name: str
    player: str
    text: str
    revision: str
    pictures: list[PictureOut]
    is_stray: bool = Field(description="Its game has been removed, or no longer has its side.")
    changed: datetime


class CrestOut(BaseModel):
    has_crest: bool


def _campaign(request: HttpRequest, campaign_id: str) -> Campaign:
    return campaign_to_read(user_of(request), campaign_id, any_kind=True)


def _writing_for(request: HttpRequest, campaign_id: str, member_id: str) -> Member:
    member = member_in(_campaign(request, campaign_id), member_id)
    accounts.require_writer(user_of(request), member)
    return member


def _game_id(text: str) -> UUID:
    try:
        return UUID(text)
    except ValueError:
        raise Http404 from None


def _picture_out(picture: Picture) -> PictureOut:
    return PictureOut.model_validate(picture, from_attributes=True)


def _accounts_out(request: HttpRequest, campaign: Campaign, game: UUID | None = None) -> list[AccountOut]:
    stories = Stories(campaign, user_of(request), game)
    return [
        AccountOut(
            game=view.row.game,
            game_title=view.title,
            member=view.member.id,
            name=view.member.name,
            player=view.member.player,
            text=view.row.text,
            revision=revision_of(view.row.text),
            pictures=list(map(_picture_out, view.pictures)),
            is_stray=view.is_stray,
            changed=view.row.changed,
        )
        for view in stories.accounts
        if not view.is_empty
    ]


@router.get("/{campaign_id}/stories", response=list[AccountOut])
def list_accounts(request: HttpRequest, campaign_id: str, game: UUID | None = None) -> list[AccountOut]:
    """Oldest first. With `game`, only that game's or battle's."""
    return _accounts_out(request, _campaign(request, campaign_id), game)


@router.put(_ACCOUNT, response=list[AccountOut])
def write_account(
    request: HttpRequest, campaign_id: str, game_id: str, member_id: str, body: StoryIn
) -> list[AccountOut]:
    """Answers with the game's accounts."""
    member, game = _writing_for(request, campaign_id, member_id), _game_id(game_id)
    accounts.write_account(member=member, game=game, by=user_of(request), **dict(body))
    return _accounts_out(request, member.campaign, game)


@router.delete(_ACCOUNT, response=list[AccountOut])
def remove_account(request: HttpRequest, campaign_id: str, game_id: str, member_id: str) -> list[AccountOut]:
    """Deletes its text and photos for good. An organiser can remove any."""
    member, game = member_in(_campaign(request, campaign_id), member_id), _game_id(game_id)
    accounts.remove_account(member=member, game=game, by=user_of(request))
    return _accounts_out(request, member.campaign, game)


@router.post(f"{_ACCOUNT}/move", response=list[AccountOut])
def move_account(
    request: HttpRequest, campaign_id: str, game_id: str, member_id: str, body: AccountMoveIn
) -> list[AccountOut]:
    """Answers with the accounts of the game that it moved to."""
    member = _writing_for(request, campaign_id, member_id)
    accounts.move_account(member=member, game=_game_id(game_id), to=body.game, by=user_of(request))
    return _accounts_out(request, member.campaign, body.game)


@router.post(f"{_ACCOUNT}/photo", response=PictureOut)
def add_photo(
    request: HttpRequest,
    campaign_id: str,
    game_id: str,
    member_id: str,
    caption: str = "",
    is_public: bool = False,
) -> PictureOut:
    """The picture's bytes are the body."""
    member, game = _writing_for(request, campaign_id, member_id), _game_id(game_id)
    added = accounts.add_photo(
        member=member,
        game=game,
        picture=picture_in(request),
        caption=caption,
        is_public=is_public,
        by=user_of(request),
    )
    return _picture_out(added)


@router.get("/{campaign_id}/pictures", response=GalleryOut)
def list_pictures(request: HttpRequest, campaign_id: str, page: int = 1) -> GalleryOut:
    """Newest first, 100 to a page. A page past the last is empty."""
    pages = Paginator(light_pictures(_campaign(request, campaign_id)).reverse(), _PICTURES_AT_ONCE)
    pictures = list(map(_picture_out, pages.page(page))) if page in pages.page_range else []
    return GalleryOut(count=pages.count, pages=pages.num_pages, pictures=pictures)


@router.get(_PICTURE)
def get_picture(request: HttpRequest, campaign_id: str, picture_id: str) -> HttpResponse:
    """With `?size=full`, as large as it is kept."""
    return picture_response(request, one_of(light_pictures(_campaign(request, campaign_id)), pk=picture_id))


@router.patch(_PICTURE, response=PictureOut)
def edit_picture(request: HttpRequest, campaign_id: str, picture_id: str, body: PictureIn) -> PictureOut:
    picture = one_of(light_pictures(_campaign(request, campaign_id)), pk=picture_id)
    return _picture_out(accounts.edit_photo(picture=picture, by=user_of(request), **dict(body)))


@router.delete(_PICTURE, response=PictureOut)
def take_down_picture(request: HttpRequest, campaign_id: str, picture_id: str) -> PictureOut:
    """Deletes it for good, and answers with what it was. An organiser can take down any."""
    picture = one_of(light_pictures(_campaign(request, campaign_id)), pk=picture_id)
    accounts.take_down(picture=picture, by=user_of(request))
    return _picture_out(picture)


def _portrait_of(member: Member) -> PortraitOut:
    return portrait_out(portrait_shown(member.campaign, member.id))


@router.get(f"{_MEMBER}/story", response=PortraitOut)
def get_member_story(request: HttpRequest, campaign_id: str, member_id: str) -> PortraitOut:
    return _portrait_of(member_in(_campaign(request, campaign_id), member_id))


@router.put(f"{_MEMBER}/story", response=PortraitOut)
def write_member_story(request: HttpRequest, campaign_id: str, member_id: str, body: StoryIn) -> PortraitOut:
    member = member_in(_campaign(request, campaign_id), member_id)
    portraits.write_story(member=member, by=user_of(request), **dict(body))
    return _portrait_of(member)


@router.get(f"{_MEMBER}/banner")
def get_member_banner(request: HttpRequest, campaign_id: str, member_id: str) -> HttpResponse:
    """With `?size=full`, as large as it is kept."""
    member = member_in(_campaign(request, campaign_id), member_id)
    return portrait_response(request, portrait_shown(member.campaign, member.id))


@router.put(f"{_MEMBER}/banner", response=PortraitOut)
def set_member_banner(request: HttpRequest, campaign_id: str, member_id: str) -> PortraitOut:
    """The picture's bytes are the body."""
    member = member_in(_campaign(request, campaign_id), member_id)
    accounts.require_writer_or_organiser(user_of(request), member.campaign, member)
    portraits.set_banner(member=member, picture=picture_in(request), by=user_of(request))
    return _portrait_of(member)


@router.delete(f"{_MEMBER}/banner", response=PortraitOut)
def remove_member_banner(request: HttpRequest, campaign_id: str, member_id: str) -> PortraitOut:
    """Deletes it for good."""
    member = member_in(_campaign(request, campaign_id), member_id)
    portraits.remove_banner(member=member, by=user_of(request))
    return _portrait_of(member)


@router.get("/{campaign_id}/crest")
def get_crest(request: HttpRequest, campaign_id: str) -> HttpResponse:
    return portrait_response(request, crest_row(_campaign(request, campaign_id)))


@router.put("/{campaign_id}/crest", response=CrestOut)
def set_crest(request: HttpRequest, campaign_id: str) -> CrestOut:
    """The picture's bytes are the body. The public page shows it too."""
    campaign = campaign_to_organise(user_of(request), campaign_id, any_kind=True)
    portraits.set_crest(campaign=campaign, picture=picture_in(request), by=user_of(request))
    return CrestOut(has_crest=True)


@router.delete("/{campaign_id}/crest", response=CrestOut)
def remove_crest(request: HttpRequest, campaign_id: str) -> CrestOut:
    portraits.remove_crest(campaign=campaign_to_organise(user_of(request), campaign_id, any_kind=True))
    return CrestOut(has_crest=False)
