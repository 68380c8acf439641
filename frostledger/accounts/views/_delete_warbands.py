from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from common.confirming import Loss, ask_first
from frostledger.accounts._temporary import delete_temporary_account, temporary_account_of
from frostledger.accounts.views._sign_out import SIGNED_OUT


def delete_warbands(request: HttpRequest) -> HttpResponse:
    """A temporary account's way of signing out, which deletes all that it has."""
    if (temporary := temporary_account_of(request)) is None:
        return redirect("home")
    loss = Loss(
        question="Delete the warbands kept in this browser?",
        action="Delete them",
        going=[
            f"{warband.name}, with its history and its share link" for warband in temporary.warbands.all()
        ],
    )
    if asking := ask_first(request, lambda: loss, back=reverse("warbands:list")):
        return asking
    delete_temporary_account(temporary)
    request.session.flush()
    messages.success(request, "Your warbands are deleted.", extra_tags=SIGNED_OUT)
    return redirect("home")
