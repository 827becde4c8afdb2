"""The browser extension, which also hands out the Mod."""

from adapters.core.addon import Addon

ADDON = Addon(
    install="Unzip the download into a folder that you will keep. Open `chrome://extensions`, "
    "switch on Developer mode, press Load unpacked and choose that folder.",
    enter_code="Open or reload the game as its GM, press the extension's button, and give it the "
    "address `{address}` and this code. With Roll20 Pro, then press Copy the Mod script there. On "
    "the game's page, under Settings, Mod (API) Scripts, paste it as a new script and save.",
    archive="extension.zip",
)
