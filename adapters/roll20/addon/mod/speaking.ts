// Posting cards. This is the one place where anyone's text goes into a Mod's message.

import { SCRATCH_NAME } from "vttbridge/client/self-test/stage.ts";
import { type Button, encode, type Message, MORE, TEST_PRESS } from "../link.ts";
import { roll20, text } from "./roll20.ts";
import type { Survey } from "./survey.ts";

export const SPEAKER = "vttbridge";

// Roll20 allows only inline styles, and its light and dark themes both show through a card.
const CARD = "background:#fdfcf8;color:#1c1c1c;border:1px solid #6b6b6b;border-radius:5px;" +
  "padding:5px 8px;line-height:1.35;word-wrap:break-word";
const TITLE =
  "font-weight:bold;border-bottom:1px solid #c9c6bc;padding-bottom:3px;margin-bottom:3px";
const BUTTON = "display:inline-block;background:#24476b;color:#fff;border:0;border-radius:4px;" +
  "padding:3px 8px;margin:4px 4px 0 0;text-decoration:none";
/** Quieter, as there are several and none has to be pressed. */
const CHOICE = "display:inline-block;background:#fff;color:#24476b;border:1px solid #8fa3b8;" +
  "border-radius:4px;padding:1px 5px;margin:3px 3px 0 0;text-decoration:none";
const RULED = ";border-top:1px solid #c9c6bc;padding-top:4px;margin-top:6px";
const BLOCKS: Record<string, string> = {
  arithmetic: "color:#555;font-size:90%",
  choices: "font-size:90%",
  unspent: "color:#555;font-size:90%",
  reminder: "border-left:3px solid #a86400;padding-left:6px;margin:3px 0",
  offer: "border-left:3px solid #24476b;padding-left:6px;margin:5px 0",
  error: "border-left:3px solid #a32020;padding-left:6px",
  undone: "color:#555;text-decoration:line-through",
};

const PICKER = "@{target|Which token?|token_id}";
const TOKEN_KEYS = ["target", "on"];
const SYMBOLS = "?{Net symbols|successes=0 advantage=0 threat=0 triumph=0 despair=0}";

/** Roll20 evaluates `@{`, `%{` and `[[` in what a Mod sends, and a bad one stops the sandbox. */
function inert(words: string): string {
  return words.replace(/\s/g, " ").replace(/[!-/:-@[-`{-~]/g, (char) => `&#${char.charCodeAt(0)};`);
}

/** In Roll20's own pickers and questions. An empty answer leaves its key out. */
function asking({ asks, example }: Button): string {
  if (example !== undefined) return `?{What was different?|${example}}`;
  if (asks.includes("successes")) return SYMBOLS;
  const question = (key: string) => `?{${key.charAt(0).toUpperCase()}${key.slice(1)}}`;
  return asks.map((key) =>
    key === "targets" ? PICKER : `${key}=${TOKEN_KEYS.includes(key) ? PICKER : question(key)}`
  ).join(" ");
}

function button(given: Button, command: string, style: string): string {
  const href = `${given.opensMenu ? MORE : command} ${encode(given.call)} ${inert(asking(given))}`;
  return `<a href="${href.trim()}" style="${style}">${inert(given.label)}</a>`;
}

function card({ title, blocks }: Message, command: string): string {
  const rows = blocks.map(({ kind, text, buttons }, place) => {
    const links = buttons.map((each) => button(each, command, kind === "choices" ? CHOICE : BUTTON))
      .join("");
    const row = links && `<div>${links}</div>`;
    const isRuled = kind === "choices" && place > 0;
    return `<div style="${BLOCKS[kind] ?? ""}${isRuled ? RULED : ""}">${inert(text)}${row}</div>`;
  });
  const heading = title ? `<div style="${TITLE}">${inert(title)}</div>` : "";
  return `<div style="${CARD}">${heading}${rows.join("")}</div>`;
}

function prefixesFor(to: Message["to"], map: Survey): string[] {
  if (to === "all") return [""];
  if (to === "gm") return ["/w gm "];
  const ids = "player" in to ? [to.player] : map.pieces.get(to.piece)?.players ?? [];
  if (ids.includes("all")) return [""];
  // A whisper's address cannot be escaped. The GM has the same buttons as a player who is left out.
  const names = ids.map((id) => text(roll20.getObj("player", id), "_displayname"));
  return names.filter((name) => /^[^"[\]{}<>\n]+$/.test(name)).map((name) => `/w "${name}" `);
}

export function say(message: Message, map: Survey): void {
  const options = message.isPassing ? { noarchive: true } : {};
  for (const prefix of prefixesFor(message.to, map)) {
    roll20.sendChat(SPEAKER, prefix + card(message, "!vb-press"), null, options);
  }
}

/** For the GM alone, and gone with the next reload. */
export function sayInTest(message: Message): void {
  if (message.to !== "gm") return;
  const titled = { ...message, title: `${SCRATCH_NAME}: ${message.title}` };
  roll20.sendChat(SPEAKER, `/w gm ${card(titled, TEST_PRESS)}`, null, { noarchive: true });
}
