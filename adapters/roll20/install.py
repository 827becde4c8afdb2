"""The browser extension, which also hands out the Mod."""

from adapters.core.addon import Addon

ADDON = Addon(
    install="Unzip the download into a folder that you will keep. Open `chrome://extensions`, "
    "switch on Developer mode, press Load unpacked and choose that folder.",
    enter_code="Open or reload the game as its GM, press the extension's button, and paste this "
    "code. With Roll20 Pro, then press Copy the Mod script there, and save it as a new script "
    "under the game's Settings, Mod (API) Scripts.",
    first_tokens="With Roll20 Pro, press Copy the Mod script in the extension. On the game's page, "
    "under Settings, Mod (API) Scripts, paste it as a new script and save. The tokens on your page "
    "then appear. Without Pro, press Add token here.",
    first_hit={
        "ffg": "In Roll20, roll a weapon from a sheet, and press Pick the target on the card. With "
        "no Mod, the roll waits here as an offer.",
        "d6": "In Roll20, roll a weapon's damage from a sheet, and press Pick the target on the "
        "card. With no Mod, the roll waits here as an offer.",
    },
    archive="extension.zip",
)
