// The game's objects, with the properties and defaults that Roll20 gives each type.

const DIGITS = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz";
const bars = [1, 2, 3, 4].flatMap((n) => [
  ...["value", "max", "link"].map((part) => [`bar${n}_${part}`, ""]),
  [`showplayers_bar${n}`, false],
]);
const DEFAULTS = {
  campaign: {
    _release: "jumpgate",
    playerpageid: "page-1",
    playerspecificpages: false,
    turnorder: "",
    token_markers: '[{"tag":"half-heart"}]',
  },
  player: { _displayname: "", _online: true, _lastpage: "" },
  page: {
    showdarkness: false,
    showlighting: false,
    adv_fow_enabled: false,
    dynamic_lighting_enabled: false,
  },
  character: { name: "", bio: "", controlledby: "" },
  attribute: { _characterid: "", name: "", current: "", max: "" },
  macro: { _playerid: "", name: "", action: "", visibleto: "", istokenaction: false },
  graphic: {
    _subtype: "token",
    _pageid: "page-1",
    layer: "objects",
    imgsrc: "https://files.d20.io/images/1/token/max.png?1",
    left: 0,
    top: 0,
    width: 70,
    height: 70,
    name: "",
    represents: "",
    controlledby: "",
    showplayers_name: false,
    statusmarkers: "",
    tooltip: "",
    show_tooltip: false,
    gm_only_tooltip: false,
    ...Object.fromEntries(bars),
  },
};

let made = 0;

/** Eight digits of the time, and twelve that rise. */
export function newId(time = Date.now()) {
  const spell = (number, length) =>
    length ? spell(Math.floor(number / 64), length - 1) + DIGITS[number % 64] : "";
  return spell(time, 8) + spell(64 ** 5 + ++made, 12);
}

export const objects = new Map();

/** A Mod may write a name with its underscore or without. */
export function spelt(object, name) {
  return [name, `_${name}`, name.replace(/^_/, "")].find((each) => each in object) ?? name;
}

export function create(type, given, id = newId()) {
  const object = { _id: id, _type: type, ...DEFAULTS[type] };
  const pairs = Object.entries(given).map(([name, value]) => [spelt(object, name), value]);
  const properties = Object.fromEntries(pairs);
  check(object, properties);
  objects.set(id, Object.assign(object, properties));
  return object;
}

export function check(object, properties) {
  for (const [name, value] of Object.entries(properties)) {
    if (!(name in object)) throw new Error(`A ${object._type} has no property ${name}.`);
    if (value === undefined || value === null) throw new Error(`${name} cannot be ${value}.`);
  }
}

export function all(type) {
  return [...objects.values()].filter((object) => object._type === type);
}

/** Returns every object that changed, as a linked bar and its attribute follow each other. */
export function change(object, properties) {
  check(object, properties);
  Object.assign(object, properties);
  const changed = [object];
  for (const n of object._type === "graphic" ? [1, 2, 3, 4] : []) {
    const attribute = objects.get(object[`bar${n}_link`]);
    const [current, max] = [object[`bar${n}_value`], object[`bar${n}_max`]];
    if (attribute && (attribute.current !== current || attribute.max !== max)) {
      changed.push(...change(attribute, { current, max }));
    }
  }
  for (const token of object._type === "attribute" ? all("graphic") : []) {
    for (const n of [1, 2, 3, 4].filter((n) => token[`bar${n}_link`] === object._id)) {
      Object.assign(token, { [`bar${n}_value`]: object.current, [`bar${n}_max`]: object.max });
    }
  }
  return changed;
}
