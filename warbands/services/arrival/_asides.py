"""What is written beside a name on a sheet: "Thug (wounded)", "Banish (learned, 12)", "Orb of Power (5)"."""

import re
from collections.abc import Iterable

WOUNDED = r"(badly )?(wounded|injured|hurt)|(miss(es)?|out|sits out)( the)? next( game)?"
DEAD = "dead|killed"
LEARNED = "learned|learnt|new"
IMPROVED = "improved"
SPECIALIST = "specialist"
_NUMBER = r"(?:cn |cast on |[x×] ?)?(\d{1,4}) ?\+?(?: (?:charges?|points?|uses?|doses?))?(?: left)?"


class Asides:
    """Each is taken once it is understood, and the rest are kept as a note."""

    def __init__(self, asides: Iterable[str] = ()) -> None:
        self.left = [part.strip() for aside in asides for part in re.split("[,;]", aside) if part.strip()]

    def take(self, pattern: str) -> re.Match[str] | None:
        for aside in self.left:
            if said := re.fullmatch(pattern, aside, re.IGNORECASE):
                self.left.remove(aside)
                return said
        return None

    def take_number(self, low: int, high: int) -> int | None:
        for aside in self.left:
            said = re.fullmatch(_NUMBER, aside, re.IGNORECASE)
            if said and low <= int(said[1]) <= high:
                self.left.remove(aside)
                return int(said[1])
        return None
