// The helpers that decide how Foundry treats data: dotted keys expand and objects merge.

export const isPlain = (value) => value?.constructor === Object;
export const clone = (value) => value === undefined ? value : JSON.parse(JSON.stringify(value));
/** Copies plain objects and arrays, and keeps anything else as it is. */
export function deepClone(value) {
  if (Array.isArray(value)) return value.map(deepClone);
  if (!isPlain(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, deepClone(each)]));
}

export const getProperty = (object, path) => path.split(".").reduce((o, key) => o?.[key], object);

export function setProperty(object, path, value) {
  const keys = path.split(".");
  const last = keys.pop();
  keys.reduce((o, key) => o[key] ??= {}, object)[last] = value;
}

export function expand(data) {
  if (!isPlain(data)) return data;
  const expanded = {};
  for (const [path, value] of Object.entries(data)) {
    const branch = {};
    setProperty(branch, path, expand(value));
    merge(expanded, branch, { deletions: false });
  }
  return expanded;
}

export function merge(target, changes, { deletions = true } = {}) {
  for (const [key, value] of Object.entries(changes)) {
    if (deletions && key.startsWith("-=")) delete target[key.slice(2)];
    else if (isPlain(value)) {
      target[key] = merge(isPlain(target[key]) ? target[key] : {}, value, { deletions });
    } else target[key] = clone(value);
  }
  return target;
}

/** The part of `changes` that differs from `source`. An update with none is never sent. */
export function difference(source, changes) {
  const changed = {};
  for (const [key, value] of Object.entries(changes)) {
    if (key.startsWith("-=")) {
      if (key.slice(2) in source) changed[key] = null;
    } else if (isPlain(value) && isPlain(source[key])) {
      const inner = difference(source[key], value);
      if (Object.keys(inner).length) changed[key] = inner;
    } else if (JSON.stringify(value) !== JSON.stringify(source[key])) changed[key] = value;
  }
  return changed;
}

export const randomID = () => crypto.randomUUID().replaceAll("-", "").slice(0, 16);

/** A Map that iterates over its values. */
export class Collection extends Map {
  [Symbol.iterator]() {
    return this.values();
  }
  get contents() {
    return [...this.values()];
  }
  find(test) {
    return this.contents.find(test);
  }
  filter(test) {
    return this.contents.filter(test);
  }
  some(test) {
    return this.contents.some(test);
  }
  getName(name) {
    return this.find((each) => each.name === name);
  }
  reduce(step, first) {
    return this.contents.reduce(step, first);
  }
  toJSON() {
    return this.contents;
  }
  map(transform) {
    return this.contents.map(transform);
  }
}

const listeners = new Map();
/** For tests: the hooks that a later Foundry has dropped or renamed. */
export const droppedHooks = new Set();
const heard = (name) => droppedHooks.has(name) ? [] : listeners.get(name) ?? [];

function invoke(listener, args) {
  try {
    const result = listener.call(listener, ...args);
    return result instanceof Promise ? result.catch(console.error) : result;
  } catch (error) {
    console.error(error);
  }
}

/** Listeners run in order of registration, and nobody awaits an async one. */
export const Hooks = {
  on(name, listener) {
    listeners.set(name, [...listeners.get(name) ?? [], listener]);
    return listener;
  },
  off(name, listener) {
    listeners.set(name, (listeners.get(name) ?? []).filter((other) => other !== listener));
  },
  get events() {
    return Object.fromEntries(
      [...listeners].map(([name, all]) => [name, all.map((fn) => ({ fn }))]),
    );
  },
  once(name, listener) {
    const wrapper = (...args) => {
      Hooks.off(name, wrapper);
      return listener.call(listener, ...args);
    };
    Hooks.on(name, wrapper);
  },
  call: (name, ...args) => heard(name).every((listener) => invoke(listener, args) !== false),
  callAll: (name, ...args) => void callAll(name, ...args),
};

/** The stand-in's own: gives what the listeners returned. */
export const callAll = (name, ...args) => heard(name).map((listener) => invoke(listener, args));
