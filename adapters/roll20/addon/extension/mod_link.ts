// The worker's end of the link: requests to the Mod, and a copy of the map that its news keeps fresh.

import type { CheckedWrite } from "vttbridge/client/reporter.ts";
import { newId } from "vttbridge/client/wire.ts";
import { VERSION } from "vttbridge/version";
import * as link from "../link.ts";
import type { ModState } from "./messages.ts";

const ANSWER_MS = 10_000;
const MOST_PATIENCE_MS = 60_000;

export interface ModListener {
  bookmark(): Promise<link.Bookmark | null>;
  /** Every piece may have changed. */
  linked(): void;
  answered(health: link.Health): void;
  changed(pieces: string[]): void;
  happened(happening: link.Happening, run: string): void;
}

export class ModLink {
  state: ModState = "absent";
  health: link.Health | null = null;
  /** Why it is `failing`. */
  failure = "";

  #end = new link.LinkEnd("", "extension");
  #beaconAt = 0;
  #run = "";
  #serial = 0;
  #links = 0;
  #patience = ANSWER_MS;
  #hello: Promise<void> | null = null;
  #helloAgain = false;
  readonly #pieces = new Map<string, link.Piece>();
  readonly #sheets = new Map<string, link.Attributes>();
  readonly #waiting = new Map<string, (reply: link.Reply) => void>();

  constructor(private readonly send: (line: string) => void, private readonly to: ModListener) {}

  get secret(): string {
    return this.#end.secret;
  }

  open(secret: string): void {
    this.#end = new link.LinkEnd(secret, "extension");
    this.#greet();
  }

  /** Whether the Mod is there, once any hello that is under way has been answered or given up. */
  async isLinked(): Promise<boolean> {
    while (this.#hello) await this.#hello;
    return this.state === "linked";
  }

  /** Brings the copy of the map up to date, or drops it if the Mod does not answer. */
  async catchUp(): Promise<void> {
    await this.ask({ type: "ping" });
    if (!await this.isLinked()) this.#forgetMap();
  }

  /** The game's pieces, or the self-test's. */
  ids(scratch = false): string[] {
    return [...this.#pieces].flatMap(([id, piece]) => piece.scratch === scratch ? [id] : []);
  }

  readings(ids: string[]): Record<string, unknown> {
    return Object.fromEntries(ids.map((id) => [id, this.reading(id)]));
  }

  reading(id: string) {
    const piece = this.#pieces.get(id);
    const attributes = this.#sheets.get(piece?.character ?? "") ?? {};
    // A new link makes a new reading, which brings again any write that the old one lost.
    return piece && { ...piece, attributes, link: this.#links };
  }

  #greet(): void {
    this.#helloAgain = this.#hello !== null;
    if (this.#helloAgain) return;
    this.state = "looking";
    this.#hello = this.to.bookmark()
      .then((since) => this.#exchange({ type: "hello", since }, (reply) => this.#greeted(reply)))
      .then(() => {
        if (this.state === "looking") this.state = "absent";
        this.#hello = null;
        if (this.#helloAgain) this.#greet();
      });
  }

  /** Writes and posts, in one message of the chat. Resolves to whether the Mod was there for it. */
  async show(checked: CheckedWrite[], messages: link.Message[], scratch = false): Promise<boolean> {
    if (checked.length + messages.length === 0) return true;
    const writes = checked.map(({ id, payload, reading }) => {
      const { version } = JSON.parse(reading) as link.Piece;
      return { ...payload as link.PieceWrite, id, version };
    });
    return await this.ask({ type: "show", writes, messages, scratch }) !== null;
  }

  /** Resolves to null if the Mod did not answer. */
  async ask(request: link.Request): Promise<link.Reply | null> {
    if (!await this.isLinked()) return null;
    let isInStep = false;
    const reply = await this.#exchange(request, ({ run, isTalking, serial }) => {
      isInStep = isTalking && run === this.#run && serial === this.#serial;
    });
    if (!isInStep) this.#greet();
    if (reply?.error) throw new Error(`The Mod failed: ${reply.error}`);
    return reply;
  }

  receive(frame: string): void {
    const tag = link.tagOf(frame);
    if (!this.#end.isFromOtherEnd(frame)) {
      // Anyone may have sent it, so it only explains a hello that gets no true answer.
      if (tag === link.STRANGER && this.state === "looking") this.state = "other-secret";
      return;
    }
    if (tag === link.BEACON) return this.#beckoned(this.#end.assemble(frame) as number);
    const answered = this.#waiting.get(tag);
    if (!answered && ["absent", "other-secret"].includes(this.state)) {
      // There is a Mod after all, and it is slow.
      this.#patience = Math.min(2 * this.#patience, MOST_PATIENCE_MS);
      return this.#greet();
    }
    if (!answered && (this.state !== "linked" || tag !== this.#run)) return;
    const value = this.#end.assemble(frame);
    if (value === undefined) return;
    if (answered) return answered(value as link.Reply);
    const news = value as link.News;
    if (news.serial <= this.#serial) return;
    if (news.serial > this.#serial + 1) return this.#greet();
    this.#take(news);
    if (news.wantsAnswer) void this.ask({ type: "ping" });
  }

  /** A beacon that someone has copied from the chat counts once at most. */
  #beckoned(at: number): void {
    if (at <= this.#beaconAt) return;
    this.#beaconAt = at;
    this.#greet();
  }

  /** `onReply` runs before any later frame is read. */
  #exchange(request: link.Request, onReply: (reply: link.Reply) => void) {
    const tag = newId();
    return new Promise<link.Reply | null>((resolve) => {
      const finish = (reply: link.Reply | null) => {
        clearTimeout(timer);
        this.#waiting.delete(tag);
        if (reply?.version === VERSION) this.to.answered(this.health = reply.health);
        if (reply) onReply(reply);
        resolve(reply);
      };
      const timer = setTimeout(() => finish(null), this.#patience);
      this.#waiting.set(tag, finish);
      for (const frame of this.#end.frames(tag, 0, request)) this.send(`${link.COMMAND} ${frame}`);
    });
  }

  #greeted({ version, run, news, error }: link.Reply): void {
    this.state = version !== VERSION ? "other-version" : news ? "linked" : "failing";
    this.failure = this.state === "failing" ? `The Mod failed: ${error}` : "";
    if (this.state !== "linked" || news === undefined) return;
    this.#run = run;
    this.#links++;
    this.#forgetMap();
    this.to.linked();
    this.#take(news);
  }

  #forgetMap(): void {
    this.#pieces.clear();
    this.#sheets.clear();
  }

  #take({ serial, pieces, sheets, happenings }: link.News): void {
    this.#serial = serial;
    for (const [id, edits] of Object.entries(sheets)) {
      const sheet = new Map(Object.entries(this.#sheets.get(id) ?? {}));
      update(sheet, edits ?? {});
      update(this.#sheets, { [id]: edits && Object.fromEntries(sheet) });
    }
    update(this.#pieces, pieces);
    this.to.changed(Object.keys(pieces));
    for (const happening of happenings) this.to.happened(happening, this.#run);
  }
}

function update<T>(held: Map<string, T>, changes: Record<string, T | null>): void {
  for (const [id, value] of Object.entries(changes)) {
    if (value === null) held.delete(id);
    else held.set(id, value);
  }
}
