// Keys that act while nobody is typing.

import { useLayoutEffect, useRef } from "preact/hooks";

/** A list among `.takes-shortcuts` finds a name by its letters only while it is open. */
const TYPING = "input:not([type=checkbox], [type=radio]), textarea, select:not(.takes-shortcuts *)";

/** As a macro stores it: `D`, `Shift+D`, `Ctrl+Alt+1`. Empty for a modifier alone. */
export function shortcutOf(event: KeyboardEvent): string {
  if (["Shift", "Control", "Alt", "Meta"].includes(event.key)) return "";
  const isLetter = /^\p{L}$/u.test(event.key);
  return [
    (event.ctrlKey || event.metaKey) && "Ctrl",
    event.altKey && "Alt",
    // A symbol's key already says whether Shift was down.
    event.shiftKey && (isLetter || event.key.length > 1) && "Shift",
    isLetter ? event.key.toUpperCase() : event.key,
  ].filter(Boolean).join("+");
}

/** A shortcut that `yields` gives way to a macro with the same keys. */
export function useShortcuts(
  actions: Record<string, () => unknown>,
  { yields = false } = {},
): void {
  const latest = useRef(actions);
  latest.current = actions;
  useLayoutEffect(() => {
    function press(event: KeyboardEvent) {
      if (event.repeat || event.defaultPrevented || document.querySelector("dialog[open]")) return;
      if (event.target instanceof HTMLElement && event.target.matches(TYPING)) {
        if (event.key === "Escape") event.target.blur();
        return;
      }
      const pressed = shortcutOf(event).toLowerCase();
      const found = Object.entries(latest.current).find(([keys]) =>
        keys && keys.toLowerCase() === pressed
      );
      if (!found) return;
      event.preventDefault();
      found[1]();
    }
    // A key bubbles through the document before it reaches the window.
    const listening = new AbortController();
    if (yields) window.addEventListener("keydown", press, { signal: listening.signal });
    else document.addEventListener("keydown", press, { signal: listening.signal });
    return () => listening.abort();
  }, []);
}
