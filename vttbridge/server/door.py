"""Deciding who a new socket is, from its first message."""

import re
from typing import TYPE_CHECKING

from adapters.core.platform import platform_named
from rules import game_named
from rules.base import Call, Refusal, Request
from vttbridge.protocol.playing import Hello
from vttbridge.protocol.tabletop import Addon, Pair
from vttbridge.server.live_table import VERSION, LiveTable
from vttbridge.server.tabletop import Binding
from vttbridge.store import campaigns
from vttbridge.store.campaigns import CampaignRow
from vttbridge.store.keys import Key, key_with_secret, new_key

if TYPE_CHECKING:
    from vttbridge.server.bridge import Bridge


class OtherVersion(Refusal):
    """The key is good, and will work again once one side is updated."""


def admit(bridge: "Bridge", hello: Hello) -> tuple[Key, CampaignRow]:
    key = key_with_secret(bridge.database, hello.key)
    if key is None:
        raise Refusal("That key is unknown or has been revoked.")
    if hello.addon and key.use != "addon":
        raise Refusal("An add-on needs a key of its own. Pair it with a code from the console.")
    if hello.addon:
        _check_version(hello.addon)
    return key, campaign_for(bridge, key, hello.campaign or key.campaign)


def campaign_for(bridge: "Bridge", key: Key, id: str) -> CampaignRow:
    wanted = campaigns.campaign_with_id(bridge.database, id)
    if wanted and (id == key.campaign or wanted in campaigns_open_to(bridge, key)):
        return wanted
    raise Refusal("That key does not open that campaign.")


def campaigns_open_to(bridge: "Bridge", key: Key) -> list[CampaignRow]:
    own = campaigns.campaign_with_id(bridge.database, key.campaign)
    assert own is not None
    if key.role != "gm" or key.use == "addon":
        return [own]
    return campaigns.all_campaigns(bridge.database, None if key.use == "host" else own.owner)


def check_world(live: LiveTable, addon: Addon) -> None:
    bound = live.tabletop.binding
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


async def pair(bridge: "Bridge", message: Pair, origin: str) -> str:
    """Binds the code's campaign to the add-on's world, and returns the add-on's key."""
    addon = message.addon
    title = platform_named(addon.platform).title
    _check_version(addon)
    row = campaigns.campaign_with_id(
        bridge.database, bridge.pairing.campaign_of(message.code, origin)
    )
    assert row is not None
    binding = Binding(platform=addon.platform, world=addon.world, world_name=addon.world_name)
    with bridge.opened(row) as live:
        live.tabletop.check_free_for(binding)
        bridge.pairing.use_up(message.code)
        if addon.system not in (None, live.table.config.system):
            await _switch_game(live, str(addon.system))
        secret, _, saved = new_key(row.id, "gm", title, use="addon")
        await live.tabletop.bind(binding, [saved])
    return secret


async def _switch_game(live: LiveTable, system: str) -> None:
    request = Request(commands=[Call(verb="table", values={"system": system})])
    if not (await live.play_own(request)).ok:
        raise Refusal(
            f"This world plays {game_named(system).title}, and that campaign does not. "
            "Pair a new campaign in the console."
        )
