"""The log, as each audience may read it."""

from collections.abc import Iterable

from rules.base.actors import Actor
from rules.base.calls import Call
from rules.base.wording import betrays, worded
from rules.state.history import Entry
from rules.state.steps import Step, StepKind
from rules.views.common import Action, View, button_action


class Line(View):
    kind: StepKind
    text: str
    token: str | None = None
    unapplied: bool = False
    """It names something that the hit leaves out, so Adjust belongs beside it."""


def lines(steps: Iterable[Step], audience: Actor, *, blind: bool = False) -> list[Line]:
    if blind and not audience.is_gm:
        return []
    told = ((step, _text(step, audience)) for step in steps)
    return [
        Line(kind=step.kind, text=text, token=step.token, unapplied=step.unapplied)
        for step, text in told
        if text
    ]


def _text(step: Step, audience: Actor) -> str:
    if audience.is_gm and step.aside:
        return ""
    if audience.is_gm:
        return str(step.sum) if step.sum else worded(step.text)
    if step.secret:
        return ""
    readable = (step.text, step.public) if audience.controls(step.token) else (step.public,)
    return worded(next((text for text in readable if not betrays(text, audience)), ""), audience)


class EntryView(View):
    number: int
    undone: bool
    lines: list[Line]
    actions: list[Action]
    title: str = ""
    verb: str = ""
    """For the GM: that of its command, where the title only describes the command."""
    author: str = ""
    kind: str = ""
    hit: int | None = None
    """For an attack or its amendment, the number of the entry that first made it."""
    amends: int | None = None
    """For a hit or another roll that was played again, the entry that first made it."""
    attack: Call | None = None
    """For the GM: the attack as played, whose keys `amend` takes."""
    offers: list[str] = []
    """The ids of the offers that it made, which may since have been answered."""


def _verb_in(title: str) -> str:
    """An entry that was stored without its verb has the command's line as its title."""
    first = title.partition(" ")[0]
    return first if first.islower() else ""


def entry_view(entry: Entry, audience: Actor) -> EntryView | None:
    """None for an entry of which the audience may read nothing."""
    told = lines(entry.steps, audience, blind=entry.blind)
    if not (told or audience.is_gm):
        return None
    undone = entry.undone_at is not None
    buttons = () if undone else entry.buttons
    actions = [button_action(button) for button in buttons if audience.controls(button.owner)]
    view = EntryView(
        number=entry.number,
        undone=undone,
        lines=told,
        actions=actions,
        kind="request" if entry.kind == "request" else "",
        hit=entry.hit.origin if entry.hit else None,
        amends=entry.amends,
        offers=[c.id for c in entry.changes if c.part == "offer" and c.before is None],
    )
    if not audience.is_gm:
        return view
    call = Call(verb="undo", values={"entry": entry.number, "review": True})
    undo = Action(id="undo", label="Undo", call=call)
    for_the_gm = {
        "title": entry.title,
        "verb": entry.verb or _verb_in(entry.title),
        "author": entry.author,
        "kind": entry.kind,
        "attack": entry.hit.call if entry.hit else None,
        "actions": [] if undone else [undo, *actions],
    }
    return view.model_copy(update=for_the_gm)
