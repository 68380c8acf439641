from django import forms

from common.forms import Form, NotesField


class NoticeForm(Form):
    text = NotesField(
        label="A notice for the players",
        help_text="The newest notice stays on Home. You can use Markdown: **bold**, lists, links.",
    )
    members_only = forms.BooleanField(
        label="Members only",
        required=False,
        help_text="Tick this to keep the notice off the public page and out of the club's chat.",
    )
