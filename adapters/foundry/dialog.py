"""Only the FFG system's roll dialog is filled in. OpenD6 Space takes its dice off by itself."""

from adapters.core.dialog import Dialog
from adapters.foundry.starwarsffg.attack_dialog import attack_dialog

DIALOG: Dialog = attack_dialog
