"""What a journal line can be about. Code reads a line's kind and facts, and never its wording."""

from enum import StrEnum

# A figure is named by its number, which is the same in an imported copy.
Fact = bool | int | str | list[int] | list[str] | None


class LineKind(StrEnum):
    # Written before lines had kinds, or by a program that gives none.
    UNKNOWN = ""
