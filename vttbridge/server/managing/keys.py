"""Listing, making and revoking a campaign's keys."""

from dataclasses import replace

from rules.base import Refusal
from vttbridge import limits
from vttbridge.protocol import managing as m
from vttbridge.server import revoking
from vttbridge.server.managing.asker import Asker
from vttbridge.store import campaigns, keys
from vttbridge.store.keys import Key


def listed(asker: Asker, secret: str | None = None) -> m.KeysReply:
    own, creators = _own_keys(asker), _creators(asker)
    known = {key.id for key in (*own, *creators)}
    makers = _makers_of_own_key(asker)
    tabletop = asker.live.connections.status()

    def info(key: Key) -> m.KeyInfo:
        is_served = key.use == "service" and tabletop is not None and tabletop.connected
        is_open = any(not each.socket.is_closing for each in asker.bridge.clients_of(key.id))
        return m.KeyInfo(
            id=key.id,
            role=key.role,
            label=key.label,
            use=key.use,
            tokens=key.tokens,
            connected=is_open or is_served,
            yours=key.id == asker.key.id,
            made_by=key.maker if key.maker in known else None,
            used_at=key.used_at,
            revocable=key.id not in makers,
        )

    folded_away = _unopened_links(asker)[:-1]
    return m.KeysReply(
        keys=[info(key) for key in own if key not in folded_away],
        creators=[info(key) for key in creators],
        secret=secret,
        address=asker.bridge.url if asker.bridge.settings.is_hosted else None,
    )


async def make(asker: Asker, message: m.MakeKey) -> m.KeysReply:
    campaign = asker.live.campaign.id
    async with asker.changing_access():
        if len(keys.keys_of(asker.database, campaign)) >= limits.KEYS_A_TABLE:
            raise Refusal(f"A campaign has {limits.KEYS_A_TABLE} keys at most. Revoke some first.")
        _check_tokens(asker, message.tokens)
        secret, _, saved = keys.new_key(
            campaign, message.role, message.label, tokens=message.tokens, maker=asker.key.id
        )
        await asker.bridge.committer.commit([saved])
    return listed(asker, secret)


async def assign(asker: Asker, message: m.AssignTokens) -> m.KeysReply:
    async with asker.changing_access():
        key = replace(_find(message.key, _own_keys(asker)), tokens=message.tokens)
        _check_tokens(asker, key.tokens)
        await asker.bridge.committer.commit([keys.assign(key.id, key.tokens)])
    for client in asker.bridge.clients_of(key.id):
        client.key, client.actor = key, key.actor
        if client in asker.live.clients:
            asker.live.welcome(client)
    return listed(asker)


async def revoke(asker: Asker, id: str) -> m.KeysReply:
    async with asker.changing_access():
        key = _find(id, [*_own_keys(asker), *_creators(asker)])
        if key.id in _makers_of_own_key(asker):
            raise Refusal(f"Your own key came from {key.label}, so you cannot revoke theirs.")
        unopened = _unopened_links(asker)
        ended = await revoking.revoke(asker.bridge, unopened if key in unopened else [key])
    await revoking.stop_services(asker.bridge, ended)
    return listed(asker)


def _own_keys(asker: Asker) -> list[Key]:
    """Only the host sees the host's keys."""
    hosts = keys.host_keys(asker.database) if asker.key.is_hosts else []
    return [*hosts, *keys.keys_of(asker.database, asker.live.campaign.id)]


def _creators(asker: Asker) -> list[Key]:
    """A guest has no say over a key to a campaign that is closed to them."""
    opened = {row.id for row in campaigns.open_to(asker.database, asker.key)}
    return [
        key
        for key in keys.keys_granted(asker.database, asker.live.campaign.id)
        if asker.key.is_hosts or key.campaign in opened or key.id == asker.key.id
    ]


def _unopened_links(asker: Asker) -> list[Key]:
    """Each start prints one more of the host's, so the newest is listed for them all."""
    hosts = keys.host_keys(asker.database) if asker.key.is_hosts else []
    return [key for key in hosts if key.used_at is None and key.id != asker.key.id]


def _makers_of_own_key(asker: Asker) -> set[str]:
    makers: set[str] = set()
    key: Key | None = asker.key
    while key and key.maker:
        makers.add(key.maker)
        key = keys.key_with_id(asker.database, key.maker)
    return makers


def _find(id: str, among: list[Key]) -> Key:
    for key in among:
        if key.id == id:
            return key
    raise Refusal("This campaign has no such key. It may have been revoked already.")


def _check_tokens(asker: Asker, ids: tuple[str, ...]) -> None:
    if unknown := [id for id in ids if not asker.live.table.token(id)]:
        raise Refusal(f"This table has no token with the id `{unknown[0][:60]}`.")


async def open_console(asker: Asker) -> m.ConsoleReply:
    if asker.key.use != "command-line":
        raise Refusal("Only the command line makes a link for the host.")
    secret, saved = keys.new_host_key(asker.live.campaign.id)
    await asker.bridge.committer.commit(saved)
    return m.ConsoleReply(key=secret, ticket=asker.bridge.tickets.issue(secret))
