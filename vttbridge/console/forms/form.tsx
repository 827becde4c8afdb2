// A form that sends one request, and shows its refusal in place.

import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Result } from "vttbridge/client/protocol.ts";
import { useTable } from "../table/context.ts";
import { Button } from "../ui/buttons.tsx";
import { Prose } from "../ui/prose.tsx";

export interface Sender {
  refusal: Result | null;
  clear(): void;
  /** A request that only `clearsTheWay` does not finish the form. */
  attempt(request: () => Promise<Result>, options?: { clearsTheWay: boolean }): Promise<void>;
}

export function useSender(onDone?: (result: Result) => void): Sender {
  const [refusal, setRefusal] = useState<Result | null>(null);
  const isBusy = useRef(false);
  return {
    refusal,
    clear: () => setRefusal(null),
    async attempt(request, options) {
      if (isBusy.current) return;
      isBusy.current = true;
      const result = await request().finally(() => isBusy.current = false);
      setRefusal(result.ok ? null : result);
      if (result.ok && !options?.clearsTheWay) onDone?.(result);
    },
  };
}

export function Refusal({ sender }: { sender: Sender }) {
  const { send } = useTable();
  if (!sender.refusal) return null;
  const { error, remedy } = sender.refusal;
  return (
    <div class={remedy?.id === "review" ? "warning" : "problem"} role="alert">
      <p>
        <Prose text={error ?? ""} />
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
  /** Shown beside the button. */
  aside?: ComponentChildren;
  children?: ComponentChildren;
}

export function Form({ submit, request, onDone, disabled, aside, children, ...given }: FormProps) {
  const own = useSender(onDone);
  const sender = given.sender ?? own;
  return (
    <form
      class="form"
      onSubmit={(event) => {
        event.preventDefault();
        void sender.attempt(request);
      }}
    >
      {children}
      <div class="form-foot">
        <Refusal sender={sender} />
        {aside}
        <Submit label={submit} disabled={disabled} />
      </div>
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
