"""Answers for requests that went wrong outside any form: JSON from the API, and a page from the rest."""

import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

_UNAVAILABLE = (
    "The site cannot use its database just now, so nothing was saved. "
    "Try again in a minute (a reload sends a form again), and tell its host if this goes on."
)


def error_response(path: str, status: int, sentence: str) -> HttpResponse:
    """Drawn without the request, since finding its user takes the database."""
    if path.startswith("/api/"):
        return JsonResponse({"detail": sentence}, status=status)
    template = {500: "500.html", 503: "503.html"}.get(status, "400.html")
    return HttpResponse(render_to_string(template, {"reason": sentence}), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    sentence = "The request was too large or malformed, or used an address that this site is not set up for."
    return error_response(request.path, 400, sentence)


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(sys.exception(), OperationalError | InterfaceError):
        return error_response(request.path, 503, _UNAVAILABLE)
    return error_response(
        request.path, 500, "The fault is the site's. A change is booked whole or not at all."
    )
