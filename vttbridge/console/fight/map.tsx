// A small map, for play with no tabletop.

import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { TokenView } from "vttbridge/client/protocol.ts";
import { useTable } from "../table/context.ts";
import { clicked, idsOf } from "../table/tokens.ts";
import { Empty } from "../ui/layout.tsx";
import { type Caption, captionsOf } from "./captions.ts";
import { type Box, layOut, type Place, within } from "./places.ts";
import { Face, Meter, StatusIcons } from "./vitals.tsx";

const DRAG_FROM_PX = 4;
/** More pieces than this would only cover each other. */
const THRONG = 60;
const STEP = 0.04;
const ARROWS: Record<string, Place> = {
  ArrowLeft: [-STEP, 0],
  ArrowRight: [STEP, 0],
  ArrowUp: [0, -STEP],
  ArrowDown: [0, STEP],
};

export function BattleMap() {
  const { state, tokens, selected, select } = useTable();
  const present = tokens.filter((token) => token.on_map);
  const matters = (token: TokenView) =>
    token.with_party || token.position || token.id === state.table.turn || selected.includes(token);
  const shown = present.length > THRONG ? present.filter(matters).slice(0, THRONG) : present;
  // Moving one token leaves the others where they are.
  const sides = shown.map((token) => token.with_party);
  const [map, box] = useLeastBox();
  const { size, places } = useMemo(() => layOut(shown, box), [
    JSON.stringify([idsOf(shown), sides, box]),
  ]);
  const captions = captionsOf(shown.map(({ name }) => name), size.width);
  return (
    <section
      ref={map}
      class={`map face-${size.face}`}
      style={{
        "--face": `${size.face}px`,
        "--across": `${size.width}px`,
        "--down": `${size.height}px`,
      }}
      aria-label="Map"
      onClick={(event) => (event.target as Element).closest(".piece") || select([])}
    >
      <div class="ground">
        {shown.map((token, at) => (
          <Piece
            key={token.id}
            token={token}
            caption={captions[at]!}
            place={token.position ?? places.get(token.id) ?? [0.5, 0.5]}
          />
        ))}
      </div>
      {shown.length < present.length && (
        <p class="hint">
          {(present.length - shown.length).toLocaleString("en")}{" "}
          more are in the roster. Select one to see it here.
        </p>
      )}
      {present.length === 0 && (
        <Empty title="The map is empty">Tokens appear here, and can be dragged.</Empty>
      )}
    </section>
  );
}

/** The panels below make the map taller and shorter, and its pieces should not shuffle for that. */
function useLeastBox() {
  const map = useRef<HTMLElement>(null);
  const [box, setBox] = useState<Box & { window: number }>({ width: 0, height: 0, window: 0 });
  useLayoutEffect(() => {
    function measure() {
      const { clientWidth: width = 0, clientHeight: height = 0 } = map.current ?? {};
      setBox((old) =>
        old.width === width && old.window === innerHeight && old.height <= height
          ? old
          : { width, height, window: innerHeight }
      );
    }
    const observer = new ResizeObserver(measure);
    if (map.current) observer.observe(map.current);
    measure();
    return () => observer.disconnect();
  }, []);
  return [map, box] as const;
}

function Piece({ token, caption, place }: { token: TokenView; caption: Caption; place: Place }) {
  const { state, selected, select, run } = useTable();
  const [held, setHeld] = useState<Place | null>(null);
  const grip = useRef<{ from: Place; to?: Place } | null>(null);
  const wasDragged = useRef(false);

  // The token stays where it was dropped until the bridge's own word on its place arrives.
  useEffect(() => void (grip.current || setHeld(null)), place);

  async function drop(to: Place) {
    setHeld(to);
    const result = await run([{
      verb: "move",
      targets: [token.id],
      values: { x: to[0], y: to[1] },
    }]);
    if (!result.ok) setHeld(null);
  }

  function drag(event: PointerEvent & { currentTarget: HTMLElement }) {
    const ground = event.currentTarget.parentElement?.getBoundingClientRect();
    if (!grip.current || !ground) return;
    const [dx, dy] = [event.clientX - grip.current.from[0], event.clientY - grip.current.from[1]];
    if (!grip.current.to && Math.hypot(dx, dy) < DRAG_FROM_PX) return;
    grip.current.to = within([place[0] + dx / ground.width, place[1] + dy / ground.height]);
    setHeld(grip.current.to);
  }

  const [x, y] = held ?? place;
  const looks = [
    state.table.turn === token.id && "has-turn",
    token.hidden && "hidden",
    token.full && "movable",
  ];
  return (
    <button
      type="button"
      class={`piece ${looks.filter(Boolean).join(" ")}`}
      style={{ left: `${x * 100}%`, top: `${y * 100}%` }}
      aria-pressed={selected.includes(token)}
      onClick={(event) => {
        if (!wasDragged.current) select(clicked(selected, token.id, event));
        wasDragged.current = false;
      }}
      onPointerDown={(event) => {
        wasDragged.current = false;
        if (!token.full || event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        grip.current = { from: [event.clientX, event.clientY] };
      }}
      onPointerMove={drag}
      onLostPointerCapture={() => {
        const to = grip.current?.to;
        grip.current = null;
        wasDragged.current = to !== undefined;
        if (to) void drop(to);
      }}
      onKeyDown={(event) => {
        const arrow = ARROWS[event.key];
        wasDragged.current = false;
        if (!arrow || !token.full) return;
        event.preventDefault();
        void drop(within([x + arrow[0], y + arrow[1]]));
      }}
    >
      <span class="unseen">{token.name}</span>
      <span class="name" title={token.name} aria-hidden="true">
        <span>{caption.words}</span> {caption.number}
      </span>
      <Face token={token} />
      <StatusIcons icons={token.icons} most={3} />
      {token.bars.map((bar) => <Meter key={bar.id} bar={bar} />)}
    </button>
  );
}
