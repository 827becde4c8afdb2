"""The extension, which Owlbear loads from the bridge whenever a room opens."""

from adapters.core.addon import Addon

ADDON = Addon(
    install="In your Owlbear Rodeo profile, add an extension from this address, and switch it on "
    "in your room. If the browser asks whether Owlbear may reach your local network, allow it. "
    "Safari cannot load it from an `http` address, so open Owlbear in Chrome or Edge.",
    enter_code="As the room's GM, open the vttbridge popover, and paste this code.",
    first_tokens="Open a scene, and put a character and a foe on it.",
    first_hit={
        "ffg": "In Owlbear, choose Attack in the target's menu. Tap in the symbols or roll.",
        "d6": "Roll the damage in Owlbear's Dice extension, and choose Hit with my roll in the "
        "target's menu.",
    },
    manifest="manifest.json",
)
