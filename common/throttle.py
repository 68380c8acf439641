"""Limits on how often something may be asked for. They count in the database, so all workers agree."""

import hashlib
import time
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from common.models import Visits
from common.once import View
from common.transactions import unless_busy

# Requests a minute. A club on one Wi-Fi shares an address, so signed-in players are never counted.
LIMITS = {"page": 120, "file": 20}


def throttled(kind: str) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def limited(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            if request.user.is_authenticated or _may_fetch(kind, request):
                return view(request, *args, **kwargs)
            response = render(request, "429.html", status=429)
            response["Retry-After"] = "60"
            return response

        return limited

    return decorate


def _may_fetch(kind: str, request: HttpRequest) -> bool:
    with unless_busy():
        return within_limit(f"{kind} {address_of(request)}", LIMITS[kind])
    return True


def _minute() -> int:
    return int(time.time() // 60)


def address_of(request: HttpRequest) -> str:
    """The visitor's, even behind a proxy: frostledger.wsgi has already read a trusted one's headers."""
    return str(request.META.get("REMOTE_ADDR", ""))


def within_limit(what: str, limit: int, *, minutes: int = 1) -> bool:
    """Counts one more of `what`, unless this period has had its limit."""
    now = _minute()
    last_minute = now - now % minutes + minutes - 1
    key = hashlib.sha256(what.encode()).hexdigest()
    visits, is_first = Visits.objects.get_or_create(key=key, minute=last_minute)
    if is_first:
        Visits.objects.filter(minute__lt=now).delete()
    elif visits.count >= limit:
        return False  # without a write, so that a flood does not queue behind players' own
    counted = Visits.objects.filter(pk=visits.pk, count__lt=limit).update(count=F("count") + 1)
    return bool(counted) or _minute() > last_minute  # the row goes when its period ends
