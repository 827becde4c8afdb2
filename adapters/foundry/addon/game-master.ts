// What runs only in a GM's browser: the connection to the bridge, and all that feeds it.

import { AddonClient } from "vttbridge/client/addon.ts";
import type { BridgeMessage } from "vttbridge/client/protocol.ts";
import { SelfTest } from "vttbridge/client/self-test/self-test.ts";
import { Queue } from "vttbridge/client/storage.ts";
import { CardView } from "./chat/card-view.ts";
import { type Posting, showCards } from "./chat/cards.ts";
import { Commands, selection } from "./commands.ts";
import { Actions } from "./controls/actions.ts";
import { Indicator } from "./controls/indicator.ts";
import { notify } from "./dom.ts";
import { Events } from "./events.ts";
import { checkVersions, features, onFeatureChange, watchHooks } from "./features.ts";
import { isForSelfTest, Listeners, vtt } from "./foundry.ts";
import { followClock, lastCard } from "./progress.ts";
import { REHEARSALS } from "./self-test/rehearsal.ts";
import { FoundryStage } from "./self-test/stage.ts";
import type { Roster } from "./sheets/roster.ts";
import { Sheets } from "./sheets/sheets.ts";
import { watchSheets } from "./sheets/watch.ts";
import type { GameSystem } from "./systems/system.ts";
import { Tables } from "./tables.ts";

export class GameMaster {
  readonly client: AddonClient;
  readonly tables: Tables;
  readonly cards: CardView;
  readonly indicator: Indicator;

  readonly #sheets: Sheets;
  readonly #events: Events;
  readonly #selfTest: SelfTest;
  readonly #clock = new Queue();
  #firstWelcome: Promise<void> | null = null;
  readonly #failed = (error: unknown) => this.indicator.failed(error);
  readonly #draw = () => this.indicator.draw();

  constructor(private readonly system: GameSystem, roster: Roster) {
    const { id, title } = vtt.game.world;
    const sheets = this.#sheets = new Sheets(system, roster, () => this.#campaign, this.#draw);
    const client = this.client = new AddonClient({
      identity: { platform: "foundry", world: id, world_name: title, system: system.game },
      tabletop: {
        // Its answer comes down the socket behind every change that the server has sent.
        catchUp: () => vtt.game.time.sync(),
        ids: () => sheets.ids(),
        read: (ids) => sheets.read(ids),
        write: (writes) => sheets.write(writes),
        showCards: (cards) => this.#showCards(cards as Posting[]),
      },
      onChange: () => this.#connectionChanged(),
      onMessage: (message) => this.#receive(message),
      onError: this.#failed,
    });
    const actions = new Actions(new Commands(client, roster), client);
    const tables = this.tables = new Tables({ actions, state: () => client.bridge?.state ?? null });
    const cards = this.cards = new CardView(tables);
    const rehearsal = REHEARSALS[system.game];
    const stage = new FoundryStage({ system, rehearsal, roster, tables, cards });
    const selfTest = this.#selfTest = new SelfTest({
      client,
      stage,
      features,
      onChange: this.#draw,
    });
    this.#events = new Events(client, system, roster, this.#failed);
    this.indicator = new Indicator({
      client,
      actions,
      selfTest,
      caveats: () => sheets.caveats,
      pair: async (code) => {
        await this.#events.startFromNow();
        await client.pair(code);
      },
    });
    onFeatureChange((news) => {
      if (news) notify("warn", news);
      this.#draw();
    });
  }

  async start(): Promise<void> {
    const listeners = new Listeners();
    checkVersions(this.system.knownVersions);
    watchHooks();
    await this.system.prepare?.();
    // Events come first, so that a deleted icon is not drawn again before the bridge hears why.
    this.#events.listen(listeners);
    watchSheets(listeners, this.client, this.#sheets, this.#failed);
    for (const hook of ["controlToken", "targetToken"]) listeners.on(hook, () => this.#select());
    await this.client.start();
    if (this.client.bridge) this.#events.forwardOldRolls();
    this.indicator.mount();
    await this.#selfTest.start();
  }

  #select(): void {
    const { scene } = vtt.canvas;
    if (scene && !isForSelfTest(scene)) {
      this.client.bridge?.send({ type: "select", ...selection() });
    }
  }

  get #campaign(): string {
    return this.client.bridge?.state?.campaign.id ?? "";
  }

  #connectionChanged(): void {
    this.#draw();
    this.#selfTest.refresh().catch(this.#failed);
    this.#events.catchUp();
    this.#clock.add(async () => {
      const state = this.client.bridge?.state;
      if (state && this.client.writing) await followClock(state.campaign.id, state.table.minute);
    }).catch(this.#failed);
  }

  #receive(message: BridgeMessage): void {
    if (message.type === "notice") this.indicator.notice(message);
    if (message.type === "welcome" || message.type === "update") this.cards.refresh();
    // What a campaign did before it met this world gets no cards.
    if (message.type === "welcome" && lastCard.get(message.campaign.id) === null) {
      this.#firstWelcome = lastCard.set(message.campaign.id, message.revision).catch(this.#failed);
    }
  }

  async #showCards(cards: Posting[]): Promise<void> {
    await this.#firstWelcome;
    await showCards(cards, this.#campaign);
  }
}
