"""An open campaign: its parts, each built only from those before it, and its clients."""

from asyncio import Semaphore
from importlib.metadata import version
from random import Random

from adapters.core.macros import Macro
from rules import Table
from rules.views import offer_views
from vttbridge.protocol.managing import Campaign
from vttbridge.protocol.playing import Select, Welcome
from vttbridge.server.announcer import Announcer
from vttbridge.server.client import Client
from vttbridge.server.connections import Connections
from vttbridge.server.intake import Intake
from vttbridge.server.referee import Referee
from vttbridge.server.table_state import TableState
from vttbridge.server.tabletop import Tabletop
from vttbridge.server.updates import entry_views, token_views, whole_view
from vttbridge.server.world import World
from vttbridge.store import campaigns
from vttbridge.store.committer import Commits
from vttbridge.store.database import Database
from vttbridge.store.parts import Parts

VERSION = version("vttbridge")
ENTRIES_A_PAGE = 50


class LiveTable:
    def __init__(
        self,
        row: campaigns.CampaignRow,
        database: Database,
        committer: Commits,
        random: Random,
        turnstile: Semaphore | None = None,
    ) -> None:
        self.campaign = row
        self.committer = committer
        self.clients: set[Client] = set()
        self.selection = Select()

        parts = Parts(database, row.id)
        self.state = state = TableState(parts, committer)
        self.world = World(state, parts)
        self.connections = Connections(self.world, state.history, gm_only=state.is_scratch)
        self.announcer = Announcer(state, self.clients, self.connections)
        self.referee = Referee(state, self.announcer, random, turnstile or Semaphore())
        self.tabletop = Tabletop(self.world, self.connections, self.announcer)
        self.intake = Intake(
            state, self.world, self.connections, self.announcer, self.referee, random
        )

    @property
    def table(self) -> Table:
        return self.state.table

    async def save_macros(self, macros: list[Macro]) -> None:
        await self.state.save_macros(macros)
        self.announcer.publish_setup()

    def welcome(self, client: Client) -> None:
        audience, table = client.actor, self.state.table
        latest = (entry for entry, _ in self.state.history.latest(ENTRIES_A_PAGE))
        setup = self.announcer.setup_for(audience)
        client.socket.send(
            Welcome(
                version=VERSION,
                role=client.key.role,
                is_host=client.key.is_hosts,
                campaign=Campaign(id=self.campaign.id, name=self.campaign.name),
                revision=table.revision,
                table=whole_view(table, audience),
                tokens=token_views(table, table.tokens, audience),
                offers=offer_views(table, audience),
                entries=entry_views(latest, audience),
                macros=setup.macros,
                tabletop=setup.tabletop,
            )
        )
        self.announcer.tell_what_is_set_aside(client)
