from typing import Any

from django import forms

from campaigns.kingdoms.forms.fields import EITHER_UNIT, PointsField, by_id
from campaigns.kingdoms.models import COLOURS, Kingdom, KingdomsCampaign
from common.forms import Form, LineField
from common.text import REASON_LENGTH


class KingdomForm(Form):
    name = LineField(label="Kingdom's name")
    faction = forms.ChoiceField()
    stronghold = LineField(label="Stronghold's name", required=False)
    colour = forms.ChoiceField(choices=[(name.lower(), name) for name in COLOURS], widget=forms.RadioSelect)
    kept_for = LineField(
        label="Keep it for a player with no account",
        required=False,
        help_text="Their name. You run it until they claim it with a link.",
    )

    def __init__(
        self,
        *args: Any,
        campaign: KingdomsCampaign,
        kingdom: Kingdom | None = None,
        may_keep: bool = False,
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **kwargs)
        self.set_choices("faction", by_id(campaign.factions.all(), "Choose one"))
        playing = campaign.kingdoms.filter(has_left=False)
        self.taken_colours = {other.colour for other in playing if other != kingdom}
        if not may_keep:
            del self.fields["kept_for"]


class PaymentForm(Form):
    amount = PointsField(required=True, signed=True, help_text=EITHER_UNIT)
    reason = LineField(label="For what", limit=REASON_LENGTH)
