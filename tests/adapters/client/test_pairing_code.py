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
    "ACDE–FGHJ": ["ACDE–FGHJ", USUAL],
    f"acde‑fghj@{OTHER.upper()}": ["acde‑fghj", OTHER],
    f"Pairing code\nACDE-FGHJ@{OTHER}\nCopy\nWorks once, for 9:58 more.": ["ACDE-FGHJ", OTHER],
    f"Here is the code: ACDE-FGHJ@{OTHER}, have fun": ["ACDE-FGHJ", OTHER],
    f"[ACDE-FGHJ@{OTHER}]": ["ACDE-FGHJ", OTHER],
    f"ACDE-\nFGHJ@\n{OTHER}": ["ACDE-\nFGHJ", OTHER],
    "ACDE-FGHJ@https:// bridge.example: 8443": ["ACDE-FGHJ", OTHER],
    "ACDE-FGHJ@https://bridge.\u200bexample:8443\u200e": ["ACDE-FGHJ", OTHER],
    "ACDE-FGHJ@https://bridge.example.": ["ACDE-FGHJ", "https://bridge.example"],
    f"KLMN-PQRT@{USUAL}ACDE-FGHJ@{OTHER}": ["ACDE-FGHJ", OTHER],
    f"KLMN-PQRTACDE-FGHJ@{OTHER}": ["ACDE-FGHJ", OTHER],
    "ACDE-FGHJ@": ["ACDE-FGHJ", USUAL],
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
