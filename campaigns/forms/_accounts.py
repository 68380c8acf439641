from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.formats import date_format

from campaigns.models import GameAccount, Picture
from campaigns.rules._summaries import GameSummary
from campaigns.services._accounts import MOST_PHOTOS_OF_AN_ACCOUNT
from common._story_forms import PICTURE_INPUT, StoryField, WritingForm
from common._writing import revision_of
from common.forms import LineField
from common.text import REASON_LENGTH

_PUBLIC = "Let the public page show {}"


class _FilesInput(forms.FileInput):
    allow_multiple_selected = True


class _FilesField(forms.Field):
    """The uploads as they came. Each is judged on its own, so that one bad file loses no others."""

    def to_python(self, value: Any) -> "list[UploadedFile[bytes]]":
        return list(value or ())


def game_label(game: GameSummary) -> str:
    when = [f"round {game.round_number}"] if game.round_number else []
    when += [date_format(game.day, "j M")] if game.day else []
    return f"{game.title} ({', '.join(when)})" if when else game.title


class AccountForm(WritingForm):
    """`other_games` are where it can move to, if its own game has gone."""

    game = forms.TypedChoiceField(label="Move it to", required=False, coerce=UUID, empty_value=None)
    text = StoryField(label="What happened")
    photo = _FilesField(
        label="Add photos",
        required=False,
        help_text=f"Choose several at once, up to {MOST_PHOTOS_OF_AN_ACCOUNT} in all, and add captions "
        "after saving. Their location and other metadata are removed.",
        widget=_FilesInput(attrs=PICTURE_INPUT),
    )
    is_public = forms.BooleanField(label=_PUBLIC.format("these photos"), required=False)

    def __init__(
        self,
        *args: Any,
        account: GameAccount | None,
        pictures: Sequence[Picture],
        other_games: Sequence[GameSummary] = (),
        **kwargs: Any,
    ) -> None:
        text = account.text if account else ""
        super().__init__(*args, **kwargs)
        self.initial = {"text": text, "replaces": revision_of(text)}
        self.pictures = pictures
        if other_games:
            choices = [(str(game.id), game_label(game)) for game in other_games]
            self.set_choices("game", [("", "Choose one"), *choices])
        else:
            del self.fields["game"]
        for picture in pictures:
            # The page carries what each was drawn with, so a stale tab changes only what was changed in it.
            drawn: dict[str, Any] = {"required": False, "show_hidden_initial": True}
            self.fields |= {
                f"caption-{picture.pk}": LineField(
                    label="Caption", limit=REASON_LENGTH, initial=picture.caption, **drawn
                ),
                f"is_public-{picture.pk}": forms.BooleanField(
                    label=_PUBLIC.format("it"), initial=picture.is_public, **drawn
                ),
                f"remove-{picture.pk}": forms.BooleanField(label="Delete this photo", required=False),
            }

    def changes_to(self, picture: Picture) -> dict[str, Any]:
        return {
            name: self.cleaned_data[field]
            for name in ("caption", "is_public", "remove")
            if (field := f"{name}-{picture.pk}") in self.changed_data and field in self.cleaned_data
        }

    def photos(self) -> list[tuple[Picture, list[forms.BoundField]]]:
        return [
            (picture, [self[f"{name}-{picture.pk}"] for name in ("caption", "is_public", "remove")])
            for picture in self.pictures
        ]
