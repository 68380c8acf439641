from typing import Any

from common.forms import CountField, Form, WholeNumberField
from warbands.rules._rites import Rite
from warbands.rules.traits import MAX_AMOUNT
from warbands.services._undertakings import MOST_TIMES


class RiteForm(Form):
    """The numbers that a rite asks for, if any. Field names match those of `Wish`."""

    def __init__(self, *args: Any, rite: Rite, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if rite.repeats:
            self.fields["times"] = CountField(
                label="How many times", low=1, high=MOST_TIMES, blank=1, initial=1
            )
        if rite.cost.gold_unknown:
            self.fields["gold"] = WholeNumberField(
                label="Cost in gold",
                low=0,
                high=MAX_AMOUNT,
                required=True,
                help_text="The site does not have this cost, so look it up in your book.",
            )
