from django import forms

from common.forms import Form, NotesField


class NoticeForm(Form):
    text = NotesField(
        label="A notice for the players",
        help_text="The latest stays on the campaign's home page. Markdown works: **bold**, lists and links.",
    )
    members_only = forms.BooleanField(
        label="Members only",
        required=False,
        help_text="Otherwise it also goes wherever the news does: the public page, and the club's chat.",
    )
