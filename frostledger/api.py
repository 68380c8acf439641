"""The API's root: tokens, repeated writes, and errors as sentences."""

import json
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied, RequestDataTooBig
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.parser import Parser
from ninja.security import HttpBearer

from campaigns.api import _chat, _gazette, _seasons, _stories, campaigns, games, members, sides
from campaigns.kingdoms.api import _maps, armies, battles, converter, kingdoms, lists, rounds, table
from common import quotas
from common.models import Receipt
from common.once import View, book_once
from common.refusals import Refusal
from common.transfer.documents import MAX_REQUEST_VALUES, check_values
from common.validation import explain
from frostledger.accounts.models import User
from frostledger.accounts.tokens import user_with_token
from spells import api as spells
from warbands.api import (
    _reference,
    _rites,
    combat,
    corrections,
    leaders,
    moving,
    possessions,
    preparation,
    progress,
    roster,
    rules,
)


class TokenAuth(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        if user := user_with_token(token):
            request.user = user
            if request.method != "GET":
                quotas.pace(user, request)
        return user


token_auth = TokenAuth()


def idempotent(view: View) -> View:
    """A write repeated with the same Idempotency-Key gets the first one's answer."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        key = request.headers.get("Idempotency-Key")
        try:
            if not key or request.method == "GET" or not (user := token_auth(request)):
                return view(request, *args, **kwargs)
            result = book_once(
                lambda: view(request, *args, **kwargs),
                user=user,
                key=f"{request.method} {request.path} {key}",
                content=_content(request),
                success=range(200, 300),
            )
        except (Refusal, RequestDataTooBig) as error:
            return api.on_exception(request, error)
        if isinstance(result, Receipt):
            return HttpResponse(result.body, status=result.status, content_type="application/json")
        return result

    return guarded


def _content(request: HttpRequest) -> str:
    """The same JSON is the same request, however it is spaced or ordered. A file goes by its length."""
    if request.path.endswith(("/photo", "/banner", "/crest", "/imports")):
        return request.headers.get("Content-Length", "")
    body = _small_body(request)
    try:
        return json.dumps(json.loads(body), sort_keys=True)
    except (ValueError, RecursionError):
        return body.hex()


def _small_body(request: HttpRequest) -> bytes:
    check_values(request.body, MAX_REQUEST_VALUES, what="request")
    return request.body


class _Parser(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        return json.loads(_small_body(request))


api = NinjaAPI(title="Frostledger API", version="1", urls_namespace="api", auth=token_auth, parser=_Parser())
api.add_decorator(idempotent, mode="view")
api.add_router("/warbands", roster.router)
api.add_router("/warbands", progress.router)
api.add_router("/warbands", possessions.router)
api.add_router("/warbands", preparation.router)
api.add_router("/warbands", _rites.router)
api.add_router("/warbands", leaders.router)
api.add_router("", rules.router)
api.add_router("", moving.router)
api.add_router("/warbands", corrections.router)
api.add_router("/campaigns", sides.router)  # first, since "removals" would pass for an id
api.add_router("/campaigns", _seasons.router)  # and so would "invitations"
api.add_router("/campaigns", campaigns.router)
api.add_router("/campaigns", members.router)
api.add_router("/campaigns", games.router)
api.add_router("/campaigns", _stories.router)
api.add_router("/campaigns", _gazette.router)
api.add_router("/campaigns", _chat.router)
api.add_router("", spells.router)
api.add_router("", _reference.router)
api.add_router("", converter.router)
api.add_router("/resolve", combat.router)
api.add_router("/armies", armies.router)
for part in (lists, kingdoms, rounds, battles, table, _maps):
    api.add_router("/kingdom-campaigns", part.router)


def _detail(sentence: str, status: int = 422) -> HttpResponse:
    return JsonResponse({"detail": sentence}, status=status)


@csrf_exempt
def no_such_route(request: HttpRequest, route: str) -> HttpResponse:
    return _detail("The API has no such route. They are listed at /api/v1/docs.", 404)


@api.exception_handler(Refusal)
def refusal(request: HttpRequest, error: Refusal) -> HttpResponse:
    return _detail(error.message, error.status)


@api.exception_handler(ValidationError)
def bad_value(request: HttpRequest, error: ValidationError) -> HttpResponse:
    first = error.errors[0]
    # A location starts with "query", or with "body" and the name of the route's argument.
    return _detail(explain(first, skip=2 if first["loc"][0] == "body" else 1))


@api.exception_handler(HttpError)
def unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    if isinstance(error.__cause__, Refusal | RequestDataTooBig):
        return api.on_exception(request, error.__cause__)
    if error.status_code == 400:
        return _detail("The request's body is not valid JSON.")
    return _detail(error.message, error.status_code)


@api.exception_handler(RequestDataTooBig)
def too_big(request: HttpRequest, error: RequestDataTooBig) -> HttpResponse:
    return _detail("The request's body is too large.")


@api.exception_handler(AuthenticationError)
def no_token(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
    response = _detail("Send a token from your account page as 'Authorization: Bearer TOKEN'.", 401)
    response["WWW-Authenticate"] = "Bearer"
    return response


@api.exception_handler(PermissionDenied)
def forbidden(request: HttpRequest, error: PermissionDenied) -> HttpResponse:
    return _detail(str(error), 403)


@api.exception_handler(Http404)
def not_found(request: HttpRequest, error: Http404) -> HttpResponse:
    return _detail("There is nothing here that you can see.", 404)
