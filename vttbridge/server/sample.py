"""Setting up a game's ready fight on an empty table."""

from rules.base import Refusal, Request
from vttbridge.demo import demo_calls
from vttbridge.server.live_table import LiveTable


async def stage_sample(live: LiveTable) -> None:
    for title, calls in demo_calls(live.table.config.system):
        answer = await live.referee.play_own(Request(commands=calls, title=title))
        if not answer.ok:
            raise Refusal(f"The sample fight cannot be set up: {answer.error}")
