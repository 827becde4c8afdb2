"""D6 stat blocks as the books print them, copied as text.

`pieces` cuts the text up and `blocks` shares the pieces out. The readers of characters and of craft
then use each piece of a block, or name it.
"""

from functools import partial

from adapters.statblocks import limits
from adapters.statblocks.d6.blocks import split
from adapters.statblocks.d6.characters import read_character
from adapters.statblocks.d6.craft import read_craft
from adapters.statblocks.d6.parts import Part
from adapters.statblocks.d6.pieces import joined
from adapters.statblocks.entries import Aside, Entry, Omissions, quoted
from rules.base import Keys
from rules.base.reading import Unreadable

SYSTEM = "d6"


def entries(text: str) -> list[Entry | Aside]:
    """None at all, if it has no stat block."""
    parts = split(text)
    return [*map(_entry, parts)] if any(part.is_block for part in parts) else []


def _entry(part: Part) -> Entry | Aside:
    first, last = part.pieces[0].line, part.pieces[-1].line
    lines = f"line {first}" if first == last else f"lines {first} to {last}"
    if part.is_block:
        return Entry(part.name, SYSTEM, partial(_read, part), place=lines)
    told = f"{lines}: no D6 character or craft is in {quoted(joined(part.pieces))}"
    return Aside(told, has_figures=part.has_dice)


def _read(part: Part, omissions: Omissions) -> Keys:
    if len(joined(part.pieces)) > limits.BLOCK_LENGTH:
        raise Unreadable(f"it runs past {limits.BLOCK_LENGTH:,} characters; copy less of the prose")
    return (read_craft if part.is_craft else read_character)(part, omissions)
