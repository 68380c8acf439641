"""Signing up and signing in."""

from typing import Any

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.services.setup import campaign_with_code
from common.forms import attempt, next_url, posted
from common.refusals import Refusal
from common.text import listed
from common.throttle import address_of, throttled, within_limit
from frostledger.accounts._temporary import temporary_account_of
from frostledger.accounts.forms import InvitationForm, SignInForm, SignUpForm
from frostledger.accounts.invitations import is_invitation
from frostledger.accounts.models import User

ACCOUNTS_A_DAY = 100


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm
    redirect_authenticated_user = True

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(waiting=_waiting_warbands(self.request), **kwargs)

    @transaction.atomic  # or a failure would lose the session that holds a temporary account
    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        return super().form_valid(form)


def _waiting_warbands(request: HttpRequest) -> str:
    """Return the names of those that were made in this browser with no account."""
    temporary = temporary_account_of(request)
    return listed(warband.name for warband in temporary.warbands.all()) if temporary else ""


@throttled("page")
def sign_up(request: HttpRequest) -> HttpResponse:
    if settings.SIGN_UP == "invitation" and not is_invitation(next_url(request)):
        return _ask_for_invitation(request)
    form = SignUpForm(posted(request), asks_for_email=settings.SENDS_MAIL)
    if user := attempt(form, lambda _: _create(form, request)):
        with transaction.atomic():
            login(request, user, backend="django.contrib.auth.backends.ModelBackend")
        return redirect(next_url(request) or "warbands:list")
    return render(request, "accounts/sign_up.html", {"form": form, "waiting": _waiting_warbands(request)})


def _create(form: SignUpForm, request: HttpRequest) -> User:
    """Each account has quotas of its own, so they would mean nothing without a limit on accounts."""
    if not within_limit(f"sign-up {address_of(request)}", ACCOUNTS_A_DAY, minutes=24 * 60):
        raise Refusal("Too many accounts have been made from this address today. Try another network.")
    return form.create()


def _ask_for_invitation(request: HttpRequest) -> HttpResponse:
    form = InvitationForm(request.GET if "code" in request.GET else None)
    if campaign := attempt(form, lambda data: campaign_with_code(data["code"])):
        return redirect("campaigns:join", campaign.join_code)
    status = 403 if request.method == "POST" else 200
    return render(request, "accounts/invitation_only.html", {"form": form}, status=status)
