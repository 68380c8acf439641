"""An amount that is exact both in BG:FW points and in AP."""

from dataclasses import dataclass
from decimal import Decimal

from campaigns.kingdoms.points import MAX_VALUE, from_hott, read_amount
from common.numbers import plain
from common.refusals import Refusal

# One AP is 83⅓ points, so a point is cut fine enough to hold its thirds as well as its hundredths.
_PER_POINT = 300
_PER_AP = 25_000
_THIRDS = {100: "⅓", 200: "⅔"}


@dataclass(frozen=True, order=True)
class Points:
    parts: int = 0

    @classmethod
    def of(cls, points: int) -> "Points":
        return cls(points * _PER_POINT)

    @classmethod
    def parse(
        cls, text: str, *, in_ap: bool = False, signed: bool = False, field: str | None = None
    ) -> "Points":
        """Reads "1,500" and "18 AP". A typed unit wins over `in_ap`."""
        number, in_ap = read_amount(text, in_ap=in_ap, field=field)
        parts = number * (_PER_AP if in_ap else _PER_POINT)
        if parts < 0 and not signed:
            raise Refusal("The amount cannot be below 0.", field=field)
        if abs(parts) > MAX_VALUE * _PER_POINT:
            raise Refusal(f"The amount can be {cls.of(MAX_VALUE)} at most.", field=field)
        if parts.denominator > 1:
            raise Refusal("Points can have two decimal places at most, and AP three.", field=field)
        return cls(int(parts))

    def __add__(self, other: "Points") -> "Points":
        return Points(self.parts + other.parts)

    def __sub__(self, other: "Points") -> "Points":
        return Points(self.parts - other.parts)

    def __neg__(self) -> "Points":
        return Points(-self.parts)

    def __bool__(self) -> bool:
        return bool(self.parts)

    def __str__(self) -> str:
        return f"{self.in_points} point{'' if self.parts == _PER_POINT else 's'} ({self.in_ap} AP)"

    @property
    def is_negative(self) -> bool:
        return self.parts < 0

    @property
    def hott(self) -> Decimal:
        return from_hott(Decimal(self.parts) / _PER_AP).hott

    @property
    def bgfw(self) -> Decimal:
        """To two places."""
        return from_hott(self.hott).bgfw

    @property
    def army_points(self) -> int:
        """What an army may spend: the only figure that is rounded."""
        return self.parts // _PER_AP

    @property
    def has_exact_points(self) -> bool:
        return self.parts % 3 == 0

    @property
    def in_ap(self) -> str:
        return plain(self.hott)

    @property
    def in_points(self) -> str:
        whole, rest = divmod(abs(self.parts), _PER_POINT)
        if rest in _THIRDS:
            return f"{'−' if self.is_negative else ''}{whole:,}{_THIRDS[rest]}"
        return f"{'' if self.has_exact_points else '≈'}{plain(self.bgfw)}"

    @property
    def typed(self) -> str:
        """What `parse` reads back exactly."""
        return f"{self.bgfw:f}" if self.has_exact_points else f"{self.hott:f} AP"

    def typed_in(self, *, ap: bool) -> str:
        """What `parse` reads back exactly, given the unit. It names AP where points cannot be exact."""
        if ap:
            return f"{self.hott:f}"
        return self.in_points.replace(",", "") if self.parts % _PER_POINT in _THIRDS else self.typed


NOTHING = Points()
STANDARD_BATTLE = Points.of(2000)
