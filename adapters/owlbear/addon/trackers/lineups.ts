// Each initiative extension's list, as it keeps it in the metadata of items, scene and room.

import { isImage, type Item, type Metadata } from "@owlbear-rodeo/sdk";
import { Missing } from "vttbridge/client/features.ts";

export interface Sight {
  items: Item[];
  scene: Metadata;
  room: Metadata;
}

export interface Lineup {
  /** In turn order. Those of one place act together. */
  places: Item[][];
  /** The ids of those whose turn it is. */
  active: string[];
  moves:
    /** Only forwards, and it counts no rounds. */
    | { by: "next" }
    /** Either way, or to the top when it is sorted. */
    | { by: "steps" }
    /** In any order, by ticking off those who act, until a reset. */
    | { by: "ticks"; ticked: string[] }
    /** Either way. With `place`, the turn stays there, whoever is sorted into it. */
    | { by: "count"; round: number; place?: number };
}

export interface Extension {
  /** What its metadata keys begin with. */
  prefix: string;
  /** Null while it has no fight. Throws `Missing` if it keeps its list in another way. */
  read(sight: Sight): Lineup | null;
}

interface Row {
  item: Item;
  count: number;
  data: Record<string, unknown>;
}

function rowsOf(items: Item[], key: string, countField: string, title: string): Row[] {
  return items.filter((item) => isImage(item) && item.metadata[key]).map((item) => {
    const data = Object(item.metadata[key]);
    if (typeof data.active !== "boolean") throw new Missing(`the field "active" of ${title}`);
    if (!(countField in data)) throw new Missing(`the field "${countField}" of ${title}`);
    return { item, count: parseFloat(data[countField]), data };
  });
}

function lineupOf(rows: Row[], moves: Lineup["moves"]): Lineup | null {
  const active = rows.filter((row) => row.data.active).map((row) => row.item.id);
  return rows.length > 0 ? { places: rows.map((row) => [row.item]), active, moves } : null;
}

export function likeOfficialTracker(prefix: string): Extension {
  return {
    prefix,
    read({ items }) {
      const rows = rowsOf(items, `${prefix}metadata`, "count", "the Initiative Tracker");
      return lineupOf(rows.sort((a, b) => b.count - a.count), { by: "next" });
    },
  };
}

const prettySordid: Extension = {
  prefix: "com.pretty-initiative/",
  read({ items, scene, room }) {
    const rows = rowsOf(items, `${this.prefix}metadata`, "count", "Pretty Sordid");
    if (room[`${this.prefix}zipperEnabled`] === true) {
      const ticked = rows.filter((row) => row.data.ready === false).map((row) => row.item.id);
      return lineupOf(rows, { by: "ticks", ticked });
    }
    // Those who joined after the last sort come at the end.
    const order = Object.values(Object(scene[`${this.prefix}order`]));
    const placeOf = ({ item }: Row) => order.includes(item.id) ? order.indexOf(item.id) : 1e9;
    return lineupOf(rows.sort((a, b) => placeOf(a) - placeOf(b)), { by: "steps" });
  },
};

const battleBoard: Extension = {
  prefix: "com.missing-link-dev.battle-board/",
  read({ items, scene }) {
    const { started, round } = Object(scene[`${this.prefix}sceneState`]);
    if (started !== true) return null;
    if (!Number.isInteger(round)) throw new Missing('the field "round" of Battle Board');
    const nameOf = ({ data }: Row) => String(data.groupId ? data.groupName : data.name);
    // Of two with the same whole number, the smaller decimal goes first.
    const rows = rowsOf(items, `${this.prefix}metadata`, "initiative", "Battle Board")
      .filter(({ data }) => data.inInitiative !== false && !(data.groupId && data.groupStaged))
      .sort((a, b) =>
        Math.floor(b.count) - Math.floor(a.count) || a.count - b.count ||
        nameOf(a).localeCompare(nameOf(b))
      );
    const groups = Map.groupBy(rows, ({ item, data }) => data.groupId || item.id);
    const lineup = lineupOf(rows, { by: "count", round });
    return lineup && { ...lineup, places: [...groups.values()].map((g) => g.map((r) => r.item)) };
  },
};

const clash: Extension = {
  prefix: "com.battle-system.clash/",
  read({ items, scene, room }) {
    const field = (item: Item, name: string) => item.metadata[`${this.prefix}${name}`];
    const listed = items.filter((item) => field(item, "clash") === true);
    if (listed.length === 0) return null;
    if (listed.some((item) => field(item, "clash_initiative") === undefined)) {
      throw new Missing('the field "clash_initiative" of Clash');
    }
    const sign = room[`${this.prefix}setting_reverselist`] ? 1 : -1;
    listed.sort((a, b) =>
      sign * (Number(field(a, "clash_initiative")) - Number(field(b, "clash_initiative"))) ||
      String(field(a, "clash_unitName")).localeCompare(String(field(b, "clash_unitName")))
    );
    const round = Number(scene[`${this.prefix}setting_roundcounter`] ?? 1);
    const place = Number(scene[`${this.prefix}setting_turncounter`] ?? 0);
    const active = listed.slice(0, place + 1).slice(-1).map(({ id }) => id);
    return { places: listed.map((item) => [item]), active, moves: { by: "count", round, place } };
  },
};

export const EXTENSIONS = [
  likeOfficialTracker("rodeo.owlbear.initiative-tracker/"),
  prettySordid,
  battleBoard,
  clash,
];

/** Whether an extension that is none of these seems to keep an initiative on this item. */
export function hasUnknownInitiative({ metadata }: Item): boolean {
  return Object.entries(metadata).some(([key, value]) =>
    !EXTENSIONS.some(({ prefix }) => key.startsWith(prefix)) &&
    (/initiative/i.test(key) || "initiative" in Object(value))
  );
}
