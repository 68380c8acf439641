"""BG:FW points to HoTT army points (AP) and back, without binary floating point."""

import re
import unicodedata
from dataclasses import dataclass, field, replace
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

from common.numbers import parse_number, plain
from common.refusals import Refusal

AP_PER_POINT = Decimal(24) / Decimal(2000)
MAX_VALUE = 1_000_000
MAX_PLACES = 12
REFERENCE_POINTS = (1, 100, 250, 500, 1000, 1500, 2000, 2500, 3000)
_THIRDS = {"⅓": Fraction(1, 3), "⅔": Fraction(2, 3)}
_UNIT = re.compile(r"(?:(ap)|pts?|points?)\.?$", re.IGNORECASE)


@dataclass(frozen=True)
class Conversion:
    """`hott` is exact. `bgfw` is to two places, since a third of a point has no exact decimal."""

    bgfw: Decimal
    hott: Decimal
    given_in_ap: bool = field(default=False, compare=False)

    @property
    def army_points(self) -> int:
        """What an army may spend."""
        return int(self.hott)

    @property
    def is_exact(self) -> bool:
        return self.bgfw * AP_PER_POINT == self.hott

    @property
    def in_points(self) -> str:
        """Such as "1,583⅓", or "about 0.83" where neither thirds nor hundredths are exact."""
        whole, rest = divmod(Fraction(self.hott) / Fraction(AP_PER_POINT), 1)
        for sign, third in _THIRDS.items():
            if rest == third:
                return f"{whole:,}{sign}"
        return f"{'' if self.is_exact else 'about '}{plain(self.bgfw)}"


def from_bgfw(points: Decimal) -> Conversion:
    return Conversion(_to_two_places(points), _trimmed(points * AP_PER_POINT))


def from_hott(army_points: Decimal) -> Conversion:
    return Conversion(_to_two_places(army_points / AP_PER_POINT), _trimmed(army_points))


def read_amount(text: str, *, in_ap: bool, field: str | None = None) -> tuple[Fraction, bool]:
    """Read "1,583⅓" or "18 AP" as a number, and whether it is in AP. A typed unit wins over `in_ap`."""
    thirds = next((third for sign, third in _THIRDS.items() if sign in text), 0)
    number = Fraction(parse_number(re.sub(r"(?<=\d)[⅓⅔]", "", text, count=1), field=field))
    unit = _UNIT.search(unicodedata.normalize("NFKC", text.strip()))
    return number + (-thirds if re.match(r"\s*[-−–]", text) else thirds), bool(unit[1]) if unit else in_ap


def convert(*, bgfw: str = "", hott: str = "") -> Conversion:
    """From whichever of the two was typed."""
    if bool(bgfw.strip()) == bool(hott.strip()):
        raise Refusal("Give either BG:FW points or HoTT army points.")
    text, name = (bgfw, "bgfw") if bgfw.strip() else (hott, "hott")
    number, in_ap = read_amount(text, in_ap=name == "hott", field=name)
    if not 0 <= number <= MAX_VALUE:
        raise Refusal(f"Points must be from 0 to {MAX_VALUE:,}.", field=name)
    # A third of a point is an exact decimal in AP, and a third of an AP is one in neither unit.
    if (number * (1 if in_ap else 3) * 10**MAX_PLACES).denominator > 1:
        raise Refusal(f"Points can have {MAX_PLACES} decimal places at most.", field=name)
    army_points = number if in_ap else number * Fraction(AP_PER_POINT)
    return replace(from_hott(Decimal(army_points.numerator) / army_points.denominator), given_in_ap=in_ap)


def _to_two_places(value: Decimal) -> Decimal:
    return _trimmed(value.quantize(Decimal("0.01"), ROUND_HALF_UP))


def _trimmed(value: Decimal) -> Decimal:
    """24.000 as 24, and 1500 not as 1.5E+3."""
    return Decimal(f"{value.normalize():f}")
