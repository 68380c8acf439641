from typing import Annotated

from django.http import Http404, HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from common.books import all_books, book_named, books_for
from common.editions import DEFAULT_EDITION, EDITIONS, check_edition
from common.refusals import Refusal
from common.text import listed, quoted
from warbands._reference.articles import article
from warbands._reference.index import SECTIONS, Listing, listings, search
from warbands.rules._options import options_for
from warbands.rules.rulebook import load_rules
from warbands.services._club_numbers import amendable

router = Router(tags=["Catalogue"], auth=None)

_FOR_AMENDMENTS = "Give it to `house_rules.amendments`, as {shelf: {key: {path: value}}}."


class BookOut(BaseModel):
    name: str
    year: int
    editions: list[int]
    summary: str
    linked: Annotated[bool, Field(description="Its scenarios make a campaign that is played in order.")]
    options: list[str]
    applies: list[str]
    reminds: list[str]
    missing: list[str]
    check: list[str]


class ListingOut(BaseModel):
    section: str
    key: str
    name: str
    book: str
    kind: str
    summary: str


class NumberOut(BaseModel):
    path: Annotated[str, Field(description=_FOR_AMENDMENTS)]
    label: str
    value: int | None
    unknown: bool


class TableRowOut(BaseModel):
    roll: str
    result: str


class ArticleOut(ListingOut):
    facts: dict[str, str]
    special_rules: dict[str, str]
    applies: list[str]
    rows: list[TableRowOut]
    shelf: Annotated[str | None, Field(description=_FOR_AMENDMENTS)]
    numbers: list[NumberOut]


def _listing_out(line: Listing) -> ListingOut:
    return ListingOut(
        section=line.section.key,
        key=line.key,
        name=line.name,
        book=line.book,
        kind=line.kind,
        summary=line.summary,
    )


@router.get("/books", response=list[BookOut])
def list_books(request: HttpRequest, edition: int | None = None) -> list[BookOut]:
    """The supplements, oldest first: all of them, or those that can be played in `edition`."""
    return [
        BookOut(
            editions=[each for each in EDITIONS if book.suits(each)],
            options=[o.name for o in options_for(edition or book.edition) if o.book == book.name],
            **{name: getattr(book, name) for name in BookOut.model_fields.keys() - {"editions", "options"}},
        )
        for book in (all_books() if edition is None else books_for(check_edition(edition)))
    ]


@router.get("/reference", response=list[ListingOut])
def search_reference(
    request: HttpRequest, edition: int = DEFAULT_EDITION, q: str = "", section: str = "", book: str = ""
) -> list[ListingOut]:
    """All that ships for an edition, or what matches. `section` is such as spells, soldiers or tables."""
    if section and section not in SECTIONS:
        raise Refusal(f"The reference has {listed(SECTIONS)}.", field="section")
    if (named := book_named(book) if book else None) is None and book:
        raise Refusal(f"There is no book called {quoted(book)}.", field="book")
    found = listings(check_edition(edition), section=section, book=named.name if named else None)
    return [_listing_out(line) for line in search(q[:100], found)]


@router.get("/reference/{section}/{entry}", response=ArticleOut)
def get_reference_entry(
    request: HttpRequest, section: str, entry: str, edition: int = DEFAULT_EDITION
) -> ArticleOut:
    """One entry by its key, with what the site applies and the numbers that a club may change."""
    if section not in SECTIONS or not (written := article(check_edition(edition), SECTIONS[section], entry)):
        raise Http404
    shelf = written.listing.shelf
    numbers = amendable(load_rules(edition), shelf, entry).numbers if shelf else []
    return ArticleOut(
        **dict(_listing_out(written.listing)),
        facts=written.facts,
        special_rules=written.special_rules,
        applies=written.applies,
        rows=[TableRowOut(roll=row.roll, result=row.result) for row in written.rows],
        shelf=shelf,
        numbers=[
            NumberOut(path=n.path, label=n.label, value=n.value, unknown=n.is_unknown)
            for n in numbers
            if n.is_given
        ],
    )
