"""Booking a write once, however many times it arrives."""

import hashlib
from collections.abc import Callable
from contextlib import ExitStack, suppress
from datetime import timedelta
from functools import wraps
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.views.decorators.cache import never_cache

from common._booking import AlreadyBooked, Booking, current
from common.models import Receipt
from common.refusals import Refusal
from common.users import User, user_of

KEPT_FOR = timedelta(days=30)

View = Callable[..., HttpResponse]


class RefusedRedirect(HttpResponseRedirect):
    """Leads on from a form that booked nothing, so the same form may be sent again."""


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def book_once(
    write: Callable[[], HttpResponse], *, user: User, key: str, content: str, success: range
) -> HttpResponse | Receipt:
    """Run the write and keep a receipt, or return the receipt of the write that already used this key."""
    booking = Booking(Receipt(user=user, key=_digest(key), fingerprint=_digest(content)))
    with ExitStack() as stack:
        stack.callback(current.reset, current.set(booking))
        stack.enter_context(suppress(AlreadyBooked))
        stack.enter_context(booking.transaction)
        booking.open()
        response, receipt = write(), booking.receipt
        if response.status_code in success and not isinstance(response, RefusedRedirect):
            receipt.status, receipt.location = response.status_code, response.get("Location", "")
            receipt.body = response.content.decode()
            receipt.save()
        elif booking.is_open:
            transaction.set_rollback(True)
    if booking.earlier is None:
        return response
    if booking.earlier.fingerprint != booking.receipt.fingerprint:
        raise Refusal("That Idempotency-Key was already used for a different request.")
    return booking.earlier


def once(view: View) -> View:
    """For a form view that redirects on success: a double tap lands where the first tap did.

    Django masks the CSRF token afresh for each page, so equal posts are the same drawing of the same form.
    """

    @never_cache  # so that Back draws a new form, and sending it is a new action
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if "csrfmiddlewaretoken" not in request.POST:
            return view(request, *args, **kwargs)
        posted = f"{request.path} {sorted(request.POST.lists())}"
        result = book_once(
            lambda: view(request, *args, **kwargs),
            user=user_of(request),
            key=posted,
            content=posted,
            success=range(302, 304),
        )
        if isinstance(result, Receipt):
            messages.info(request, "That form arrived twice, and was booked once.")
            return HttpResponseRedirect(result.location)
        return result

    return guarded


def forget_old_receipts() -> None:
    Receipt.objects.filter(created__lt=timezone.now() - KEPT_FOR).delete()
