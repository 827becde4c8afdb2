// The Mod script. It listens, forwards and writes; the bridge does the reading and the rules.

import { SCRATCH_NAME } from "vttbridge/client/self-test/stage.ts";
import { VERSION } from "vttbridge/version";
import {
  COMMAND,
  MORE,
  type Reply,
  type Request,
  STRANGER,
  tagOf,
  TEST_PRESS,
  TRIAL_ROLL,
} from "../link.ts";
import { Amender } from "./amending.ts";
import { health } from "./health.ts";
import { commandEvent, Ear } from "./hearing.ts";
import { beckon, link, LINK_SPEAKER, Newsroom, whisperFrames } from "./news.ts";
import { type ChatMessage, guarded, kept, listen, type Obj, roll20, text } from "./roll20.ts";
import { asScratch, Rehearsal } from "./self_test.ts";
import { forgetSheets } from "./sheets.ts";
import { say, sayInTest, SPEAKER } from "./speaking.ts";
import { ANNOUNCED } from "./survey.ts";
import { type Move, Tracker, withPieces } from "./tracker.ts";
import { clearMarks, installActions, writePiece } from "./writing.ts";

/** What another Mod changes fires no event. */
const POLL_MS = 3000;
/** Other Mods add attributes mostly on a command, after which they are listed again at once. */
const RELIST_MS = 60_000;
const UNANSWERED_MS = 15_000;
const WHICH_COPY = "Tokens that are not alike share that sheet, so the roll had only the sheet's " +
  "own dice. Select the token before you roll for it.";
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
  private readonly tracker = new Tracker(kept().lap);
  private readonly ear = new Ear();
  private readonly amender = new Amender();
  private readonly rehearsal = new Rehearsal(this.news);

  start(): void {
    this.rehearsal.clear();
    for (const change of ["add:attribute", "destroy:attribute", "change:attribute:name"]) {
      listen(change, forgetSheets);
    }
    for (const change of CHANGES) listen(change, () => this.news.lookSoon());
    listen("change:campaign:turnorder", () => this.follow(this.tracker.look()));
    listen("chat:message", (message: ChatMessage) => this.hear(message));
    listen("change:attribute:current", (attribute: Obj) => this.edited(attribute));
    listen("add:attribute", (attribute: Obj) => this.edited(attribute));
    setInterval(guarded(() => this.poll()), POLL_MS);
    setInterval(forgetSheets, RELIST_MS);
    beckon();
  }

  /** Ahead of every Mod that waits for the game to be ready. */
  hearFirst(message: ChatMessage): void {
    this.amender.finish();
    if (message.type !== "api" || !this.news.isTalking) return;
    if (roll20.playerIsGM(message.playerid) && message.content.startsWith(TRIAL_ROLL)) {
      message.content = `!eed resetdice ${message.content}`;
    }
    if (!message.content.startsWith("!eed")) return;
    if (!this.amender.amend(message, this.news.look(), this.tracker.token)) {
      this.tell(message, WHICH_COPY);
    }
    setTimeout(guarded(() => this.amender.finish()), 0);
  }

  private poll(): void {
    this.follow(this.tracker.look());
    this.news.lookSoon();
  }

  private follow(moves: Move[]): void {
    if (moves.length === 0) return;
    this.news.announce(withPieces(moves, this.news.look().pieceOf));
  }

  private edited(attribute: Obj): void {
    if (!ANNOUNCED.test(text(attribute, "name"))) return;
    const piece = text(attribute, "_characterid");
    const events = [{ type: "attribute", piece, value: text(attribute, "current") }];
    if (this.news.look().pieces.get(piece)?.scratch === false) this.news.announce(events);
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
    } else if (["!vb", "!vb-press", MORE].includes(word.toLowerCase())) {
      this.command(message);
    } else if (
      [TEST_PRESS, TRIAL_ROLL, SCRATCH_NAME].some((mark) => message.content.includes(mark))
    ) {
      if (isGm) this.hearInTest(message);
    } else {
      this.overhear(this.amender.asTyped(message));
    }
  }

  private overhear(message: ChatMessage): void {
    if (message.type === "api" || message.playerid === "API") {
      forgetSheets();
      // The Mod that it is for may come after ours.
      setTimeout(forgetSheets, 0);
      this.news.lookSoon();
    }
    const isForUs = this.ear.isForUs(message);
    if (isForUs || message.type === "api") this.follow(this.tracker.look());
    if (!isForUs) return;
    // While the dice roller works on a command, a sheet may hold what is not its own.
    const map = message.type === "api" ? this.news.latest : this.news.look();
    this.news.announce(this.ear.hear(message, map, this.tracker.slot));
  }

  private hearInTest(message: ChatMessage): void {
    const { content } = message;
    if (content.startsWith(TEST_PRESS)) {
      const pressed = { ...message, content: content.replace(TEST_PRESS, "!vb-press") };
      this.news.announce(asScratch(commandEvent(pressed, this.news.look(), "")));
    } else if (message.type === "api") {
      this.rehearsal.trialRoll = content;
    } else if (this.ear.isForUs(message)) {
      this.news.announce(asScratch(this.ear.hear(message, this.news.look(), "")));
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
    const reply = { version: VERSION, run, isTalking, serial, health: health(this.amender.works) };
    whisperFrames(tagOf(frame), 0, { ...reply, ...outcome } satisfies Reply);
  }

  private carryOut(request: Request, gm: string): Partial<Reply> {
    if (request.type === "hello") return { news: this.news.greet(request.since) };
    const map = this.news.look();
    if (request.type === "self-test") {
      const findings = this.rehearsal.take(request.step, gm);
      this.news.look();
      return { findings };
    }
    if (request.type === "actions") installActions(request.actions, gm);
    if (request.type === "show") {
      // A piece that has changed since is reported instead, which brings a new write.
      for (const write of request.writes) {
        const piece = map.pieces.get(write.id);
        if (piece && write.version === this.news.versionOf(write.id)) {
          writePiece(write, piece.character);
        }
      }
      for (const message of request.messages) (request.scratch ? sayInTest : say)(message, map);
      this.news.look();
    }
    return {};
  }
}

let mod: Mod | undefined;
listen("chat:message", (message: ChatMessage) => mod?.hearFirst(message));
// Before this, Roll20 announces every object of the game as new.
listen("ready", () => (mod = new Mod()).start());
