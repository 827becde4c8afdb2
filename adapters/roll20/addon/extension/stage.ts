// The self-test on Roll20. Whatever it says in the chat is whispered to the GM.

import type { AddonClient } from "vttbridge/client/addon.ts";
import { Missing } from "vttbridge/client/features.ts";
import type { PoolView, Result } from "vttbridge/client/protocol.ts";
import * as test from "vttbridge/client/self-test/stage.ts";
import { FEATURES } from "../features.ts";
import * as link from "../link.ts";
import type { Card } from "./cards.ts";
import type { ToTab } from "./messages.ts";
import type { ModLink } from "./mod_link.ts";
import { scratchRoll, scratchSheet } from "./scratch_sheets.ts";

/** Those of markers.toml that the story looks for. */
const MARKERS = { disoriented: "half-haze", prone: "back-pain" };
const D6_LEVELS = ["healthy", "stunned", "wounded"];
const PICKER = /@\{target\|[^}]*\}/;

export interface Surroundings {
  mod: ModLink;
  tell(order: ToTab): void;
  versions(): Record<string, string>;
  /** The part of the page's chat that cannot be found, or "". */
  chatLacks(): string;
}

export class Roll20Stage implements test.Stage {
  readonly hasSheets = true;

  #client: AddonClient | null = null;
  #game: test.Script["game"] = "ffg";
  #placed: test.Placed | null = null;
  /** By its label, the command of the newest such button that the page has shown. */
  #buttons: Record<string, string> | null = null;
  /** The bridge's answers to what the Mod has heard. */
  #results: (Result | null)[] = [];

  constructor(private readonly roll20: Surroundings) {}

  versions(): Record<string, string> {
    return this.roll20.versions();
  }

  secrets(): string[] {
    return [this.roll20.mod.secret];
  }

  changed(pieces: string[]): void {
    this.#client?.changed(...pieces);
  }

  async happened({ id, event }: link.Happening): Promise<void> {
    if (this.#client) this.#results.push(await this.#client.event(id, event));
  }

  pageShowed(buttons: Record<string, string>): void {
    this.#buttons = { ...this.#buttons, ...buttons };
  }

  async place({ game, names, statistics }: test.Script): Promise<test.Placed> {
    const { mod } = this.roll20;
    this.#game = game;
    this.#needChat();
    const isLinked = await mod.isLinked();
    this.#need(FEATURES.tokens);
    if (mod.state === "absent") throw new test.Skipped("No Mod answers, and tokens need it.");
    if (!isLinked) throw new Error("The Mod is not this extension's. Copy it from the popup.");
    const characters = Object.values(names).map((name) => ({ name, ...scratchSheet(statistics) }));
    await this.#take({ type: "place", characters });
    const named = (name: string) =>
      test.awaited(
        "the Mod's report of a new token",
        () => mod.ids(true).find((id) => mod.reading(id)?.name === name),
      );
    return this.#placed = {
      attacker: await named(names.attacker),
      target: await named(names.target),
    };
  }

