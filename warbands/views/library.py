from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from common.confirming import ask_first
from common.forms import attempt, posted
from common.once import RefusedRedirect, once
from common.refusals import Refusal
from common.users import user_of
from warbands.access import entry_in, library_to_edit
from warbands.forms.library import DefinitionForm
from warbands.services import _swapping
from warbands.services._naming import Naming
from warbands.services._taking_up import warbands_behind
from warbands.services.library import KINDS, define, kind_named, set_retired
from warbands.views.pages import or_404


@login_required
@require_safe
def contents(request: HttpRequest, library_id: UUID) -> HttpResponse:
    library = library_to_edit(user_of(request), library_id)
    shelves = [(name, kind, kind.entries(library)) for name, kind in KINDS.items()]
    swaps = [
        (name, entry, theirs[entry.key])
        for name, kind, entries in shelves
        for theirs in [_swapping.namesakes(library, kind, entries)]
        for entry in entries
        if entry.key in theirs
    ]
    return render(
        request,
        "rules/library.html",
        {"library": library, "shelves": shelves, "swaps": swaps, "behind": warbands_behind(library)},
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
    stored = Naming(library).present_definition(entry) if entry else None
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
        "shelf": shelf,
        "theirs": _swapping.namesakes(library, kind, [entry]).get(entry.key) if entry else None,
        "about": kind.definition.__doc__,
    }
    return render(request, "rules/definition.html", context)


@login_required
@once
def swap(request: HttpRequest, library_id: UUID, shelf: str, key: str) -> HttpResponse:
    library = library_to_edit(user_of(request), library_id)
    kind, back = or_404(kind_named, shelf), library.get_absolute_url()
    entry = entry_in(kind.entries(library), key)
    if asking := ask_first(
        request, lambda: _swapping.preview_swap(library=library, kind=kind, entry=entry), back=back
    ):
        return asking
    try:
        theirs = _swapping.swap(library=library, kind=kind, entry=entry, by=user_of(request))
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return RefusedRedirect(back)
    messages.success(request, f"{theirs.name} is now the one from {theirs.book}.")
    return redirect(back)
