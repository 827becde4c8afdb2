// What the stand-in accepts. Owlbear fails a whole batch for one bad property, and so does this.

export class Refused extends Error {
  constructor(override readonly name: string, message = "") {
    super(message);
  }
}

type Check = (value: unknown) => boolean;
type Shape = Record<string, Check>;

const text: Check = (value) => typeof value === "string";
const flag: Check = (value) => typeof value === "boolean";
const number: Check = (value) => Number.isFinite(value);
const record: Check = (value) => typeof value === "object" && !!value && !Array.isArray(value);
const oneOf = (...all: unknown[]): Check => (value) => all.includes(value);
const optional = (check: Check): Check => (value) => value === undefined || check(value);
const listOf = (check: Check): Check => (value) => Array.isArray(value) && value.every(check);
const shaped = (shape: Shape): Check => (value) => record(value) && !faultIn(value, shape);

const vector = shaped({ x: number, y: number });
const size: Check = (value) => value === "AUTO" || number(value);
const paint = {
  fillColor: text,
  fillOpacity: number,
  strokeColor: text,
  strokeOpacity: number,
  strokeWidth: number,
};
const style = shaped({ ...paint, strokeDash: listOf(number) });
const words = shaped({
  richText: listOf(record),
  plainText: text,
  type: oneOf("PLAIN", "RICH"),
  width: size,
  height: size,
  style: shaped({
    ...paint,
    textAlign: oneOf("LEFT", "CENTER", "RIGHT"),
    textAlignVertical: oneOf("TOP", "MIDDLE", "BOTTOM"),
    fontFamily: text,
    fontSize: number,
    fontWeight: number,
    lineHeight: number,
    padding: number,
  }),
});

/** How many numbers follow MOVE, LINE, QUAD, CONIC, CUBIC and CLOSE. */
const NUMBERS_A_COMMAND = [2, 2, 4, 5, 6, 0];
const command: Check = (value) =>
  Array.isArray(value) && value.every(number) && NUMBERS_A_COMMAND[value[0]] === value.length - 1;

const ITEM: Shape = {
  id: text,
  type: text,
  name: text,
  visible: flag,
  locked: flag,
  createdUserId: text,
  zIndex: number,
  lastModified: text,
  lastModifiedUserId: text,
  position: vector,
  rotation: number,
  scale: vector,
  metadata: record,
  layer: oneOf("MAP", "DRAWING", "PROP", "MOUNT", "FOG", "CHARACTER", "ATTACHMENT", "NOTE", "TEXT"),
  attachedTo: optional(text),
  disableHit: optional(flag),
  disableAutoZIndex: optional(flag),
  disableAttachmentBehavior: optional(
    listOf(oneOf("VISIBLE", "SCALE", "ROTATION", "POSITION", "DELETE", "LOCKED", "COPY")),
  ),
  description: optional(text),
};

const BY_TYPE: Record<string, Shape> = {
  IMAGE: {
    image: shaped({ width: number, height: number, mime: text, url: text }),
    grid: shaped({ dpi: number, offset: vector }),
    text: words,
    textItemType: oneOf("LABEL", "TEXT"),
  },
  SHAPE: { width: number, height: number, shapeType: text, style },
  PATH: { commands: listOf(command), fillRule: oneOf("nonzero", "evenodd"), style },
  TEXT: { text: words },
  LABEL: { text: words, style: record },
};

function faultIn(value: unknown, shape: Shape): string | undefined {
  const given = value as Record<string, unknown>;
  return Object.keys({ ...shape, ...given }).find((key) => !shape[key]?.(given[key]));
}

export function checkItem(item: { type: string }): void {
  const fault = faultIn(item, { ...ITEM, ...BY_TYPE[item.type] ?? { type: oneOf() } });
  if (fault) throw new Refused("ValidationError", `"${fault}" of a ${item.type} is not valid`);
}

export function checkBroadcast(data: unknown): void {
  if (new Blob([JSON.stringify(data)]).size > 16_000) {
    throw new Refused("ValidationError", "A broadcast may be 16 KB at most");
  }
}

export interface Manifest {
  name: string;
  description: string;
  icon: string;
  background_url: string;
  action: { title: string; icon: string; popover: string; width: number; height: number };
}

export function checkManifest(manifest: Manifest): void {
  const path: Check = (value) => String(value).startsWith("/");
  const fault = faultIn(manifest, {
    name: (value) => text(value) && String(value).length <= 45,
    description: (value) => text(value) && String(value).length <= 128,
    version: (value) => /^\d+\.\d+\.\d+/.test(String(value)),
    manifest_version: oneOf(1),
    author: text,
    icon: path,
    background_url: path,
    action: shaped({ title: text, icon: path, popover: path, width: number, height: number }),
  });
  if (fault) throw new Refused("ValidationError", `The manifest's "${fault}" is not valid`);
}
