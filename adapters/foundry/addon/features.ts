// What is off in this game, because something of Foundry's or the system's is not as expected.

import { Features } from "vttbridge/client/features.ts";
import { text } from "./dom.ts";
import { Listeners, vtt } from "./foundry.ts";

const KNOWN_FOUNDRY = ["13", "14"];
const LOOK_AGAIN_MS = 3000;

let onChange = (_news: string) => {};

export const features = new Features((news) => onChange(news));

/** The GM's page tells of each. A player's has the same, and keeps quiet. */
export function onFeatureChange(listener: (news: string) => void): void {
  onChange = listener;
}

export const featureName = (key: string) => text(`Feature.${key}`);

export function checkVersions(knownSystems: string[]): void {
  const { version, system } = vtt.game;
  features.checkVersion("Foundry", version, KNOWN_FOUNDRY);
  features.checkVersion(system.id, system.version, knownSystems);
}

/** Replaces the function at a dotted path of the globals. Without one there, the feature is off. */
export function wrap<Method>(feature: string, path: string, around: (own: Method) => Method): void {
  type Holder = Record<string, unknown> | undefined;
  const keys = path.split(".");
  const name = keys.pop()!;
  const holder = keys.reduce((at, key) => at?.[key] as Holder, globalThis as Holder);
  if (typeof holder?.[name] === "function") holder[name] = around(holder[name] as Method);
  else features.off(featureName(feature), `the function ${path}`);
}

/** Does what must call `hook`, if it gives a document. */
export async function expectingHook<T>(feature: string, hook: string, act: () => Promise<T>) {
  const listeners = new Listeners();
  let isHeard = false;
  listeners.on(hook, () => void (isHeard = true));
  const done = await act().finally(() => listeners.stop());
  if (done) features.needs(featureName(feature), `the hook ${hook}`, isHeard);
  return done;
}

/** A hook that is never called gives no sign of itself, so this looks for what it would tell of. */
export function watchHooks(): void {
  const { game, Hooks } = vtt;
  const messages = new Set(game.messages.contents.map(({ id }) => id));
  const rounds = new Map(game.combats.contents.map(({ id, round }) => [id, round]));
  Hooks.on("createChatMessage", ({ id }: { id: string }) => void messages.add(id));
  for (const hook of ["createCombat", "updateCombat"]) {
    Hooks.on(hook, ({ id, round }: { id: string; round: number }) => void rounds.set(id, round));
  }
  setInterval(() => {
    const newest = game.messages.contents.at(-1);
    const isHeard = !newest || messages.has(newest.id);
    features.needs(featureName("Rolls"), "the hook createChatMessage", isHeard);
    const hasMoved = game.combats.some(({ id, round }) => (rounds.get(id) ?? round) !== round);
    features.needs(featureName("Turns"), "the hook updateCombat", !hasMoved);
  }, LOOK_AGAIN_MS);
}
