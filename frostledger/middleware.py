from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from common.refusals import Refusal


class RefusalMiddleware(MiddlewareMixin):
    """A refusal with no form to land on, such as one about a link's query, still reads as a sentence."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, Refusal):
            return render(request, "400.html", {"reason": exception.message}, status=422)
        return None
