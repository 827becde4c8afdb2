// The GM's indicator above the list of players. It opens to say what is wrong and what to do.

import type { AddonClient } from "vttbridge/client/addon.ts";
import type { Notice } from "vttbridge/client/protocol.ts";
import type { SelfTest } from "vttbridge/client/self-test/self-test.ts";
import { offerView } from "../chat/card-view.ts";
import { button, type Child, element, notify, redraw, text } from "../dom.ts";
import { featureName, features } from "../features.ts";
import { MODULE, vtt } from "../foundry.ts";
import { clearEffects } from "../sheets/marks.ts";
import { allActors } from "../sheets/roster.ts";
import type { Actions } from "./actions.ts";
import { show } from "./forms.ts";
import { addHotbarMacros } from "./macros.ts";
import { showHelp } from "./menus.ts";
import { type Pair, pairingForm } from "./pairing-form.ts";
import { selfTestView } from "./self-test-view.ts";

export const INDICATOR = `${MODULE}-indicator`;
const NEEDS_PAIRING = ["unpaired", "refused"];
const NOTICES_KEPT = 5;

interface Parts {
  client: AddonClient;
  actions: Actions;
  selfTest: SelfTest;
  pair: Pair;
  /** What the GM should know of sheets that can be read. */
  caveats(): string[];
}

export class Indicator {
  readonly #summary = element("summary");
  readonly #status = element("div");
  readonly #selfTest = element("section", { class: "self-test" });
  readonly #tools = element("div", { class: "buttons" });
  /** It is built once, so that a redraw never loses what is being typed. */
  readonly #pairing: HTMLFormElement;
  readonly #root: HTMLDetailsElement;
  #notices: Notice[] = [];
  #lastFailure = "";
  /** What had the focus, if that was in here. */
  #focused: HTMLElement | null = null;

  constructor(private readonly parts: Parts) {
    this.#pairing = pairingForm(parts.pair);
    const sections = [this.#status, this.#pairing, this.#selfTest, this.#tools];
    const panel = element("div", { class: "panel" }, ...sections);
    this.#root = element("details", { id: INDICATOR }, this.#summary, panel);
  }

  mount(): void {
    for (const type of ["focusin", "pointerdown"]) {
      document.addEventListener(type, ({ target }) => {
        if (!this.#root.contains(target as Node)) this.#focused = null;
        else if (type === "focusin") this.#focused = target as HTMLElement;
      }, { capture: true });
    }
    vtt.Hooks.on("renderPlayers", () => this.#place());
    this.#place();
    this.#root.open = this.parts.client.status.state === "unpaired";
    this.draw();
  }

  open(): void {
    this.#root.open = true;
    this.#summary.focus();
  }

  /** Foundry empties the list of players whenever one comes or goes. */
  #place(): void {
    if (this.#root.isConnected) return;
    const players = document.querySelector("#players");
    features.needs(featureName("Place"), "the element #players", players !== null);
    (players ?? document.body).prepend(this.#root);
    this.#focused?.focus();
  }

  /** A roll that the bridge refused. One with a way past it stays here until it is answered. */
  notice(notice: Notice): void {
    notify("warn", notice.text);
    if (notice.remedy) this.#notices = [...this.#notices, notice].slice(-NOTICES_KEPT);
    this.draw();
  }

  /** A failed write is tried again every few seconds, and need be told only once. */
  failed(error: unknown): void {
    console.error(error);
    const reason = error instanceof Error ? error.message : String(error);
    if (reason !== this.#lastFailure) notify("error", text("Failed", { reason }));
    this.#lastFailure = reason;
  }

  draw(): void {
    const { client, actions, selfTest, caveats } = this.parts;
    const { status, bridge, writing } = client;
    const warnings = [...features.notices, ...caveats()];
    const state = bridge?.connected ? bridge.state : null;
    const problems = state?.tabletop?.problems ?? [];
    const waiting = (state?.offers.length ?? 0) + this.#notices.length;
    const label = state && !writing ? "standby" : status.state;
    this.#root.dataset.state = label;
    redraw(
      this.#summary,
      text(`State.${label}`),
      problems.length > 0 && badge("problem", text("Panel.Unread", { count: problems.length })),
      warnings.length > 0 && badge("problem", text("Panel.Warnings", { count: warnings.length })),
      selfTest.view.offer && badge("waiting", text("SelfTest.Badge")),
      waiting > 0 && badge("waiting", text("Panel.Waiting", { count: waiting })),
    );
    redraw(
      this.#status,
      status.state !== "unpaired" &&
        element("p", {}, state ? text(`Panel.${label}`, { ...state.campaign }) : status.reason),
      ...[...problems, ...warnings].map((problem) => element("p", { class: "problem" }, problem)),
      ...this.#notices.map((notice) => this.#noticeView(notice)),
      ...(state?.offers ?? []).map((offer) => offerView(offer, actions)),
    );
    this.#pairing.hidden = !NEEDS_PAIRING.includes(status.state);
    redraw(
      this.#tools,
      state && button(text("Panel.Hotbar"), () => addHotbarMacros(client.bridge!.state!)),
      !state && button(text("Panel.Clear"), clearAllEffects),
      bridge && button(text("Panel.Forget"), () => this.#forget()),
      button(text("Help.Label"), showHelp),
    );
    redraw(this.#selfTest, ...selfTestView(selfTest));
  }

  async #forget(): Promise<void> {
    const label = text("Panel.Forget");
    if (await show(label, [text("Panel.ForgetWarning")], label)) await this.parts.client.forget();
  }

  #noticeView(notice: Notice): Child {
    const answer = async (allow: boolean) => {
      this.#notices = this.#notices.filter((other) => other !== notice);
      this.draw();
      if (allow) await this.parts.actions.press(notice.remedy!);
    };
    return element(
      "div",
      { class: `${MODULE}-offer`, "data-call": JSON.stringify(notice.remedy!.call) },
      element("p", {}, notice.text),
      element(
        "div",
        { class: "buttons" },
        button(notice.remedy!.label, () => answer(true)),
        button(text("Dismiss"), () => answer(false)),
      ),
    );
  }
}

function badge(kind: string, label: string): HTMLElement {
  return element("span", { class: `badge ${kind}` }, label);
}

async function clearAllEffects(): Promise<void> {
  for (const actor of allActors()) await clearEffects(actor);
  notify("info", text("Panel.Cleared"));
}
