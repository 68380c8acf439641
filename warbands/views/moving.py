"""Bringing a warband in, from paper or a file, and taking it out."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from common._temporary_accounts import open_to_visitors, open_to_visitors_files
from common._usual_edition import chosen_edition, remembers_edition
from common.downloads import download
from common.drafts import importing
from common.forms import attempt, next_url, posted
from common.once import once
from common.text import counted
from common.transfer.tables import is_ours
from common.users import user_of
from warbands.catalogue import Catalogue
from warbands.forms.paper import PaperForm
from warbands.forms.upload import UploadForm, pack
from warbands.models import Warband
from warbands.roster.build import roster_of
from warbands.rules.rulebook import load_rules
from warbands.services.arrival._questions import Questions
from warbands.services.arrival.founding import found_under_way
from warbands.services.arrival.remarks import remarks_on
from warbands.services.house_rules import library_of
from warbands.transfer.own import export_warband
from warbands.transfer.uploads import import_document, receiving
from warbands.views.pages import editing


@dataclass(frozen=True)
class Preview:
    html: str
    games_played: int


def _answers(request: HttpRequest) -> list[str]:
    return [*request.POST.getlist("answered"), *request.POST.getlist("answer")]


@transaction.atomic
def _preview(bring_in: Callable[[], Warband]) -> Preview:
    """The real import, drawn and then rolled back, so that a preview needs no logic of its own."""
    warband = bring_in()
    roster = roster_of(warband)
    # A photo would have no address to be fetched from.
    roster = replace(roster, figures=[replace(card, photo=None) for card in roster.figures])
    context = {"warband": warband, "roster": roster, "lines": remarks_on(warband)}
    html = render_to_string("warbands/moving/preview.html", context)
    transaction.set_rollback(True)
    return Preview(html, warband.games_played)


def _arrived(request: HttpRequest, warband: Warband) -> HttpResponse:
    remarks = len(remarks_on(warband))
    noted = f" Its journal has {counted(remarks, 'note')} about the import." if remarks else ""
    messages.success(request, f"Imported {warband.name}.{noted}")
    return redirect(next_url(request) or warband)


@remembers_edition
@open_to_visitors
@once
def from_paper(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    edition = chosen_edition(request)
    library_id = library_of(user, edition).pk if request.user.is_authenticated else None
    catalogue = Catalogue(load_rules(edition), library_id)
    form, questions = (
        PaperForm(posted(request), catalogue=catalogue, draft=request.GET),
        Questions.answered(_answers(request)),
    )

    def bring_in() -> Warband:
        return found_under_way(description=form.description(), questions=questions, by=user)

    context: dict[str, Any] = {"form": form, "next": next_url(request), "answers": _answers(request)}
    if "confirm" not in request.POST:
        context["preview"] = attempt(form, lambda _: _preview(bring_in))
    elif warband := attempt(form, lambda _: bring_in()):
        return _arrived(request, warband)
    return render(request, "warbands/moving/paper.html", context | {"questions": questions.asked})


@open_to_visitors_files
@once
def from_file(request: HttpRequest) -> HttpResponse:
    form = UploadForm(posted(request), request.FILES if request.method == "POST" else None)

    def answer(values: dict[str, Any]) -> HttpResponse:
        user, questions = user_of(request), Questions.answered(_answers(request))
        with receiving(form.content, by=user) as (data, document):
            bring_in = partial(
                import_document,
                document=document,
                games_played=values["games_played"],
                questions=questions,
                by=user,
            )
            if "confirm" in request.POST:
                return _arrived(request, bring_in())
            with importing(user, keep=False):
                preview = _preview(bring_in)
            confirming = UploadForm(initial={"packed": pack(data), "games_played": preview.games_played})
        context = {
            "form": confirming,
            "preview": preview,
            "asks_for_games": not is_ours(document),
            "questions": questions.asked,
        }
        return render(request, "warbands/moving/confirm.html", context)

    return attempt(form, answer, field="file") or render(
        request, "warbands/moving/start.html", {"form": form}
    )


@editing
@require_safe
def export(request: HttpRequest, warband: Warband) -> HttpResponse:
    return download(export_warband(warband), title=warband.name, kind="json")
