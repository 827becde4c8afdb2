"""A table's rules, log and macros."""

from adapters.core.macros import check_macro
from rules import catalog_for, game_named
from rules.base import Refusal
from vttbridge.protocol import managing as m
from vttbridge.server.live_table import ENTRIES_A_PAGE
from vttbridge.server.managing.asker import Asker
from vttbridge.server.updates import entry_views


def rules(asker: Asker) -> m.RulesReply:
    config, actor = asker.live.table.config, asker.client.actor
    return m.RulesReply(
        catalog=catalog_for(config, actor),
        packs=config.packs if actor.is_gm else config.shipped,
        own_settings=config.settings,
        house_packs=config.house_packs if actor.is_gm else {},
    )


def log(asker: Asker, before: int) -> m.LogReply:
    entries = [entry for entry, _ in asker.live.state.history.latest(ENTRIES_A_PAGE, before)]
    return m.LogReply(
        entries=entry_views(entries, asker.client.actor),
        next_before=entries[0].number if len(entries) == ENTRIES_A_PAGE else None,
    )


async def save_macros(asker: Asker, message: m.SaveMacros) -> None:
    state, system = asker.live.state, asker.live.table.config.system
    macros = [macro.model_copy(update={"stock": False}) for macro in message.macros]
    for macro in macros:
        if sum(other.id == macro.id for other in macros) > 1:
            raise Refusal(f"Two macros have the id `{macro.id}`.")
        # One that was saved under other rules must not keep the rest from being edited.
        if macro not in state.own_macros:
            check_macro(macro, game_named(macro.system or system), state.table, state.history)
    # A client is sent only the macros of the game being played, so it cannot resend the rest.
    unseen = [macro for macro in state.own_macros if macro.system not in (None, system)]
    await asker.live.save_macros([*unseen, *(each for each in macros if each not in unseen)])
