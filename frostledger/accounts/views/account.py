"""A player's own account: its tokens, its address, its data and its end."""

from collections.abc import Iterable
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from common.downloads import download
from common.forms import attempt, posted, succeeds
from common.users import user_of
from frostledger.accounts import deletion
from frostledger.accounts.export import export_account
from frostledger.accounts.forms import EmailForm, PasswordCheckForm, TokenForm
from frostledger.accounts.tokens import issue_token
from frostledger.accounts.views._sign_out import SIGNED_OUT


@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    user, form = user_of(request), TokenForm(posted(request))
    if form.is_valid() and user.tokens.filter(label=form.cleaned_data["label"]).exists():
        form.add_error("label", "You already have a token for that. Revoke it, or choose another label.")
    # Shown in this response and never stored, so there is no redirect.
    token = attempt(form, lambda data: issue_token(user=user, label=data["label"]))
    context = {"form": TokenForm() if token else form, "new_token": token, "tokens": user.tokens.all()}
    return render(request, "accounts/account.html", context)


@login_required
@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    user_of(request).tokens.filter(pk=token_id).delete()
    messages.success(request, "The token no longer works.")
    return redirect("accounts:account")


@login_required
def email(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    form = EmailForm(posted(request), user=user, initial={"email": user.email})
    if form.is_valid():
        user.email = form.cleaned_data["email"]
        user.save(update_fields=["email"])
        messages.success(request, "Your address is saved." if user.email else "No address is kept for you.")
        return redirect("accounts:account")
    return render(request, "accounts/email.html", {"form": form, "sends_mail": settings.SENDS_MAIL})


@never_cache
@login_required
@require_safe
def export(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    return download(export_account(user), title=f"frostledger {user.username}", kind="zip")


@never_cache
@login_required
def delete(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    form = PasswordCheckForm(posted(request), user=user)
    if succeeds(form, lambda _: deletion.delete_account(user=user)):
        logout(request)
        messages.success(request, "Your account is deleted.", extra_tags=SIGNED_OUT)
        return redirect("home")
    organised = deletion.organised_alone(user)
    warbands = deletion.warbands_that_stay(user, organised)
    context = {
        "form": form,
        "organised": organised,
        "going": _named(warband=user.warbands.exclude(pk__in=warbands), campaign=organised.to_delete),
        "staying": _named(warband=warbands, kingdom=deletion.kingdoms_that_stay(user, organised)),
    }
    return render(request, "accounts/delete.html", context)


def _named(**kinds: Iterable[Any]) -> list[str]:
    return [f"The {kind} {thing.name}" for kind, things in kinds.items() for thing in things]
