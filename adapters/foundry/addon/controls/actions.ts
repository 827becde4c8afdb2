// What a button, a macro or a typed line does: ask for what is missing, send it, show the answer.

import type { AddonClient } from "vttbridge/client/addon.ts";
import type { Action, Call, EntryView, Macro, TokenView } from "vttbridge/client/protocol.ts";
import { verbKeys } from "vttbridge/console/forms/schema.ts";
import { type Answer, type Commands, selection } from "../commands.ts";
import { notify, text } from "../dom.ts";
import { askFor, type Field, show } from "./forms.ts";

/** What a button asks for that is answered by targeting a token. */
const TOKEN_KEYS = ["target", "on"];

export class Actions {
  /** `client` is null in a player's browser. */
  constructor(
    readonly commands: Pick<Commands, "send">,
    private readonly client: AddonClient | null,
  ) {}

  /** A refusal is shown, with the way past it where the bridge has one. */
  async run(what: string | Call[]): Promise<Answer> {
    const answer = await this.commands.send(what);
    const { error, remedy } = answer;
    if (error && !remedy) notify("warn", error);
    const title = text(remedy?.id === "review" ? "Review" : "Refused");
    if (error && remedy && await show(title, error.split("\n"), remedy.label)) {
      return await this.run([remedy.call]);
    }
    return answer;
  }

  /** Not every command makes a card, so what was typed always gets an answer. */
  async type(line: string): Promise<void> {
    const { lines, entry } = await this.run(line);
    const said = lines.filter(({ kind }) => kind !== "arithmetic").map((each) => each.text);
    if (entry === null && said.length > 1) await show(line, said);
    else if (said.length > 0) notify("info", said.join(" "));
  }

  async press({ label, call, asks }: Action): Promise<void> {
    const values = { ...call.values };
    for (const key of asks.filter((each) => TOKEN_KEYS.includes(each))) {
      if (selection().targeted.length === 0) return notify("warn", text("TargetFirst"));
      values[key] = "@targeted";
    }
    const fields = asks.filter((key) => !TOKEN_KEYS.includes(key)).map((key) => ({ key }));
    const given = fields.length > 0 ? await askFor(label, fields) : {};
    if (given) await this.run([{ ...call, values: { ...values, ...given } }]);
  }

  /** Asks for the macro's number, if it has one and none is given. */
  async macro(macro: Pick<Macro, "id" | "label" | "asks">, n?: number | string) {
    if (macro.asks && n === undefined) {
      const given = await askFor(macro.label, [{ key: "n", label: macro.asks }]);
      if (given === null) return null;
      n = given.n as string | undefined;
    }
    const values = n === undefined ? {} : { n };
    return await this.run([{ verb: "macro", targets: [macro.id], values }]);
  }

  async adjust(entry: EntryView, tokens: TokenView[], game: string): Promise<void> {
    const fields = adjustable(entry.attack!, tokens, game, await this.#zones());
    const given = await askFor(entry.title, fields);
    if (given === null || Object.keys(given).length === 0) return;
    const { target, "no-critical": noCritical, ...keys } = given;
    const spend = noCritical === undefined ? {} : { spend: noCritical ? "none" : "critical" };
    const targets = target ? [String(target)] : [];
    const values = { entry: entry.hit, review: true, ...keys, ...spend };
    await this.run([{ verb: "amend", targets, values }]);
  }

  /** The first is the one that an attack takes unasked. None while the bridge is off. */
  async #zones(): Promise<string[]> {
    const reply = (await this.client?.bridge?.ask({ type: "get-rules" }))?.reply;
    const keys = reply?.kind === "rules" ? verbKeys(reply.catalog, "attack") : [];
    return keys.find(({ id }) => id === "zone")?.enum ?? [];
  }
}

function adjustable(
  { targets = [], values = {} }: Call,
  tokens: TokenView[],
  game: string,
  zones: string[],
): Field[] {
  const asPlayed = (key: string): Field => ({ key, value: String(values[key] ?? "") });
  const names = tokens.filter((token) => token.on_map || token.id === targets[0])
    .sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  const stuns = values.stun ?? (values.qualities as Call["values"])?.["stun-damage"];
  const shared = [
    { key: "target", value: targets[0], choices: new Map(names.map((t) => [t.id, t.name])) },
    asPlayed("damage"),
    { key: "stun", value: Boolean(stuns) },
  ];
  if (game === "d6") return [...shared, asPlayed("resist")];
  const noCritical = { key: "no-critical", value: String(values.spend) === "none" };
  if (tokens.find((token) => token.id === targets[0])?.kind !== "vehicle") {
    return [...shared, noCritical, ...["bonus", "parry", "reflect", "deflect-hits"].map(asPlayed)];
  }
  const choices = new Map(zones.map((zone) => [zone, text(`Zone.${zone}`)]));
  return [...shared, noCritical, asPlayed("bonus"), {
    key: "zone",
    value: String(values.zone ?? zones[0] ?? ""),
    choices,
  }];
}
