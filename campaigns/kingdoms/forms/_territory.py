"""A territory, and the size of a map."""

from typing import Any

from django import forms

from campaigns.kingdoms.forms.fields import EITHER_UNIT, PointsField, by_id
from campaigns.kingdoms.models import TERRITORY_NAME_LENGTH, Territory
from campaigns.kingdoms.rules._provinces import ProvinceKind
from campaigns.kingdoms.services.territories import MAX_TERRITORIES
from common.forms import Form, LineField, WholeNumberField

_KINDS = {
    ProvinceKind.PROVINCE: "An ordinary territory",
    ProvinceKind.CAPITAL: "A capital: counts as two, and cannot be conquered",
    ProvinceKind.CENTRE: "The centre: counts as two",
}


class TerritoryForm(Form):
    name = LineField(label="Territory's name", limit=TERRITORY_NAME_LENGTH)
    income = PointsField(label="Income each round", help_text=EITHER_UNIT)
    holder = forms.ChoiceField(label="Held by", required=False, show_hidden_initial=True)
    place = WholeNumberField(
        label="Place on the board",
        low=1,
        high=MAX_TERRITORIES,
        blank=None,
        help_text="Counting along the rows from the top left. Leave blank to put a new one last.",
    )
    kind = forms.ChoiceField(label="Type", required=False, choices=[(k.value, v) for k, v in _KINDS.items()])
    neighbours = forms.MultipleChoiceField(
        label="Borders",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Each border works both ways. Borders matter only if conquest is on in the rules.",
    )
    # The borders that the page showed, so that one added since from the other side is not removed.
    neighbours_shown = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, *, territory: Territory) -> None:
        self._neighbours = {str(key) for key in territory.neighbours.values_list("pk", flat=True)}
        initial = {name: getattr(territory, name) for name in ("name", "income", "place", "kind")} | {
            "holder": territory.holder_id,
            "neighbours": list(self._neighbours),
            "neighbours_shown": " ".join(sorted(self._neighbours)),
        }
        super().__init__(data, initial=initial)
        self.set_choices("holder", by_id(territory.campaign.kingdoms.filter(has_left=False), "Nobody"))
        others = by_id(territory.campaign.territories.exclude(pk=territory.pk).order_by("name"))
        self.set_choices("neighbours", others)
        self.is_drawn = bool(territory.shape_values)
        if self.is_drawn:
            self.fields["name"].label = "Province's name"
            del self.fields["place"], self.fields["kind"]
        if self.is_drawn or not others:
            del self.fields["neighbours"], self.fields["neighbours_shown"]

    def details(self) -> dict[str, Any]:
        """A form that was drawn before a battle must not hand the territory back."""
        details: dict[str, Any] = self.cleaned_data | {"keep_holder": "holder" not in self.changed_data}
        if "neighbours" in details:
            shown, ticked = set(details.pop("neighbours_shown").split()), set(details["neighbours"])
            details["neighbours"] = list((self._neighbours - (shown - ticked)) | (ticked - shown))
        return details
