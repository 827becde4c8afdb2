// State that outlasts its component, so that a look at another page loses nothing.

import { useState } from "preact/hooks";

type State<Value> = [Value, (value: Value) => void];

const kept = new Map<string, unknown>();
const unsent = new Set<string>();

/** It lasts until the tab is reloaded or closed. */
export function useKept<Value>(name: string, initial: Value): State<Value> {
  const [, setSeen] = useState({});
  const value = kept.has(name) ? kept.get(name) as Value : initial;
  return [value, (next) => (kept.set(name, next), setSeen({}))];
}

/** For what took work, or real dice. While there is any, the browser asks before it leaves the page. */
export function useDraft<Value>(name: string, empty: Value): State<Value> {
  const [value, setValue] = useKept(name, empty);
  return [value, (next) => {
    if (JSON.stringify(next) === JSON.stringify(empty)) unsent.delete(name);
    else unsent.add(name);
    setValue(next);
  }];
}

export const hasDrafts = () => unsent.size > 0;

export function askBeforeLeaving(event: BeforeUnloadEvent): void {
  if (hasDrafts()) event.preventDefault();
}

export function reloadWithoutAsking(): void {
  unsent.clear();
  location.reload();
}
