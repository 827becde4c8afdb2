// The ways to start a command: the hotbar, `/vb` in chat, and a GM's own script.

import type { TableState } from "vttbridge/client/state.ts";
import { iconPath, notify, plain, text } from "../dom.ts";
import { flag, MODULE, vtt } from "../foundry.ts";
import type { Table } from "../tables.ts";
import type { Actions } from "./actions.ts";

const HOTBAR_SLOTS = 50;

/** Fills free slots only, and adds nothing that is there already. */
export async function addHotbarMacros({ macros }: TableState): Promise<void> {
  const { game, CONFIG } = vtt;
  for (const { id, label, icon } of macros) {
    const macro = game.macros.find((each) => flag(each, "macro") === id) ??
      await CONFIG.Macro.documentClass.create({
        name: label,
        type: "script",
        img: iconPath(icon),
        command: `await game.modules.get("${MODULE}")?.api?.macro(${JSON.stringify(id)});`,
        flags: { [MODULE]: { macro: id } },
      });
    const taken = Object.values(game.user.hotbar);
    if (!macro || taken.includes(macro.id)) continue;
    if (taken.length >= HOTBAR_SLOTS) return notify("warn", text("HotbarFull"));
    await game.user.assignHotbarMacro(macro);
  }
}

export function addChatCommand(actions: Actions): void {
  vtt.Hooks.on("chatMessage", (_log: unknown, message: string) => {
    // From version 14 the chat box hands on HTML.
    const typed = vtt.game.release.generation >= 14 ? plain(message) : message;
    const match = /^\/vb(?:\s+(.*))?$/is.exec(typed.trim());
    if (match === null) return true;
    void actions.type(match[1] ?? "help");
    return false;
  });
}

export function publishApi({ actions, state }: Table): void {
  vtt.game.modules.get(MODULE)!.api = {
    command: (line: string) => actions.run(String(line)),
    macro: (id: string, n?: number) =>
      actions.macro(state()?.macros.find((macro) => macro.id === id) ?? { id, label: id }, n),
    report: (actor: { uuid: string }) =>
      structuredClone(state()?.tokens.find((token) => token.id === actor.uuid) ?? null),
  };
}
