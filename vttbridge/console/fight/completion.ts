// What may come next in a command line.

import type { Catalog, Macro, TokenView } from "vttbridge/client/protocol.ts";
import { type Key, keysOf, verbKeys } from "../forms/schema.ts";
import { armsOf } from "../table/tokens.ts";

export interface Completion {
  label: string;
  detail: string;
  /** The whole line, once it is taken. */
  line: string;
}

export interface Vocabulary {
  catalog: Catalog;
  tokens: TokenView[];
  macros: Macro[];
}

type Word = [text: string, detail?: string];

const GROUPS = ["@selected", "@party", "@all"];
const MOST_SHOWN = 8;
const PIECE = /"[^"]*"?|[^\s",=]+/g;

const quoted = (name: string) => /[\s,=]/.test(name) ? `"${name}"` : name;
const plain = (text: string) => text.replaceAll('"', "").toLowerCase();

export function completions(line: string, words: Vocabulary): Completion[] {
  const last = [...line.matchAll(PIECE)].at(-1);
  const typed = last && line.endsWith(last[0]) && last.index + last[0].length === line.length
    ? last[0]
    : "";
  const before = line.slice(0, line.length - typed.length);
  if (line.trim() === "") return [];
  const wanted = plain(typed);
  return candidates(before, words)
    .filter(([text]) => text !== typed)
    .filter(([text]) => plain(text).startsWith(wanted) || plain(text).includes(` ${wanted}`))
    .slice(0, MOST_SHOWN)
    .map(([text, detail = ""]) => ({
      label: text.replaceAll('"', ""),
      detail,
      line: `${before}${text}${text.endsWith("=") ? "" : " "}`,
    }));
}

function candidates(before: string, words: Vocabulary): Word[] {
  const { catalog, macros } = words;
  const [verb, ...rest] = before.toLowerCase().match(PIECE) ?? [];
  const verbs = catalog.verbs.map(({ id, summary }): Word => [id, summary.replaceAll("`", "")]);
  if (verb === undefined) return [...verbs, ["macro", "Presses a macro button."]];
  if (verb === "help") return rest.length ? [] : verbs;
  if (verb === "macro") {
    return rest.length ? [["n="], ["on="]] : macros.map((it) => [it.id, it.label]);
  }

  const keys = keysFor(verb, catalog);
  const open = /([^\s",=]+)=(?:(?:"[^"]*"|[^\s",=]+),\s*)*$/.exec(before)?.[1]?.toLowerCase();
  if (open) return valuesFor(keys.find(({ id }) => id === open), verb, words);
  const unused = keys.filter(({ id }) => !before.toLowerCase().includes(` ${id}=`));
  const wantsName = verb !== "add" && (rest.length === 0 || /,\s*$/.test(before));
  return [...(wantsName ? names(words) : []), ...unused.map(({ id }): Word => [`${id}=`])];
}

function names({ tokens }: Vocabulary): Word[] {
  return [
    ...tokens.map(({ name, kind }): Word => [quoted(name), kind]),
    ...GROUPS.map((group): Word => [group]),
  ];
}

/** Some verbs also take the keys of a kind, of the settings or of another verb. */
function keysFor(verb: string, catalog: Catalog): Key[] {
  const keys = [...verbKeys(catalog, verb)];
  const named = (id: string): Key => ({ id, isRequired: false });
  if (verb === "amend") keys.push(...verbKeys(catalog, "attack"));
  if (verb === "table") keys.push(...keysOf(catalog.settings_schema));
  if (verb === "add" || verb === "set") {
    keys.unshift({ ...named("kind"), enum: catalog.kinds.map(({ id }) => id) });
    keys.push(
      ...catalog.kinds.flatMap((kind) => [...kind.tracks.map(named), ...keysOf(kind.statistics)]),
    );
  }
  keys.push(named("dice"), { ...named("force"), type: "boolean" });
  return keys.filter((key, index) => keys.findIndex(({ id }) => id === key.id) === index);
}

function valuesFor(key: Key | undefined, verb: string, words: Vocabulary): Word[] {
  const { catalog, tokens } = words;
  if (key === undefined) return [];
  if (key.type === "boolean") return [["yes"], ["no"]];
  if (key.enum) return key.enum.map((id) => [id]);
  if (catalog.presentation.token_keys.includes(key.id)) return names(words);
  if (verb === "status" && key.type === "array") {
    return catalog.statuses.map((it) => [it.id, it.summary]);
  }
  const weapons = tokens.flatMap((token) => armsOf(token, catalog.presentation));
  const known = new Map([
    ["skill", Object.keys(catalog.skills)],
    ["critical", tokens.flatMap((token) => token.criticals)],
    ["weapon", weapons.map(({ name }) => quoted(name))],
    ["packs", catalog.shipped_packs.map(({ id }) => id)],
  ]);
  return [...new Set(known.get(key.id))].map((text) => [text]);
}
