"""Where a hit's processor time goes, in a real table and store with no socket."""

import cProfile
import pstats
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from time import thread_time

from rules.base import Request
from tests.benchmark.growth import gm_client
from tests.benchmark.stores import hit, make_store
from vttbridge.server.live_table import LiveTable
from vttbridge.store import campaigns
from vttbridge.store.database import Database

HITS = 200
RULES = "playing.py", "apply"
WHOLE = "referee.py", "play"
OF_THE_RULES = {
    "The rules: the roll and its pool": ("attack.py", "_roll"),
    "The rules: damage and soak": ("attack.py", "_land"),
    "The rules: spending the symbols, with the critical": ("spending.py", "spend_symbols"),
    "The rules: the entry's buttons": ("buttons.py", "add_buttons"),
}
OTHERS = {
    "Building and encoding the GM's update": ("announcer.py", "publish"),
    "Serializing the rows, and reading them back": ("table_state.py", "store"),
}


class LaterCommits:
    """In the bridge they run on another thread, so here they wait until the command is timed."""

    def __init__(self):
        self.statements = []

    async def commit(self, statements):
        self.statements = statements


async def shares(folder):
    """Returns a hit's median processor time, its function calls, and each stage's share."""
    make_store(folder)
    with closing(Database(folder)) as database:
        (row,), commits = campaigns.all_campaigns(database), LaterCommits()
        live = LiveTable(row, database, commits, Random(0))
        live.clients.add(gm_client())

        async def seconds(line, profile=None):
            started = thread_time()
            if profile:
                profile.enable()
            answer = await live.referee.play_own(Request(commands=[line]))
            if profile:
                profile.disable()
            taken = thread_time() - started
            assert answer.ok, answer.error
            database.commit(commits.statements)
            return taken

        async def hit_and_undo(profile=None):
            taken = await seconds(hit(5), profile)
            await seconds("undo")
            return taken

        middle = median([await hit_and_undo() for _ in range(HITS)])
        profile = cProfile.Profile()
        for _ in range(HITS):
            await hit_and_undo(profile)
    stats = pstats.Stats(profile)
    return middle, stats.total_calls // HITS, _by_stage(stats)


def _by_stage(stats):
    within = {(Path(file).name, name): row[3] for (file, _, name), row in stats.stats.items()}
    stages = {label: within[function] for label, function in OF_THE_RULES.items()}
    stages["The rules: names, limits, and the changes for undo"] = within[RULES] - sum(
        stages.values()
    )
    stages |= {label: within[function] for label, function in OTHERS.items()}
    stages["The rest"] = within[WHOLE] - sum(stages.values())
    return {label: taken / within[WHOLE] for label, taken in stages.items()}
