// `foundry.utils`, and what Foundry adds to JavaScript's own classes.

import { fromUuidSync } from "../core/document.js";
import { clone, deepClone, getProperty, isPlain, setProperty } from "../core/utils.js";

function expandObject(data) {
  if (!isPlain(data)) return Array.isArray(data) ? data.map(expandObject) : data;
  const expanded = {};
  for (const [path, value] of Object.entries(data)) {
    setProperty(expanded, path, expandObject(value));
  }
  return expanded;
}

function flattenObject(data) {
  return Object.fromEntries(
    Object.entries(data).flatMap(([key, value]) =>
      isPlain(value) && !isEmpty(value)
        ? Object.entries(flattenObject(value)).map(([path, leaf]) => [`${key}.${path}`, leaf])
        : [[key, value]]
    ),
  );
}

export function mergeObject(original, other = {}, { inplace = true, overwrite = true } = {}) {
  const target = inplace ? original : deepClone(original);
  for (const [key, value] of Object.entries(expandObject(other))) {
    if (isPlain(value) && isPlain(target[key])) mergeObject(target[key], value, { overwrite });
    else if (overwrite || !(key in target)) target[key] = value;
  }
  return target;
}

function debounce(act, milliseconds) {
  let timer;
  return (...given) => {
    clearTimeout(timer);
    timer = setTimeout(act, milliseconds, ...given);
  };
}

const isEmpty = (object) => Object.keys(object ?? {}).length === 0;

export const helpers = {
  debounce,
  deepClone,
  duplicate: clone,
  escapeHTML: (text) => Handlebars.escapeExpression(text),
  expandObject,
  flattenObject,
  fromUuid: (uuid) => Promise.resolve(fromUuidSync(uuid)),
  hasProperty: (object, path) => getProperty(object, path) !== undefined,
  isEmpty,
  isNewerVersion: (a, b) => String(a).localeCompare(String(b), "en", { numeric: true }) > 0,
  mergeObject,
};

const define = (holder, name, value) => Object.defineProperty(holder, name, { value });

define(String.prototype, "capitalize", function () {
  return this.charAt(0).toUpperCase() + this.slice(1);
});
define(Array.prototype, "filterJoin", function (separator) {
  return this.filter(Boolean).join(separator);
});
define(Number, "isNumeric", (value) => value !== null && value !== "" && !Number.isNaN(+value));
define(Math, "clamp", (value, least, most) => Math.min(most, Math.max(least, value)));
