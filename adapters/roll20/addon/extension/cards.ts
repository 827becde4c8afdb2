// Which cards to post, and how they read where there is no Mod to lay them out.

import type { Stored } from "vttbridge/client/storage.ts";
import type { Message } from "../link.ts";

export interface Card {
  entry: number;
  undone: boolean;
  fresh: boolean;
  worthPostingLate: boolean;
  messages: Message[];
}

/** Each recent entry's number, and whether it was undone when we last told of it. */
export type Ledger = [number, boolean][];

const ENTRIES_KEPT = 300;

/** The bridge sends a card again whenever it may have changed, but the chat can only be added to. */
export async function unposted(cards: Card[], ledger: Stored<Ledger>): Promise<Message[]> {
  let messages: Message[] = [];
  await ledger.change((held) => {
    const told = new Map(held);
    const newest = Math.max(...told.keys());
    const isDue = ({ entry, undone, fresh, worthPostingLate }: Card) =>
      fresh || told.get(entry) === !undone || (worthPostingLate && told.size > 0 && entry > newest);
    messages = cards.filter(isDue).flatMap((card) => card.messages);
    for (const { entry, undone } of cards) told.set(entry, undone);
    return [...told].slice(-ENTRIES_KEPT);
  });
  return messages;
}

/** What is typed in the chat has its entities evaluated too, so each sign becomes its wide twin. */
function inert(words: string): string {
  const wide = (char: string) => String.fromCharCode(char.charCodeAt(0) + 0xfee0);
  return words.replace(/\s/g, " ").replace(/`/g, "").replace(/[{}[\]#&*<>]/g, wide);
}

/** Buttons need the Mod, and so does knowing whom a token belongs to. */
export function plainLine({ to, title, blocks }: Message): string | null {
  if (to !== "all" && to !== "gm") return null;
  const lines = blocks.filter((block) => block.text).map(({ kind, text }) =>
    kind === "offer" ? `${text} Answer in the console.` : text
  );
  const fields = `{{name=${inert(title) || "vttbridge"}}} {{=${
    lines.map(inert).join("%NEWLINE%")
  }}}`;
  return `${to === "gm" ? "/w gm " : ""}&{template:default} ${fields}`;
}
