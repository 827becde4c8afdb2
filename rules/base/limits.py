"""Bounds on what a table accepts, each well above real play."""

AMOUNT = 100_000
COMMANDS_A_REQUEST = 200
CRITICALS_A_TOKEN = 200
DICE = 100
EFFECT_DEPTH = 48
EFFECTS_A_REQUEST = 20_000
LINE_LENGTH = 4_000
NAME_LENGTH = 120
NESTING = 8
OFFERS = 500
OFFERS_BEFORE_PLAYERS_WAIT = 200
"""The rest of `OFFERS` is kept for the GM, so that no player can use them up."""
PACK_LENGTH = 200_000
PACKS = 20
RECORDS_A_TOKEN = 100
REPLAY_DEPTH = 300
"""The most entries that a correction plays again."""
SHEET_CHANGES_KEPT = 8
TEXT_LENGTH = 1_000
TOKENS = 5_000
UNDO_DEPTH = 2_000
