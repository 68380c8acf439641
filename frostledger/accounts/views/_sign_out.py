from typing import Any

from django.contrib import messages
from django.contrib.auth.views import LogoutView
from django.http import HttpRequest, HttpResponse

# The page that shows a message with this tag forgets all that the device has kept.
SIGNED_OUT = "signed-out"


class SignOut(LogoutView):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        response = super().post(request, *args, **kwargs)
        messages.info(request, "You are signed out.", extra_tags=SIGNED_OUT)
        return response
