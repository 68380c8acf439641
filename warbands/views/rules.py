"""House rules. The two pages here serve a lone warband and a campaign alike."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from common.books import books_for
from common.forms import posted, succeeds
from common.users import user_of
from warbands.access import may_keep, warband_with_own_rules
from warbands.catalogue import Catalogue
from warbands.forms._books import BookChoice
from warbands.forms.house_rules import HouseRulesForm
from warbands.models import RulesRevision, Warband
from warbands.rules._by_the_book import NOT_HOUSE_RULES
from warbands.rules._departures import departures_from_the_book
from warbands.rules.rulebook import laid_over, load_rules
from warbands.rules.settings import compare_with_book
from warbands.services._club_numbers import compare_numbers, with_unknowns
from warbands.services.house_rules import set_house_rules
from warbands.services.library import KINDS
from warbands.views.pages import editing, reading

BY_THE_BOOK = "book"


def rules_page(request: HttpRequest, revision: RulesRevision, **context: Any) -> HttpResponse:
    rules = revision.rules
    rows = list(compare_with_book(rules))
    content = [
        (kind.title, [e for e in kind.entries(revision.library) if not e.retired]) for kind in KINDS.values()
    ]
    context |= {
        "revision": revision,
        "rows": rows,
        "differences": [row for row in rows if row.differs],
        "house_rules": len(departures_from_the_book(rules)),
        "numbers": compare_numbers(rules),
        "books": [book for book in books_for(rules.edition) if book.name in rules.books],
        "unknown_numbers": sum(subject.still_unknown for subject in with_unknowns(rules, rules.books)),
        "content": [(title, entries) for title, entries in content if entries],
        "may_keep": may_keep(user_of(request), revision.library),
    }
    return render(request, "rules/show.html", context)


def rules_form_page(
    request: HttpRequest,
    revision: RulesRevision,
    save: Callable[[dict[str, Any]], object],
    *,
    back: str,
    owner: object,
) -> HttpResponse:
    for_campaign, preset = revision.library.owner_id is None, request.GET.get("preset", "")
    house_rules = laid_over(revision.house_rules, revision.rules.presets.get(preset, {}))
    if preset == BY_THE_BOOK:
        house_rules = {name: getattr(revision.rules, name) for name in NOT_HOUSE_RULES}
        house_rules["amendments"] = revision.house_rules.get("amendments", {})  # they have their own page
    rules = load_rules(revision.edition, house_rules, rulings=revision.rulings)
    form = HouseRulesForm(
        posted(request),
        rules=rules,
        catalogue=Catalogue(rules, revision.library_id),
        for_campaign=for_campaign,
    )
    if succeeds(form, lambda _: save(form.house_rules())):
        messages.success(
            request, "The rules are saved. They apply from now on. Games already played keep their scores."
        )
        return redirect(back)
    books = BookChoice.sent(request.POST, rules.edition) if form.is_bound else BookChoice.of(rules)
    return render(
        request,
        "rules/edit.html",
        {"form": form, "books": books, "back": back, "owner": owner, "preset": preset},
    )


@reading
@require_safe
def show(request: HttpRequest, warband: Warband) -> HttpResponse:
    edit_url = reverse("warbands:edit_rules", args=[warband.pk]) if warband.has_own_rules else ""
    books_url = edit_url and reverse("warbands:books", args=[warband.pk])
    return rules_page(
        request, warband.revision, owner=warband, books_url=books_url, warband=warband, edit_url=edit_url
    )


@editing
def edit(request: HttpRequest, warband: Warband) -> HttpResponse:
    user = user_of(request)
    warband_with_own_rules(user, warband.pk)
    return rules_form_page(
        request,
        warband.revision,
        lambda house_rules: set_house_rules(warband=warband, house_rules=house_rules, by=user),
        back=reverse("warbands:rules", args=[warband.pk]),
        owner=warband,
    )
