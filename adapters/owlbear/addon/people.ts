// Everyone whom this page has met in the room. Owlbear tells only of those who are there now.

import type { Item } from "@owlbear-rodeo/sdk";
import type { Person } from "./room.ts";

export class People {
  readonly #met = new Map<string, Person>();

  meet(person: Person): void {
    this.#met.set(person.id, person);
  }

  get names(): string[] {
    return [...this.#met.values()].map((person) => person.name);
  }

  /** Its owner's name by their id, unless they are known to be a GM. */
  playersOf({ createdUserId: id }: Item): Record<string, string> {
    const owner = this.#met.get(id);
    return owner?.role === "GM" ? {} : { [id]: owner?.name ?? "someone who is not in the room" };
  }
}
