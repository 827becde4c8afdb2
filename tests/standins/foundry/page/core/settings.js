// Settings: `client` ones live in this browser, `world` ones are readable by every user.

import { commit } from "./network.js";
import { clone, Hooks } from "./utils.js";

const registered = new Map();
const stored = new Map();

function lookUp(key) {
  if (!registered.has(key)) throw new Error(`"${key}" is not a registered game setting`);
  return registered.get(key);
}

export const settings = {
  settings: registered,
  menus: new Map(),

  register(namespace, key, config) {
    registered.set(`${namespace}.${key}`, { ...config, namespace, key });
  },

  registerMenu(namespace, key, config) {
    const bases = [foundry.applications.api.ApplicationV2, globalThis.FormApplication];
    if (!bases.some((base) => base && config.type?.prototype instanceof base)) {
      throw new Error("You must provide a menu type that is a FormApplication or ApplicationV2");
    }
    settings.menus.set(`${namespace}.${key}`, { ...config, namespace, key });
  },

  get(scope, name) {
    const key = `${scope}.${name}`;
    const config = lookUp(key);
    const value = config.scope === "client"
      ? JSON.parse(localStorage.getItem(key))
      : stored.get(key);
    return clone(value ?? config.default);
  },

  async set(scope, name, value) {
    const key = `${scope}.${name}`;
    const config = lookUp(key);
    if (config.scope === "client") {
      localStorage.setItem(key, JSON.stringify(value));
      config.onChange?.(value);
    } else if (!game.user.isGM) {
      throw new Error(`User ${game.user.name} lacks permission to update Setting ${key}`);
    } else await commit({ type: "Setting", key, value });
    return value;
  },
};

export function applySetting({ key, value }, { silent }) {
  const hook = stored.has(key) ? "updateSetting" : "createSetting";
  stored.set(key, value);
  if (silent) return;
  registered.get(key)?.onChange?.(value);
  Hooks.callAll(hook, { key, value });
}
