// What is whispered back to whoever sent a command: a refusal, its lines, or a menu of buttons.

import type * as bridge from "vttbridge/client/protocol.ts";
import { type Author, type Block, decode, type Message, MORE } from "../link.ts";

export function addressOf(author: Author): Message["to"] {
  return author.gm ? "gm" : { player: author.id };
}

export function told(to: Message["to"], kind: string, lines: string[]): Message {
  return { to, title: "", blocks: lines.map((text) => ({ kind, text, buttons: [] })) };
}

export function refusal(to: Message["to"], { error, remedy }: bridge.Result): Message {
  const buttons = remedy ? [{ label: remedy.label, call: remedy.call, asks: remedy.asks }] : [];
  if (remedy?.id === "review") {
    const { blocks } = told(to, "outcome", (error ?? "").split("\n"));
    return { to, title: "", blocks: [...blocks, { kind: "outcome", text: "", buttons }] };
  }
  return { to, title: "", blocks: [{ kind: "error", text: error ?? "", buttons }] };
}

export function answersTo(
  command: string,
  author: Author,
  result: bridge.Result,
  tokens: bridge.TokenView[],
): Message[] {
  const to = addressOf(author);
  if (!result.ok) return [refusal(to, result)];
  const [word, code = ""] = command.split(" ");
  // The bridge lists a token's actions only for someone who controls it.
  if (result.result.actions && word === MORE) {
    const { targets: [owner = ""] = [], values } = decode(code) as bridge.Call;
    const rolls = tokens.flatMap((token) => token.rolls).filter((it) => it.entry === values?.entry);
    return [rollMenu(to, rolls, author.gm ? null : owner)];
  }
  if (result.result.actions) return [actionsMenu(to, result)];
  // An entry has its cards, but no card holds the numbers of a player's own token.
  const isOwn = ({ kind, token }: bridge.Line) =>
    !author.gm && kind === "outcome" && author.pieces.includes(token ?? "");
  const lines = result.lines.filter((line) => result.entry === null || isOwn(line));
  return lines.length > 0 ? [told(to, "outcome", lines.map(({ text }) => text))] : [];
}

/** The answers, less what these cards tell everyone. */
export function beyond(cards: Message[], answers: Message[]): Message[] {
  const known = cards.filter(({ to }) => to === "all").flatMap(({ blocks }) => blocks);
  const isNews = ({ text }: Block) => !known.some((block) => block.text === text);
  return answers.map((answer) => ({ ...answer, blocks: answer.blocks.filter(isNews) }))
    .filter(({ blocks }) => blocks.length > 0);
}

function menu(to: Message["to"], title: string, blocks: Block[]): Message {
  return { to, title, blocks, isPassing: true };
}

function choices(text: string, actions: bridge.Action[]): Block {
  const buttons = actions.map(({ label, call, asks }) => ({ label, call, asks }));
  return { kind: "choices", text, buttons };
}

function actionsMenu(to: Message["to"], { result, lines }: bridge.Result): Message {
  const { actions: all, note } = result as unknown as {
    actions: bridge.TokenAction[];
    note: string;
  };
  const [name = ""] = lines[0]?.text.split(": ") ?? [];
  const ticked = all.map((each) => each.active ? { ...each, label: `✓ ${each.label}` } : each);
  const groups = [...Map.groupBy(ticked, ({ group }) => group)];
  const remark = note || (all.length === 0 ? "It can do nothing now." : "");
  return menu(to, name, [
    ...remark ? [{ kind: "outcome", text: remark, buttons: [] }] : [],
    ...groups.map(([group, actions]) => choices(group, actions)),
  ]);
}

/** `owner` is the token of the player who asks, or null for the GM. */
function rollMenu(to: Message["to"], rolls: bridge.RollView[], owner: string | null): Message {
  const blocks = rolls.filter((roll) => owner === null || roll.owner === owner).flatMap((roll) => {
    const own = roll.actions.filter((action) => owner === null || action.owner === owner);
    const [rollers, gms] = [own.filter((each) => each.owner), own.filter((each) => !each.owner)];
    const left = choices(`${roll.left} left to spend.`, rollers);
    return gms.length > 0 ? [left, choices("For the GM", gms)] : [left];
  });
  const lapsed = { kind: "outcome", text: "That roll has nothing left to spend.", buttons: [] };
  return menu(to, "", blocks.length > 0 ? blocks : [lapsed]);
}
