// The real OpenD6 Space system, from the folder that the test was given: its data models, what it
// derives, and what its hooks do. Its sheets and dialogs are not drawn, so rolls are posted for it.

import { loadSystem } from "../../api/system.js";
import { sharedActions } from "./actions.js";

export const translations = await loadSystem(({ version }) => ({ migrationVersion: version }));

// It needs the module socketlib, whose calls here all run in the caller's own browser.
const handlers = {};
globalThis.socketlib = {
  registerSystem: () => ({
    register: (name, handler) => void (handlers[name] = handler),
    executeAsGM: (name, ...given) => handlers[name](...given),
    executeForOthers() {},
  }),
};
Hooks.once("init", () => Hooks.callAll("socketlib.ready"));

export const actions = { ...sharedActions, wipeStatuses() {} };
