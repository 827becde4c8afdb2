// The self-test in the indicator's panel: its offer, its steps and its report.

import type { SelfTest } from "vttbridge/client/self-test/self-test.ts";
import { button, type Child, element, notify, text } from "../dom.ts";
import { vtt } from "../foundry.ts";

const SIGNS = { passed: "✓", failed: "✗", skipped: "–" };

export function selfTestView(selfTest: SelfTest): Child[] {
  const { canRun, isRunning, offer, steps, summary, report } = selfTest.view;
  const status = isRunning ? text("SelfTest.Running") : summary || offer;
  const lines = steps.map(({ title, outcome, detail }) =>
    element(
      "li",
      { class: outcome },
      `${SIGNS[outcome]} ${title}`,
      detail && element("small", {}, detail),
    )
  );
  async function copy(): Promise<void> {
    await vtt.game.clipboard.copyPlainText(selfTest.view.report);
    notify("info", text("SelfTest.Copied"));
  }
  return [
    status && element("p", { role: "status" }, status),
    lines.length > 0 && element("ul", {}, ...lines),
    element(
      "div",
      { class: "buttons" },
      report && button(text("SelfTest.Copy"), copy),
      canRun && button(text("SelfTest.Run"), () => selfTest.run()),
      offer && button(text("SelfTest.NotNow"), () => selfTest.dismiss()),
      report && button(text("Close"), () => selfTest.dismiss()),
    ),
  ];
}
