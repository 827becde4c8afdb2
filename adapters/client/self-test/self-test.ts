// Running the self-test: when it is offered, each step's result, and tidying up after it.

import type { AddonClient } from "../addon.ts";
import type { Features } from "../features.ts";
import type { Stored } from "../storage.ts";
import { type Finding, NEVER_REACHED, reportOf, summaryOf } from "./report.ts";
import { type Joining, PATIENCE_MS, type Script, SCRIPTS, Skipped, type Stage } from "./stage.ts";
import { type Step, Story } from "./story.ts";

export interface SelfTestOptions {
  /** The real campaign's. */
  client: AddonClient;
  stage: Stage;
  features: Features;
  /** Told when `view` has changed. */
  onChange(): void;
}

/** Plain JSON, so that it can cross to a popup. */
export interface SelfTestView {
  canRun: boolean;
  isRunning: boolean;
  /** Why to run it now, or "". */
  offer: string;
  steps: Finding[];
  /** These two are "" until a run has ended. */
  summary: string;
  report: string;
}

const WHAT_IT_DOES = "It plays a hit on two scratch tokens, and players see nothing of it.";
/** For a step that waits on a promise which the tabletop never settles. */
const LONGEST_STEP_MS = 6 * PATIENCE_MS;

export class SelfTest {
  #isRunning = false;
  #offer = "";
  #findings: Finding[] = [];
  #report = "";
  /** What went wrong out of a step's sight: a write that failed, or an event that was refused. */
  readonly #mishaps = new Set<string>();
  #noticesBefore: string[] = [];
  /** Whether the tabletop may hold scratch things. */
  readonly #isUntidy: Stored<boolean>;

  constructor(private readonly options: SelfTestOptions) {
    this.#isUntidy = options.client.stored("self-test-untidy", false);
  }

  get view(): SelfTestView {
    const canRun = !this.#isRunning && this.options.client.status.state === "connected";
    return {
      canRun,
      isRunning: this.#isRunning,
      offer: canRun ? this.#offer : "",
      steps: [...this.#findings],
      summary: this.#report && summaryOf(this.#findings),
      report: this.#report,
    };
  }

  /** Removes what a run left when its page was closed. If that fails, the next start tries too. */
  async start(): Promise<void> {
    if (!this.#isRunning && await this.#isUntidy.get()) await this.#tidy().catch(console.error);
    await this.refresh();
  }

  /** Call it when the connection, or the tabletop's version, may have changed. */
  async refresh(): Promise<void> {
    const pairing = await this.options.client.pairing.get();
    const offer = !pairing || pairing.testedOn === this.#versions
      ? ""
      : pairing.testedOn === undefined
      ? `Run the self-test, to see that all works in this game. ${WHAT_IT_DOES}`
      : `The tabletop's version has changed, so run the self-test again. ${WHAT_IT_DOES}`;
    if (offer === this.#offer) return;
    this.#offer = offer;
    this.options.onChange();
  }

  /** Puts away the offer, and the last run's result. */
  async dismiss(): Promise<void> {
    if (this.#isRunning) return;
    [this.#findings, this.#report] = [[], ""];
    await this.#noteOffered();
    this.options.onChange();
  }

  async run(): Promise<void> {
    const { client, stage, features, onChange } = this.options;
    if (!this.view.canRun) return;
    const script = SCRIPTS[client.bridge?.state?.table.system as Script["game"]];
    [this.#isRunning, this.#findings, this.#report] = [true, [], ""];
    onChange();
    try {
      await this.#play(new Story(stage, script, (joining) => this.#connect(joining)));
      const { platform } = client.addon, { notices } = features, findings = this.#findings;
      const facts = { platform, game: script.game, versions: stage.versions(), notices, findings };
      this.#report = reportOf(facts, this.#secrets());
      await this.#noteOffered();
    } finally {
      this.#isRunning = false;
      onChange();
    }
  }

  async #play(story: Story): Promise<void> {
    await this.options.stage.clear().catch(console.error);
    await this.#isUntidy.change(() => true);
    this.#noticesBefore = this.options.features.notices;
    const passed = new Set<Step>();
    for (const step of story.steps()) {
      const finding = step.after && !passed.has(step.after)
        ? { title: step.title, outcome: "skipped" as const, detail: NEVER_REACHED }
        : await this.#findingOf(step);
      if (finding.outcome === "passed") passed.add(step);
      this.#findings.push(finding);
      this.options.onChange();
    }
    await story.end();
    const tidying = { title: "The scratch tokens are removed", play: () => this.#tidy() };
    this.#findings.push(await this.#findingOf(tidying));
  }

  async #findingOf({ title, play }: Step): Promise<Finding> {
    const { promise: tooLate, reject } = Promise.withResolvers<void>();
    const timer = setTimeout(reject, LONGEST_STEP_MS, new Error("The tabletop did not answer."));
    try {
      await Promise.race([play(), tooLate]);
      return { title, outcome: "passed", detail: "" };
    } catch (error) {
      if (error instanceof Skipped) return { title, outcome: "skipped", detail: error.message };
      const lately = this.options.features.notices.filter((it) =>
        !this.#noticesBefore.includes(it)
      );
      const detail = [...new Set([messageOf(error), ...this.#mishaps, ...lately])].join(" ");
      this.#mishaps.clear();
      return { title, outcome: "failed", detail };
    } finally {
      clearTimeout(timer);
    }
  }

  #connect({ tabletop, onChange, onMessage }: Joining): AddonClient {
    this.#mishaps.clear();
    return this.options.client.onScratchTable({
      tabletop,
      onChange,
      onMessage: (message) => {
        if (message.type === "notice") this.#mishaps.add(message.text);
        onMessage?.(message);
      },
      onError: (error) => this.#mishaps.add(messageOf(error)),
    });
  }

  async #tidy(): Promise<void> {
    await this.options.stage.clear();
    await this.#isUntidy.change(() => false);
  }

  get #versions(): string {
    return JSON.stringify(this.options.stage.versions());
  }

  async #noteOffered(): Promise<void> {
    const testedOn = this.#versions;
    await this.options.client.pairing.change((pairing) => pairing && { ...pairing, testedOn });
    await this.refresh();
  }

  #secrets(): string[] {
    const { client: { addon, bridge }, stage } = this.options;
    const state = bridge?.state;
    return [
      addon.world,
      addon.world_name ?? "",
      bridge ? new URL(bridge.address).hostname : "",
      ...state ? [state.campaign, ...state.tokens].map(({ name }) => name) : [],
      ...stage.secrets?.() ?? [],
    ];
  }
}

function messageOf(error: unknown): string {
  const { message: own, name } = Object(error);
  const message = String(own ?? name ?? error).trim();
  return /[.!?]$/.test(message) ? message : `${message}.`;
}
