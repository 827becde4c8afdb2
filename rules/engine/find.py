"""Finding the tokens that a command means, among those that its actor may know of."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import TypeVar

from rules.base.errors import Refusal
from rules.base.forms import CommandForm
from rules.engine.play import Play
from rules.state.names import token_named
from rules.state.tokens import BLANK, Token, may_see

T = TypeVar("T", bound=Token)


def named(play: Play, reference: str) -> Token:
    """By id or by name, among the tokens that the actor may know of."""
    if reference.startswith("@"):
        return _only(targets(play, [reference]), f"`{reference}` must be one token")
    token = play.table.get(reference)
    if token is None or not _may_know(play, token):
        may_know = partial(_may_know, play, by_name=True)
        namesakes = [*filter(may_know, play.table.named(reference))]
        token = play.table.get(token_named(reference, namesakes or play.table.peek(), may_know).id)
    assert token is not None
    # An offer or a correction may still concern it.
    if token.id in play.table.recalled and not play.approved:
        raise Refusal(f"{token} has left the map.")
    return token


def _may_know(play: Play, token: Token, *, by_name: bool = False) -> bool:
    actor = play.request.actor
    if play.approved or actor.controls(token.id):
        return True
    return may_see(token, actor) and not (by_name and token.name_hidden)


def targets(play: Play, references: Collection[str]) -> list[Token]:
    found = (token for reference in references for token in _expand(play, reference))
    return list({token.id: token for token in found}.values())


def _expand(play: Play, reference: str) -> list[Token]:
    match reference.casefold():
        case "@selected":
            return [named(play, id) for id in play.request.selected]
        case "@targeted":
            return [named(play, id) for id in play.request.targeted]
        case "@party":
            return play.table.where(lambda token: token.in_party and _may_know(play, token))
        case "@all":
            return play.table.where(lambda t: t.on_map and t.kind != BLANK and _may_know(play, t))
        case group if group.startswith("@"):
            raise Refusal(f"`{reference}` is not @selected, @targeted, @party or @all.")
    return [named(play, reference)]


def each(play: Play, command: CommandForm, kind: type[T]) -> list[T]:
    """The command's targets: at least one, and all of a kind that the verb fits."""
    tokens = targets(play, command.targets)
    if not tokens:
        problem = f"{', '.join(command.targets)} is empty" if command.targets else "No target"
        example = play.game.example(command.VERB)
        raise Refusal(f"{problem}: select or name a token. For example: {example}")
    return [fitting(token, kind, command.VERB) for token in tokens]


def one(play: Play, command: CommandForm, kind: type[T]) -> T:
    return _only(each(play, command, kind), f"`{command.VERB}` takes one token")


def _only(tokens: Sequence[T], problem: str) -> T:
    if len(tokens) != 1:
        raise Refusal(f"{problem}, not {len(tokens)}.")
    return tokens[0]


class Misfit(Refusal):
    """The token is of the wrong kind."""


def fitting(token: Token, kind: type[T], verb: str) -> T:
    if isinstance(token, kind):
        return token
    if token.kind == BLANK:
        raise Refusal(f"{token} has no statistics yet. Give it a stat block first.")
    instead = f" Use `{token.INSTEAD[verb]}`." if verb in token.INSTEAD else ""
    raise Misfit(f"`{verb}` does not fit {token}, which is a {token.kind}.{instead}")


def crew_of(play: Play, token: Token) -> list[Token]:
    return [member for id in token.crew if (member := play.table.get(id))]


def craft_of(play: Play, token: Token) -> Token | None:
    """Itself, or the one that it is aboard, which is first of all the one that it pilots."""
    if token.is_craft:
        return token
    aboard = play.table.where(lambda t: token.id in t.crew and t.on_map and not t.is_gone)
    return max(aboard, key=lambda craft: craft.pilot == token.id, default=None)


def is_with_party(play: Play, token: Token) -> bool:
    return token.in_party or any(member.in_party for member in crew_of(play, token))


def actor_controls(play: Play, references: Collection[str]) -> bool:
    """Whether each is the actor's own token, or a craft with one of those aboard."""
    actor, tokens = play.request.actor, targets(play, references)
    return bool(tokens) and all(any(map(actor.controls, (t.id, *t.crew))) for t in tokens)
