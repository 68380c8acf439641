from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from common._usual_edition import usual_edition
from common.editions import DEFAULT_EDITION, EDITIONS
from common.forms import Form, attempt
from spells.catalogue import school_shelf, spell_shelf
from spells.listing import by_school, search


class BrowseForm(Form):
    q = forms.CharField(
        label="Search",
        required=False,
        max_length=100,
        widget=forms.SearchInput(attrs={"placeholder": "A name, a school or an effect"}),
    )
    school = forms.CharField(label="Your wizard's school", required=False, widget=forms.Select)
    edition = forms.TypedChoiceField(choices=EDITIONS, coerce=int, required=False)


@require_safe
def browse(request: HttpRequest) -> HttpResponse:
    schools = school_shelf()
    form = BrowseForm({"edition": usual_edition(request)} | request.GET.dict())
    form.fields["school"].widget.choices = [("", "Any: base numbers"), *((s.key, s.name) for s in schools)]
    school = attempt(
        form, lambda data: schools.find(data["school"], field="school") if data["school"] else None
    )
    spells = search(
        spell_shelf(form.cleaned_data.get("edition") or DEFAULT_EDITION), form.cleaned_data.get("q", "")
    )
    context = {"form": form, "school": school, "groups": by_school(spells, school), "count": len(spells)}
    return render(request, "spells/browse.html", context)
