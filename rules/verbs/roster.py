"""Adding, correcting and removing tokens. Nothing here triggers a rule."""

import re
from typing import Annotated

from pydantic import Field

from rules.base import limits
from rules.base.errors import LimitReached, Refusal, suggest
from rules.base.library import Block
from rules.base.model import Keys, Name, tidy_name
from rules.base.words import listed
from rules.engine import find
from rules.engine.commands import Command, NamingCommand, OpenCommand, OwnTokenCommand
from rules.engine.play import Game, Play
from rules.engine.statistics import put_restated, restated, takes
from rules.state.tokens import BLANK, Token
from rules.verbs.differences import differences, is_bookkeeping
from rules.views.presentation import presentation_of


class _StatisticsCommand(OpenCommand):
    @classmethod
    def other_key_names(cls, game: Game) -> list[str]:
        kinds = game.kinds.values()
        keys = (key for kind in kinds for key in (*kind.TRACKS, *kind.stats_type().key_names()))
        return ["kind", *dict.fromkeys(keys)]


class Add(NamingCommand, _StatisticsCommand):
    """Adds a token from the library or with its statistics, or fills in a map's of that name."""

    VERB = "add"
    EXAMPLE = "add Kira kind=pc wt=12 st=11 soak=3"

    block: Name | None = None
    """A stat block of the library. With neither this nor `kind`, the one of the token's name."""
    hidden: bool = False
    numbered: bool = False
    """Numbers the name if it is taken, instead of refusing."""


def add(play: Play, command: Add) -> None:
    wanted, keys = tidy_name(command.the_name()), command.other_keys
    if command.block or "kind" not in keys:
        block = _block(play, command.block or wanted, is_asked_for=bool(command.block))
        wanted, keys = wanted if command.block else block.name, block.statistics | keys
    waiting = [token for token in play.table.named(wanted) if token.kind == BLANK]
    if waiting:
        blank = waiting[0]
    else:
        name = _name_for(play, wanted, numbered=command.numbered)
        blank = Token(
            id=f"t{play.table.new_id('token')}", name=name, kind=BLANK, hidden=command.hidden
        )
    play.log.say(blank, f"{blank} joins the table.")
    keys = play.game.read_typed(play, blank, keys, command.force)
    token = _with_keys(play, blank, keys)
    _check_all_are_used(blank, token, command.other_keys)
    put_restated(play, blank, token)


def _check_all_are_used(before: Token, token: Token, typed: Keys) -> None:
    for key in typed.keys() & token.UNUSED:
        had, has = before.stats.keys(), token.stats.keys()
        if key in has and has[key] != had.get(key):
            raise Refusal(f"A {token.kind} has no `{key}`. For several, `copy` it.")


def _block(play: Play, name: str, *, is_asked_for: bool) -> Block:
    game, library = play.game, play.request.library
    block = library.named(name) if library else None
    if block and block.system == game.id:
        return block
    if block:
        raise Refusal(f"The library's {block.name} is not for {game.title}.")
    names = library.names() if library else ()
    missing = f"The library has no stat block `{name}`. {suggest(name, names, most=6)}"
    if is_asked_for:
        raise Refusal(missing)
    needs = f"`add` needs `kind`: {listed(game.kinds, 'or')}. For example: {game.example('add')}"
    raise Refusal(f"{missing} Without one, {needs}" if names else needs)


def _name_for(play: Play, wanted: str, *, numbered: bool = False, own: Token | None = None) -> str:
    if not wanted or wanted.startswith("@"):
        raise Refusal("A token's name cannot be empty or start with @.")
    if len(wanted) > limits.NAME_LENGTH:
        raise Refusal(f"A name may be {limits.NAME_LENGTH} characters long at most.")
    name = play.table.names.free(wanted, own)
    if name != wanted and not numbered:
        raise Refusal(f"There is already a token named {wanted}. `{name}` is free.")
    return name


