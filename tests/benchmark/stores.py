"""Data folders with the tables that the benchmark plays on."""

from contextlib import closing

from rules import Table
from tests.table import Game
from vttbridge.store import campaigns, keys
from vttbridge.store.answers import StoredAnswers
from vttbridge.store.database import Database
from vttbridge.store.history import StoredHistory
from vttbridge.store.parts import Parts
from vttbridge.store.tables import save_table


def hit(token):
    """Wounds, and a critical that leaves a timed status."""
    return f"attack T{token} damage=7 successes=2 advantage=3 crit=3 dice=33"


def make_store(folder, *, tables=1, tokens=10, history=0):
    """Returns a GM's key for each table. The history is copies of a real hit's entry."""
    game = Game(*(f"add T{n} kind=pc wt=14 st=12 soak=4 brawn=3" for n in range(tokens)))
    table = game.table
    game(hit(0))
    (entry,) = game.last.entries
    table = Table(tokens=table.tokens, revision=table.revision + history)

    secrets = []
    with closing(Database(folder)) as database, database.transaction():
        for number in range(tables):
            row, statements = campaigns.new_campaign(f"Table {number}")
            secret, key, saved = keys.new_key(row.id, "gm", "GM")
            secrets.append(secret)
            database.execute([*statements, saved])
            database.execute(save_table(row.id, Table(), table, (*table.tokens,)))
            log = StoredHistory(Parts(database, row.id))
            answers = StoredAnswers(database, row.id)
            for past in range(history):
                answer = answers.save(key.id, [f"past-{past}"], '{"ok":true}')
                database.execute(
                    [log.save(entry.model_copy(update={"number": past + 1}), None), *answer]
                )
    return secrets
