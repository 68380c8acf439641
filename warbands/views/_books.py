"""Choosing books later on. The page serves a lone warband and a campaign alike."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from common.forms import Form, posted, succeeds
from common.users import user_of
from warbands.access import warband_with_own_rules
from warbands.forms._books import BookChoice
from warbands.models import RulesRevision, Warband
from warbands.services.house_rules import set_books
from warbands.views.pages import editing


def books_page(
    request: HttpRequest, revision: RulesRevision, save: Callable[..., object], *, back: str, owner: object
) -> HttpResponse:
    """`save` takes `books` and `options`."""
    form = Form(posted(request))
    books = (
        BookChoice.sent(request.POST, revision.edition) if form.is_bound else BookChoice.of(revision.rules)
    )
    if succeeds(form, lambda _: save(**books.house_rules())):
        messages.success(request, "The books are saved.")
        return redirect(back)
    return render(request, "rules/books.html", {"form": form, "books": books, "back": back, "owner": owner})


@editing
def choose(request: HttpRequest, warband: Warband) -> HttpResponse:
    user = user_of(request)
    warband_with_own_rules(user, warband.pk)
    return books_page(
        request,
        warband.revision,
        lambda **chosen: set_books(warband=warband, by=user, **chosen),
        back=reverse("warbands:rules", args=[warband.pk]),
        owner=warband,
    )
