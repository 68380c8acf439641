from typing import Any

from django import forms

from common.books import Book, all_books, book_named
from common.editions import EDITIONS
from common.forms import Form
from warbands._reference.index import SECTIONS

CORE = "core"


class SearchForm(Form):
    q = forms.CharField(
        label="Search",
        required=False,
        max_length=100,
        widget=forms.SearchInput(attrs={"placeholder": "A name, or what it does"}),
    )
    section = forms.ChoiceField(
        label="Kind",
        required=False,
        choices=[("", "Everything"), *((key, section.title) for key, section in SECTIONS.items())],
    )
    book = forms.ChoiceField(required=False)
    edition = forms.TypedChoiceField(choices=EDITIONS, coerce=int, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        books = ((book.folder, book.name) for book in all_books())
        self.set_choices("book", [("", "Every book"), (CORE, "The core rules"), *books])

    def chosen(self, name: str) -> Any:
        """Return a field's value, or "" if it is wrong. The form shows why, and the rest still applies."""
        self.is_valid()
        return self.cleaned_data.get(name, "")

    @property
    def chosen_book(self) -> Book | None:
        return book_named(self.chosen("book")) if self.chosen("book") else None

    @property
    def book_name(self) -> str | None:
        """As `listings` takes it."""
        if book := self.chosen_book:
            return book.name
        return "" if self.chosen("book") == CORE else None
