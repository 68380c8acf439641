"""The reference and the books' pages, which are open to visitors."""

from collections import Counter
from itertools import groupby

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from common._usual_edition import usual_edition
from common.books import all_books, book_named
from common.editions import DEFAULT_EDITION, EDITIONS, parse_edition
from warbands._reference.articles import article, other_editions
from warbands._reference.index import SECTIONS, listings, search
from warbands.forms._reference import SearchForm
from warbands.views.pages import or_404

PAGE_SIZE = 60
# Of one section on a book's page. The rest are a link away.
MOST_CONTENTS = 60


@require_safe
def browse(request: HttpRequest) -> HttpResponse:
    asked = request.GET.copy()
    asked["edition"] = asked.get("edition") or str(usual_edition(request))
    form = SearchForm(asked)
    query, section, book = form.chosen("q"), form.chosen("section"), form.chosen_book
    edition = max(form.chosen("edition") or DEFAULT_EDITION, book.edition if book else 0)
    found = search(query, listings(edition, section=section, book=form.book_name))
    other = next((each for each in EDITIONS if each != edition and (not book or book.suits(each))), None)
    context = {
        "form": form,
        "edition": edition,
        "edition_title": EDITIONS[edition],
        "other_edition": other and {"number": other, "title": EDITIONS[other]},
        "book": book,
    }
    if query or section:
        context["page"] = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
    else:
        counts = Counter(line.section.key for line in found)
        context["sections"] = [(SECTIONS[key], count) for key, count in counts.items()]
    return render(request, "reference/browse.html", context)


@require_safe
def entry(request: HttpRequest, edition: int, section: str, entry: str) -> HttpResponse:
    if edition not in EDITIONS or section not in SECTIONS:
        raise Http404
    if written := article(edition, SECTIONS[section], entry):
        listing = written.listing
        context = {
            "article": written,
            "listing": listing,
            "edition_title": EDITIONS[edition],
            "book": book_named(listing.book) if listing.book else None,
            "other_editions": list(other_editions(listing)),
        }
        return render(request, "reference/entry.html", context)
    # A dice table's row does not say whether its item is a resource.
    if section == "items" and (written := article(edition, SECTIONS["bases"], entry)):
        return redirect(written.listing.url)
    raise Http404


@require_safe
def books(request: HttpRequest) -> HttpResponse:
    shelves = [
        (title, [b for b in all_books() if b.edition == edition]) for edition, title in EDITIONS.items()
    ]
    return render(request, "reference/books.html", {"shelves": shelves})


@require_safe
def book(request: HttpRequest, book: str) -> HttpResponse:
    if (found := book_named(book)) is None:
        raise Http404
    asked = request.GET.get("edition")
    edition = max(found.edition, or_404(parse_edition, asked) if asked else usual_edition(request))
    sections = groupby(listings(edition, book=found.name), key=lambda line: line.section.key)
    contents = [(SECTIONS[key], list(lines)) for key, lines in sections]
    context = {
        "book": found,
        "edition": edition,
        "written_for": EDITIONS[found.edition],
        "editions": {number: title for number, title in EDITIONS.items() if found.suits(number)},
        "notes": {
            "What the site handles": found.applies,
            "What you handle yourself": found.reminds,
            "What is missing": found.missing,
            "What to check in your book": found.check,
        },
        "contents": [(section, len(lines), lines[:MOST_CONTENTS]) for section, lines in contents],
    }
    return render(request, "reference/book.html", context)
