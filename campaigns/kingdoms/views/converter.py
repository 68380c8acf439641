from decimal import Decimal

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.kingdoms.points import REFERENCE_POINTS, convert, from_bgfw
from common.forms import Form, attempt


class ConverterForm(Form):
    amount = forms.CharField(
        widget=forms.TextInput(
            attrs={"class": "form-control mb-3", "inputmode": "decimal", "autocomplete": "off"}
        )
    )
    unit = forms.ChoiceField(
        label="Convert from",
        choices=[("bgfw", "BG:FW points"), ("hott", "HoTT army points")],
        initial="bgfw",
        widget=forms.RadioSelect,
    )


@require_safe
def converter(request: HttpRequest) -> HttpResponse:
    unit = request.GET.get("unit", "bgfw")
    amount = request.GET.get("amount", "").strip()
    form = ConverterForm({"amount": amount, "unit": unit} if amount else None, initial={"unit": unit})
    context = {
        "form": form,
        "result": attempt(form, lambda data: convert(**{data["unit"]: data["amount"]}), field="amount"),
        "table": [from_bgfw(Decimal(points)) for points in REFERENCE_POINTS],
    }
    return render(request, "kingdoms/converter.html", context)
