// A form that sends one request, and shows its refusal in place.

import type { ComponentChildren } from "preact";
import { useContext, useRef, useState } from "preact/hooks";
import type { Result } from "vttbridge/client/protocol.ts";
import { useTable } from "../table/context.ts";
import { Button } from "../ui/buttons.tsx";
import { Prose } from "../ui/prose.tsx";
import { FormLabels, inFormWords, type Labels, withFieldLabels } from "./wording.ts";

export interface Sender {
  refusal: Result | null;
  clear(): void;
  /** A request that only `clearsTheWay` does not finish the form. */
  attempt(request: () => Promise<Result>, options?: { clearsTheWay: boolean }): Promise<void>;
}

/** It sends one request at a time, unless they may `overlap`. Then it heeds the last one's answer. */
export function useSender(onDone?: (result: Result) => void, { overlap = false } = {}): Sender {
  const [refusal, setRefusal] = useState<Result | null>(null);
  const latest = useRef<Promise<Result> | null>(null);
  return {
    refusal,
    clear: () => setRefusal(null),
    async attempt(request, options) {
      if (latest.current && !overlap) return;
      const answer = latest.current = request();
      let isLatest = false;
      const result = await answer.finally(() => {
        isLatest = latest.current === answer;
        if (isLatest) latest.current = null;
      });
      if (!isLatest) return;
      setRefusal(result.ok ? null : result);
      if (result.ok && !options?.clearsTheWay) onDone?.(result);
    },
  };
}

export function Refusal({ sender, holdsCode }: { sender: Sender; holdsCode?: boolean }) {
  const { send, rules } = useTable();
  const labels = useContext(FormLabels) ?? new Map();
  if (!sender.refusal) return null;
  const { error, remedy } = sender.refusal;
  const text = holdsCode
    ? withFieldLabels(error ?? "", labels)
    : inFormWords(error ?? "", rules.catalog, labels);
  return (
    <div class={remedy?.id === "review" ? "warning" : "problem"} role="alert">
      <p>
        <Prose text={text} />
      </p>
      {remedy && (
        <Button
          look="small"
          onClick={() =>
            sender.attempt(() => send([remedy.call]), {
              clearsTheWay: remedy.call.verb === "undo",
            })}
        >
          {remedy.label}
        </Button>
      )}
    </div>
  );
}

interface FormProps {
  /** The text of its button. */
  submit: string;
  request(): Promise<Result>;
  onDone?(result: Result): void;
  /** In place of `onDone`, where something else sends the same request. */
  sender?: Sender;
  disabled?: boolean;
  /** Commands or a pack are typed in it, so its refusals speak of those as they are typed. */
  holdsCode?: boolean;
  /** Shown beside the button. */
  aside?: ComponentChildren;
  children?: ComponentChildren;
}

export function Form({ submit, request, onDone, disabled, aside, children, ...given }: FormProps) {
  const own = useSender(onDone);
  const sender = given.sender ?? own;
  const [labels] = useState<Labels>(new Map());
  return (
    <form
      class="form"
      onSubmit={(event) => {
        event.preventDefault();
        void sender.attempt(request);
      }}
    >
      <FormLabels.Provider value={labels}>
        {children}
        <div class="form-foot">
          <Refusal sender={sender} holdsCode={given.holdsCode} />
          {aside}
          <Submit label={submit} disabled={disabled} />
        </div>
      </FormLabels.Provider>
    </form>
  );
}

/** A double click sends its form once. */
export function Submit({ label, disabled }: { label: string; disabled?: boolean }) {
  return (
    <button
      type="submit"
      class="button primary"
      disabled={disabled}
      onClick={(event) => event.detail > 1 && event.preventDefault()}
    >
      {label}
    </button>
  );
}
