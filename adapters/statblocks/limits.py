"""Bounds on one import, each several times the largest published collection."""

BYTES = 16_000_000
FILES = 1_000
ENTRIES = 5_000
LIST_LENGTH = 1_000
"""Of one entry's skills, talents, weapons or effects."""
TEXT_LENGTH = 2_000_000
BLOCK_LENGTH = 20_000
"""In characters, with whatever prose follows the block."""
MESSAGES = 200
"""Problems, and likewise warnings, that are spelt out. The rest are counted."""
