"""Where the command line finds the running bridge."""

from pydantic import BaseModel

from vttbridge.store.database import Database, Statement, set_meta

_NAME = "whereabouts"


class Whereabouts(BaseModel):
    url: str
    """Where a person's browser reaches it. That name may not resolve on this computer."""
    host: str
    port: int
    certificate: str | None
    """As PEM. The command line trusts this one and no other."""


def last_known(database: Database) -> Whereabouts | None:
    stored = database.meta(_NAME)
    return Whereabouts.model_validate_json(stored) if stored else None


def save(whereabouts: Whereabouts) -> Statement:
    return set_meta(_NAME, whereabouts.model_dump_json())
