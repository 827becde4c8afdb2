// What every part of the console knows of the table, and how it speaks to the bridge.

import { createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import type { Bridge, Question } from "vttbridge/client/bridge.ts";
import type {
  Call,
  Presentation,
  Result,
  RulesReply,
  TokenView,
} from "vttbridge/client/protocol.ts";
import type { TableState } from "vttbridge/client/state.ts";

export type Values = NonNullable<Call["values"]>;
export type Reply = NonNullable<Result["reply"]>;
export type ReplyOf<Kind extends Reply["kind"]> = Extract<Reply, { kind: Kind }>;

export interface Table {
  bridge: Bridge;
  state: TableState;
  rules: RulesReply;
  isGm: boolean;
  /** Those in play: on the map, or in the party. */
  tokens: TokenView[];
  selected: TokenView[];
  /** The numbers of the log's entries that this tab has made. */
  ownEntries: number[];
  select(ids: string[]): void;
  /** Plays a line, or calls as one undo step. The caller shows a refusal. */
  send(what: string | Call[], title?: string): Promise<Result>;
  /** As `send`, for a button with no form of its own: a refusal becomes a notice. */
  run(what: Call[], title?: string): Promise<Result>;
}

export const TableContext = createContext<Table | null>(null);

export function useTable(): Table {
  const table = useContext(TableContext);
  if (table === null) throw new Error("This component needs a TableProvider above it.");
  return table;
}

/** How the table's game asks to be laid out. */
export function usePresentation(): Presentation {
  return useTable().rules.catalog.presentation;
}

/** Renders again whenever the bridge's status or state changes. */
export function useBridge(bridge: Bridge): Pick<Bridge, "state" | "status"> {
  const [, setSeen] = useState({});
  useEffect(() => {
    setSeen({});
    return bridge.subscribe(() => setSeen({}));
  }, [bridge]);
  return { state: bridge.state, status: bridge.status };
}

export function replyOf<Kind extends Reply["kind"]>(result: Result, kind: Kind) {
  return result.reply?.kind === kind ? result.reply as ReplyOf<Kind> : null;
}

/** The latest reply to a question, asked again on each connection and when `changes` do. */
export function useReply<Kind extends Reply["kind"]>(
  bridge: Bridge,
  question: Question,
  kind: Kind,
  changes: unknown[] = [],
): ReplyOf<Kind> | null {
  const [reply, setReply] = useState<ReplyOf<Kind> | null>(null);
  useEffect(() => {
    let isCurrent = true;
    void bridge.ask(question).then((result) => {
      if (isCurrent && result.ok) setReply(replyOf(result, kind));
    });
    return () => void (isCurrent = false);
  }, [bridge, bridge.connected, JSON.stringify(question), ...changes]);
  return reply;
}

/** Asked again whenever the table changes. The last answer stands until the next has come. */
export function useQuery(query: Call | undefined): (Result & { query: Call }) | undefined {
  const { bridge, state } = useTable();
  const [answer, setAnswer] = useState<Result & { query: Call }>();
  useEffect(() => {
    if (!query || !bridge.connected) return setAnswer(undefined);
    let isCurrent = true;
    void bridge.command([query]).then((result) => isCurrent && setAnswer({ ...result, query }));
    return () => void (isCurrent = false);
  }, [bridge, bridge.connected, state.revision, JSON.stringify(query)]);
  return query && answer;
}
