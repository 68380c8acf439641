"""Writing a side's account of a game, and adding its photos. A campaign that has ended takes them too."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from campaigns.access import member_in, organises
from campaigns.kinds import Member
from campaigns.models import Campaign, GameAccount, Picture
from campaigns.rules._summaries import GameSummary
from campaigns.season._accounts import game_called, light_pictures, writes_for
from campaigns.services.removals import as_it_stands
from campaigns.services.setup import locked
from common import quotas
from common._writing import STORY_LENGTH, text_to_save
from common.confirming import Loss
from common.pictures import Prepared
from common.refusals import Refusal
from common.text import REASON_LENGTH, clean_line, counted, quoted
from common.users import User

MOST_PHOTOS_OF_AN_ACCOUNT = 12
MOST_PHOTOS_OF_A_CAMPAIGN = 2000


def may_write(user: User, member: Member) -> bool:
    return writes_for(user, member, organising=organises(user, member.campaign))


def require_writer(user: User, member: Member) -> None:
    if not may_write(user, member):
        who = "an organiser" if member.kept_for else member.player
        raise PermissionDenied(f"Only {who} can write for {member.name}.")


def require_writer_or_organiser(user: User, campaign: Campaign, member: Member | None) -> None:
    if not (organises(user, campaign) or (member and member.owner == user)):
        raise PermissionDenied("Only its player and the organisers can do that.")


def _lock_for_writing(member: Member, by: User) -> Member:
    locked(member.campaign)
    member = as_it_stands(member)  # it may have been claimed
    require_writer(by, member)
    return member


def account_of(member: Member, game: UUID) -> GameAccount | None:
    return member.campaign.accounts.filter(game=game, member=member.id).first()


def photos_of(member: Member, game: UUID) -> QuerySet[Picture]:
    return light_pictures(member.campaign).filter(game=game, member=member.id)


def _game_played_by(member: Member, game: UUID) -> GameSummary:
    summary = game_called(member.campaign, game)
    if summary is None or member.id not in summary.members:
        word = member.campaign.its_kind.game_word
        raise Refusal(f"That {word} has been removed, or {member.name} is not in it.", field="game")
    return summary


def _begun(member: Member, game: UUID, by: User) -> GameAccount:
    """Return the account, saved. One that exists can be worked on even when its game has gone."""
    return account_of(member, game) or member.campaign.accounts.create(
        game=game, member=member.id, game_title=_game_played_by(member, game).title, written_by=by
    )


def _drop_if_empty(account: GameAccount) -> None:
    is_news = account.photos_taken_down or account.text_taken_down
    photos = Picture.objects.filter(campaign=account.campaign_id, game=account.game, member=account.member)
    if not (account.text or is_news or photos.exists()):
        account.delete()


@transaction.atomic
def write_account(*, member: Member, game: UUID, text: str, replaces: str | None = None, by: User) -> str:
    """Return the text as it is then stored."""
    account = _begun(_lock_for_writing(member, by), game, by)
    text = text_to_save(text, saved=account.text, replaces=replaces, field="text")
    if text != account.text:
        account.text, account.written_by, account.changed = text, by, timezone.now()
    account.photos_taken_down, account.text_taken_down = 0, False
    account.save()
    _drop_if_empty(account)
    return text


def _clean_caption(caption: str) -> str:
    return clean_line(caption, what="caption", field="caption", limit=REASON_LENGTH, required=False)


def _check_room(photos: int) -> None:
    if photos > MOST_PHOTOS_OF_AN_ACCOUNT:
        raise Refusal(f"A story can have {MOST_PHOTOS_OF_AN_ACCOUNT} photos at most.", field="photo")


@transaction.atomic
def add_photo(
    *, member: Member, game: UUID, picture: Prepared, caption: str = "", is_public: bool = False, by: User
) -> Picture:
    """A photo that the account has already is not added again."""
    member, caption = _lock_for_writing(member, by), _clean_caption(caption)
    photos = photos_of(member, game)
    if same := photos.filter(jpeg=picture.jpeg).first():
        return same
    _check_room(photos.count() + 1)
    if member.campaign.pictures.count() >= MOST_PHOTOS_OF_A_CAMPAIGN:
        raise Refusal(f"A campaign can have {MOST_PHOTOS_OF_A_CAMPAIGN:,} photos at most.", field="photo")
    quotas.check_storage(by, adding=picture.bytes_stored, field="photo")
    _begun(member, game, by)
    return member.campaign.pictures.create(
        owner=by, game=game, member=member.id, caption=caption, is_public=is_public, **vars(picture)
    )


def side_of(picture: Picture) -> Member | None:
    return member_in(picture.campaign, picture.member) if picture.member else None


def _as_it_stands(picture: Picture) -> Picture | None:
    return light_pictures(locked(picture.campaign)).filter(pk=picture.pk).first()


@transaction.atomic
def edit_photo(
    *, picture: Picture, caption: str | None = None, is_public: bool | None = None, by: User
) -> Picture:
    """None leaves a detail as it is."""
    if (current := _as_it_stands(picture)) is None:
        raise Refusal("That photo has been taken down.")
    member = side_of(current)
    if not (may_write(by, member) if member else current.owner == by):
        raise PermissionDenied("Only its player can caption a photo, or make it public.")
    if caption is not None:
        current.caption = _clean_caption(caption)
    if is_public is not None:
        current.is_public = is_public
    current.save(update_fields=["caption", "is_public"])
    return current


def preview_take_down(*, picture: Picture) -> Loss:
    name = f"The photo {quoted(picture.caption)}" if picture.caption else "The photo"
    return Loss(
        question="Take down this photo?",
        action="Take down the photo",
        going=[f"{name}, for good. Links to it stop working"],
        staying=["The rest of the story, with its other photos"],
    )


@transaction.atomic
def take_down(*, picture: Picture, by: User) -> None:
    """Delete a photo for good. If an organiser does, its account says so to its player."""
    if (current := _as_it_stands(picture)) is None:
        return
    member = side_of(current)
    require_writer_or_organiser(by, current.campaign, member)
    current.delete()
    if member and current.game and (account := account_of(member, current.game)):
        if may_write(by, member):
            _drop_if_empty(account)
        else:
            GameAccount.objects.filter(pk=account.pk).update(photos_taken_down=F("photos_taken_down") + 1)


def preview_removal(*, member: Member, game: UUID) -> Loss:
    account, photos = account_of(member, game), photos_of(member, game).count()
    going = [f"The text ({counted(len(account.text.split()), 'word')})"] if account and account.text else []
    going += [counted(photos, "photo")] * bool(photos)
    if not going:
        raise Refusal(f"{member.name} has no story of that {member.campaign.its_kind.game_word}.")
    return Loss(
        question=f"Remove the story by {member.name}?",
        action="Remove the story",
        going=going,
        staying=["The result, and the other sides' stories"],
    )


@transaction.atomic
def remove_account(*, member: Member, game: UUID, by: User) -> None:
    """Delete its text and photos for good. If an organiser does, its player is told."""
    locked(member.campaign)
    member = as_it_stands(member)
    require_writer_or_organiser(by, member.campaign, member)
    photos, _ = photos_of(member, game).delete()
    if (account := account_of(member, game)) is None:
        return
    if may_write(by, member):
        account.delete()
        return
    account.photos_taken_down += photos
    account.text_taken_down |= bool(account.text)
    account.text = ""
    account.save()


@transaction.atomic
def move_account(*, member: Member, game: UUID, to: UUID, by: User) -> None:
    """Move an account, with its photos, to another of its side's games, after any that it has there."""
    member = _lock_for_writing(member, by)
    target = _game_played_by(member, to)
    if to == game or (account := account_of(member, game)) is None:
        return
    there = account_of(member, to)
    _check_room(photos_of(member, game).count() + photos_of(member, to).count())
    if there and len(_joined(there.text, account.text)) > STORY_LENGTH:
        raise Refusal(
            f"Added to that game's story, the text would be over {STORY_LENGTH:,} characters.",
            field="game",
        )
    _carry(account, there, target)


def _joined(*texts: str) -> str:
    return "\n\n".join(filter(None, dict.fromkeys(texts)))


def _carry(account: GameAccount, there: GameAccount | None, target: GameSummary) -> None:
    Picture.objects.filter(campaign=account.campaign_id, game=account.game, member=account.member).update(
        game=target.id
    )
    if there:
        account.text = _joined(there.text, account.text)
        there.delete()
    account.game, account.game_title = target.id, target.title
    account.save()
