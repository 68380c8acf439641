"""A side's account of a game: the page where it is written, and removing it."""

from functools import partial
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.files.uploadedfile import UploadedFile
from django.http import Http404, HttpRequest, HttpResponse

from campaigns.access import campaign_to_read, member_in
from campaigns.forms._accounts import AccountForm
from campaigns.kinds import Member
from campaigns.models import Campaign
from campaigns.season._accounts import game_called
from campaigns.services import _accounts as accounts
from campaigns.views.pages import act, done, for_members_of_any_kind, page, url_of
from common.confirming import ask_first
from common.forms import posted
from common.pictures import MAX_BYTES, Prepared, prepare_each
from common.refusals import Refusal
from common.text import counted, quoted
from common.users import User, user_of


def _shown_at(campaign: Campaign, game_id: UUID) -> str:
    game = game_called(campaign, game_id)
    return f"{game.url}#accounts" if game else url_of("gallery", campaign)


@login_required
def write(request: HttpRequest, campaign_id: UUID, game_id: UUID, member_id: UUID) -> HttpResponse:
    user = user_of(request)
    campaign = campaign_to_read(user, campaign_id, any_kind=True)
    member, game = member_in(campaign, member_id), game_called(campaign, game_id)
    accounts.require_writer(user, member)
    account = accounts.account_of(member, game_id)
    is_stray = game is None or member.id not in game.members
    if is_stray and account is None and request.method != "POST":
        raise Http404
    others = campaign.its_kind.games(campaign) if is_stray else []
    form = AccountForm(
        posted(request),
        request.FILES or None,
        account=account,
        pictures=list(accounts.photos_of(member, game_id)),
        other_games=[other for other in reversed(others) if member.id in other.members],
    )
    if form.is_bound:
        form.full_clean()
        saved_in, added = _save(form, member, game_id, by=user)
        if not form.errors and added:
            then = f"{url_of('account', campaign, saved_in, member.id)}#photos"
            return done(request, f"Saved, with {counted(added, 'new photo')} to caption below.", then)
        if not form.errors:
            return done(request, "Saved the story.", _shown_at(campaign, saved_in))
        if added:
            messages.info(request, f"Added {counted(added, 'photo')}.")
        form.pictures = [each for each in accounts.photos_of(member, saved_in) if each in form.pictures]
    return page(
        request,
        "account_form",
        campaign,
        form=form,
        member=member,
        account=account,
        game=game,
        game_id=game_id,
        is_stray=is_stray,
        back=_shown_at(campaign, game_id),
    )


def _save(form: AccountForm, member: Member, game: UUID, *, by: User) -> tuple[UUID, int]:
    """Return the game that the account ends up with, and how many photos were added to it."""
    ready = _prepared(form, form.cleaned_data["photo"])
    to = form.cleaned_data.get("game")
    if to and accounts.account_of(member, game) is None:  # its game went before anything was saved
        game, to = to, None
    form.save_text(
        "text",
        lambda text, replaces: accounts.write_account(
            member=member, game=game, text=text, replaces=replaces, by=by
        ),
    )
    for picture in form.pictures:
        changes = form.changes_to(picture)
        with form.part():
            if changes.pop("remove", False):
                accounts.take_down(picture=picture, by=by)
            elif changes:
                accounts.edit_photo(picture=picture, by=by, **changes)
    before = accounts.photos_of(member, game).count()
    for name, prepared in ready:
        try:
            accounts.add_photo(
                member=member, game=game, picture=prepared, is_public=form.cleaned_data["is_public"], by=by
            )
        except Refusal as refusal:
            _not_added(form, name, refusal)
    added = accounts.photos_of(member, game).count() - before
    if to and not form.errors:
        with form.part():
            accounts.move_account(member=member, game=game, to=to, by=by)
            game = to
    return game, added


def _prepared(form: AccountForm, uploads: "list[UploadedFile[bytes]]") -> list[tuple[str, Prepared]]:
    most, ready = accounts.MOST_PHOTOS_OF_AN_ACCOUNT, []
    with form.part():
        outcomes = prepare_each([upload.read(MAX_BYTES + 1) for upload in uploads[:most]])
        for upload, outcome in zip(uploads, outcomes, strict=False):
            if isinstance(outcome, Refusal):
                _not_added(form, upload.name or "", outcome)
            else:
                ready.append((upload.name or "", outcome))
    if uploads[most:]:
        form.add_error("photo", f"You chose {len(uploads)} photos, and only the first {most} were read.")
    return ready


def _not_added(form: AccountForm, name: str, refusal: Refusal) -> None:
    form.add_error("photo", f"{quoted(name)} was not added. {refusal.message}")


@for_members_of_any_kind
def remove(request: HttpRequest, campaign: Campaign, game_id: UUID, member_id: UUID) -> HttpResponse:
    user, member, back = user_of(request), member_in(campaign, member_id), _shown_at(campaign, game_id)
    accounts.require_writer_or_organiser(user, campaign, member)
    asking = ask_first(request, partial(accounts.preview_removal, member=member, game=game_id), back=back)
    action = partial(accounts.remove_account, member=member, game=game_id, by=user)
    return asking or act(request, action, "Removed the story.", back)
