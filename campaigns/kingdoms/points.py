"""BG:FW points to HoTT army points (AP) and back, without binary floating point."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from common.numbers import parse_number
from common.refusals import Refusal

AP_PER_POINT = Decimal(24) / Decimal(2000)
MAX_VALUE = 1_000_000
MAX_PLACES = 12
REFERENCE_POINTS = (1, 100, 250, 500, 1000, 1500, 2000, 2500, 3000)


@dataclass(frozen=True)
class Conversion:
    """`hott` is exact. `bgfw` is to two places, since a third of a point has no exact decimal."""

    bgfw: Decimal
    hott: Decimal

    @property
    def army_points(self) -> int:
        """What an army may spend."""
        return int(self.hott)

    @property
    def is_exact(self) -> bool:
        return self.bgfw * AP_PER_POINT == self.hott


def from_bgfw(points: Decimal) -> Conversion:
    return Conversion(_to_two_places(points), _trimmed(points * AP_PER_POINT))


def from_hott(army_points: Decimal) -> Conversion:
    return Conversion(_to_two_places(army_points / AP_PER_POINT), _trimmed(army_points))


def convert(*, bgfw: str = "", hott: str = "") -> Conversion:
    """From whichever of the two was typed."""
    if bool(bgfw.strip()) == bool(hott.strip()):
        raise Refusal("Give either BG:FW points or HoTT army points.")
    return from_bgfw(_read(bgfw, "bgfw")) if bgfw.strip() else from_hott(_read(hott, "hott"))


def _read(text: str, field: str) -> Decimal:
    value = parse_number(text, field=field)
    if not 0 <= value <= MAX_VALUE:
        raise Refusal(f"Points must be from 0 to {MAX_VALUE:,}.", field=field)
    if value != round(value, MAX_PLACES):
        raise Refusal(f"Points can have {MAX_PLACES} decimal places at most.", field=field)
    return abs(value)  # "-0" is in range


def _to_two_places(value: Decimal) -> Decimal:
    return _trimmed(value.quantize(Decimal("0.01"), ROUND_HALF_UP))


def _trimmed(value: Decimal) -> Decimal:
    """24.000 as 24, and 1500 not as 1.5E+3."""
    return Decimal(f"{value.normalize():f}")
