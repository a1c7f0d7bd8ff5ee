"""Pydantic's findings as one line for a person."""

import reprlib
from collections.abc import Mapping, Sequence
from typing import Any


def explain(errors: Sequence[Mapping[str, Any]], *, quote_input: bool = True) -> str:
    """Name the first faulty field and what is wrong with it."""
    error = errors[0]
    field = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in error["loc"])
    field = field.lstrip(".") or "the input"
    if error["type"] == "missing":
        return f"{field} is missing"
    cause = error["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    if error["type"] == "string_type":
        cause = "it should be text, in quotes"
    subject = f"{field} is {reprlib.repr(error['input'])}" if quote_input else field
    return f"{subject}: {cause[0].lower()}{cause[1:]}"
