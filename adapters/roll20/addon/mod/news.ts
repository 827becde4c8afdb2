// Telling the extension what has changed and what has happened.

import {
  type Attributes,
  BEACON,
  type Bookmark,
  FRAME_MARK,
  type Happening,
  LinkEnd,
  type News,
  SECRET_PLACE,
} from "../link.ts";
import { shareDestiny } from "./destiny.ts";
import { requireEssentials } from "./health.ts";
import { guarded, roll20 } from "./roll20.ts";
import { type Survey, survey } from "./survey.ts";

export const link = new LinkEnd(SECRET_PLACE, "mod");
export const LINK_SPEAKER = "vttbridge link";
/** Long enough for the GM's page to reload. */
const BACKLOG_MS = 60_000;
const QUIET_MS = 60_000;
const ANSWER_MS = 30_000;
const SETTLE_MS = 100;

export function whisperFrames(tag: string, serial: number, value: unknown): void {
  for (const frame of link.frames(tag, serial, value)) {
    const hidden = `<div style="display:none">${FRAME_MARK}:${frame}</div>`;
    roll20.sendChat(LINK_SPEAKER, `/w gm ${hidden}`, null, { noarchive: true });
  }
}

export function beckon(): void {
  whisperFrames(BEACON, 0, Date.now());
}

/** A whole sheet would take several frames. */
function edited(before: Attributes = {}, now?: Attributes): News["sheets"][string] {
  if (now === undefined) return null;
  const names = Object.keys({ ...before, ...now });
  const differs = (name: string) => JSON.stringify(before[name]) !== JSON.stringify(now[name]);
  return Object.fromEntries(names.filter(differs).map((name) => [name, now[name] ?? null]));
}

export class Newsroom {
  readonly run = Date.now().toString(36);
  isTalking = false;
  serial = 0;
  latest: Survey = { pieces: new Map(), sheets: new Map(), pieceOf: new Map() };

  private told = new Map<string, string>();
  private readonly versions = new Map<string, string>();
  private backlog: { happening: Happening; at: number }[] = [];
  private count = 0;
  private heardAt = 0;
  private askedAt = 0;
  private isDue = false;

  /** From here on, every GM's tab reads the same news. */
  greet(since: Bookmark | null): News {
    this.look();
    this.isTalking = true;
    const after = since === null ? Infinity : since.run === this.run ? since.number : 0;
    const missed = this.recent().filter(({ happening }) => happening.number > after);
    const all = this.news([...this.latest.pieces.keys()], Object.fromEntries(this.latest.sheets));
    return { ...all, happenings: missed.map(({ happening }) => happening) };
  }

  heard(): void {
    this.heardAt = Date.now();
    this.askedAt = 0;
  }

  hasHeardSince(time: number): boolean {
    return this.heardAt >= time;
  }

  versionOf(piece: string): string | undefined {
    return this.versions.get(piece);
  }

  /** A burst of changes is told once. */
  lookSoon(): void {
    if (this.isDue || !this.isTalking) return;
    this.isDue = true;
    const look = () => {
      this.isDue = false;
      this.look();
    };
    setTimeout(guarded(look), SETTLE_MS);
  }

  /** Surveys the map, and tells of any change. */
  look(): Survey {
    requireEssentials();
    if (this.isTalking) shareDestiny();
    const now = survey();
    const told = new Map<string, string>();
    const changed = (kind: string, before: Map<string, unknown>, after: Map<string, unknown>) =>
      [...new Set([...before.keys(), ...after.keys()])].filter((id) => {
        const json = JSON.stringify(after.get(id));
        if (after.has(id)) told.set(kind + id, json);
        return json !== this.told.get(kind + id);
      });
    const sheets = changed("sheet", this.latest.sheets, now.sheets);
    const pieces = new Set(changed("piece", this.latest.pieces, now.pieces));
    for (const [id, piece] of now.pieces) if (sheets.includes(piece.character)) pieces.add(id);
    for (const id of pieces) this.versions.set(id, `${this.run}.${++this.count}`);
    const edits = sheets.map((id) => [id, edited(this.latest.sheets.get(id), now.sheets.get(id))]);
    this.latest = now;
    this.told = told;
    if (pieces.size + sheets.length > 0) {
      this.broadcast(this.news([...pieces], Object.fromEntries(edits)));
    }
    return now;
  }

  announce(events: Happening["event"][]): Happening[] {
    const happenings = events.map((event) => {
      const number = ++this.count;
      return { id: `${event.type}:${this.run}:${number}`, number, event };
    });
    const at = Date.now();
    this.backlog = [...this.recent(), ...happenings.map((happening) => ({ happening, at }))];
    if (happenings.length > 0) this.broadcast({ ...this.news([], {}), happenings });
    return happenings;
  }

  /** A tab that has not heard of them yet never will. */
  withdraw(happenings: Happening[]): void {
    this.backlog = this.backlog.filter(({ happening }) => !happenings.includes(happening));
  }

  private recent() {
    return this.backlog.filter(({ at }) => Date.now() - at < BACKLOG_MS);
  }

  private news(pieces: string[], sheets: News["sheets"]): News {
    const piece = (id: string) => {
      const found = this.latest.pieces.get(id);
      return found ? { ...found, version: this.versions.get(id) ?? "" } : null;
    };
    return {
      serial: this.serial,
      pieces: Object.fromEntries(pieces.map((id) => [id, piece(id)])),
      sheets,
      happenings: [],
      wantsAnswer: false,
    };
  }

  /** With no extension to hide them, frames would fill the GM's chat with empty whispers. */
  private broadcast(news: News): void {
    const now = Date.now();
    if (this.isTalking && this.askedAt && now - this.askedAt > ANSWER_MS) {
      this.isTalking = false;
      beckon();
    }
    if (!this.isTalking) return;
    const wantsAnswer = now - this.heardAt > QUIET_MS;
    if (wantsAnswer) this.askedAt = this.askedAt || now;
    whisperFrames(this.run, ++this.serial, { ...news, serial: this.serial, wantsAnswer });
  }
}
