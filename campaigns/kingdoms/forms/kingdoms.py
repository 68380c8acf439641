from typing import Any

from django import forms

from campaigns.kingdoms.forms.fields import EITHER_UNIT, PointsField, by_id
from campaigns.kingdoms.models import COLOURS, Faction, Kingdom, KingdomsCampaign
from common.forms import Form, LineField
from common.text import REASON_LENGTH


class KingdomForm(Form):
    name = LineField(label="Kingdom's name")
    faction = forms.ChoiceField(error_messages={"required": "Choose a faction."})
    stronghold = LineField(label="Stronghold's name", required=False)
    colour = forms.ChoiceField(choices=[(name.lower(), name) for name in COLOURS], widget=forms.RadioSelect)
    kept_for = LineField(
        label="Keep it for a player with no account",
        required=False,
        help_text="Type the player's name. You run the kingdom until they claim it with a link.",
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
        self.factions = list(campaign.factions.all())
        self.set_choices("faction", by_id(self.factions))
        playing = campaign.kingdoms.filter(has_left=False)
        self.taken_colours = {other.colour for other in playing if other != kingdom}
        if not may_keep:
            del self.fields["kept_for"]

    def chosen_faction(self) -> Faction | None:
        chosen = str(self["faction"].value())
        return next((faction for faction in self.factions if str(faction.pk) == chosen), None)


class PaymentForm(Form):
    amount = PointsField(required=True, signed=True, help_text=EITHER_UNIT)
    reason = LineField(label="Reason", limit=REASON_LENGTH)
