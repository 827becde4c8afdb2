"""Deciding who a new socket is, from its first message."""

import re

from adapters.core.platform import platform_named
from adapters.core.scratch import SCRATCH_CAMPAIGN
from rules import game_named
from rules.base import Call, Refusal, Request
from vttbridge.protocol.playing import Hello
from vttbridge.protocol.tabletop import Addon, Pair
from vttbridge.server.bridge import Bridge
from vttbridge.server.live_table import VERSION, LiveTable
from vttbridge.server.world import Binding
from vttbridge.store import campaigns
from vttbridge.store.campaigns import CampaignRow
from vttbridge.store.keys import Key, key_with_secret, new_key


class OtherVersion(Refusal):
    """The key is good, and will work again once one side is updated."""


def admit(bridge: Bridge, hello: Hello) -> tuple[Key, CampaignRow]:
    key = key_with_secret(bridge.database, hello.key)
    if key is None:
        raise Refusal("That key is unknown or has been revoked.")
    if hello.addon and key.use != "addon":
        raise Refusal("An add-on needs a key of its own. Pair it with a code from the console.")
    if hello.scratch and not hello.addon:
        raise Refusal("Only a paired add-on gets a scratch table.")
    if hello.addon:
        _check_version(hello.addon)
    if hello.scratch and hello.campaign == SCRATCH_CAMPAIGN:
        raise Refusal("The self-test's table ended with its connection.")
    return key, campaign_for(bridge, key, hello.campaign)


def campaign_for(bridge: Bridge, key: Key, id: str | None) -> CampaignRow:
    """With no id, the key's own, or another that it opens if its own has been deleted."""
    if id in (None, "", key.campaign):
        if own := campaigns.campaign_with_id(bridge.database, key.campaign):
            return own
        others = campaigns.open_to(bridge.database, key)
        if id or not others:
            raise Refusal("That campaign has been deleted.")
        return others[0]
    for row in campaigns.open_to(bridge.database, key):
        if row.id == id:
            return row
    raise Refusal("That key does not open that campaign, or it has been deleted.")


def check_world(live: LiveTable, addon: Addon) -> None:
    bound = live.world.binding
    if bound is None or (bound.platform, bound.world) != (addon.platform, addon.world):
        raise Refusal("That key belongs to another world or room. Pair this one with a new code.")


def _check_version(addon: Addon) -> None:
    if addon.version != VERSION:
        theirs, ours = ([*map(int, re.findall(r"\d+", v))] for v in (addon.version, VERSION))
        older = "add-on" if theirs < ours else "bridge"
        raise OtherVersion(
            f"The add-on is version {addon.version[:20]} and the bridge is {VERSION}. "
            f"Update the {older}."
        )


async def pair(bridge: Bridge, message: Pair, origin: str) -> str:
    """Binds the code's campaign to the add-on's world, and returns the add-on's key."""
    addon = message.addon
    title = platform_named(addon.platform).title
    _check_version(addon)
    binding = Binding(platform=addon.platform, world=addon.world, world_name=addon.world_name)
    async with bridge.access_lock:
        pending = bridge.pairing.look_up(message.code, origin)
        row = campaigns.campaign_with_id(bridge.database, pending.campaign)
        if row is None:
            raise Refusal("That campaign has been deleted.")
        with bridge.opened(row) as live:
            live.world.check_free_for(binding)
            bridge.pairing.use_up(message.code)
            if addon.system not in (None, live.table.config.system):
                await _switch_game(live, str(addon.system))
            secret, _, saved = new_key(row.id, "gm", title, use="addon", maker=pending.maker)
            await live.tabletop.bind(binding, [saved])
    return secret


async def _switch_game(live: LiveTable, system: str) -> None:
    request = Request(commands=[Call(verb="table", values={"system": system})])
    if not (await live.referee.play_own(request)).ok:
        raise Refusal(
            f"This world plays {game_named(system).title}, and that campaign does not. "
            "Pair a new campaign in the console."
        )
