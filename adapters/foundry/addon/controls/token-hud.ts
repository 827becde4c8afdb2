// Below a token's HUD: its statuses, what it can do now, and the GM's macros.

import type { TokenAction } from "vttbridge/client/protocol.ts";
import { button, type Child, element, iconPath, plain, redraw, text } from "../dom.ts";
import { type ActiveEffect, type Actor, MODULE, type Token, vtt } from "../foundry.ts";
import { ownEffects, statusOf } from "../sheets/marks.ts";
import type { Table, Tables } from "../tables.ts";

export const HUD = `${MODULE}-hud`;

interface Possible {
  note: string;
  actions: TokenAction[];
}

function iconButton(src: string, label: string, act: () => unknown): HTMLButtonElement {
  const node = button(element("img", { src, alt: "" }), act);
  node.ariaLabel = label;
  // Unlike `data-tooltip`, this is never read as HTML.
  node.dataset.tooltipText = label;
  return node;
}

const row = (kind: string, buttons: Child[]) =>
  buttons.length > 0 && element("div", { class: kind }, ...buttons);

/** Foundry draws a token's icons with no tooltip, so the HUD says what each one is. */
function statusRow(actor: Actor): Child {
  const statusButton = (effect: ActiveEffect) => {
    const label = text("Hud.Status", { name: effect.name, summary: plain(effect.description) });
    return iconButton(effect.img ?? iconPath(), label, () => effect.delete());
  };
  return row("statuses", ownEffects(actor).filter(statusOf).map(statusButton));
}

class Hud {
  readonly #statuses = element("section");
  readonly #possible = element("section");
  readonly root: HTMLElement;

  constructor(readonly actor: Actor, private readonly table: Table) {
    const macros = (table.state()?.macros ?? []).map((macro) =>
      iconButton(iconPath(macro.icon), macro.label, () => table.actions.macro(macro))
    );
    const rows = [this.#statuses, this.#possible, row("macros", macros)];
    this.root = element("div", { class: HUD }, ...rows);
  }

  async draw(): Promise<void> {
    redraw(this.#statuses, statusRow(this.actor));
    const call = { verb: "actions", targets: [this.actor.uuid], values: {} };
    const answer = await this.table.actions.commands.send([call]);
    const { note = "", actions = [] } = answer.result as Partial<Possible>;
    const buttons = actions.map((action) => this.#actionButton(action));
    redraw(this.#possible, row("actions", [...buttons, ...note ? [element("p", {}, note)] : []]));
  }

  #actionButton(action: TokenAction): Child {
    const node = iconButton(iconPath(action.icon), action.label, async () => {
      await this.table.actions.press(action);
      await this.draw();
    });
    node.dataset.tooltipText = [action.label, action.summary].filter(Boolean).join(": ");
    node.ariaPressed = String(action.active);
    return node;
  }
}

export function extendTokenHud(tables: Tables): void {
  let open: Hud | null = null;
  vtt.Hooks.on("renderTokenHUD", ({ object: { actor } }: { object: Token }, html: HTMLElement) => {
    open?.root.remove();
    if (actor === null) return;
    open = new Hud(actor, tables.ofActor(actor));
    html.append(open.root);
    return open.draw();
  });
  for (const hook of ["createActiveEffect", "deleteActiveEffect"]) {
    vtt.Hooks.on(hook, ({ parent }: ActiveEffect) => {
      if (open?.root.isConnected && parent?.uuid === open.actor.uuid) return open.draw();
    });
  }
}
