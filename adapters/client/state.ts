// A client's copy of its table, as the bridge's messages describe it.

import type { BridgeMessage, EntryView, Welcome } from "./protocol.ts";

export type TableState = Omit<Welcome, "type">;

const ENTRIES_KEPT = 300;

/** Returns a new state if the message changes it, and otherwise the same one. */
export function updated(state: TableState | null, message: BridgeMessage): TableState | null {
  if (message.type === "welcome") return message;
  if (state === null) return null;
  if (message.type === "setup") {
    return { ...state, macros: message.macros, tabletop: message.tabletop };
  }
  if (message.type !== "update") return state;
  return {
    ...state,
    revision: message.revision,
    table: message.table,
    tokens: merged(state.tokens, message.tokens, message.removed_ids),
    offers: merged(state.offers, message.changed_offers, message.removed_offers),
    entries: mergedEntries(state.entries, message.entries).slice(-ENTRIES_KEPT),
  };
}

function merged<View extends { id: string }>(held: View[], changed: View[], removed: string[]) {
  if (changed.length + removed.length === 0) return held;
  const byId = new Map([...held, ...changed].map((view) => [view.id, view]));
  for (const id of removed) byId.delete(id);
  return [...byId.values()];
}

/** Oldest first. An entry in `newer` replaces the one of its number. */
export function mergedEntries(held: EntryView[], newer: EntryView[]): EntryView[] {
  const byNumber = new Map([...held, ...newer].map((entry) => [entry.number, entry]));
  return [...byNumber.values()].sort((a, b) => a.number - b.number);
}