  join(connect: (joining: test.Joining) => AddonClient): void {
    const { mod } = this.roll20;
    this.#client = connect({
      tabletop: {
        ids: () => mod.ids(true),
        read: (ids) => mod.readings(ids),
        write: async (writes) => void await mod.show(writes, [], true),
        showCards: async (cards) => {
          const due = (cards as Card[]).filter((card) => card.fresh);
          await mod.show([], due.flatMap((card) => card.messages), true);
        },
      },
    });
  }

  /** The dice roller speaks to all, so the GM whispers what it would have said. */
  async attack(script: test.Script): Promise<void> {
    await this.#say(`/w gm ${scratchRoll(script)}`, "the Mod's report of a roll in the chat");
    const aim = await this.#button("Pick the target");
    const token = this.#reading(this.#placed!.target).graphics[0]!.id;
    await this.#say(aim.replace(PICKER, token), "the Mod's report of a button's command");
  }

  shown(id: string): test.Shown {
    for (const feature of [FEATURES.bars, FEATURES.markers, FEATURES.tooltip]) this.#need(feature);
    const { graphics: [token], attributes } = this.#reading(id);
    const [bar, markers] = [Number(token?.bars[0]?.value), token?.statusmarkers.split(",")];
    const rows = Object.entries(attributes).filter(([name]) => name.endsWith("-critName"));
    return {
      statuses: Object.entries(MARKERS).flatMap(([id, tag]) => markers?.includes(tag) ? [id] : []),
      ...this.#game === "ffg"
        ? { damage: bar, criticals: rows.map(([, [name]]) => name) }
        : { damage: D6_LEVELS[bar] ?? bar },
    };
  }

  async checkDialog(pool: PoolView, skill: string): Promise<void> {
    const { attributes, character } = this.#reading(this.#placed!.target);
    if (this.#game === "d6") {
      const lost = Number(attributes.WoundMod?.[0] ?? 0);
      if (lost !== -Number(pool.dice)) throw new Error(`The sheet's rolls lose ${lost}D.`);
      return;
    }
    const line = `${link.TRIAL_ROLL} characterID(${character}) label(skill:${skill})`;
    this.roll20.tell({ type: "say", line });
    const { trialRoll = "", isReset } = await this.#take({ type: "inspect" });
    if (!trialRoll.startsWith("!eed")) {
      throw new Missing("the chat message that Mods pass on to each other");
    }
    if (!trialRoll.endsWith(` ${pool.setback}blk`)) throw new Error("The roll got no Setback.");
    if (!isReset) throw new Missing("the FFG dice roller Mod's answer to an amended roll");
  }

  async checkControls(): Promise<void> {
    this.#needChat();
    if (this.#placed === null) {
      this.roll20.tell({ type: "say", line: `/w gm ${test.SCRATCH_NAME}` });
      await test.awaited("a whisper's .message element in the chat", () => this.#buttons);
      return;
    }
    await this.#button("Undo");
    if (!(await this.#take({ type: "inspect" })).tokenActions) {
      throw new Missing("every one of the vb- token actions");
    }
  }

  async undo(): Promise<void> {
    const command = await this.#button("Undo");
    await this.#cause({ type: "press", command }, "the Mod's report of a click on Undo");
  }

  async startTurn(piece: string): Promise<void> {
    this.#need(FEATURES.turns);
    await this.#take({ type: "turn", piece });
  }

  /** A Mod that does not answer clears by itself, when it starts or some minutes later. */
  async clear(): Promise<void> {
    const wasPlaced = this.#placed !== null;
    [this.#client, this.#placed, this.#buttons] = [null, null, null];
    const reply = await this.roll20.mod.ask({ type: "self-test", step: { type: "clear" } });
    this.roll20.tell({ type: "tidy" });
    if (wasPlaced && !reply) throw new Missing("the Mod's answer");
    if (reply && this.roll20.mod.ids(true).length > 0) throw new Error("They are still there.");
  }

  async #take(step: link.TestStep): Promise<link.TestFindings> {
    const findings = (await this.roll20.mod.ask({ type: "self-test", step }))?.findings;
    if (!findings) throw new Missing("the Mod's answer");
    if (findings.obstacle) throw new test.Skipped(findings.obstacle);
    return findings;
  }

  #say(line: string, awaited: string): Promise<void> {
    return this.#cause({ type: "say", line }, awaited);
  }

  /** Has the tab do something that the Mod should hear, and the bridge accept. */
  async #cause(order: ToTab, awaited: string): Promise<void> {
    this.#results = [];
    this.roll20.tell(order);
    const [result] = await test.awaited(awaited, () => this.#results.length > 0 && this.#results);
    if (result?.ok === false) throw new Error(`The bridge refused it: ${result.error}`);
  }

  #button(label: string): Promise<string> {
    return test.awaited(`the button “${label}” in the chat`, () => this.#buttons?.[label]);
  }

  #reading(id: string) {
    const reading = this.roll20.mod.reading(id);
    if (!reading) throw new Error("A scratch token has been deleted.");
    return reading;
  }

  #needChat(): void {
    if (this.roll20.chatLacks()) throw new Missing(this.roll20.chatLacks());
  }

  #need(feature: string): void {
    const what = this.roll20.mod.health?.lacking[feature];
    if (what) throw new Missing(what);
  }
}
