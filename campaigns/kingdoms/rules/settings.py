"""What a Kingdoms campaign's organiser may change."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field, PlainSerializer, PlainValidator, ValidationError, WithJsonSchema

from campaigns.kingdoms.rules._round_sizes import (
    MAX_ROUND_SIZES,
    check_round_sizes,
    parse_round_sizes,
    typed_round_sizes,
)
from campaigns.kingdoms.rules.amounts import NOTHING, Points
from campaigns.kingdoms.rules.elements import Frozen
from campaigns.rules.scoring import Weight
from common.refusals import Refusal
from common.validation import refusal_from


def _as_points(value: object, *, signed: bool = False) -> Points:
    if isinstance(value, Points):
        return value
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        raise ValueError('it should be BG:FW points, or a string such as "18 AP"')
    try:
        return Points.parse(str(value), signed=signed)
    except Refusal as refusal:
        raise ValueError(refusal.message) from None


_AS_TYPED = PlainSerializer(lambda points: points.typed, return_type=str)
_SCHEMA = WithJsonSchema({"type": "string", "format": "points", "examples": ["1500", "18 AP"]})
Amount = Annotated[Points, PlainValidator(_as_points), _AS_TYPED, _SCHEMA]
SignedAmount = Annotated[
    Points, PlainValidator(lambda value: _as_points(value, signed=True)), _AS_TYPED, _SCHEMA
]


def _as_round_sizes(value: object) -> tuple[Points, ...]:
    if not isinstance(value, str | list | tuple):
        raise ValueError('it should be a list of amounts, or a string such as "18, 18, 21 AP"')
    try:
        if isinstance(value, str):
            return parse_round_sizes(value)
        return check_round_sizes([_as_points(size) for size in value])
    except Refusal as refusal:
        raise ValueError(refusal.message) from None


RoundSizes = Annotated[
    tuple[Points, ...],
    PlainValidator(_as_round_sizes),
    PlainSerializer(lambda sizes: [size.typed for size in sizes], return_type=list[str]),
    WithJsonSchema(
        {"type": "array", "format": "round-sizes", "items": _SCHEMA.json_schema, "maxItems": MAX_ROUND_SIZES}
    ),
]


class Rules(Frozen):
    per_win: Weight = Field(default=3, title="Score for a win")
    per_draw: Weight = Field(default=1, title="Score for a draw")
    per_loss: Weight = Field(default=0, title="Score for a loss")
    rank_by_land: bool = Field(
        default=False,
        title="Rank by land, then by score",
        description="A capital or the centre counts as two, and any other land as one.",
    )

    starting_treasury: Amount = Field(default=NOTHING, title="A new kingdom's treasury")
    stronghold_income: Amount = Field(default=NOTHING, title="A stronghold's income each round")
    spoils: Amount = Field(default=NOTHING, title="Spoils for winning a battle")

    round_sizes: RoundSizes = Field(
        default=(),
        title="Each round's battle size",
        description="In order, such as 18, 18, 21 AP or 1500, 1750. Any later round has the last size. "
        "Without a list, a round starts from the size of the one before.",
    )
    conquest: bool = Field(
        default=False,
        title="Conquest: the winner takes land next to its own",
        description="The land must be unclaimed or the loser's, and never a capital. "
        "Without conquest, the two sides agree on a stake.",
    )
    cas_a_bound: int = Field(default=4, ge=1, le=20, title="Command actions (CAs) a bound")
    hott_limit_binds: bool = Field(
        default=False,
        title="Enforce HoTT's limit on costly elements",
        description="At most half the budget on elements of 3 AP or more. Unticked, it is only a warning.",
    )
    amended_moves: bool = Field(
        default=False,
        title="Shooters move 200 paces and Warband 300",
        description="A widely used amendment. The second edition as printed has them the other way round.",
    )
    defeat_needs_greater_losses: bool = Field(
        default=True,
        title="A side is beaten only if it has lost more AP than its enemy",
        description="This applies when it loses its general or half its AP. Check your rulebook.",
    )

    def size_of_round(self, number: int) -> Points | None:
        """Return the size that the list gives a round, counted from 1. The last size goes on for ever."""
        if not self.round_sizes:
            return None
        return self.round_sizes[min(number, len(self.round_sizes)) - 1]

    def as_read(self) -> list[tuple[str, str]]:
        return [
            (field.title or name, _in_words(getattr(self, name)))
            for name, field in Rules.model_fields.items()
        ]


def _in_words(value: object) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, tuple):
        return typed_round_sizes(value) or "Not set"
    return str(value)


def read_rules(values: Mapping[str, Any]) -> Rules:
    try:
        return Rules.model_validate(values)
    except ValidationError as invalid:
        raise refusal_from(invalid) from None
