from typing import Any

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import AuthenticationForm, UserCreationForm
from django.contrib.auth.views import LoginView, PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from common.forms import Form, LineField, attempt, next_url, posted
from common.refusals import Refusal
from common.users import user_of
from frostledger.accounts.models import User
from frostledger.accounts.tokens import issue_token


class SignUpForm(UserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username"]
        help_texts = {
            "username": "Your clubmates will see this. Letters, digits and . _ - + @, with no spaces."
        }
        field_classes = UserCreationForm.Meta.field_classes

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = "At least 8 characters, and not an obvious one."
        self.fields["password2"].label = "Password again"
        self.fields["password2"].help_text = ""

    def create(self) -> User:
        try:
            with transaction.atomic():
                return self.save()
        except IntegrityError:  # a double tap passes the form's own check twice
            raise Refusal(
                "That username has just been taken. If that was you, sign in.", field="username"
            ) from None


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "That username and password do not match.",
    }


class TokenForm(Form):
    label = LineField(label="What the new token is for")


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm
    redirect_authenticated_user = True


class ChangePassword(SuccessMessageMixin[Any], PasswordChangeView):
    template_name = "accounts/password.html"
    success_url = reverse_lazy("accounts:account")
    success_message = "Your password is changed."


def sign_up(request: HttpRequest) -> HttpResponse:
    form = SignUpForm(posted(request))
    if user := attempt(form, lambda _: form.create()):
        login(request, user, backend="django.contrib.auth.backends.ModelBackend")
        return redirect(next_url(request) or "warbands:list")
    return render(request, "accounts/sign_up.html", {"form": form})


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
