// What is wrong in this room, and the self-test that finds out.

import { useEffect, useState } from "preact/hooks";
import { SelfTestPanel } from "vttbridge/client/self-test/panel.tsx";
import { type Health, healthChannel, type Wish } from "../self-test/channel.ts";

export type HealthLine = Health & { wish(wish: Wish): void };

/** Null until the background page has answered. It listens for as long as the page lives. */
export function useHealth(): HealthLine | null {
  const [line, setLine] = useState<HealthLine | null>(null);
  useEffect(() => {
    void healthChannel().then((channel) => {
      const wish = (wish: Wish) => channel.postMessage(wish);
      channel.onmessage = ({ data }) => typeof data === "object" && setLine({ ...data, wish });
      wish("look");
    });
  }, []);
  return line;
}

export function SelfTest({ health: { selfTest, wish } }: { health: HealthLine }) {
  return <SelfTestPanel view={selfTest} run={() => wish("run")} dismiss={() => wish("dismiss")} />;
}
