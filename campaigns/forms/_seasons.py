from django import forms

from common.forms import Form, LineField


class VeteransForm(Form):
    """templates/campaigns/parts/veterans_field.html draws the choice."""

    veterans = forms.TypedChoiceField(
        choices=[("no", "Fresh"), ("yes", "Veterans")],
        coerce=lambda value: value == "yes",
        required=False,
        empty_value=False,
    )


class NextSeasonForm(VeteransForm):
    name = LineField(label="The new season's name")
