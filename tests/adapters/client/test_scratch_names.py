import json
from pathlib import Path

from adapters.core.scratch import is_scratch
from tools.deno import deno

STAGE = Path(__file__).parents[3] / "adapters/client/self-test/stage.ts"
REAL = ["vttbridge self-test", "vttbridge self-test report", "vttbridge self-test target 2"]


def test_the_self_test_claims_and_so_deletes_only_the_names_that_it_gives():
    script = f"""
        const {{ isScratch, SCRIPTS }} = await import({STAGE.as_uri()!r});
        const own = Object.values(SCRIPTS.ffg.names);
        console.log(JSON.stringify([own, [...own, ...{json.dumps(REAL)}].filter(isScratch)]));
    """
    own, claimed = json.loads(deno("eval", script))
    assert claimed == [*filter(is_scratch, own + REAL)] == own
