"""Pydantic's findings as a sentence for the player."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from common.refusals import Refusal
from common.text import quoted


def refusal_from(invalid: ValidationError) -> Refusal:
    error = invalid.errors()[0]
    return Refusal(explain(error), field=str(error["loc"][0]) if error["loc"] else None)


def explain(error: Mapping[str, Any], *, skip: int = 0) -> str:
    """`skip` drops the leading parts of the location that the sender never wrote."""
    path = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in error["loc"][skip:])
    field = quoted(path.lstrip("."))
    if error["type"] == "missing":
        return f"The field {field} is missing." if path else "The request needs a JSON object as its body."
    if error["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
        return f"There is no field called {field}."
    problem = error["msg"].removeprefix("Value error, ").replace("Input should", "it should", 1)
    if error["type"] in ("model_type", "model_attributes_type", "dataclass_type", "dict_type"):
        problem = "it should be a JSON object"
    subject = f"The field {field}" if path else "The request"
    return f"{subject} is wrong: {problem[:1].lower()}{problem[1:].rstrip('.')}."
