// Gets a command to the bridge from anyone's browser. A player's goes through the GM's.

import type { AddonClient } from "vttbridge/client/addon.ts";
import type { Call, Result } from "vttbridge/client/protocol.ts";
import { text } from "./dom.ts";
import { type Data, MODULE, type Token, vtt } from "./foundry.ts";
import type { Roster } from "./sheets/roster.ts";

export type Answer = Pick<Result, "ok" | "error" | "lines" | "result" | "remedy" | "entry">;

interface Question {
  id: string;
  what: string | Call[];
  dialog?: Data;
  selected: string[];
  targeted: string[];
}

type Packet = { question: Question; id?: never } | { id: string; answer: Answer; question?: never };

const CHANNEL = `module.${MODULE}`;
const PATIENCE_MS = 10_000;
/** Far more than any command, and far less than would make the bridge drop the GM's connection. */
const LONGEST_QUESTION = 100_000;

function idsOf(tokens: Iterable<Token>): string[] {
  return [...new Set([...tokens].flatMap((token) => token.actor?.uuid ?? []))];
}

export function selection() {
  const selected = idsOf(vtt.canvas.tokens?.controlled ?? []);
  return { selected, targeted: idsOf(vtt.game.user.targets) };
}

function failure(error: string): Answer {
  return { ok: false, error, lines: [], result: {}, remedy: null, entry: null };
}

export class Commands {
  readonly #waiting = new Map<string, (answer: Answer) => void>();

  /** `client` is null in a player's browser. */
  constructor(private readonly client: AddonClient | null, private readonly roster: Roster) {
    vtt.game.socket.on(CHANNEL, (packet: Packet, senderId) => {
      if (packet.question) void this.#relay(packet.question, senderId);
      else if (vtt.game.users.get(senderId)?.isGM) this.#waiting.get(packet.id)?.(packet.answer);
    });
  }

  /** Acts as this user, on their selected and targeted tokens. Never rejects. */
  send(what: string | Call[], dialog?: Data): Promise<Answer> {
    const context = { dialog, ...selection() };
    return this.client?.bridge?.command(what, context) ?? this.#askTheGM({ what, ...context });
  }

  async #askTheGM(question: Omit<Question, "id">): Promise<Answer> {
    const recipients = vtt.game.users.filter((user) => user.active && user.isGM).map((u) => u.id);
    const id = vtt.foundry.utils.randomID();
    const { promise, resolve } = Promise.withResolvers<Answer>();
    const silence = failure(text(this.client ? "Relay.NotPaired" : "Relay.NoAnswer"));
    if (recipients.every((gm) => gm === vtt.game.user.id)) return silence;
    this.#waiting.set(id, resolve);
    const timer = setTimeout(() => resolve(silence), PATIENCE_MS);
    vtt.game.socket.emit(CHANNEL, { question: { id, ...question } }, { recipients });
    const answer = await promise;
    clearTimeout(timer);
    this.#waiting.delete(id);
    return answer;
  }

  /** Foundry's server names the sender, so a player cannot speak as anyone else. */
  async #relay(question: Question, senderId: string): Promise<void> {
    const sender = vtt.game.users.get(senderId);
    const bridge = this.client?.writing ? this.client.bridge : null;
    if (!bridge || !sender) return;
    const { id, what, dialog, selected, targeted } = question;
    const answer = JSON.stringify(question).length > LONGEST_QUESTION
      ? failure(text("Relay.TooLong"))
      : await bridge.command(what, {
        id: `${sender.id}:${id}`,
        dialog,
        selected,
        targeted,
        relay: sender.isGM
          ? { role: "gm", name: sender.name }
          : { role: "player", name: sender.name, tokens: this.roster.ownedBy(sender) },
      });
    vtt.game.socket.emit(CHANNEL, { id, answer }, { recipients: [sender.id] });
  }
}
