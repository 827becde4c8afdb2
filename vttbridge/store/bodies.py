"""Turning a model into a row's text, so that nothing is stored that cannot be loaded."""

from pydantic import ValidationError

from rules.base import Model, Refusal, explain


class Unloadable(Refusal):
    """Its cause may hold a foe's numbers, so it is for the GM."""


def body_of(model: Model) -> str:
    """Assignment and `model_copy` check nothing, so the text is read back first."""
    body = model.model_dump_json(exclude_defaults=True)
    try:
        type(model).model_validate_json(body)
    except ValidationError as error:
        name = getattr(model, "name", "the table")
        problem = f"That would take {name} past a limit, so nothing has changed."
        raise Unloadable(f"{problem} {explain(error)}") from None
    return body
