"""Answering the requests that are not commands of the game."""

import asyncio
from collections import Counter
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from adapters.core.macros import check_macro
from adapters.statblocks import read_files
from rules import catalog_for, folded, game_named
from rules.base import Refusal, counted
from vttbridge import limits, planarally
from vttbridge.protocol import managing as m
from vttbridge.protocol.base import Asking
from vttbridge.server import door
from vttbridge.server.client import Client
from vttbridge.server.live_table import ENTRIES_A_PAGE, LiveTable
from vttbridge.server.updates import entry_views
from vttbridge.store import campaigns, keys

if TYPE_CHECKING:
    from vttbridge.server.bridge import Bridge


@dataclass(frozen=True, slots=True)
class Manager:
    bridge: "Bridge"
    live: LiveTable
    client: Client

    async def answer(self, message: Asking) -> m.Reply | None:
        match message:
            case m.GetRules():
                return self._rules()
            case m.GetLog():
                return self._log(message.before)
        if not self.client.actor.is_gm:
            raise Refusal("Only the GM may do that.")
        match message:
            case m.SaveMacros():
                await self._save_macros(message)
                return None
            case m.ImportFiles():
                return await self._import(message)
            case m.SearchLibrary():
                return self._library(message.text)
            case m.ForgetStatBlock():
                await self.live.committer.commit([self.live.library.forget(message.name)])
                return None
        # An add-on's key sits in a tabletop's page, so it can hand out no further access.
        if self.client.key.use == "addon":
            raise Refusal("Do that in the bridge's own console.")
        return await self._answer_on_access(message)

    async def _answer_on_access(self, message: Asking) -> m.Reply | None:
        match message:
            case m.ListCampaigns():
                return self._campaigns()
            case m.CreateCampaign():
                return await self._create_campaign(message)
            case m.ListKeys():
                return self._keys()
            case m.MakeKey():
                return await self._make_key(message)
            case m.AssignTokens():
                return await self._assign(message)
            case m.RevokeKey():
                await self.live.committer.commit([keys.revoke(self._key(message.key).id)])
                self.bridge.shut_out({message.key})
                return self._keys()
            case m.StartPairing():
                id = message.campaign or self.live.campaign.id
                code = self.bridge.pairing.start(
                    door.campaign_for(self.bridge, self.client.key, id).id
                )
                return m.PairingReply(code=code, seconds=limits.PAIRING_SECONDS)
            case m.ConnectPlanarAlly():
                await planarally.connect(self.live, message.account, self.bridge.settings)
            case m.Unpair():
                addons = {key.id for key in self._campaign_keys() if key.use == "addon"}
                await self.live.tabletop.unbind([*map(keys.revoke, addons)])
                self.bridge.shut_out(addons)
        return None

    def _rules(self) -> m.RulesReply:
        config = self.live.table.config
        return m.RulesReply(
            catalog=catalog_for(config),
            packs=config.packs,
            own_settings=config.settings,
            house_packs=config.house_packs if self.client.actor.is_gm else {},
        )

    def _log(self, before: int) -> m.LogReply:
        entries = [entry for entry, _ in self.live.history.latest(ENTRIES_A_PAGE, before)]
        return m.LogReply(
            entries=entry_views(entries, self.client.actor),
            next_before=entries[0].number if len(entries) == ENTRIES_A_PAGE else None,
        )

    async def _save_macros(self, message: m.SaveMacros) -> None:
        macros = [macro.model_copy(update={"stock": False}) for macro in message.macros]
        for macro in macros:
            if sum(other.id == macro.id for other in macros) > 1:
                raise Refusal(f"Two macros have the id `{macro.id}`.")
            check_macro(macro, game_named(macro.system or self.live.table.config.system))
        # A client is sent only the macros of the game being played, so it cannot resend the rest.
        system = self.live.table.config.system
        unseen = [macro for macro in self.live.own_macros if macro.system not in (None, system)]
        await self.live.save_macros([*unseen, *(each for each in macros if each not in unseen)])

    # The library

    async def _import(self, message: m.ImportFiles) -> m.ImportReply:
        library, system = self.live.library, self.live.table.config.system
        reading = await asyncio.to_thread(read_files, [(f.name, f.data) for f in message.files])
        blocks = [block for block in reading.blocks if block.system == system]
        others = Counter(block.system for block in reading.blocks if block.system != system)
        problems = reading.problems + [
            f"Left out {counted(count, 'stat block')} for {game_named(other).title}, "
            "which this table does not play."
            for other, count in others.items()
        ]
        if len({*library.names(), *(folded(b.name) for b in blocks)}) > limits.LIBRARY_ENTRIES:
            raise Refusal(f"A library holds {limits.LIBRARY_ENTRIES} stat blocks at most.")
        await self.live.committer.commit([*map(library.save, blocks)])
        await self.live.tabletop.give_stat_blocks()
        names = [block.name for block in blocks]
        return m.ImportReply(names=names, problems=problems, warnings=reading.warnings)

    def _library(self, text: str) -> m.LibraryReply:
        blocks, matches = self.live.library.search(text)
        return m.LibraryReply(blocks=blocks, matches=matches, size=len(self.live.library.names()))

    # Campaigns

    def _campaigns(self, created: str | None = None) -> m.CampaignsReply:
        rows = door.campaigns_open_to(self.bridge, self.client.key)
        listed = [m.Campaign(id=row.id, name=row.name) for row in rows]
        return m.CampaignsReply(
            campaigns=listed, created=next((each for each in listed if each.id == created), None)
        )

    async def _create_campaign(self, message: m.CreateCampaign) -> m.CampaignsReply:
        owner = None if self.client.key.use == "host" else self.live.campaign.owner
        rows = door.campaigns_open_to(self.bridge, self.client.key)
        if any(folded(row.name) == folded(message.name) for row in rows):
            raise Refusal(f"There is already a campaign named {message.name}.")
        if sum(row.owner == owner for row in rows) >= limits.CAMPAIGNS_AN_OWNER:
            raise Refusal(f"A GM keeps {limits.CAMPAIGNS_AN_OWNER} campaigns at most.")
        row, statements = campaigns.new_campaign(message.name, message.system, owner)
        await self.live.committer.commit(statements)
        return self._campaigns(row.id)

    # Keys

    def _campaign_keys(self) -> list[keys.Key]:
        """Only the host sees the host's keys."""
        held = keys.keys_of(self.bridge.database, self.live.campaign.id)
        return [key for key in held if key.use != "host" or self.client.key.use == "host"]

    def _key(self, id: str) -> keys.Key:
        for key in self._campaign_keys():
            if key.id == id:
                return key
        raise Refusal("This campaign has no such key. It may have been revoked already.")

    def _keys(self, secret: str | None = None) -> m.KeysReply:
        connected = {client.key.id for client in self.live.clients if not client.socket.is_closing}
        listed = [
            m.KeyInfo(
                id=key.id,
                role=key.role,
                label=key.label,
                use=key.use,
                tokens=key.tokens,
                connected=key.id in connected,
            )
            for key in self._campaign_keys()
        ]
        return m.KeysReply(keys=listed, secret=secret)

    def _check_tokens(self, ids: tuple[str, ...]) -> None:
        if unknown := [id for id in ids if id not in self.live.table.tokens]:
            raise Refusal(f"This table has no token with the id `{unknown[0][:60]}`.")

    async def _make_key(self, message: m.MakeKey) -> m.KeysReply:
        if len(self._campaign_keys()) >= limits.KEYS_A_TABLE:
            raise Refusal(f"A campaign has {limits.KEYS_A_TABLE} keys at most. Revoke some first.")
        self._check_tokens(message.tokens)
        campaign = self.live.campaign.id
        secret, _, saved = keys.new_key(
            campaign, message.role, message.label, tokens=message.tokens
        )
        await self.live.committer.commit([saved])
        return self._keys(secret)

    async def _assign(self, message: m.AssignTokens) -> m.KeysReply:
        key = replace(self._key(message.key), tokens=message.tokens)
        self._check_tokens(key.tokens)
        await self.live.committer.commit([keys.assign(key.id, key.tokens)])
        for client in self.live.clients:
            if client.key.id == key.id:
                client.key, client.actor = key, key.actor
                self.live.welcome(client)
        return self._keys()
