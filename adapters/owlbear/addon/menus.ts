// The entries of a token's context menu.

import OBR, { type ContextMenuContext, type KeyFilter } from "@owlbear-rodeo/sdk";
import { awaited } from "vttbridge/client/self-test/stage.ts";
import { Queue } from "vttbridge/client/storage.ts";

export type Task = "attack" | "stat-block" | "macros";

const TASK_POPOVER = "vttbridge/task";
const ANSWER = /^OBR_CONTEXT_MENU_CREATE_(RESPONSE|ERROR)/;
export const MENU_ANSWER = "Owlbear's consent to our entries in a token's menu";
const POPOVER_SIZE = { width: 400, height: 620 };

const ON_TOKENS: KeyFilter[] = [
  { key: "layer", value: "CHARACTER", coordinator: "||" },
  { key: "layer", value: "MOUNT" },
  { key: "type", value: "IMAGE" },
];

export interface Entry {
  /** Also the name of its icon in manifests/owlbear/menu/. */
  id: string;
  label: string;
  onClick(selected: string[], elementId: string): unknown;
}

const TASKS: Record<Task, string> = {
  attack: "Attack",
  macros: "Macros",
  "stat-block": "Stat block",
};

/** An entry that opens the popover beside the menu, ready for one job. */
export function taskEntry(task: Task): Entry {
  const url = `/owlbear/popover.html?task=${task}`;
  return {
    id: task,
    label: TASKS[task],
    onClick: (_, anchorElementId) =>
      OBR.popover.open({ id: TASK_POPOVER, url, anchorElementId, ...POPOVER_SIZE }),
  };
}

export class Menu {
  #shown: Entry[] = [];
  readonly #changes = new Queue();
  /** Whether Owlbear took the latest entry. The SDK does not pass its answer on. */
  #wasTaken = false;

  constructor(onAnswer: (wasTaken: boolean) => void = () => {}) {
    const refusals = new Set<unknown>();
    addEventListener("message", ({ source, data }) => {
      const [, answer] = ANSWER.exec(source === parent ? Object(data).id : "") ?? [];
      if (answer) onAnswer(this.#wasTaken = answer === "RESPONSE");
      if (answer === "ERROR") refusals.add(data.data);
    });
    addEventListener("unhandledrejection", (event) => {
      if (refusals.delete(event.reason)) event.preventDefault();
    });
  }

  async check(): Promise<void> {
    await awaited(MENU_ANSWER, () => this.#wasTaken && this.#shown.length > 0);
  }

  /** Makes these the entries. One that keeps its label is left alone. */
  show(entries: Entry[]): Promise<void> {
    return this.#changes.add(async () => {
      const before = this.#shown;
      this.#shown = entries;
      const among = (others: Entry[], { id, label }: Entry) =>
        others.some((other) => other.id === id && other.label === label);
      for (const { id } of before.filter((entry) => !among(entries, entry))) {
        await OBR.contextMenu.remove(`vttbridge/${id}`);
      }
      for (const entry of entries.filter((entry) => !among(before, entry))) await this.#add(entry);
    });
  }

  #add({ id, label }: Entry): Promise<void> {
    return OBR.contextMenu.create({
      id: `vttbridge/${id}`,
      icons: [{ label, icon: `/owlbear/menu/${id}.svg`, filter: { every: ON_TOKENS } }],
      onClick: ({ items }: ContextMenuContext, elementId: string) =>
        this.#shown.find((entry) => entry.id === id)?.onClick(items.map((it) => it.id), elementId),
    });
  }
}
