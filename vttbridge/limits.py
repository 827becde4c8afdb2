"""Bounds on what the process accepts, each well above real play. See also `rules.base.limits`."""

MESSAGE_BYTES = 16 * 2**20
OTHER_MESSAGE_BYTES = 64 * 2**10
HELLO_BYTES = 4 * 2**10
BYTES_BEFORE_HELLO = 64 * 2**10
"""With the HTTP request, whose cookies may be those of every other site on localhost."""
OTHER_BUFFERED_BYTES = 2**20
"""Past this, a message from any but a GM is not even read to be refused."""
UNREAD_BYTES = 16 * 2**20
"""A client that leaves this much unread is dropped, and catches up when it reconnects."""
CONNECTS_AT_ONCE = 4
"""One socket's tries to join a tabletop's server."""
CONNECTIONS_BEFORE_HELLO = 200
SOCKETS_A_KEY = 100
HELLO_SECONDS = 10
GM_MESSAGES_A_SECOND = 2_000
OTHER_MESSAGES_A_SECOND = 20
OTHER_SHARE_OF_TIME = 0.1
BURST_SECONDS = 3
PAIRING_SECONDS = 600
WRONG_PAIRINGS_A_MINUTE = 10
"""From one site, so that a stray page cannot stop a tabletop from pairing."""
WRONG_PAIRINGS_A_MINUTE_IN_ALL = 200
ID_LENGTH = 200
WHOLE_ANSWERS = 1_000
"""Of a campaign. An older answer keeps its id used, but not its words."""
MISSED_EVENTS = 200
SCRATCH_BYTES = 2**20
"""Of a self-test's table, which is held in memory."""
SCRATCH_SECONDS = 600
SCRATCH_TABLES_A_KEY = 2
TICKET_SECONDS = 300
LIBRARY_ENTRIES = 20_000
KEYS_A_TABLE = 200
CAMPAIGNS_AN_OWNER = 200
CAMPAIGN_BYTES = 512 * 2**20
"""Of a campaign's file, unpacked, that a GM imports through the console."""
CAMPAIGN_ROW_BYTES = 64 * 2**20
PIECE_BYTES = 2**20
