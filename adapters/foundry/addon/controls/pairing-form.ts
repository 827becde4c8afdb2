// The welcome for a GM whose browser is not paired, and the form that pairs it.

import { element, text } from "../dom.ts";

/** Rejects with a reason to show. */
export type Pair = (code: string) => Promise<void>;

export function pairingForm(pair: Pair): HTMLFormElement {
  const code = element("input", { type: "text", autocomplete: "off", required: true });
  const error = element("p", { class: "problem", role: "alert" });
  const form = element(
    "form",
    {},
    element("p", {}, text("Welcome.Text")),
    element("label", {}, text("Pairing.Code"), code),
    element("button", { type: "submit" }, text("Pairing.Pair")),
    error,
  );
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    error.textContent = "";
    try {
      await pair(code.value);
      code.value = "";
    } catch (refusal) {
      const isBlocked = refusal instanceof DOMException && refusal.name === "SecurityError";
      error.textContent = isBlocked ? text("Pairing.Https") : (refusal as Error).message;
    }
  });
  return form;
}
