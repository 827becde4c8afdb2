// The injuries that the party takes while a page is open.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Presentation, TokenView } from "vttbridge/client/protocol.ts";
import { idOf } from "../ui/words.ts";
import { useTable } from "./context.ts";

export interface News {
  id: string;
  heading: string;
  name: string;
  summary: string;
  /** An undo, a cure or a worse injury overtakes it. */
  holds(tokens: TokenView[]): boolean;
}

function newsOf(before: TokenView, now: TokenView, { levels }: Presentation): News[] {
  const whileIt = (test: (token: TokenView) => boolean) => (tokens: TokenView[]) =>
    tokens.some((token) => token.id === now.id && test(token));
  const has = (id: string) => (token: TokenView) => token.injuries.some((it) => it.id === id);
  const criticals = now.injuries.filter(({ id }) => !has(id)(before)).map((injury) => ({
    ...injury,
    id: `${now.id} ${injury.id}`,
    heading: `Critical on ${now.name}`,
    holds: whileIt(has(injury.id)),
  }));

  const trackOf = (token: TokenView) => token.bars.find((bar) => bar.id === levels?.key);
  const [was, is] = [trackOf(before), trackOf(now)];
  if (!was || !is || is.value <= was.value) return criticals;
  // A track's short word, such as Heavy, says too little by itself.
  const namedAs = (text: string) => now.icons.find(({ name }) => idOf(name) === idOf(text));
  const icon = namedAs(is.text) ?? namedAs(`${is.text} ${is.label}`);
  return [...criticals, {
    id: `${now.id} ${is.text}`,
    heading: now.name,
    name: icon?.name ?? is.text,
    summary: icon?.summary ?? "",
    holds: whileIt((token) => trackOf(token)?.value === is.value),
  }];
}

/** Oldest first. What an undo brings back is no news, nor what a token arrives with. */
export function useInjuryNews(): [News[], (told: News) => void] {
  const { bridge, rules: { catalog } } = useTable();
  const [news, setNews] = useState<News[]>([]);
  useLayoutEffect(() => {
    let known = bridge.state?.tokens ?? [];
    return bridge.listen((message) => {
      const earlier = known;
      const tokens = known = bridge.state?.tokens ?? [];
      if (message.type !== "update") return;
      const isPlay = message.entries.some(({ number }) => number === message.revision);
      const fresh = message.tokens.flatMap((now) => {
        const before = earlier.find(({ id }) => id === now.id);
        const counts = isPlay && before?.with_party && now.with_party;
        return counts ? newsOf(before, now, catalog.presentation) : [];
      });
      setNews((held) => [...held.filter((each) => each.holds(tokens)), ...fresh]);
    });
  }, [bridge, catalog]);
  return [news, (told) => setNews((held) => held.filter((each) => each !== told))];
}
