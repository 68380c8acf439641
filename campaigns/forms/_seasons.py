from django import forms

from common.forms import Form, LineField


class VeteransForm(Form):
    """templates/campaigns/parts/veterans_field.html draws the choice."""

    veterans = forms.ChoiceField(choices=[("no", "Fresh"), ("yes", "Veterans")], required=False)

    def clean_veterans(self) -> bool:
        return bool(self.cleaned_data["veterans"] == "yes")


class NextSeasonForm(VeteransForm):
    name = LineField(label="The new season's name")
