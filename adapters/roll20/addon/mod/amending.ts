// Changing an `!eed` command before the FFG dice roller hears it, as the bridge has worked out.
//
// Roll20 hands one message object to each listener in turn. The dice roller starts to listen when
// the game is ready, so ours, which listens from the start, is ahead of it. Meta scripts such as
// ZeroFrame work the same way.

import type { Amendments } from "../link.ts";
import { type ChatMessage, kept, text } from "./roll20.ts";
import { attributesOf, readSheet, writeSheet } from "./sheets.ts";
import type { Survey } from "./survey.ts";

/** The third figure of `skill(rank|characteristic|members|is a group skill)`. */
const GROUP_SIZE = /(skill\([^|()]*\|[^|()]*\|)([^|()]*)(?=\|1[|)])/;
/** As much of the label as the dice roller reads. */
const LABEL = /label\([^)]*/;

interface Candidate<Part> {
  piece: string;
  part: Part;
}

function fits(pattern: string, command: string): boolean {
  return new RegExp(pattern, "i").test(command);
}

/** A list for each roller that the command names, such as a gunner and a ship, of its copies. */
function candidates<Name extends keyof Amendments>(name: Name, command: string, map: Survey) {
  const rollers = new Map<string, Candidate<Amendments[Name]>[]>();
  for (const piece of map.pieces.keys()) {
    const part = kept().amendments[piece]?.[name];
    if (!part || !fits(part.pattern, command)) continue;
    rollers.set(part.pattern, [...rollers.get(part.pattern) ?? [], { piece, part }]);
  }
  return [...rollers.values()];
}

/** Of several copies: the one that is selected, or else the one whose turn it is. */
function meant<Part>(copies: Candidate<Part>[], hints: string[][]): Candidate<Part>[] {
  const narrowed = hints.map((pieces) => copies.filter(({ piece }) => pieces.includes(piece)));
  return narrowed.find((some) => some.length === 1) ?? copies;
}

function withDice(command: string, { dice, members }: Amendments["checks"]): string {
  const sized = members === null ? command : command.replace(GROUP_SIZE, `$1${members}`);
  const added = dice.find(({ pattern }) => fits(pattern, command));
  if (!added) return sized;
  const key = sized.includes("|Effects:") ? "More effects" : "Effects";
  return `${sized.replace(LABEL, (label) => `${label}|${key}:${added.note}`)} ${added.terms}`;
}

export class Amender {
  /** False once a listener after ours has heard a command without our changes. */
  works = true;

  private last = { typed: "", amended: "" };
  private tidy: (() => void) | null = null;

  /** Returns false if it could not tell which of several unlike copies had rolled. */
  amend(message: ChatMessage, map: Survey, turn: string): boolean {
    const typed = message.content;
    const selected = (message.selected ?? []).map(({ _id }) => _id);
    const hints = [selected, [turn]].map((ids) => ids.map((id) => map.pieceOf.get(id) ?? id));
    let isSure = true;
    for (const copies of candidates("checks", typed, map)) {
      const results = new Set(
        meant(copies, hints).map(({ part }) => withDice(message.content, part)),
      );
      if (results.size > 1) isSure = false;
      else [message.content = typed] = results;
    }
    this.last = { typed, amended: message.content };
    for (const copies of candidates("criticals", typed, map)) {
      const [first, ...others] = meant(copies, hints);
      if (first && [first, ...others].every(({ part }) => part.held !== null)) {
        this.lendSheet(map.pieces.get(first.piece)?.character ?? "", first.part);
      }
    }
    return isSure;
  }

  /** For our own listener that comes later. The bridge reads a label best as it was typed. */
  asTyped(message: ChatMessage): ChatMessage {
    const { typed, amended } = this.last;
    if (typed === amended || ![typed, amended].includes(message.content)) return message;
    this.works = message.content === amended;
    this.last = { typed: "", amended: "" };
    return { ...message, content: typed };
  }

  /** Call it once the dice roller has dealt with the command, and before a sheet is read. */
  finish(): void {
    const { tidy } = this;
    this.tidy = null;
    tidy?.();
  }

  /** The dice roller counts and lists criticals on the sheet, which all the copies share. */
  private lendSheet(character: string, { kind, held }: Amendments["criticals"]): void {
    const total = `${kind}-critTotal`;
    const rows = () =>
      attributesOf(character).filter((each) => text(each, "name").startsWith("repeating_crit"));
    const before = new Set(rows().map(({ id }) => id));
    const restored = { [total]: readSheet(character)[total]?.[0] ?? null };
    writeSheet(character, { [total]: String(held) });
    this.tidy = () => {
      const added = rows().filter(({ id }) => !before.has(id));
      const gone = Object.fromEntries(added.map((each) => [text(each, "name"), null]));
      writeSheet(character, { ...gone, ...restored });
    };
  }
}
