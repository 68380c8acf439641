from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from common.forms import attempt, posted
from common.once import once
from common.users import user_of
from warbands.access import entry_in, library_to_edit
from warbands.forms.library import DefinitionForm
from warbands.services._taking_up import warbands_behind
from warbands.services.library import KINDS, define, kind_named, set_retired
from warbands.views.pages import or_404


@login_required
@require_safe
def contents(request: HttpRequest, library_id: UUID) -> HttpResponse:
    library = library_to_edit(user_of(request), library_id)
    shelves = [(name, kind, kind.entries(library)) for name, kind in KINDS.items()]
    return render(
        request,
        "rules/library.html",
        {"library": library, "shelves": shelves, "behind": warbands_behind(library)},
    )


@login_required
@once
def edit(request: HttpRequest, library_id: UUID, shelf: str, key: str = "") -> HttpResponse:
    library = library_to_edit(user_of(request), library_id)
    kind = or_404(kind_named, shelf)
    entry = entry_in(kind.entries(library), key) if key else None
    if entry and "retired" in request.POST:
        set_retired(library=library, kind=kind, entry=entry, retired=request.POST["retired"] == "yes")
        messages.success(request, f"{entry.name} is {'retired' if entry.retired else 'on offer again'}.")
        return redirect(library)
    stored = entry.definition if entry else None
    form = DefinitionForm(posted(request), definition=kind.definition, library=library, stored=stored or {})
    if saved := attempt(
        form, lambda _: define(library=library, kind=kind, values=form.values(), entry=entry)
    ):
        messages.success(request, f"Saved {saved.name}.")
        return redirect(library)
    context = {
        "library": library,
        "kind": kind,
        "entry": entry,
        "form": form,
        "about": kind.definition.__doc__,
    }
    return render(request, "rules/definition.html", context)
