// A campaign's file, to and from the bridge in pieces.

import type { Bridge } from "vttbridge/client/bridge.ts";
import type { Campaign, Result } from "vttbridge/client/protocol.ts";
import { replyOf } from "../table/context.ts";

export const SUFFIX = ".vttbridge";
const PIECE_BYTES = 2 ** 20;

/** Saves it among the browser's downloads. Returns the last answer. */
export async function exportCampaign(bridge: Bridge, { id, name }: Campaign): Promise<Result> {
  const pieces: BlobPart[] = [];
  for (let offset = 0;;) {
    const result = await bridge.ask({ type: "export-campaign", campaign: id, offset });
    const reply = replyOf(result, "export");
    if (!reply) return result;
    const piece = Uint8Array.from(atob(reply.data), (letter) => letter.charCodeAt(0));
    pieces.push(piece);
    offset += piece.length;
    if (offset >= reply.size) {
      download(new Blob(pieces), name + SUFFIX);
      return result;
    }
  }
}

function download(content: Blob, name: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}

export async function importCampaign(bridge: Bridge, file: File): Promise<Result> {
  for (let offset = 0;; offset += PIECE_BYTES) {
    const piece = new Uint8Array(await file.slice(offset, offset + PIECE_BYTES).arrayBuffer());
    const data = btoa(Array.from(piece, (byte) => String.fromCharCode(byte)).join(""));
    const more = offset + PIECE_BYTES < file.size;
    const result = await bridge.ask({ type: "import-campaign", data, offset, more });
    if (!result.ok || !more) return result;
  }
}
