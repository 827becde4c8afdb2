"""Turning a model into a row's text, so that nothing is stored that cannot be loaded."""

from pydantic import ValidationError
from pydantic_core import from_json

from rules.base import Model, Refusal, explain


class Unloadable(Refusal):
    """Its cause may hold a foe's numbers, so it is for the GM."""


def body_of(model: Model, **stored_before: Model) -> str:
    """Assignment and `model_copy` check nothing, so the text is read back first.

    The fields in `stored_before` are immutable and were read back then, so they are not again.
    """
    body = model.model_dump_json(exclude_defaults=True)
    try:
        if stored_before:
            type(model).model_validate(from_json(body) | stored_before)
        else:
            type(model).model_validate_json(body)
    except ValidationError as error:
        name = getattr(model, "name", "the table")
        problem = f"That would take {name} past a limit, so nothing has changed."
        raise Unloadable(f"{problem} {explain(error)}") from None
    return body
