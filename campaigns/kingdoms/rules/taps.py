"""What a player can do on the battle page. These are the API's bodies too, and what is stored."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from campaigns.kingdoms.rules.combat import Role
from campaigns.kingdoms.rules.elements import Frozen
from common.api import Whole


class Begin(Frozen):
    """`side` takes the first bound."""

    do: Literal["begin"] = "begin"
    side: Role


class EndBound(Frozen):
    do: Literal["end_bound"] = "end_bound"
    side: Role


class Spend(Frozen):
    """`use` is a key from the side's `uses`, or "other" with a `cost`. In a combat it must be a trait's."""

    do: Literal["spend"] = "spend"
    side: Role
    use: str
    cost: Whole = 1


class Contender(Frozen):
    """`element` is its place in the army, counted from 0, or null for the defender's stronghold."""

    element: Whole | None
    tactical: Whole = 0
    shoots: bool = False


class Engage(Frozen):
    do: Literal["engage"] = "engage"
    attacker: Contender
    defender: Contender


class Bid(Frozen):
    """`plus` is what it adds to the die, not what it costs."""

    do: Literal["bid"] = "bid"
    side: Role
    plus: Whole


class Roll(Frozen):
    """The site rolls a die that is null."""

    do: Literal["roll"] = "roll"
    attacker: Whole | None = None
    defender: Whole | None = None


class Settle(Frozen):
    """Ends a combat, naming the sides whose element is lost."""

    do: Literal["settle"] = "settle"
    lost: frozenset[Role] = frozenset()


class Mark(Frozen):
    """An element that is lost, or comes back, outside a combat."""

    do: Literal["mark"] = "mark"
    side: Role
    element: Whole | None
    lost: bool


Action = Annotated[Begin | EndBound | Spend | Engage | Bid | Roll | Settle | Mark, Field(discriminator="do")]
ACTIONS: TypeAdapter[Action] = TypeAdapter(Action)
