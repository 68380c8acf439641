"""The page that says what will go, before an action that cannot be undone."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from common.once import RefusedRedirect
from common.refusals import Refusal

_ASK, _SEEN = "ask", "seen"


@dataclass(frozen=True, kw_only=True)
class Loss:
    """What an action would take away and what it would leave. The API answers with it as it is."""

    question: str  # "Remove round 3?"
    action: str  # "Remove the round"
    going: list[str]
    staying: list[str] = field(default_factory=list)


def ask_first(
    request: HttpRequest, describe: Callable[[], Loss], *, back: str, options: forms.BaseForm | None = None
) -> HttpResponse | None:
    """Return the page that asks, or None when the view should go on and act.

    A GET asks, and so does a POST with an `ask` field unless nothing would go. The page posts the same
    fields back with any `options`, and asks again if what would go has changed since it was drawn.
    A POST from anywhere else acts at once. A `Refusal` from `describe` is shown at `back`.
    """
    is_post = request.method == "POST"
    sent = request.POST if is_post else request.GET
    if is_post and _ASK not in sent and _SEEN not in sent:
        return None
    try:
        loss = describe()
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return RefusedRedirect(back)
    seen = hashlib.sha256(repr(loss.going).encode(errors="replace")).hexdigest()[:16]
    if is_post and (sent.get(_SEEN) == seen or not loss.going):
        return None
    # A link must not be able to tick an option unseen.
    not_carried = {_ASK, _SEEN, "csrfmiddlewaretoken", *(options.fields if options else ())}
    carried = [(name, value) for name, values in sent.lists() if name not in not_carried for value in values]
    context = {
        "loss": loss,
        "carried": [*carried, (_SEEN, seen)],
        "has_changed": is_post and _SEEN in sent,
        "options": options,
        "back": back,
    }
    return render(request, "confirm.html", context)
