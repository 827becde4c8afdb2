"""D6 stat blocks as the books print them, copied as text."""

from functools import partial

from adapters.statblocks import limits
from adapters.statblocks.d6.blocks import Block, split_blocks
from adapters.statblocks.d6.characters import read_character
from adapters.statblocks.d6.craft import read_craft
from adapters.statblocks.entries import Entry, Omissions
from rules.base import Keys
from rules.base.reading import Unreadable

SYSTEM = "d6"


def entries(text: str) -> list[Entry]:
    return [Entry(block.name, SYSTEM, partial(_read, block)) for block in split_blocks(text)]


def _read(block: Block, omissions: Omissions) -> Keys:
    if len(block.text) > limits.BLOCK_LENGTH:
        raise Unreadable(f"it runs past {limits.BLOCK_LENGTH:,} characters; copy less of the prose")
    return (read_craft if block.is_craft else read_character)(block.text, omissions)
