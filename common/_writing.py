"""Long texts that two tabs, or two people, may be writing at once."""

import hashlib

from common.refusals import Refusal
from common.text import clean_notes

STORY_LENGTH = 10_000


class ChangedMeanwhile(Refusal):
    def __init__(self, saved: str, *, field: str) -> None:
        super().__init__(
            "This text was changed elsewhere while you were writing, so yours is not saved yet.", field=field
        )
        self.saved = saved


def revision_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def text_to_save(
    typed: str, *, saved: str, replaces: str | None, field: str, limit: int = STORY_LENGTH
) -> str:
    """Return what to store. `replaces` is the revision that its writer started from, if they say."""
    text = clean_notes(typed, field=field, limit=limit)
    if replaces == revision_of(text):  # they left it alone, so whatever is there now stands
        return saved
    if replaces not in (None, revision_of(saved)) and text != saved:
        raise ChangedMeanwhile(saved, field=field)
    return text
