from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, SetPasswordForm, UserCreationForm
from django.db import IntegrityError, transaction

from common.forms import Form, LineField
from common.refusals import Refusal
from frostledger.accounts.models import User

_GOOD_PASSWORD = "At least 8 characters, and not an obvious one."


def _email_field(**kwargs: Any) -> forms.EmailField:
    widget = forms.EmailInput(attrs={"autocomplete": "email"})
    return forms.EmailField(**{"label": "E-mail address", "max_length": 254, "widget": widget, **kwargs})


class SignUpForm(UserCreationForm[User]):
    email = _email_field(
        required=False,
        label="E-mail address (optional)",
        help_text="Only for resetting your password. Other players never see it.",
    )

    class Meta:
        model = User
        fields = ["username", "email"]
        help_texts = {
            "username": "Other players will see this. Use letters, numbers and . _ - + @, with no spaces."
        }
        field_classes = UserCreationForm.Meta.field_classes

    def __init__(self, *args: Any, asks_for_email: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = _GOOD_PASSWORD
        self.fields["password2"].label = "Password again"
        self.fields["password2"].help_text = ""
        if not asks_for_email:
            del self.fields["email"]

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


class InvitationForm(Form):
    code = LineField(label="A campaign's code", limit=200)


class TokenForm(Form):
    label = LineField(label="What the new token is for")


class PasswordCheckForm(Form):
    """For what must not be open to someone who has only picked up a player's phone."""

    password = forms.CharField(
        label="Your password",
        strip=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "current-password"}),
    )

    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")


class EmailForm(PasswordCheckForm):
    email = _email_field(required=False, help_text="Leave it blank to keep no address here.")
    field_order = ["email", "password"]


class ForgottenForm(Form):
    email = _email_field()


class NewPasswordForm(SetPasswordForm):  # type: ignore[type-arg]  # generic only in the stubs
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = _GOOD_PASSWORD
        self.fields["new_password2"].label = "New password again"
        self.fields["new_password2"].help_text = ""
