"""Changing the books' numbers. One page serves a lone warband and a campaign alike."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any, get_args

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from common.books import book_named, books_for
from common.forms import posted, succeeds
from common.users import user_of
from warbands._reference.index import listings, search
from warbands.access import warband_with_own_rules
from warbands.forms._club_numbers import NumbersForm
from warbands.forms._reference import SearchForm
from warbands.models import Warband
from warbands.rules.rulebook import Rules, ShelfName
from warbands.services._club_numbers import Changes, amendable, amended_in, with_unknowns
from warbands.services.house_rules import set_numbers
from warbands.views.pages import editing, or_404

_MOST_FOUND = 30


def numbers_page(
    request: HttpRequest, rules: Rules, save: Callable[[Changes], object], *, back: str, owner: object
) -> HttpResponse:
    """With `shelf` and `entry` in the address, one entry's numbers. With `book`, those that it lacks."""
    context: dict[str, Any] = {"back": back, "owner": owner}
    shelf = next((name for name in get_args(ShelfName) if name == request.GET.get("shelf")), None)
    if shelf:
        subjects = [or_404(lambda key: amendable(rules, shelf, key), request.GET.get("entry", ""))]
    elif "book" in request.GET:
        if (book := book_named(request.GET["book"])) is None or not book.suits(rules.edition):
            raise Http404
        subjects, context["book"] = with_unknowns(rules, [book.name]), book
    else:
        return render(request, "rules/numbers.html", context | _overview(request, rules))
    form = NumbersForm(posted(request), subjects=subjects, only_unknown=not shelf)
    if succeeds(form, lambda _: save(form.changes())):
        messages.success(request, "The numbers are saved. They apply from now on.")
        return redirect(request.path)
    off = {subject.entry.book for subject in subjects} - {"", *rules.books}
    return render(request, "rules/numbers_form.html", context | {"form": form, "books_off": sorted(off)})


def _overview(request: HttpRequest, rules: Rules) -> dict[str, Any]:
    form = SearchForm(request.GET)
    found = []
    if query := form.chosen("q"):
        in_play = (line for line in listings(rules.edition) if line.shelf and line.book in ("", *rules.books))
        found = search(query, in_play)
    lacking = Counter[str]()
    for subject in with_unknowns(rules, rules.books):
        lacking[subject.entry.book] += subject.still_unknown
    return {
        "form": form,
        "query": query,
        "found": [replace(line, number="") for line in found[:_MOST_FOUND]],  # the club's may differ
        "more": len(found[_MOST_FOUND:]),
        "books": [(book, lacking[book.name]) for book in books_for(rules.edition) if book.name in lacking],
        "changed": [subject for subject in amended_in(rules) if subject.changed],
    }


@editing
def numbers(request: HttpRequest, warband: Warband) -> HttpResponse:
    user = user_of(request)
    warband_with_own_rules(user, warband.pk)
    return numbers_page(
        request,
        warband.rules,
        lambda changes: set_numbers(warband=warband, changes=changes, by=user),
        back=reverse("warbands:rules", args=[warband.pk]),
        owner=warband,
    )
