"""What each command costs on a table of the usual size, and on one ten times as large.

The real table, store and encoding run in this process, with no socket. The figure is this thread's
processor time, so neither the disk nor a busy machine counts.
"""

from contextlib import closing
from dataclasses import dataclass, replace
from random import Random
from time import thread_time
from types import SimpleNamespace
from unittest.mock import patch

from rules.base import GM, Call, Request, limits, parse
from tests.benchmark.cases import CASTS, EXTRAS, HURT, REFUSED, UNAIMED, WORDS, cases
from tests.sheets import Campaign, PlainPlatform
from vttbridge.protocol import MSGPACK, encode
from vttbridge.protocol.tabletop import TokenReport
from vttbridge.server.client import Client
from vttbridge.server.connections import Connection
from vttbridge.server.world import Binding

_PLAINLY = {"times": "N", "everyone": "NAME,NAME,…", "oldest": "OLDEST", "night": "", "hit": ""}
ABOUT_TEN = 12
"""A cost in proportion to the size comes to 10, give or take; a quadratic one nears 100."""
_SECONDS_A_CASE, _MOST_TRIES = 0.05, 9


@dataclass(frozen=True)
class Size:
    tokens: int
    history: int = 190
    offers: int = 45
    departed: int = 500

    def times(self, factor):
        return Size(*(factor * number for number in vars(self).values()))


def gm_client():
    """As the console, which follows changes to the offers."""
    socket = SimpleNamespace(
        subprotocol=MSGPACK, send=lambda message: encode(message, MSGPACK), send_frame=len
    )
    return Client(socket, SimpleNamespace(role="gm", is_hosts=True), GM, wants_all_offers=False)


class Stage(Campaign):
    """A paired table with a GM watching. Whatever a case does to it is rolled back."""

    async def commit(self, statements):
        self.database.execute(statements)

    async def build(self, system, size):
        self.database.query("BEGIN")
        self.live, self.system, self.size, self.serial = self.load(), system, size, 0
        self.connection = Connection(lambda message: encode(message, MSGPACK))
        await self.live.tabletop.bind(Binding(platform="plain", world="w"))
        self.live.tabletop.attach(self.connection)
        for start in range(0, size.departed, 500):
            await self.show(f"gone{start}-", min(500, size.departed - start), foes_only=True)
        await self.show("here", size.tokens)
        await self.play(*CASTS[system], HURT[system], *[UNAIMED[system]] * size.offers)
        self.oldest = self.live.table.revision + 1
        await self.play(
            *["status Troopers add=prone", "status Troopers remove=prone"] * (size.history // 2)
        )
        self.live.clients.add(gm_client())
        return self

    async def show(self, scene, count, *, foes_only=False):
        """Changes the tabletop's scene."""
        kinds = EXTRAS[self.system][foes_only:]
        tokens = {
            f"{scene}{number}": {"name": "Extra", "statistics": kinds[number % len(kinds)]}
            for number in range(count)
        }
        self.serial += 1
        report = TokenReport(serial=self.serial, tokens=tokens, present=[*tokens])
        await self.live.intake.report(self.connection, report)
        assert not self.live.connections.problems

    async def play(self, *lines, accepted=True):
        for line in lines:
            answer = await self.live.referee.play_own(Request(commands=[line]))
            assert answer.ok == accepted, f"{line}: {answer.error}"

    def call(self, line, times):
        if isinstance(line, Call):
            return line
        if "{everyone}" in line:
            return Call(
                verb=line.split()[0], targets=[t.name for t in self.live.table.tokens.values()]
            )
        return parse(line.format(oldest=self.oldest, times=times, **WORDS[self.system]))

    async def seconds(self, timed, before):
        """The least of several tries."""
        taken = []
        while not taken[1:] or (sum(taken) < _SECONDS_A_CASE and len(taken) < _MOST_TRIES):
            taken.append(await self.try_once(timed, before))
        return min(taken)

    async def try_once(self, timed, before):
        live, readings = self.live, {**self.connection.readings}
        table, links = live.table, live.world.links
        self.database.query("SAVEPOINT try")
        self.random.seed(0)
        if before:
            await before(self)
        started = thread_time()
        await timed(self)
        seconds = thread_time() - started
        self.database.query("ROLLBACK TO try")
        self.database.query("RELEASE try")
        live.state.table, live.world.links, self.connection.readings = table, links, readings
        return seconds

    def load(self):
        self.random = Random(0)
        return super().load(random=self.random)


async def hello(stage):
    """With the table not yet in memory, as for the first client."""
    Campaign.load(stage).welcome(gm_client())


def measures(system, times):
    """Each one's name, what is timed, and what comes before it."""
    yield "hello", hello, None
    yield "a new scene", lambda stage: stage.show("new", stage.size.tokens), None
    yield (
        "back to a scene, a day later",
        lambda stage: stage.show("here", stage.size.tokens),
        _leave_for_a_day,
    )
    for *before, last in cases(system):
        yield (
            last.format_map(_PLAINLY)
            + (f", after {before[-1]}" if isinstance(before and before[-1], str) else ""),
            lambda stage, last=last: stage.play(
                stage.call(last, times), accepted=last not in REFUSED
            ),
            lambda stage, before=before: stage.play(*(stage.call(line, times) for line in before)),
        )


async def _leave_for_a_day(stage):
    await stage.play("status @all add=prone rounds=2")
    await stage.show("none", 0)
    await stage.play("wait days=1")


async def growth(folder, tokens):
    """Yields a measure's name, its seconds, those that it is compared with, and the target."""
    usual = Size(tokens=tokens)
    times = min(50, limits.TOKENS // (10 * tokens + 10) - 1)
    with patch("vttbridge.server.world.platform_named", lambda id: PlainPlatform()):
        for system in CASTS:
            sizes = {"large": usual.times(10), "usual": usual}
            async for name, *seconds in _compare(
                folder / system, system, sizes, measures(system, times)
            ):
                yield f"{system}: {name}", *seconds, ABOUT_TEN
        sizes = {"aged": replace(usual, departed=5_000), "new": replace(usual, departed=0)}
        async for _, *seconds in _compare(folder, "ffg", sizes, [("", hello, None)]):
            yield "hello after 5,000 departed tokens, against none", *seconds, 1.3


async def _compare(folder, system, sizes, measured):
    large, small = (Stage(folder / name, system) for name in sizes)
    with closing(large.database), closing(small.database):
        for stage, size in zip((large, small), sizes.values(), strict=True):
            await stage.build(system, size)
        for name, *steps in measured:
            yield name, await large.seconds(*steps), await small.seconds(*steps)
