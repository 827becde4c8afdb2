// A link that has just been made, to copy or to scan.

import { renderSVG } from "uqr";
import { linkFor, type Role } from "../access.ts";
import { Button, Copyable } from "../ui/buttons.tsx";

export interface Made {
  label: string;
  role: Role;
  secret: string;
  /** Where other devices reach the bridge, if it is hosted. */
  address: string | null;
}

const isLocal = (url: string) => /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(url).hostname);

export function MadeLink({ label, role, secret, address, onHide }: Made & { onHide(): void }) {
  // The overlay is for streaming software, which runs beside the console.
  const travels = role !== "viewer";
  const origin = travels && isLocal(location.origin) && address ? address : location.origin;
  const link = linkFor(role, secret, origin);
  return (
    <div class="stack" role="status">
      <p class="success">The link for {label} is ready. Copy it now, as it is shown only once.</p>
      <Copyable label="The new link" text={link} />
      {travels && isLocal(link) && (
        <p class="hint">
          It opens on this computer only. For a phone or another computer, give the bridge an https
          address with <code>--public-url</code>. A player's link then comes as a QR code too.
        </p>
      )}
      {role === "player" && !isLocal(link) && (
        <>
          <QrCode label={`The link for ${label}, as a QR code`} text={link} />
          <p class="hint">Scan it with a phone's camera. It is a key, so keep it off the stream.</p>
        </>
      )}
      <div class="row">
        <Button look="quiet small" onClick={onHide}>Hide the link</Button>
      </div>
    </div>
  );
}

function QrCode({ label, text }: { label: string; text: string }) {
  // The standard asks for four blank squares around it.
  const drawing = renderSVG(text, { ecc: "M", border: 4 });
  const source = `data:image/svg+xml,${encodeURIComponent(drawing)}`;
  return <img class="qr-code" alt={label} src={source} />;
}
