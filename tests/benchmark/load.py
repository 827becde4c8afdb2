"""The clients. Each command is timed from its sending to the token's update, which comes last."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import cycle
from time import perf_counter
from uuid import uuid4

import msgpack
from websockets.asyncio.client import connect

from tests.benchmark.stores import hit
from vttbridge.protocol import MSGPACK

VICTIMS = range(10, 20)
"""The tokens whose hits stay. The attacker is not among them, as a critical would stop it."""


class Player:
    def __init__(self, socket):
        self.socket = socket

    async def exchange(self, message, *awaited):
        started = perf_counter()
        await self.socket.send(msgpack.packb(message))
        while (reply := msgpack.unpackb(await self.socket.recv()))["type"] not in awaited:
            assert reply.get("ok"), reply
        return perf_counter() - started

    async def do(self, line):
        return await self.exchange({"type": "command", "id": uuid4().hex, "line": line}, "update")

    async def hit_and_undo(self):
        """The undo keeps every hit the same. Only the hit is timed."""
        seconds = await self.do(hit(5))
        await self.do("undo")
        return seconds


@asynccontextmanager
async def players(port, keys):
    async with AsyncExitStack() as stack:
        joined = []
        for key in keys:
            options = {
                "subprotocols": [MSGPACK],
                "compression": None,
                "proxy": None,
                "max_size": None,
            }
            socket = await stack.enter_async_context(
                connect(f"ws://127.0.0.1:{port}/ws", **options)
            )
            joined.append(player := Player(socket))
            await player.exchange({"type": "hello", "key": key}, "welcome", "update")
        yield joined


async def steady(everyone, *, a_second, seconds):
    """Sends on schedule whether or not earlier commands are answered, so no delay goes unseen."""
    started, tasks = perf_counter(), []

    async def timed(player, line, lock):
        sent = perf_counter()
        async with lock:
            await player.do(line)
        return perf_counter() - sent

    turns = cycle([(player, asyncio.Lock()) for player in everyone])
    for number in range(a_second * seconds):
        await asyncio.sleep(max(0, started + number / a_second - perf_counter()))
        player, lock = next(turns)
        victim = VICTIMS[number // len(everyone)]
        tasks.append(asyncio.create_task(timed(player, hit(victim), lock)))
    return await asyncio.gather(*tasks)


async def wound(everyone, victims):
    for victim in victims:
        await asyncio.gather(*(player.do(hit(victim)) for player in everyone))


async def flat_out(everyone, *, hits_each):
    """Commands a second, when each player sends the next as soon as the last is answered."""

    async def play(player):
        for _ in range(hits_each):
            await player.hit_and_undo()

    started = perf_counter()
    await asyncio.gather(*map(play, everyone))
    return 2 * hits_each * len(everyone) / (perf_counter() - started)
