"""The chat cards of a log entry, as data that the extension lays out and escapes."""

from collections import defaultdict
from collections.abc import Iterable

from pydantic import JsonValue

from adapters.core.cards import Card
from adapters.core.platform import Context
from rules import rulebook_for
from rules.base import Call, Keys
from rules.views import Action, EntryView, Line, RollView

_SPENDING = "buy"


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
    told = _lines(line for line in entry.lines if _is_told(line, card) and line.text not in prompts)
    left = _left_after_spending(entry, context)
    blocks = [*told, *left, *(_block("offer", each.prompt, each.options) for each in card.offers)]
    # A mere question has Dismiss in place of Undo, and its prompt says more than its command.
    if told or entry.hit or not card.offers:
        blocks.append(_block("outcome", "", entry.actions, _corrections(entry)))
    played = _pieces_of_players(context) if card.public else {}
    for holder, roll in card.rolls:
        the_gms = [action for action in roll.actions if action.owner not in played]
        blocks.append(_choices(f"{roll.left} left to spend.", holder, roll, the_gms))
    title = entry.title if told or not card.offers else "Waiting"
    # Their lines say the same as their commands, and read better.
    title = "" if entry.verb in ("roll", "maneuver", "flip", _SPENDING) else title
    public = card.public.lines if card.public else []
    has_news = any(line.kind != "unspent" for line in public)
    to_all = [_message("all", "", [*_lines(public), *left])] if has_news else []
    return [*to_all, _message("gm", title, blocks), *_to_owners(card, context)]


def _is_told(line: Line, card: Card) -> bool:
    return line.kind != "unspent" or not card.rolls


def _left_after_spending(entry: EntryView, context: Context) -> list[JsonValue]:
    """The roll's own card cannot be changed, though its buttons still work."""
    buyer = context.table.tokens.get(entry.lines[0].token or "") if entry.lines else None
    if entry.verb != _SPENDING or buyer is None:
        return []
    rolls = buyer.open_rolls(rulebook_for(context.table.config))
    return [_block("unspent", f"{roll.left} left to spend.") for roll in rolls if roll.owner]


def _to_owners(card: Card, context: Context) -> list[JsonValue]:
    """What a token's player may decide, or must remember."""
    blocks: dict[str, list[JsonValue]] = defaultdict(list)
    for offer in card.offers:
        if offer.owner:
            blocks[offer.owner].append(_block("offer", offer.prompt, offer.options))
    # With nothing public, it was a blind roll or a hidden token's affair.
    for line in card.gm.lines if card.public else ():
        if line.kind == "reminder" and line.token:
            blocks[line.token].append(_block(line.kind, line.text))
    for owner in dict.fromkeys(action.owner for action in card.gm.actions if card.public):
        if owner:
            own = [action for action in card.gm.actions if action.owner == owner]
            blocks[owner].append(_block("outcome", "", own))
    for holder, roll in card.rolls if card.public else ():
        if roll.owner and (own := [each for each in roll.actions if each.owner == roll.owner]):
            text = f"Rolled {roll.rolled}. Left: {roll.left}."
            blocks[roll.owner].append(_choices(text, holder, roll, own))

    pieces = _pieces_of_players(context)
    return [
        _message({"piece": pieces[owner]}, token.name, theirs)
        for owner, theirs in blocks.items()
        if owner in pieces and (token := context.table.tokens.get(owner))
    ]


def _pieces_of_players(context: Context) -> dict[str, str]:
    return {link.token: id for id, link in context.links.items() if link.present and link.players}


def _choices(text: str, holder: str, roll: RollView, actions: list[Action]) -> JsonValue:
    """The usual ones, and a button that whispers all the others."""
    usual = [action for action in actions if not action.more]
    asking = Call(verb="actions", targets=(holder,), values={"entry": roll.entry})
    more = _button("More…", asking, ()) | {"opensMenu": True}
    return _block("choices", text, usual, [more] if len(usual) < len(roll.actions) else [])


def _message(to: JsonValue, title: str, blocks: list[JsonValue]) -> JsonValue:
    return {"to": to, "title": title, "blocks": blocks}


def _lines(lines: Iterable[Line]) -> list[JsonValue]:
    return [_block(line.kind, line.text) for line in lines]


def _block(
    kind: str, text: str, actions: Iterable[Action] = (), more: Iterable[Keys] = ()
) -> JsonValue:
    buttons: list[JsonValue] = [_button(each.label, each.call, each.asks) for each in actions]
    return {"kind": kind, "text": text, "buttons": [*buttons, *more]}


def _button(label: str, call: Call, asks: Iterable[str]) -> Keys:
    """Roll20 asks for each key of `asks` when the button is pressed."""
    return {"label": label, "call": call.model_dump(mode="json"), "asks": [*asks]}


def _corrections(entry: EntryView) -> list[Keys]:
    if entry.hit is None or entry.attack is None:
        return []
    amend = Call(verb="amend", values={"entry": entry.hit, "review": True})
    example = f"damage={entry.attack.values.get('damage', '')}"
    return [
        _button("Other target", amend, ["targets"]),
        _button("Adjust", amend, []) | {"example": example},
    ]