def _with_keys(play: Play, token: Token, keys: Keys, *, whole: bool = False) -> Token:
    game = play.game
    try:
        return restated(game, token, keys, lambda name: find.named(play, name).id, whole=whole)
    except Refusal as refusal:
        example = game.example("add" if token.kind == BLANK else "set")
        raise Refusal(f"{refusal.wording} For example: {example}") from None


class Copy(Command):
    """Adds unhurt copies of a token, with numbered names."""

    VERB = "copy"
    EXAMPLE = "copy Troopers times=2"

    times: Annotated[int, Field(ge=1, le=50)] = 1


def copy(play: Play, command: Copy) -> None:
    for original in find.each(play, command, Token):
        for _ in range(command.times):
            name = play.table.names.free(re.sub(r" \d+$", "", original.name))
            blank = Token(
                id=f"t{play.table.new_id('token')}", name=name, kind=BLANK, hidden=original.hidden
            )
            play.table.put(token := _with_keys(play, blank, original.stat_block()))
            play.log.say(token, f"{token} joins the table.")


class Remove(Command):
    """Takes tokens off the table."""

    VERB = "remove"
    EXAMPLE = "remove Troopers"


def remove(play: Play, command: Remove) -> None:
    for token in find.each(play, command, Token):
        play.table.remove(token.id)
        # Such as its own roll to hit, which waits on its target.
        for waiting in [each for each in play.table.offers.values() if token.id in each.job]:
            del play.table.offers[waiting.id]
        play.log.say(token, f"{token} leaves the table.")


class Set(_StatisticsCommand):
    """Corrects a name, a statistic or the damage suffered, and triggers nothing."""

    VERB = "set"
    EXAMPLE = "set Kira wounds=4"

    name: Name | None = None
    hidden: bool | None = None
    whole: bool = False
    """The statistics given replace all the token's, as a stat block does."""

    def check_words(self, play: Play) -> None:
        kinds, known = play.game.kinds.values(), self.other_key_names(play.game)
        for key, value in self.other_keys.items():
            if key != "kind" and not any(takes(kind, key, value) for kind in kinds):
                raise Refusal(f"`{key}` is not a key here. {suggest(key, known)}")


def set_values(play: Play, command: Set) -> None:
    if not command.other_keys and command.name is None and command.hidden is None:
        raise Refusal(f"Say what to set. For example: {play.game.example('set')}")
    word_for = presentation_of(play.game.id).word_for

    def mention(id: str) -> str:
        return str(play.table.get(id) or "someone who has left")

    for old in find.each(play, command, Token):
        keys = play.game.read_typed(play, old, command.other_keys, command.force)
        token = _given_block(play, old, keys) if command.whole else _with_keys(play, old, keys)
        _check_all_are_used(old, token, {} if command.whole else command.other_keys)
        if command.whole and old.in_party and not (token.in_party or command.force):
            kind = word_for(token.kind)
            raise LimitReached(f"With a {kind}'s stat block, {old} would leave the party.")
        if command.name is not None:
            token.name = _name_for(play, command.name, own=token)
        if command.hidden is not None:
            token.hidden = command.hidden
        put_restated(play, old, token)
        told = differences(old, token, word_for, mention) or "no change"
        play.log.say(token, f"{old}: {told}.", secret=is_bookkeeping(old, token))


def _given_block(play: Play, old: Token, block: Keys) -> Token:
    """It keeps its crew, its number and its place in the party, where the new kind has those."""
    bare = _with_keys(play, old, block, whole=True)
    if bare.is_craft != old.is_craft:
        return bare
    lasting = {*bare.stats.REFERENCES, *bare.stats.SITUATION} - {*bare.UNUSED, *block}
    kept = {key: value for key, value in old.stats.keys().items() if key in lasting}
    return restated(play.game, bare, kept)


Share = Annotated[float, Field(ge=0, le=1)]


class Move(OwnTokenCommand):
    """Places a token on the console's map, by shares of its width and height."""

    VERB = "move"
    EXAMPLE = "move Kira x=0.25 y=0.5"
    RECORD = "quiet"

    x: Share
    y: Share


def move(play: Play, command: Move) -> None:
    find.one(play, command, Token).position = (command.x, command.y)
