"""The chat cards of a log entry, as data that the extension lays out and escapes."""

from collections.abc import Iterable

from pydantic import JsonValue

from adapters.core.cards import Card
from adapters.core.platform import Context
from rules.base import Call, Keys
from rules.views import Action, EntryView, Line

_PICK = "@{target|Who is hit?|token_id}"
_SYMBOLS = "?{Net symbols|successes=0 advantage=0 threat=0 triumph=0 despair=0}"


def write_card(card: Card, context: Context) -> JsonValue:
    """A message cannot be changed once it is posted, so an undo is told in a new one."""
    entry = card.gm
    messages = _undone(card) if entry.undone else _messages(card, context)
    return {
        "entry": entry.number,
        "undone": entry.undone,
        "fresh": card.is_new,
        "worthPostingLate": not entry.undone and bool(card.offers or entry.hit),
        "messages": messages,
    }


def _undone(card: Card) -> list[JsonValue]:
    redo = Action(id="redo", label="Redo", call=Call(verb="redo"))
    to_gm = _message("gm", "Undone", [_block("outcome", card.gm.title, [redo])])
    if card.public is None or card.is_routine:
        return [to_gm]
    return [_message("all", "Undone", [_block("undone", card.public.lines[0].text)]), to_gm]


def _messages(card: Card, context: Context) -> list[JsonValue]:
    is_typed = (card.event or "").startswith("command")
    if card.is_routine and not is_typed:
        return []
    entry = card.gm
    prompts = {offer.prompt for offer in card.offers}
    told = _lines(line for line in entry.lines if line.text not in prompts)
    blocks = [*told, *(_block("offer", offer.prompt, offer.options) for offer in card.offers)]
    # A mere question has Dismiss in place of Undo, and its prompt says more than its command.
    if told or entry.hit or not card.offers:
        blocks.append(_block("outcome", "", entry.actions, _corrections(entry)))
    title = entry.title if told or not card.offers else "Waiting"
    public = [_message("all", "", _lines(card.public.lines))] if card.public else []
    return [*public, _message("gm", title, blocks), *_to_owners(card, context)]


def _to_owners(card: Card, context: Context) -> list[JsonValue]:
    """What a token's player may decide, or must remember."""
    blocks: dict[str, list[JsonValue]] = {}
    for offer in card.offers:
        if offer.owner:
            blocks.setdefault(offer.owner, []).append(_block("offer", offer.prompt, offer.options))
    # With nothing public, it was a blind roll or a hidden token's affair.
    for line in card.gm.lines if card.public else ():
        if line.kind == "reminder" and line.token:
            blocks.setdefault(line.token, []).append(_block(line.kind, line.text))
    for owner in dict.fromkeys(action.owner for action in card.gm.actions if card.public):
        if owner:
            own = [action for action in card.gm.actions if action.owner == owner]
            blocks.setdefault(owner, []).append(_block("outcome", "", own))

    pieces = {link.token: id for id, link in context.links.items() if link.present}
    return [
        _message({"piece": pieces[owner]}, token.name, theirs)
        for owner, theirs in blocks.items()
        if owner in pieces and (token := context.table.tokens.get(owner))
    ]


def _message(to: JsonValue, title: str, blocks: list[JsonValue]) -> JsonValue:
    return {"to": to, "title": title, "blocks": blocks}


def _lines(lines: Iterable[Line]) -> list[JsonValue]:
    return [_block(line.kind, line.text) for line in lines]


def _block(
    kind: str, text: str, actions: Iterable[Action] = (), more: Iterable[Keys] = ()
) -> JsonValue:
    buttons: list[JsonValue] = [_button(each.label, each.call, _asking(each)) for each in actions]
    return {"kind": kind, "text": text, "buttons": [*buttons, *more]}


def _button(label: str, call: Call, asks: str) -> Keys:
    """Roll20 fills in the pickers and questions of `asks` when the button is pressed."""
    return {"label": label, "call": call.model_dump(mode="json"), "asks": asks}


def _asking(action: Action) -> str:
    if "successes" in action.asks:
        return _SYMBOLS
    # An empty answer leaves the key out, and so has the bridge roll.
    return " ".join(
        f"target={_PICK}" if key == "target" else f"{key}=?{{{key.capitalize()}}}"
        for key in action.asks
    )


def _corrections(entry: EntryView) -> list[Keys]:
    if entry.hit is None or entry.attack is None:
        return []
    amend = Call(verb="amend", values={"entry": entry.hit, "review": True})
    example = f"damage={entry.attack.values.get('damage', '')}"
    return [
        _button("Other target", amend, _PICK),
        _button("Adjust", amend, f"?{{What was different?|{example}}}"),
    ]
