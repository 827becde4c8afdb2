// Owlbear limits how fast an extension may write, and does not say to what.

const RETRY_MS = [500, 1000, 1000, 2000, 2000, 4000];

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Starts `attempt` over while it hits the limit, so it must read the scene afresh each time. */
export async function retrying(attempt: () => Promise<unknown>): Promise<void> {
  for (const delay of RETRY_MS) {
    try {
      return void await attempt();
    } catch (error) {
      if (failureOf(error).name !== "RateLimitHit") throw error;
      await pause(delay);
    }
  }
  await attempt();
}

/** The SDK rejects with an `Error` of its own, or with whatever Owlbear sent. */
export function failureOf(error: unknown): { name: string; message: string } {
  const { name = "", message = name } = Object(error).error ?? Object(error);
  return { name, message };
}
