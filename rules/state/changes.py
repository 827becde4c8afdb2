"""Finding what changed, and carrying a change onto a state that has since moved on."""

from collections.abc import Collection

from pydantic import JsonValue

from rules.base.model import Keys, Model
from rules.state.history import Change, Part


def change_between(part: Part, id: str, old: Model | None, new: Model | None) -> Change:
    if old is None or new is None or type(old) is not type(new):
        whole = [None if model is None else model.keys() for model in (old, new)]
        return Change(part=part, id=id, before=whole[0], after=whole[1])
    fields = {name for name, value in vars(new).items() if value != vars(old).get(name)}
    before, after = (
        model.model_dump(mode="json", include=fields, exclude_defaults=True) for model in (old, new)
    )
    if part == "config":
        before, after = _unlike(before, after), _unlike(after, before)
    return Change(part=part, id=id, before=before, after=after)


def _unlike(keys: Keys, others: Keys) -> Keys:
    """Each mapping without the items that its counterpart shares, such as the packs not edited."""
    return {
        key: {name: item for name, item in value.items() if other.get(name) != item}
        if isinstance(value, dict) and isinstance(other := others.get(key), dict)
        else value
        for key, value in keys.items()
    }


def carry(current: Keys, old: Keys, new: Keys, *, counts: Collection[str] = ()) -> Keys:
    """Makes the change from `old` to `new` in `current`, and keeps whatever was edited since.

    A key in `counts` moves by the difference; any other value that was edited stays as edited.
    """
    result = dict(current)
    for key in old.keys() | new.keys():
        carried = _carry_value(current.get(key), old.get(key), new.get(key), key in counts)
        if carried is None:
            result.pop(key, None)
        else:
            result[key] = carried
    return result


def _carry_value(now: JsonValue, old: JsonValue, new: JsonValue, is_count: bool) -> JsonValue:
    if now == old:
        return new
    if old == new:
        return now
    match now or None, old or None, new or None:
        case (int() | None as a, int() | None as b, int() | None as c) if is_count:
            return max(0, (a or 0) + (c or 0) - (b or 0))
        case (dict() | None as x, dict() | None as y, dict() | None as z) if x or y or z:
            return carry(x or {}, y or {}, z or {})
        case (list() | None as p, list() | None as q, list() | None as r) if p or q or r:
            return _carry_records(p or [], q or [], r or [])
    return now


def _carry_records(
    now: list[JsonValue], old: list[JsonValue], new: list[JsonValue]
) -> list[JsonValue]:
    held, was, becomes = ({_identity(item): item for item in items} for items in (now, old, new))
    restored = {key: item for key, item in becomes.items() if key in held or key not in was}
    added_since = {key: item for key, item in held.items() if key not in was}
    return list((restored | added_since).values())


def _identity(item: JsonValue) -> str:
    return str(item["id"] if isinstance(item, dict) and "id" in item else item)
