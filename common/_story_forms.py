"""Forms for a story with pictures.

A browser forgets the files that were chosen when a form is drawn again, so each part is saved on its own,
whatever is wrong with the others. Saving a part twice changes nothing, so their pages do without `once`.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django import forms

from common._portraits import Portrayal
from common._writing import ChangedMeanwhile, revision_of
from common.forms import Form, show_refusal
from common.pictures import MAX_BYTES, Prepared, prepare
from common.refusals import Refusal
from common.transfer.documents import MAX_BYTES as MOST_SENT

PICTURE_INPUT = {
    "accept": "image/jpeg,image/png,image/webp,image/avif,image/gif",
    "data-most-bytes": MOST_SENT,
}


class StoryField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(
            required=False,
            widget=forms.Textarea(attrs={"rows": 10}),
            help_text="You can use Markdown: **bold**, *italic*, # a heading, - a list.",
            **kwargs,
        )
        self.validators.clear()  # the service drops what is unprintable


class WritingForm(Form):
    replaces = forms.CharField(required=False, widget=forms.HiddenInput)

    # The text that someone else saved meanwhile, to show beside what was typed.
    saved_meanwhile: str | None = None

    @contextmanager
    def part(self) -> Iterator[None]:
        """Save one part of the form. A refusal goes onto the form, and the other parts go on."""
        try:
            yield
        except ChangedMeanwhile as clash:
            show_refusal(self, clash)
            self.saved_meanwhile = clash.saved
            self._start_from(clash.saved)
        except Refusal as refusal:
            show_refusal(self, refusal)

    def save_text(self, name: str, write: Callable[[str, str | None], str]) -> None:
        """`write` takes the text and the revision that it replaces, and returns what is then stored."""
        if name not in self.data:
            return
        with self.part():
            typed = self.cleaned_data[name]
            saved = write(typed, self.cleaned_data.get("replaces") or None)
            self.data = {**dict(self.data.items()), name: saved}
            self._start_from(saved)

    def _start_from(self, text: str) -> None:
        self.data = {**dict(self.data.items()), "replaces": revision_of(text)}


class PortraitForm(WritingForm):
    photo = forms.FileField(
        label="A banner or group photo",
        required=False,
        help_text="It is made smaller, and its location and other metadata are removed.",
        widget=forms.FileInput(attrs=PICTURE_INPUT),
    )
    remove = forms.UUIDField(required=False)
    story = StoryField(label="Its story")

    def __init__(self, *args: Any, portrait: Portrayal | None, **kwargs: Any) -> None:
        story = portrait.story if portrait else ""
        super().__init__(*args, **kwargs)
        self.initial = {"story": story, "replaces": revision_of(story)}

    def save(
        self,
        *,
        set_picture: Callable[..., object],
        remove_picture: Callable[..., object],
        write_story: Callable[..., str] | None = None,
    ) -> bool:
        """Return whether all of it was saved. Each service is given all but its own arguments."""
        if not self.is_bound:
            return False
        self.full_clean()
        picture: Prepared | None = None
        if upload := self.cleaned_data.get("photo"):
            with self.part():
                picture = prepare(upload.read(MAX_BYTES + 1))
        with self.part():
            if picture:
                set_picture(picture=picture)
            elif seen := self.cleaned_data.get("remove"):
                remove_picture(seen=seen)
        if write_story:
            self.save_text("story", lambda text, replaces: write_story(text=text, replaces=replaces))
        return not self.errors
