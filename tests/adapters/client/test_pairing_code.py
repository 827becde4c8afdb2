import json
from pathlib import Path

from tools.deno import deno

WIRE = Path(__file__).parents[3] / "adapters/client/wire.ts"
USUAL, OTHER = "http://localhost:8477", "https://bridge.example:8443"
PASTES = {
    f"ACDE-FGHJ@{OTHER}": ["ACDE-FGHJ", OTHER],
    f' "ACDE-FGHJ@{OTHER}/".\n': ["ACDE-FGHJ", OTHER],
    f"`ACDE-FGHJ @ {OTHER}`": ["ACDE-FGHJ", OTHER],
    "ACDE-FGHJ@localhost:9000": ["ACDE-FGHJ", "http://localhost:9000"],
    "ACDE-FGHJ@http://[::1]:9000": ["ACDE-FGHJ", "http://[::1]:9000"],
    " acde fghj ": ["acde fghj", USUAL],
    "": "That is not a pairing code",
    f"{USUAL}/#key=vb_0123": "That is not a pairing code",
    f"{USUAL}/foundry/module.json": "That is not a pairing code",
    "ACDE-FGHJ@ftp://bridge.example": '"ftp://bridge.example" is not an address',
}


def test_a_code_is_read_as_people_paste_it():
    script = f"""
        const {{ readPairingCode }} = await import({WIRE.as_uri()!r});
        console.log(JSON.stringify({json.dumps([*PASTES])}.map((pasted) => {{
            try {{ return Object.values(readPairingCode(pasted)); }}
            catch (error) {{ return error.message.split(". ")[0]; }}
        }})));
    """
    assert dict(zip(PASTES, json.loads(deno("eval", script)), strict=True)) == PASTES
