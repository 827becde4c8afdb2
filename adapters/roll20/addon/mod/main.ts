// The Mod script. It listens, forwards and writes; the bridge does the reading and the rules.

import { VERSION } from "vttbridge/version";
import { COMMAND, type Reply, type Request, STRANGER, tagOf } from "../link.ts";
import { commandEvent, Ear } from "./hearing.ts";
import { beckon, link, LINK_SPEAKER, Newsroom, whisperFrames } from "./news.ts";
import { type ChatMessage, guarded, listen, type Obj, roll20, text } from "./roll20.ts";
import { say, SPEAKER } from "./speaking.ts";
import { ANNOUNCED } from "./survey.ts";
import { type Move, Tracker } from "./tracker.ts";
import { clearMarks, forgetDeleted, installActions, writePiece } from "./writing.ts";

/** What another Mod changes fires no event. */
const POLL_MS = 3000;
const UNANSWERED_MS = 15_000;
const CHANGES = [
  ...["add", "change", "destroy"].flatMap((how) =>
    ["graphic", "attribute", "character"].map((what) => `${how}:${what}`)
  ),
  "change:page",
  "change:campaign:playerpageid",
  "change:campaign:playerspecificpages",
];

class Mod {
  private readonly news = new Newsroom();
  private readonly tracker = new Tracker();
  private readonly ear = new Ear();

  start(): void {
    forgetDeleted();
    for (const change of CHANGES) listen(change, () => this.news.lookSoon());
    listen("change:campaign:turnorder", () => this.follow(this.tracker.look()));
    listen("chat:message", (message: ChatMessage) => this.hear(message));
    listen("change:attribute:current", (attribute: Obj) => this.edited(attribute));
    listen("add:attribute", (attribute: Obj) => this.edited(attribute));
    setInterval(guarded(() => this.poll()), POLL_MS);
    beckon();
  }

  private poll(): void {
    this.follow(this.tracker.look());
    this.news.lookSoon();
  }

  private follow(moves: Move[]): void {
    if (moves.length === 0) return;
    const { pieceOf } = this.news.look();
    this.news.announce(
      moves.map((move) =>
        move.type === "turn" ? { ...move, piece: pieceOf.get(move.token) ?? null } : move
      ),
    );
  }

  private edited(attribute: Obj): void {
    if (!ANNOUNCED.test(text(attribute, "name"))) return;
    const piece = text(attribute, "_characterid");
    const events = [{ type: "attribute", piece, value: text(attribute, "current") }];
    if (this.news.look().pieces.has(piece)) this.news.announce(events);
  }

  private hear(message: ChatMessage): void {
    if (message.playerid === "API" && [SPEAKER, LINK_SPEAKER].includes(message.who)) return;
    const [word = "", frame = ""] = message.type === "api" ? message.content.split(/\s/, 2) : [];
    const isGm = roll20.playerIsGM(message.playerid);
    if (word === COMMAND) {
      if (isGm) this.answer(frame, message.playerid);
    } else if (word === "!vb-clear" && isGm) {
      clearMarks();
      this.tell(message, "vttbridge's markers and tooltips are off the tokens until it is back.");
    } else if (["!vb", "!vb-press"].includes(word.toLowerCase())) {
      this.command(message);
    } else if (this.ear.isForUs(message)) {
      this.follow(this.tracker.look());
      const events = this.ear.hear(message, this.news.look(), this.tracker.slot);
      this.news.announce(events);
    } else if (message.type === "api") {
      this.poll();
    }
  }

  private command(message: ChatMessage): void {
    if (!this.news.isTalking) {
      beckon();
      return this.tell(message, "Not sent: the GM's vttbridge extension is not connected.");
    }
    this.follow([...this.tracker.look(), ...this.tracker.announceTop()]);
    const sent = this.news.announce(commandEvent(message, this.news.look(), this.tracker.slot));
    const sentAt = Date.now();
    const check = () => {
      if (this.news.hasHeardSince(sentAt)) return;
      // They will type it again, so it must not also land when the tab is back.
      this.news.withdraw(sent);
      this.tell(message, "The GM's vttbridge extension has not answered. Is their tab open?");
    };
    setTimeout(guarded(check), UNANSWERED_MS);
  }

  private tell(message: ChatMessage, text: string): void {
    const to = roll20.playerIsGM(message.playerid) ? "gm" : { player: message.playerid };
    say({ to, title: "", blocks: [{ kind: "outcome", text, buttons: [] }] }, this.news.look());
  }

  private answer(frame: string, gm: string): void {
    if (!link.isFromOtherEnd(frame)) return whisperFrames(STRANGER, 0, null);
    const request = link.assemble(frame) as Request | undefined;
    if (request === undefined) return;
    this.news.heard();
    let outcome: Partial<Reply>;
    try {
      outcome = this.carryOut(request, gm);
    } catch (error) {
      outcome = { error: String(error) };
    }
    const { run, isTalking, serial } = this.news;
    whisperFrames(tagOf(frame), 0, { version: VERSION, run, isTalking, serial, ...outcome });
  }

  private carryOut(request: Request, gm: string): Partial<Reply> {
    if (request.type === "hello") return { news: this.news.greet(request.since) };
    const map = this.news.look();
    if (request.type === "say") { for (const each of request.messages) say(each, map); }
    if (request.type === "actions") installActions(request.actions, gm);
    if (request.type === "write") {
      // A piece that has changed since is reported instead, which brings a new write.
      for (const write of request.writes) {
        const piece = map.pieces.get(write.id);
        if (piece && write.version === this.news.versionOf(write.id)) {
          writePiece(write, piece.character);
        }
      }
      this.news.look();
    }
    return {};
  }
}

// Before this, Roll20 announces every object of the game as new.
listen("ready", () => new Mod().start());
