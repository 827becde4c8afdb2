// The list that ticks itself. The first item that is still to do says how.

import type { ComponentChildren } from "preact";
import type { PlatformInfo } from "vttbridge/client/protocol.ts";
import { PairingSteps } from "../settings/pairing.tsx";
import { useReply, useTable } from "../table/context.ts";
import { Glyph } from "../ui/glyphs.tsx";
import { Prose } from "../ui/prose.tsx";
import { abridged } from "../ui/words.ts";

interface Item {
  title: string;
  isDone: boolean;
  how: ComponentChildren;
}

const WITH_NO_TABLETOP = "Press Add token twice, or import stat blocks in the Library.";
const ON_A_MAP = "Put a character and a foe on the map. They appear in the roster by themselves.";
const IN_THIS_PAGE = "Click a target in the roster, and fill in the Attack form.";

export function Checklist({ platform: id, hasHit }: { platform: string; hasHit: boolean }) {
  const { bridge, state: { tabletop }, tokens } = useTable();
  const platforms = useReply(bridge, { type: "list-platforms" }, "platforms")?.platforms;
  if (!platforms) return null;
  const platform = platforms.find((each) => each.id === id);
  const connected = platform && {
    title: platform.addon ? "Add-on connected" : `${platform.title} connected`,
    isDone: tabletop?.connected ?? false,
    how: <Connecting platform={platform} />,
  };
  const items: Item[] = [
    ...connected ? [connected] : [],
    {
      title: "Tokens seen",
      isDone: tokens.length > 0,
      how: <Advice text={platform ? platform.addon?.first_tokens ?? ON_A_MAP : WITH_NO_TABLETOP} />,
    },
    { title: "First hit", isDone: hasHit, how: <FirstHit platform={platform} /> },
  ];
  const next = hasHit ? undefined : items.find((item) => !item.isDone);
  return (
    <>
      <ol class="checklist">
        {items.map((item) => (
          <li key={item.title} aria-current={item === next ? "step" : undefined}>
            <span class="tick" role="img" aria-label={item.isDone ? "Done" : "To do"}>
              {item.isDone && <Glyph name="check" />}
            </span>
            <div class="stack">
              <h3>{item.title}</h3>
              {item === next && item.how}
            </div>
          </li>
        ))}
      </ol>
      {hasHit && <p role="status">The log has that hit's arithmetic, and Undo takes it back.</p>}
    </>
  );
}

function Connecting({ platform }: { platform: PlatformInfo }) {
  const { tabletop } = useTable().state;
  if (!tabletop) return <PairingSteps platform={platform} />;
  return (
    <p>
      {tabletop.message || "It is paired. Open the game as its GM, and it connects by itself."}{" "}
      <a href="#settings/tabletop">Settings</a> has more.
    </p>
  );
}

function FirstHit({ platform }: { platform?: PlatformInfo }) {
  const { tokens, state } = useTable();
  const blank = tokens.filter((token) => token.kind === "blank").map((token) => token.name);
  return (
    <>
      {blank.length > 0 && (
        <p>
          No statistics yet:{" "}
          {abridged(blank, 3)}. Click one in the roster, and press Give stat block.
        </p>
      )}
      <Advice text={platform?.addon?.first_hit[state.table.system] ?? IN_THIS_PAGE} />
    </>
  );
}

/** With what the tabletop has sent that could not be read, which may be why nothing comes. */
function Advice({ text }: { text: string }) {
  const { tabletop } = useTable().state;
  return (
    <>
      <p>
        <Prose text={text} />
      </p>
      {tabletop?.message && <p class="hint">{tabletop.message}</p>}
      {tabletop?.problems.slice(0, 3).map((it) => <p key={it} class="problem">{it}</p>)}
    </>
  );
}
