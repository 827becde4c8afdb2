import argparse
import asyncio
import gc
import os
import platform
import resource
import subprocess
import sys
import tempfile
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

from tests.benchmark.foundry import roll_to_icon
from tests.benchmark.growth import growth
from tests.benchmark.load import VICTIMS, flat_out, players, steady, wound
from tests.benchmark.shares import shares
from tests.benchmark.stores import make_each_pistol_unique, make_store
from tests.process import Process, serving

TABLES = 1_000
A_SECOND = 100


def floor(folder):
    return Process(folder, program=[sys.executable, "-m", "tests.benchmark.floor"])


def p99(seconds):
    return quantiles(seconds, n=100)[98]


def show(measure, value, against=None, target=None, *, unit="ms"):
    scale = 1000 if unit == "ms" else 1
    verdict = ""
    if against:
        ratio = value / against
        met = (
            ""
            if target is None
            else f", target {target}×: {'met' if ratio <= target else 'MISSED'}"
        )
        verdict = f"{ratio:5.2f}× {against * scale:.2f} {unit}{met}"
    print(f"{measure:52} {value * scale:9.2f} {unit:3} {verdict}", flush=True)


async def one_table(folder, hits):
    stores = {"small": {}, "crowded": {"tokens": 1_000}, "old": {"history": 100_000}}
    async with AsyncExitStack() as stack:
        servers = {"floor": (stack.enter_context(floor(folder)), ["none"])}
        for name, shape in stores.items():
            keys = make_store(folder / name, **shape)
            servers[name] = stack.enter_context(serving(folder / name)), keys
        clients = {
            name: (await stack.enter_async_context(players(server.port, keys)))[0]
            for name, (server, keys) in servers.items()
        }
        times = {name: [] for name in clients}
        moves = []
        # In turns, so that the machine's drift falls on all alike. The first turn only warms up.
        for turn in range(hits // 50 + 1):
            for name, client in clients.items():
                taken = [await client.hit_and_undo() for _ in range(50)]
                times[name] += taken if turn else []
            moves += [await clients["small"].do(f"move T5 x=0.{n} y=0.5") for n in range(10)]
    middle = {name: median(taken) for name, taken in times.items()}
    show("A hit with a critical, median, against the floor", middle["small"], middle["floor"], 3)
    show("  99th percentile, against the floor's", p99(times["small"]), p99(times["floor"]))
    show("  on 1,000 tokens, median, against 10", middle["crowded"], middle["small"], 1.3)
    show("  after 100,000 entries, median, against none", middle["old"], middle["small"], 1.3)
    show("Moving a token, median, against the floor", median(moves), middle["floor"])

    starts = {"small": [], "old": []}
    for name in [*starts] * 5:
        started = perf_counter()
        with serving(folder / name) as server:
            async with players(server.port, servers[name][1]):
                starts[name].append(perf_counter() - started)
    show(
        "Start to welcome, 100,000 entries, against none",
        *map(median, [*starts.values()][::-1]),
        1.3,
    )


def megabytes(server):
    command = ["ps", "-o", "rss=", "-p", str(server.process.pid)]
    return int(subprocess.check_output(command)) / 1024


async def many_tables(folder, seconds):
    keys = make_store(folder / "host", tables=TABLES, tokens=30)
    with floor(folder) as server:
        async with players(server.port, keys) as everyone:
            floor_times = await steady(everyone, a_second=A_SECOND, seconds=seconds)
            floor_rate = await flat_out(everyone[:100], hits_each=25)
    with serving(folder / "host") as server:
        async with players(server.port, keys) as everyone:
            times = await steady(everyone, a_second=A_SECOND, seconds=seconds)
            rate = await flat_out(everyone[:100], hits_each=25)
            # These bursts from all the tables at once also set the high-water mark.
            await wound(everyone, VICTIMS[seconds * A_SECOND // TABLES :])
            before = megabytes(server)
            await flat_out(everyone, hits_each=5)
            after = megabytes(server)
    make_each_pistol_unique(folder / "host")
    with serving(folder / "host") as server:
        async with players(server.port, keys) as everyone:
            await flat_out(everyone, hits_each=1)
            unalike = megabytes(server)
    show(f"1,000 tables, {A_SECOND} hits a second, median", median(times), median(floor_times))
    show("  99th percentile, against the floor's", p99(times), p99(floor_times), 10)
    show("Most commands a second, against the floor's", rate, floor_rate, unit="/s")
    show("Memory, 1,000 tables of 30 tokens (target 200)", before, unit="MB")
    show("  after 5,000 more entries", after, before, unit="MB")
    show("  restarted, with a unique weapon on each token", unalike, before, unit="MB")


async def where_it_goes(folder):
    seconds, calls, stages = await shares(folder / "shares")
    show(f"A hit's processor time in the table, {calls:,} calls", seconds)
    for stage, share in stages.items():
        show(f"  {stage}", 100 * share, unit="%")


async def ten_times(folder, tokens):
    async for name, large, usual, target in growth(folder / "growth", tokens):
        show(name[:52], large, usual, target)
        gc.collect()


async def in_foundry(folder):
    # Playwright's own loop needs a thread without one.
    rolls, updates, sent = await asyncio.to_thread(roll_to_icon, folder / "foundry", 30)
    show("A Foundry roll to its icon, against a bare update", median(rolls), median(updates))
    print(f"  The page sends meanwhile: {', '.join(sent)}")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmark")
    parser.add_argument("--hits", type=int, default=2_000, help="timed on each single table")
    parser.add_argument("--seconds", type=int, default=20, choices=range(10, 61, 10))
    parser.add_argument(
        "--only", choices=["one-table", "profile", "many-tables", "growth", "foundry"]
    )
    parser.add_argument("--tokens", type=int, default=20, help="the usual number, for growth")
    parser.add_argument(
        "--folder", type=Path, help="on the disk to measure; else the temporary one"
    )
    options = parser.parse_args()

    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 4 * TABLES), most_files))
    # A collection in this process would be counted against whichever server it was timing.
    gc.disable()
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory(dir=options.folder) as folder:
        parts = {
            "one-table": partial(one_table, Path(folder), options.hits),
            "profile": partial(where_it_goes, Path(folder)),
            "many-tables": partial(many_tables, Path(folder), options.seconds),
            "growth": partial(ten_times, Path(folder), options.tokens),
            "foundry": partial(in_foundry, Path(folder)),
        }
        for name in [options.only] if options.only else parts:
            asyncio.run(parts[name]())


main()
