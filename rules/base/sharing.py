"""Statistics never change once they are made, so they and what follows from them can be shared."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple, cast
from weakref import WeakValueDictionary

from pydantic import AfterValidator, BaseModel

A = TypeVarTuple("A")
R = TypeVar("R")
M = TypeVar("M", bound=BaseModel)
_USUAL = 256
"""Enough for the tokens of several fights at once, and little beside a host's thousand tables."""


def remembered(function: Callable[[*A], R], most: int = _USUAL) -> Callable[[*A], R]:
    """Caches by the identity of immutable arguments, which is far cheaper than hashing them.

    Callers must not change what it returns.
    """
    results: dict[tuple[int, ...], tuple[R, object]] = {}

    @wraps(function)
    def wrapper(*args: *A) -> R:
        key = tuple(map(id, args))
        if (known := results.get(key)) is None:
            if len(results) >= most:
                results.clear()
            # The arguments are kept, so that no other object can take their ids.
            known = results[key] = function(*args), args
        return known[0]

    return wrapper


_IN_USE: WeakValueDictionary[tuple[type, str], BaseModel] = WeakValueDictionary()


def _the_one_like(model: M) -> M:
    return cast("M", _IN_USE.setdefault((type(model), model.model_dump_json()), model))


Shared = AfterValidator(_the_one_like)
"""Annotates a frozen model of which many tokens hold an equal one, such as a common weapon."""

_the_tuple_of: Callable[..., tuple[object, ...]] = remembered(lambda *items: items)
SharedTuple = AfterValidator(lambda items: _the_tuple_of(*items))
"""Annotates a tuple of those, so that what is `remembered` of one trooper serves its squad."""
