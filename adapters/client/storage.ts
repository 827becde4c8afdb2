// What an add-on keeps in the GM's own browser, never in the tabletop's shared data.

export interface Storage {
  get(name: string): Promise<unknown>;
  set(name: string, value: unknown): Promise<void>;
}

export const pageStorage: Storage = {
  get: (name) => Promise.resolve(JSON.parse(localStorage.getItem(name) ?? "null")),
  set: (name, value) => Promise.resolve(localStorage.setItem(name, JSON.stringify(value))),
};

export function memoryStorage(): Storage {
  const held = new Map<string, unknown>();
  return {
    get: (name) => Promise.resolve(held.get(name)),
    set: (name, value) => Promise.resolve(void held.set(name, value)),
  };
}

/** Runs tasks one after another. A task's failure is its caller's, and stops no other. */
export class Queue {
  #last: Promise<unknown> = Promise.resolve();

  add<T>(task: () => T | Promise<T>): Promise<T> {
    const done = this.#last.then(task);
    this.#last = done.catch(() => {});
    return done;
  }
}

/** One stored value. It is read afresh for every change, as another tab may share it. */
export class Stored<T> {
  readonly #changes = new Queue();

  constructor(
    private readonly storage: Storage,
    private readonly name: string,
    private readonly empty: T,
  ) {}

  get(): Promise<T> {
    return this.#changes.add(() => this.#read());
  }

  change(how: (value: T) => T): Promise<void> {
    return this.#changes.add(async () => this.storage.set(this.name, how(await this.#read())));
  }

  async #read(): Promise<T> {
    return (await this.storage.get(this.name) ?? this.empty) as T;
  }
}
