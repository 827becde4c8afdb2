"""D6 stat blocks as the books print them, copied as text."""

from functools import partial

from adapters.notation.text import Unreadable
from adapters.statblocks import limits
from adapters.statblocks.d6.blocks import Block, split_blocks
from adapters.statblocks.d6.characters import read_character
from adapters.statblocks.d6.craft import read_craft
from adapters.statblocks.entries import Entry, Omissions
from rules.base import Keys

SYSTEM = "d6"


def entries(text: str) -> list[Entry]:
    if len(text) > limits.D6_TEXT_LENGTH:
        raise Unreadable(f"D6 text may have at most {limits.D6_TEXT_LENGTH:,} characters")
    blocks = split_blocks(text)
    if not blocks:
        raise Unreadable(
            "it is not Star Wars Adversaries JSON, OggDude XML or a Foundry actor, and has no D6 "
            "stat block such as “Thug: All stats are 2D except: blaster 4D”"
        )
    return [Entry(block.name, SYSTEM, partial(_read, block)) for block in blocks]


def _read(block: Block, omissions: Omissions) -> Keys:
    if len(block.text) > limits.D6_BLOCK_LENGTH:
        raise Unreadable(
            f"it runs past {limits.D6_BLOCK_LENGTH:,} characters; copy less of the prose"
        )
    return (read_craft if block.is_craft else read_character)(block.text, omissions)
