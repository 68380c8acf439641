"""A limit on how fast one address may fetch public pages. It counts in the database, so all workers agree."""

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

# Requests a minute. A club on one Wi-Fi shares an address, so signed-in players are never counted.
LIMITS = {"page": 120, "file": 20}


def throttled(kind: str) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def limited(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            if request.user.is_authenticated or _within_limit(kind, request.META.get("REMOTE_ADDR", "")):
                return view(request, *args, **kwargs)
            response = render(request, "429.html", status=429)
            response["Retry-After"] = "60"
            return response

        return limited

    return decorate


def _minute() -> int:
    return int(time.time() // 60)


def _within_limit(kind: str, address: str) -> bool:
    minute = _minute()
    key = hashlib.sha256(f"{kind} {address}".encode()).hexdigest()
    visits, is_first = Visits.objects.get_or_create(key=key, minute=minute)
    if is_first:
        Visits.objects.filter(minute__lt=minute).delete()
    elif visits.count >= LIMITS[kind]:
        return False  # without a write, so that a flood does not queue behind players' own
    Visits.objects.filter(pk=visits.pk).update(count=F("count") + 1)
    return True
