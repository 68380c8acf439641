from typing import Any

from common.dice import SIDES, Throw
from common.forms import Form, WholeNumberField


class RollsForm(Form):
    """A box for each of a fixed run of dice. An empty one is left to the site."""

    def __init__(self, *args: Any, labels: list[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for place, label in enumerate(labels):
            field = self.fields[f"roll-{place}"] = WholeNumberField(
                label=label, low=1, high=SIDES, blank=None
            )
            field.widget.attrs |= {"class": "form-control", "placeholder": "d20"}

    def throw(self) -> Throw:
        return Throw(tuple(self.cleaned_data[name] for name in self.fields))
