// The self-test's story, which is the same on every platform.

import type { AddonClient } from "../addon.ts";
import type { Call, TokenView } from "../protocol.ts";
import type { TableState } from "../state.ts";
import {
  type Joining,
  type Placed,
  type Role,
  type Script,
  type Shown,
  Skipped,
  soon,
  type Stage,
} from "./stage.ts";

export interface Step {
  title: string;
  /** The step that must have passed, for this one to mean anything. */
  after?: Step;
  play(): Promise<void>;
}

/** What the script's hit does, on the scratch table's fixed dice. */
const OUTCOMES = {
  ffg: { track: "wounds", unhurt: 0, hurt: 6, status: "disoriented", skill: "athletics" },
  d6: { track: "level", unhurt: "healthy", hurt: "wounded", status: "prone", skill: "dodge" },
};
const RESISTANCE = 10;

export class Story {
  #client: AddonClient | null = null;
  #placed: Placed = { attacker: "", target: "" };
  readonly #expected;

  constructor(
    private readonly stage: Stage,
    private readonly script: Script,
    private readonly connect: (joining: Joining) => AddonClient,
  ) {
    this.#expected = OUTCOMES[script.game];
  }

  steps(): Step[] {
    const step = (title: string, play: () => Promise<void>, after?: Step) => (
      { title, play, after }
    );
    const tokens = step("Scratch tokens are read", () => this.#place());
    const roll = step("A roll reaches the bridge", () => this.#roll(), tokens);
    const harm = this.script.game === "ffg" ? "a critical" : "a wound";
    const critical = step(`It causes ${harm}`, () => this.#checkHarm(), roll);
    const icon = step("The token shows it, with its icon", () => this.#checkShown(), critical);
    return [
      tokens,
      roll,
      critical,
      icon,
      step("The next roll has the penalty", () => this.#checkDialog(), critical),
      step("The controls are visible", () => this.stage.checkControls()),
      step("Undo takes it back", () => this.#undo(), icon),
      step("The turn is followed", () => this.#takeTurns(), tokens),
    ];
  }

  /** The scratch table ends with its socket. A write that is under way must not outlast the tidying. */
  async end(): Promise<void> {
    let isSettled = this.#client === null;
    this.#client?.stop();
    void this.#client?.settled().then(() => isSettled = true);
    await soon(() => isSettled);
  }

  async #place(): Promise<void> {
    this.#placed = await this.stage.place(this.script);
    this.stage.join((joining) => this.#client = this.connect(this.#confined(joining)));
    await soon(() => !["unpaired", "connecting"].includes(this.#client?.status.state ?? ""));
    await this.#until(
      () => this.#token("attacker") && this.#token("target"),
      () => ["The bridge did not get the scratch tokens.", ...this.#problems].join(" "),
    );
    for (const role of ["attacker", "target"] as const) {
      const token = this.#token(role)!, { statistics } = this.script;
      if (this.stage.hasSheets) checkStatistics(token, statistics);
      else await this.#do({ verb: "set", targets: [token.id], values: statistics });
    }
  }

  #confined({ tabletop, ...listeners }: Joining): Joining {
    const isPlaced = (id: string) => Object.values(this.#placed).includes(id);
    return {
      ...listeners,
      tabletop: {
        ids: async () => (await tabletop.ids()).filter(isPlaced),
        read: (ids) => tabletop.read(ids.filter(isPlaced)),
        write: (writes) => tabletop.write(writes),
        showCards: (cards) => tabletop.showCards(cards),
      },
    };
  }

  async #roll(): Promise<void> {
    await this.stage.attack(this.script);
    const resistance = () =>
      this.#state.offers.filter((offer) => offer.skills.includes("resistance"))
        .flatMap((offer) => offer.options).find((option) => option.asks.includes("total"));
    await this.#until(
      () => resistance() || this.#state.entries.some((entry) => entry.attack),
      () => {
        const asked = this.#state.offers.map((offer) => `The bridge asks: ${offer.prompt}`);
        return ["The roll was made, and no hit came of it.", ...asked].join(" ");
      },
    );
    const call = resistance()?.call;
    if (call) await this.#do({ ...call, values: { ...call.values, total: RESISTANCE } });
  }

  async #checkHarm(): Promise<void> {
    const { track, hurt, status } = this.#expected;
    const target = () => this.#token("target");
    await this.#until(
      () => target()?.[track] === hurt && target()?.statuses.includes(status),
      () =>
        `The hit should leave ${track} ${hurt} and ${status}. It left ${track} ` +
        `${target()?.[track]} and ${listed(target()?.statuses ?? [])}, so the roll was misread.`,
    );
  }

  #checkShown(): Promise<void> {
    const criticals = this.#token("target")?.injuries.map((injury) => injury.name) ?? [];
    return this.#shows(this.#expected.hurt, criticals, true);
  }

  async #shows(damage: number | string, criticals: string[], hasIcon: boolean): Promise<void> {
    const { track, status } = this.#expected;
    const faultsOf = (shown: Shown) =>
      [
        (shown.damage ?? damage) !== damage &&
        `It shows ${track} ${shown.damage} in place of ${damage}.`,
        listed(shown.criticals ?? criticals) !== listed(criticals) &&
        `Its criticals are ${listed(shown.criticals ?? [])} in place of ${listed(criticals)}.`,
        shown.statuses.includes(status) !== hasIcon &&
        `The icon for ${status} is ${hasIcon ? "missing" : "still there"}.`,
      ].filter(Boolean).join(" ");
    let faults = "";
    await this.#until(
      async () => !(faults = faultsOf(await this.stage.shown(this.#placed.target))),
      () => faults,
    );
  }

  async #checkDialog(): Promise<void> {
    if (!this.stage.checkDialog) throw new Skipped("This tabletop has no roll dialog.");
    const { skill } = this.#expected;
    const pool = this.#token("target")?.pools[skill];
    if (!pool) throw new Error("The bridge gives the target no penalty.");
    await this.stage.checkDialog(pool, skill);
  }

  async #undo(): Promise<void> {
    const { track, unhurt } = this.#expected;
    const hit = this.#state.entries.findLast((entry) => entry.attack && !entry.undone);
    if (this.stage.undo) await this.stage.undo();
    else await this.#do({ verb: "undo", targets: [], values: { entry: hit?.number } });
    await this.#until(
      () => this.#token("target")?.[track] === unhurt,
      () => "The undo did not reach the bridge.",
    );
    await this.#shows(unhurt, [], false);
  }

  async #takeTurns(): Promise<void> {
    for (const role of ["attacker", "target"] as const) {
      await this.stage.startTurn(this.#placed[role]);
      await this.#until(
        () => this.#state.table.turn === this.#token(role)?.id,
        () => `The tracker moved to the ${role}, and the bridge did not hear of it.`,
      );
    }
  }

  get #state(): TableState {
    const bridge = this.#client?.bridge;
    if (bridge?.connected && bridge.state) return bridge.state;
    throw new Error(`The connection to the bridge was lost. ${bridge?.status.reason ?? ""}`);
  }

  get #problems(): string[] {
    return this.#state.tabletop?.problems ?? [];
  }

  #token(role: Role): TokenView | undefined {
    return this.#state.tokens.find((token) => token.name === this.script.names[role]);
  }

  async #do(call: Call): Promise<void> {
    const result = await this.#client?.bridge?.command([call]);
    if (!result?.ok) throw new Error(`The bridge refused \`${call.verb}\`: ${result?.error}`);
  }

  async #until(holds: () => unknown, otherwise: () => string): Promise<void> {
    if (!await soon(holds)) throw new Error(otherwise());
  }
}

function checkStatistics(token: TokenView, statistics: Script["statistics"]): void {
  const wrong = Object.entries(statistics).filter(([key, value]) => token[key] !== value)
    .map(([key, value]) => `${key} ${token[key]} in place of ${value}`);
  if (wrong.length > 0) throw new Error(`A scratch sheet was read with ${listed(wrong)}.`);
}

function listed(words: string[]): string {
  return words.join(", ") || "none";
}
