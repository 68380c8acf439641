"""What every API route shares."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict

from common.numbers import parse_whole_number


class Body(BaseModel):
    """A request body. An unknown field is refused, so that a misspelt one is never silently dropped."""

    model_config = ConfigDict(extra="forbid")


def _as_typed(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("it should be a whole number")
    return parse_whole_number(value) if isinstance(value, str) else value


Whole = Annotated[int, BeforeValidator(_as_typed)]
