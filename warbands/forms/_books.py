"""The step in which a player ticks books and their optional rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from django.http import QueryDict

from common.books import Book, books_for
from common.editions import EDITIONS
from warbands.rules._options import Option, options_for
from warbands.rules.rulebook import Rules


@dataclass(frozen=True)
class BookRow:
    book: Book
    ticked: bool
    options: list[tuple[Option, bool]]

    @property
    def written_for(self) -> str:
        return EDITIONS[self.book.edition]


@dataclass(frozen=True)
class BookChoice:
    """Names are kept as they were sent, so that the service can say what is wrong with one."""

    edition: int
    books: Sequence[str] = ()
    options: Sequence[str] = ()

    @classmethod
    def sent(cls, data: QueryDict, edition: int) -> Self:
        return cls(edition, data.getlist("books"), data.getlist("options"))

    @classmethod
    def of(cls, rules: Rules) -> Self:
        return cls(rules.edition, rules.books, rules.options)

    @property
    def rows(self) -> list[BookRow]:
        """The edition's own books come first."""
        options = options_for(self.edition)
        return [
            BookRow(
                book,
                book.name in self.books,
                [(option, option.name in self.options) for option in options if option.book == book.name],
            )
            for book in sorted(books_for(self.edition), key=lambda book: -book.edition)
        ]

    @property
    def ticked(self) -> list[str]:
        return [row.book.name for row in self.rows if row.ticked]

    def house_rules(self) -> dict[str, list[str]]:
        """An optional rule is hidden with its book, so it goes off with it."""
        hidden = {option.name for option in options_for(self.edition) if option.book not in self.books}
        return {"books": list(self.books), "options": [name for name in self.options if name not in hidden]}

    def known(self) -> dict[str, list[str]]:
        """As `house_rules`, without any name that is not on the page."""
        rows = [row for row in self.rows if row.ticked]
        options = [option.name for row in rows for option, ticked in row.options if ticked]
        return {"books": self.ticked, "options": options}
