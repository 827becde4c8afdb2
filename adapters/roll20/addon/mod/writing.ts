// Changing sheets, tokens and macros, as the bridge has worked out.

import type { PieceWrite, TokenAction } from "../link.ts";
import { kept, roll20, text } from "./roll20.ts";
import { writeSheet } from "./sheets.ts";

export function writePiece(write: PieceWrite, character: string): void {
  const { id, attributes, graphics, amendments, stamp } = write;
  writeSheet(character, attributes);
  for (const [token, { set, memory }] of Object.entries(graphics)) {
    if (Object.keys(set).length > 0) roll20.getObj("graphic", token)?.set(set);
    kept().memories[token] = memory;
  }
  kept().amendments[id] = amendments;
  kept().stamps[id] = stamp;
}

/** For playing on by hand. The blank digests have the bridge write them again when it is back. */
export function clearMarks(): void {
  for (const [id, memory] of Object.entries(kept().memories)) {
    const token = roll20.getObj("graphic", id);
    if (token === undefined || (memory.markers.length === 0 && memory.tooltip === "")) continue;
    const markers = text(token, "statusmarkers").split(",");
    token.set({
      statusmarkers: markers.filter((marker) => !memory.markers.includes(marker)).join(","),
      tooltip: text(token, "tooltip").replace(memory.tooltip, ""),
      ...memory.switches,
    });
    Object.assign(memory, { markers: [], tooltip: "", switches: {} });
  }
  for (const stamp of Object.values(kept().stamps)) stamp.digest = "";
  kept().amendments = {};
}

export function forgetDeleted(): void {
  const { memories, stamps, amendments } = kept();
  for (const id of [...Object.keys(memories), ...Object.keys(stamps)]) {
    const [owner = ""] = id.split(":");
    if (id === "destiny" || roll20.getObj("graphic", id) || roll20.getObj("character", owner)) {
      continue;
    }
    delete memories[id];
    delete stamps[id];
    delete amendments[id];
  }
}

/** One that the GM has deleted stays deleted, and who may see each is the GM's to change. */
export function installActions(actions: TokenAction[], gm: string): void {
  const made = kept().macros;
  for (const [name, id] of Object.entries(made)) {
    if (actions.some((action) => action.name === name)) continue;
    roll20.getObj("macro", id)?.remove();
    delete made[name];
  }
  for (const { name, action, forPlayers } of actions) {
    const id = made[name];
    if (id) {
      roll20.getObj("macro", id)?.set({ action });
    } else {
      const macro = { _playerid: gm, name, action, visibleto: forPlayers ? "all" : "" };
      const created = roll20.createObj("macro", { ...macro, istokenaction: true });
      if (created) made[name] = created.id;
    }
  }
}
