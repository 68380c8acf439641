"""What tells one kingdom's land from another's: a colour and, for those who cannot see it, two more cues."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count, cycle
from uuid import UUID

# Hue, saturation and lightness, as a wash over the land. The hues are those of kingdoms.css.
WASHES = {
    "blue": (214, 85, 52),
    "crimson": (352, 80, 48),
    "green": (142, 60, 36),
    "amber": (38, 96, 52),
    "violet": (268, 70, 62),
    "teal": (184, 80, 34),
    "rust": (18, 88, 52),
    "rose": (320, 80, 68),
    "olive": (72, 52, 36),
    "slate": (220, 12, 48),
    "sky": (198, 95, 66),
    "lime": (96, 75, 54),
    "plum": (298, 48, 36),
    "brown": (28, 45, 32),
    "indigo": (242, 62, 44),
    "mint": (162, 68, 62),
}

# Path data for a tile 12 units square. Those that are least alike come first.
HATCHINGS = (
    "M-1 13L13-1M-1 1l2-2M11 13l2-2",  # rising stripes
    "M2.2 3a.8 .8 0 1 0 0-.01h1M8.2 9a.8 .8 0 1 0 0-.01h1",  # dots
    "M0 3h12M0 9h12",  # bars
    "M-1-1l14 14M-1 13L13-1",  # lattice
    "M3 0v12M9 0v12",  # pales
    "M3 6a3 3 0 1 0 0-.01",  # rings
    "M0 6q3-5 6 0t6 0",  # waves
    "M6 3v6M3 6h6",  # crosses
    "M-1-1l14 14M11-1l2 2M-1 11l2 2",  # falling stripes
    "M0 6h12M6 0v12",  # squares
    "M2.5 4L6 8l3.5-4",  # ticks
    "M0 3h12M0 9h12M3 3v6M9 0v3M9 9v3",  # bricks
    "M1 3h4M7 9h4",  # dashes
    "M6 3l3.2 6H2.8z",  # triangles
    "M3 0l6 6-6 6",  # zigzags
    "M0 3a6 6 0 0 0 12 0",  # scales
)


@dataclass(frozen=True)
class Arms:
    kingdom: UUID
    name: str
    colour: str
    # Counted from 1, in the order of founding.
    number: int
    # On its shield. No two kingdoms have the same.
    letters: str
    hatching: str

    @property
    def wash(self) -> str:
        return "hsl({}, {}%, {}%)".format(*WASHES[self.colour])

    @property
    def shade(self) -> str:
        """Dark enough to carry white letters."""
        return "hsl({}, {}%, 25%)".format(*WASHES[self.colour][:2])


def _initials(name: str) -> Iterator[str]:
    words = ["".join(filter(str.isalnum, word)) for word in name.split()]
    words = [word for word in words if word and word.casefold() not in ("the", "of")]
    if words:
        first = words[0][0].upper()[0]
        yield first
        yield from (first + word[0].upper()[0] for word in words[1:])
        yield from (first + letter.lower()[0] for letter in words[0][1:])
    yield from map(str, count(1))


def grant_arms(kingdoms: Iterable[tuple[UUID, str, str]]) -> dict[UUID, Arms]:
    """From each id, name and colour in the order of founding, so that a newcomer changes nobody's."""
    granted: dict[UUID, Arms] = {}
    taken: set[str] = set()
    for (key, name, colour), hatching in zip(kingdoms, cycle(HATCHINGS)):
        letters = next(letters for letters in _initials(name) if letters.casefold() not in taken)
        taken.add(letters.casefold())
        granted[key] = Arms(key, name, colour, len(granted) + 1, letters, hatching)
    return granted
