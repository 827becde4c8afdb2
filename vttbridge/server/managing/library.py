"""A table's stat blocks."""

import asyncio
from collections import Counter

from adapters.statblocks import read_files
from rules import folded, game_named
from rules.base import Refusal, counted, listed
from vttbridge import limits
from vttbridge.protocol import managing as m
from vttbridge.server.managing.asker import Asker

_NAMES_SHOWN = 20
_BLOCKS_SHOWN = 100


async def import_files(asker: Asker, message: m.ImportFiles) -> m.ImportReply:
    library, system = asker.live.state.library, asker.live.table.config.system
    reading = await asyncio.to_thread(read_files, [(f.name, f.data) for f in message.files])
    blocks = [block for block in reading.blocks if block.system == system]
    others = Counter(block.system for block in reading.blocks if block.system != system)
    problems = reading.problems + [
        f"Left out {counted(count, 'stat block')} for {game_named(other).title}, "
        "which this table does not play."
        for other, count in others.items()
    ]
    held = set(library.names())
    if len({*held, *(folded(b.name) for b in blocks)}) > limits.LIBRARY_ENTRIES:
        raise Refusal(f"A library holds {limits.LIBRARY_ENTRIES} stat blocks at most.")
    reply = m.ImportReply(
        names=[block.name for block in blocks],
        problems=problems,
        warnings=reading.warnings,
        passed_over=reading.passed_over,
        replaced=[block.name for block in blocks if folded(block.name) in held],
    )
    if message.preview:
        if len(blocks) > _BLOCKS_SHOWN:
            blocks.sort(key=lambda block: folded(block.name) not in held)
        shown = [
            m.Previewed(block=block, replaces=library.named(block.name))
            for block in blocks[:_BLOCKS_SHOWN]
        ]
        return reply.model_copy(update={"previewed": shown})
    await asker.live.state.commit([*map(library.save, blocks)])
    await asker.live.intake.give_stat_blocks()
    return reply.model_copy(update={"warnings": _replacements(reply.replaced) + reply.warnings})


def _replacements(names: list[str]) -> list[str]:
    if not names:
        return []
    more = len(names) - _NAMES_SHOWN
    shown = [*names[:_NAMES_SHOWN], f"{more:,} more"] if more > 0 else names
    return [f"Replaced {counted(len(names), 'stat block')} of the same name: {listed(shown)}."]


def search(asker: Asker, text: str) -> m.LibraryReply:
    blocks, matches = asker.live.state.library.search(text)
    return m.LibraryReply(
        blocks=blocks, matches=matches, size=len(asker.live.state.library.names())
    )


async def forget(asker: Asker, name: str) -> None:
    await asker.live.state.commit([asker.live.state.library.forget(name)])
