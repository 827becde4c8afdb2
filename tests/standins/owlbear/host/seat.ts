// One person's browser tab: the extension's frames, and the context menu.

import type { ContextMenuIconFilter, Item, Player, Popover } from "@owlbear-rodeo/sdk";
import { checkManifest, type Manifest } from "./checks.ts";
import { Port, type Screen } from "./port.ts";
import type { Room } from "./room.ts";

export class Seat implements Screen {
  readonly menus: Screen["menus"] = new Map();
  readonly notifications: string[] = [];
  badge?: string;
  title?: string;
  readonly #frames = new Map<string, () => void>();
  #extension?: { manifest: Manifest; url: string };

  constructor(private readonly room: Room, readonly person: Player) {}

  async install(url: string): Promise<void> {
    const manifest = await (await fetch(url)).json();
    checkManifest(manifest);
    this.#extension = { manifest, url };
    this.title = manifest.action.title;
    this.#openFrame("background", new URL(manifest.background_url, url)).hidden = true;
  }

  openAction(): void {
    if (!this.#extension) throw new Error("No extension is installed.");
    const { manifest: { action: { popover, width, height } }, url } = this.#extension;
    Object.assign(this.#openFrame("action", new URL(popover, url)), { width, height });
  }

  openPopover({ url, width, height }: Popover): void {
    Object.assign(this.#openFrame("popover", new URL(url)), { width, height });
  }

  closeFrames(...kinds: string[]): void {
    for (const kind of kinds) this.#frames.get(kind)?.();
  }

  /** The labels that the context menu shows for the selection. */
  menuLabels(): string[] {
    return this.#entries().map(({ label }) => label);
  }

  clickMenu(label: string): void {
    const entry = this.#entries().find((it) => it.label === label);
    if (!entry) throw new Error(`The menu has no "${label}"`);
    const context = { items: this.#selected };
    entry.port.send("CONTEXT_MENU_EVENT_CLICK", { id: entry.id, context, elementId: "e" });
  }

  get #selected(): Item[] {
    return this.room.items.filter(({ id }) => this.person.selection?.includes(id));
  }

  #entries() {
    return [...this.menus.values()].flatMap(({ menu: { id, icons }, port }) => {
      const shown = icons.find(({ filter = {} }) => passes(filter, this.#selected));
      return shown ? [{ id, label: shown.label, port }] : [];
    });
  }

  #openFrame(kind: string, url: URL): HTMLIFrameElement {
    this.closeFrames(kind);
    url.searchParams.set("obrref", btoa(`${location.origin} ${this.room.id}`));
    const frame = document.createElement("iframe");
    Object.assign(frame, { src: url.href, title: `${this.person.name} ${kind}` });
    let port: Port | undefined;
    frame.onload = () => {
      port?.close();
      port = new Port(this.room, this, crypto.randomUUID(), (message) => {
        frame.contentWindow?.postMessage(message, url.origin);
      });
    };
    const listener = (event: MessageEvent) => {
      if (event.source === frame.contentWindow) port?.receive(event.data);
    };
    addEventListener("message", listener);
    this.#frames.set(kind, () => {
      removeEventListener("message", listener);
      port?.close();
      frame.remove();
    });
    document.querySelector("#frames")?.append(frame);
    return frame;
  }
}

/** `||` joins a condition to the next one, and binds tighter than `&&`. */
function passes({ every = [], ...others }: ContextMenuIconFilter, selected: Item[]): boolean {
  if (Object.keys(others).some((key) => key !== "roles")) throw new Error("An unknown filter");
  return selected.length > 0 && selected.every((item) => {
    let holds = false;
    for (const { key, value, coordinator } of every) {
      holds ||= item[key as keyof Item] === value;
      if (coordinator === "||") continue;
      if (!holds) return false;
      holds = false;
    }
    return true;
  });
}
