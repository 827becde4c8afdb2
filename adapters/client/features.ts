// What an add-on cannot do in this tabletop, because something that it relies on is not there.

/** Thrown where a hook, a selector or a data path is not as expected. It stops the write. */
export class Missing extends Error {
  override readonly name = "Missing";

  /** `what` reads as "the hook createChatMessage" does. */
  constructor(readonly what: string) {
    super(`${what[0]?.toUpperCase()}${what.slice(1)} is missing.`);
  }
}

export function required<T>(value: T | null | undefined, what: string): T {
  if (value === null || value === undefined) throw new Missing(what);
  return value;
}

export class Features {
  readonly #notices = new Map<string, string>();

  /** `onChange` gets each sentence when it is new, and "" when one no longer holds. */
  constructor(private readonly onChange: (news: string) => void = () => {}) {}

  /** Sentences for the GM, for as long as they hold. */
  get notices(): string[] {
    return [...this.#notices.values()];
  }

  /** `feature` reads as "Following the turn" does. */
  off(feature: string, missing: string): void {
    this.#say(feature, `${feature} is off, because ${missing} is missing.`);
  }

  on(feature: string): void {
    if (this.#notices.delete(feature)) this.onChange("");
  }

  /** Turns the feature on or off, and returns `isThere`. */
  needs(feature: string, what: string, isThere: boolean): boolean {
    if (isThere) this.on(feature);
    else this.off(feature, what);
    return isThere;
  }

  /** The feature is off if its work throws `Missing`, and on again once that work succeeds. */
  async attempt<T>(feature: string, work: () => T | Promise<T>): Promise<T | undefined> {
    try {
      const result = await work();
      this.on(feature);
      return result;
    } catch (error) {
      if (!(error instanceof Missing)) throw error;
      this.off(feature, error.what);
    }
  }

  /** Says so if `version` is none of `known`, where "13" stands for 13.351 too. It stops nothing. */
  checkVersion(name: string, version: string, known: string[]): void {
    if (known.some((each) => `${version}.`.startsWith(`${each}.`))) return this.on(name);
    this.#say(
      name,
      `This add-on was made for ${name} ${known.join(" and ")}, and this is ${version}. ` +
        "The self-test shows what works.",
    );
  }

  #say(subject: string, sentence: string): void {
    if (this.#notices.get(subject) === sentence) return;
    this.#notices.set(subject, sentence);
    this.onChange(sentence);
  }
}
