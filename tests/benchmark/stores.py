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

_SKILLS = "athletics 2,brawl 1,cool 2,discipline 1,melee 2,perception 2,ranged-heavy 3,vigilance 2"
_WEAPONS = (
    "Rifle (ranged-heavy; damage 9; critical 3; long; Stun setting; Pierce 1; Accurate 1)",
    "Pistol (ranged-light; damage 6; critical 3; medium; Stun setting)",
    "Grenade (ranged-light; damage 8; critical 4; short; Blast 6; Limited Ammo 1)",
    "Ax (melee; damage +3; critical 2; engaged; Pierce 2; Sunder; Vicious 3)",
    "Knife (melee; damage +1; critical 2; engaged; Pierce 2; Vicious 1)",
    "Gloves (brawl; damage +0; critical 5; engaged; Stun 3)",
)
_TRAITS = (
    "Adversary 1,Point Blank 2,Lethal Blows 1,Durable 1,Parry 2,Dodge 1,Quick Strike 1,"
    "Second Wind 2,Toughened 2,Grit 1"
)
_BLOCK = "kind=pc wt=24 st=12 soak=4 brawn=3 agility=3"
_ATTACKER = 9


def _add(token):
    """A full stat block, with eight skills, six weapons and ten traits. No two are the same."""
    lists = f"skills={_SKILLS} weapons={','.join(_WEAPONS)} traits={_TRAITS}"
    return f"add T{token} {_BLOCK} cunning={token % 50} intellect={token // 50} {lists}"


def hit(token):
    """Wounds, and a critical that leaves a timed status."""
    keys = "weapon=Rifle range=medium successes=2 advantage=3 dice=33"
    return f"attack T{token} by=T{_ATTACKER} {keys}"


def make_store(folder, *, tables=1, tokens=10, history=0):
    """Returns a GM's key for each table. The history is copies of a real hit's entry."""
    game = Game(*map(_add, range(tokens)))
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


def make_each_pistol_unique(folder):
    """Equal weapons are held once, which flatters tables that all have the same."""
    with closing(Database(folder)) as database:
        renamed = """replace(body, '"Pistol"', '"Pistol ' || rowid || '"')"""
        database.commit([(f"UPDATE parts SET body = {renamed} WHERE part = 'token'", ())])
