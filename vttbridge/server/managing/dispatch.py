"""Who may ask for what, and which function answers."""

from rules.base import Refusal
from vttbridge.protocol import managing as m
from vttbridge.protocol import platforms
from vttbridge.protocol.base import Asking
from vttbridge.server.managing import campaigns, keys, library, table, tabletops, transfer
from vttbridge.server.managing.asker import Asker


async def answer(asker: Asker, message: Asking) -> m.Reply | None:
    match message:
        case m.GetRules():
            return table.rules(asker)
        case m.GetLog():
            return table.log(asker, message.before)
    if not asker.client.actor.is_gm:
        raise Refusal("Only the GM may do that.")
    if asker.live.state.is_scratch:
        raise Refusal("A self-test's table is only for play.")
    match message:
        case m.SaveMacros():
            await table.save_macros(asker, message)
        case m.ImportFiles():
            return await library.import_files(asker, message)
        case m.SearchLibrary():
            return library.search(asker, message.text)
        case m.ForgetStatBlock():
            await library.forget(asker, message.name)
        case _ if asker.key.use == "addon":
            # Its key sits in a tabletop's page, so it can hand out no further access.
            raise Refusal("Do that in the bridge's own console.")
        case m.Quit():
            _quit(asker)
        case _:
            return await _answer_on_campaigns(asker, message)
    return None


def _quit(asker: Asker) -> None:
    if not asker.key.is_hosts:
        raise Refusal("Only whoever runs the bridge may quit it.")
    asker.bridge.quit_asked.set()


async def _answer_on_campaigns(asker: Asker, message: Asking) -> m.Reply | None:
    match message:
        case m.ListCampaigns():
            return campaigns.listed(asker)
        case m.CreateCampaign():
            return await campaigns.create(asker, message)
        case m.RenameCampaign():
            return await campaigns.rename(asker, message)
        case m.DeleteCampaign():
            return await campaigns.delete(asker, message.campaign)
        case m.ExportCampaign():
            return await transfer.export(asker, message)
        case m.ImportCampaign():
            return await transfer.import_piece(asker, message)
    return await _answer_on_access(asker, message)


async def _answer_on_access(asker: Asker, message: Asking) -> m.Reply | None:
    match message:
        case m.ListKeys():
            return keys.listed(asker)
        case m.MakeKey():
            return await keys.make(asker, message)
        case m.OpenConsole():
            return await keys.open_console(asker)
        case m.AssignTokens():
            return await keys.assign(asker, message)
        case m.RevokeKey():
            return await keys.revoke(asker, message.key)
        case m.StartPairing():
            return await tabletops.start_pairing(asker, message.campaign)
        case m.CheckPairing():
            return tabletops.check_pairing(asker, message.code)
        case platforms.ListPlatforms():
            return platforms.list_platforms()
        case platforms.Connect():
            await tabletops.connect(asker, message)
        case m.Unpair():
            await tabletops.unpair(asker)
    return None
