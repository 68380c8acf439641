from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from common.downloads import download
from common.forms import Form, attempt, posted
from common.once import once
from common.users import user_of
from warbands.access import library_to_edit
from warbands.transfer._packs import MAX_BYTES, export_pack, import_pack


class PackForm(Form):
    file = forms.FileField(
        label="Pack file", widget=forms.FileInput(attrs={"accept": ".json,application/json"})
    )
    replace = forms.BooleanField(
        label="Replace my entries that have the same name",
        required=False,
        help_text="Tick this to update to a newer version of a pack. Otherwise your entries are kept.",
    )


@login_required
@require_safe
def take_out(request: HttpRequest, library_id: UUID) -> HttpResponse:
    return download(
        export_pack(library_to_edit(user_of(request), library_id)), title="Frostledger pack", kind="json"
    )


@login_required
@once
def bring_in(request: HttpRequest, library_id: UUID) -> HttpResponse:
    user = user_of(request)
    library, form = library_to_edit(user, library_id), PackForm(posted(request), request.FILES or None)
    if unpacked := attempt(
        form,
        lambda data: import_pack(
            library=library, data=data["file"].read(MAX_BYTES + 1), replace=data["replace"], by=user
        ),
        field="file",
    ):
        messages.success(request, " ".join(unpacked.sentences()))
        return redirect(library)
    return render(request, "rules/import_pack.html", {"library": library, "form": form})
