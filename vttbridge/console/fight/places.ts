// How large the map's pieces are, and where each stands until someone moves it.

import type { TokenView } from "vttbridge/client/protocol.ts";

/** Shares of the ground's width and height. */
export type Place = [x: number, y: number];

/** In pixels. */
export interface Box {
  width: number;
  height: number;
}

/** The room that a piece takes, with its name and icons. */
export type Size = Box & { face: number };

const SMALLEST: Size = { face: 24, width: 62, height: 51 };
const LARGER: Size[] = [
  { face: 48, width: 150, height: 100 },
  { face: 36, width: 92, height: 76 },
  { face: 24, width: 92, height: 51 },
  { face: 24, width: 72, height: 51 },
];
const ACROSS = 24, DOWN = 8;

export function within([x, y]: Place): Place {
  return [Math.min(1, Math.max(0, x)), Math.min(1, Math.max(0, y))];
}

/** The largest size at which no piece covers another, and by id the places at that size. */
export function layOut(tokens: TokenView[], map: Box): { size: Size; places: Map<string, Place> } {
  for (const size of LARGER) {
    const room = roomOf(size, map), places = placesFor(tokens, room);
    const all = [...places.values()];
    if (all.every((place, at) => clearance(place, all.slice(0, at), room) === 1)) {
      return { size, places };
    }
  }
  return { size: SMALLEST, places: placesFor(tokens, roomOf(SMALLEST, map)) };
}

/** As shares of the ground, which is the map less half a piece on each side. */
function roomOf({ width, height }: Size, map: Box): Place {
  return [width / Math.max(1, map.width - width), height / Math.max(1, map.height - height)];
}

/** Each side stands in ranks on its own part, but not on a token that was put there. */
function placesFor(tokens: TokenView[], room: Place): Map<string, Place> {
  const places = ranks(tokens, room);
  const put = new Map(tokens.flatMap(({ id, position }) => position ? [[id, position]] : []));
  const displaced = [...places].filter(([id, place]) =>
    !put.has(id) && clearance(place, [...put.values()], room) < 1
  );
  for (const [id, position] of put) places.set(id, position);
  for (const [id] of displaced) places.delete(id);
  for (const [id, place] of displaced) {
    places.set(id, clearPlaceNear(place, [...places.values()], room));
  }
  return places;
}

function ranks(tokens: TokenView[], room: Place): Map<string, Place> {
  const ranked = (side: TokenView[]) => {
    const fitting = Math.floor(1 / room[1]) + 1;
    const rows = Math.min(Math.ceil(Math.sqrt(side.length)), fitting);
    const columns = rows && Math.ceil(side.length / rows);
    return { side, columns, rows: Math.ceil(side.length / columns) };
  };
  const party = ranked(tokens.filter((token) => token.with_party));
  const others = ranked(tokens.filter((token) => !token.with_party));
  const gaps = Math.max(1, party.columns + others.columns - 1);
  const step = Math.min(1 / gaps, 1.2 * room[0]);
  const margin = Math.min(0.1, (1 - step * gaps) / 4);
  const stand = ({ side, rows, columns }: typeof party, left: number) =>
    side.map((token, index): [string, Place] => {
      const down = rows === 1 ? 0.5 : Math.floor(index / columns) / (rows - 1);
      return [token.id, [left + step * (index % columns), down]];
    });
  return new Map([
    ...stand(party, margin),
    ...stand(others, 1 - margin - step * (others.columns - 1)),
  ]);
}

/** From 0, on top of another, to 1, clear of them all. */
function clearance([x, y]: Place, others: Place[], room: Place): number {
  const apart = ([a, b]: Place) => Math.max(Math.abs(x - a) / room[0], Math.abs(y - b) / room[1]);
  return Math.min(1, ...others.map(apart));
}

function clearPlaceNear([x, y]: Place, taken: Place[], piece: Place): Place {
  let best = { place: [x, y] as Place, room: 0, distance: 0 };
  for (let column = 0; column <= ACROSS; column++) {
    for (let row = 0; row <= DOWN; row++) {
      const place: Place = [column / ACROSS, row / DOWN];
      const [room, distance] = [clearance(place, taken, piece), Math.abs(place[0] - x)];
      if (room > best.room || (room === best.room && distance < best.distance)) {
        best = { place, room, distance };
      }
    }
  }
  return best.place;
}
