// The chat in the GM's page. Roll20 moves it into a window of its own, and may build it anew.

const LOG = "#textchat";
const BOX = "#textchat-input textarea";
const BUTTON = "#textchat-input button";

export class ChatBox {
  /** By selector. Through these we know of the window that the chat has moved to. */
  readonly #found = new Map<string, Element>();
  readonly #observer: MutationObserver;
  #watched: Element | null = null;

  /** `onMessage` gets each new message, and every message of a chat that is new. */
  constructor(private readonly onMessage: (message: HTMLElement) => void) {
    this.#observer = new MutationObserver((changes) => {
      for (const node of changes.flatMap((change) => [...change.addedNodes])) this.#read(node);
    });
  }

  /** Finds the chat again. Returns the part that it cannot, or "". */
  locate(): string {
    const log = this.#find(LOG);
    if (log && log !== this.#watched) {
      this.#watched = log;
      this.#observer.disconnect();
      this.#observer.observe(log, { childList: true, subtree: true });
      this.#read(log);
    }
    const missing = [LOG, BOX, BUTTON].find((selector) => !this.#find(selector));
    return missing ? `Roll20's chat element ${missing}` : "";
  }

  get messages(): HTMLElement[] {
    return [...this.#watched?.querySelectorAll<HTMLElement>(".message") ?? []];
  }

  /** Leaves whatever the GM was typing, and whoever they were speaking as. */
  send(line: string): void {
    const box = this.#find<HTMLTextAreaElement>(BOX)!;
    const speaker = this.#find<HTMLSelectElement>("#speakingas") ?? { selectedIndex: 0 };
    const { value, selectionStart, selectionEnd, ownerDocument } = box;
    const [speaking, focused] = [speaker.selectedIndex, ownerDocument.activeElement];
    speaker.selectedIndex = 0;
    box.value = line;
    this.#find<HTMLElement>(BUTTON)!.click();
    box.value = value;
    box.setSelectionRange(selectionStart, selectionEnd);
    speaker.selectedIndex = speaking;
    if (ownerDocument.activeElement !== focused) {
      box.blur();
      (focused as HTMLElement | null)?.focus();
    }
  }

  /** Another window's nodes are no instances of this one's classes. */
  #read(node: Node): void {
    if (node.nodeType !== Node.ELEMENT_NODE) return;
    const added = node as HTMLElement;
    const within = added.matches(".message") ? [added] : added.querySelectorAll(".message");
    for (const message of within) this.onMessage(message as HTMLElement);
  }

  #find<Found extends Element>(selector: string): Found | null {
    const elsewhere = [...this.#found.values()].map((element) => element.ownerDocument);
    for (const page of new Set([...elsewhere, document])) {
      const element = page.defaultView?.closed === false && page.querySelector<Found>(selector);
      if (!element) continue;
      this.#found.set(selector, element);
      return element;
    }
    return null;
  }
}
