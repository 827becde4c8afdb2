"""When Python's collector makes a full pass, which holds up a thousand tables for half a second.

A command leaves it next to nothing to find, and a closed socket about 8 KB. So sockets are counted
for it, where by itself it would count allocations.
"""

import gc
from itertools import count

SOCKETS_A_PASS = 2_000
_closed = count(1)


def put_off_full_passes() -> None:
    """One still comes after about a million commands, for whatever else is left in a cycle."""
    gc.set_threshold(700, 3, 100_000)


def note_closed_socket() -> None:
    if next(_closed) % SOCKETS_A_PASS == 0:
        gc.collect()
