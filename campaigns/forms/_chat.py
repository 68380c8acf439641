from typing import Any

from django import forms

from campaigns.models import EventKind
from common.forms import Form


class _NeverRedrawn(forms.TextInput):
    """Not a password box, which a browser would offer to fill with the organiser's own."""

    def format_value(self, value: Any) -> None:
        return None


class WebhookForm(Form):
    address = forms.CharField(
        label="Webhook address",
        help_text="Anyone with this address can post to the channel, so it is hidden once saved.",
        error_messages={"required": "Paste the webhook's address."},
        widget=_NeverRedrawn(
            attrs={"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false", "inputmode": "url"}
        ),
    )


class PostsForm(Form):
    kinds = forms.TypedMultipleChoiceField(
        label="What to post",
        choices=EventKind.choices,
        coerce=EventKind,
        required=False,
        error_messages={"invalid_choice": "Choose from the kinds of news that are listed."},
        widget=forms.CheckboxSelectMultiple,
    )
