from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from common.confirming import Loss, ask_first
from frostledger.accounts._guests import delete_guest, guest_of
from frostledger.accounts.views._sign_out import SIGNED_OUT


def forget(request: HttpRequest) -> HttpResponse:
    """A guest's way of signing out, which deletes what they made."""
    if (guest := guest_of(request)) is None:
        return redirect("home")
    loss = Loss(
        question="Delete the warbands kept in this browser?",
        action="Delete them",
        going=[f"{warband.name}, with its history and its share link" for warband in guest.warbands.all()],
    )
    if asking := ask_first(request, lambda: loss, back=reverse("warbands:list")):
        return asking
    delete_guest(guest)
    request.session.flush()
    messages.success(request, "Your warbands are deleted.", extra_tags=SIGNED_OUT)
    return redirect("home")
