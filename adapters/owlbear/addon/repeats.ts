// A write that something else undoes at once would be made again without end, for the whole room.

const MOST_IN_A_ROW = 3;
const REMEMBERED_MS = 30_000;

export class TugOfWar extends Error {
  override readonly name = "TugOfWar";
  override readonly message = "something else keeps changing its bars and icons. " +
    "Is the room also paired with another bridge or campaign?";
}

/** Each write is given by its item's id, and any JSON that tells it from another. */
export class Repeats {
  #made: { id: string; write: string; at: number }[] = [];

  isFutile(id: string, write: unknown): boolean {
    const latest = this.#recent().filter((made) => made.id === id).slice(-MOST_IN_A_ROW);
    return latest.length === MOST_IN_A_ROW &&
      latest.every((made) => made.write === JSON.stringify(write));
  }

  note(id: string, write: unknown): void {
    this.#recent().push({ id, write: JSON.stringify(write), at: performance.now() });
  }

  #recent() {
    return this.#made = this.#made.filter(({ at }) => performance.now() - at < REMEMBERED_MS);
  }
}
