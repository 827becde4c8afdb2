"""The module, which Foundry installs and updates from its manifest's address."""

import json

from adapters.core.addon import Addon

_MANIFEST, _ARCHIVE = "module.json", "module.zip"


def _with_addresses(manifest: bytes, folder: str) -> bytes:
    addresses = {"manifest": f"{folder}/{_MANIFEST}", "download": f"{folder}/{_ARCHIVE}"}
    return json.dumps(json.loads(manifest) | addresses, indent=2).encode()


ADDON = Addon(
    install="In Foundry's setup, choose Add-on Modules, Install Module, and paste this address. "
    "If Foundry runs on another computer, unpack the download into its `Data/modules/vttbridge` "
    "instead. Then enable vttbridge in your world.",
    enter_code="As the world's GM, click the bridge's indicator above the list of players, and "
    "paste this code.",
    first_tokens="Open a scene, and put a character and a foe on it. Their sheets are read as "
    "they are.",
    first_hit={
        "ffg": "In Foundry, target a token, and roll a weapon from the attacker's sheet.",
        "d6": "In Foundry, target a token, and roll a weapon's damage from the attacker's sheet.",
    },
    manifest=_MANIFEST,
    archive=_ARCHIVE,
    addressed={_MANIFEST: _with_addresses},
)
