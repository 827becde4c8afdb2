"""`!vb LINE` as someone types it, and `!vb-press CALL KEYS` or `!vb-more CALL` from a button."""

import re
from urllib.parse import unquote

from pydantic import JsonValue

from adapters.core.platform import Context
from adapters.roll20.chat import Author, Said
from rules.base import Call, Refusal, Request, parse

_TOKEN_ID = re.compile(r"-[\w-]{19}(:[\w-]+)?")


def read_command(said: Said, author: Author, slot: str, context: Context) -> Request:
    # With more than one line of text, Roll20 turns the breaks into tags.
    word, _, rest = said.text.replace("<br/>", " ").strip().partition(" ")
    call = parse(rest.strip() or "help") if word.casefold() == "!vb" else _pressed(rest)
    if word.casefold() == "!vb-more":
        # The extension lays out the menu, once this has shown whose token it is.
        call = Call(verb="actions", targets=call.targets)
    # Roll20's picker is how a player comes by a token's id.
    picked = () if author.gm else _TOKEN_ID.finditer(call.line())
    values = {key: _table_ids(value, context) for key, value in call.values.items()}
    targets = tuple(str(_table_ids(target, context)) for target in call.targets)
    call = call.model_copy(update={"targets": targets, "values": values})

    actor, selected = author.actor(context), tuple(map(context.token_id, said.selected))
    turn_of = selected if targets == ("@selected",) else targets
    is_own_turn = call.verb == "turn" and len(turn_of) == 1 and actor.controls(turn_of[0])
    if is_own_turn and slot == "PC" and not values and turn_of[0] not in context.table.clock.acted:
        return Request(commands=[Call(verb="turn", targets=turn_of)])
    seen = tuple(context.token_id(found[0]) for found in picked)
    return Request(commands=[call], actor=actor, selected=selected, picked=seen)


def _pressed(text: str) -> Call:
    code, _, answers = text.partition(" ")
    try:
        call = Call.model_validate_json(unquote(code.replace("_", "%")))
    except ValueError:
        raise Refusal("That is not one of vttbridge's buttons. Type `!vb help`.") from None
    # A note comes last, and is whatever was typed.
    answers, _, note = f" {answers}".partition(" note=")
    given = parse(f"{call.verb} {answers}")
    typed = given.values | {"note": note.strip()}
    answered = {key: value for key, value in typed.items() if value != ""}
    return call.with_values(answered).model_copy(update={"targets": given.targets or call.targets})


def _table_ids(value: JsonValue, context: Context) -> JsonValue:
    if isinstance(value, list):
        return [_table_ids(each, context) for each in value]
    if not (isinstance(value, str) and _TOKEN_ID.fullmatch(value)):
        return value
    token = context.token(value)
    if token:
        return token.id
    if any(record.id == value for t in context.table.tokens.values() for record in t.criticals):
        return value
    raise Refusal(
        "The bridge does not know that token. It needs a name or a character, and a sheet that "
        "can be read: the console lists any that cannot."
    )
