// Handlebars templates, with the helpers that Foundry registers.

const PROTOTYPES = { allowProtoMethodsByDefault: true, allowProtoPropertiesByDefault: true };
const templates = new Map();

async function compile(path) {
  const template = Handlebars.compile(await (await fetch(path)).text());
  Handlebars.registerPartial(path, template);
  return template;
}

function getTemplate(path) {
  if (!templates.has(path)) templates.set(path, compile(path));
  return templates.get(path);
}

export const loadTemplates = (paths) => Promise.all(Object.values(paths).map(getTemplate));
export const renderTemplate = async (path, data) => (await getTemplate(path))(data, PROTOTYPES);

export class TextEditor {
  static implementation = this;

  static enrichHTML(html) {
    return Promise.resolve(String(html ?? ""));
  }
}

/** Handlebars passes a helper its options last. */
const ofValues = (helper) => (...given) => helper(given.slice(0, -1));

export function registerHelpers() {
  Handlebars.registerHelper({
    localize: (key, { hash }) => game.i18n.format(String(key ?? ""), hash),
    eq: (a, b) => a === b,
    ne: (a, b) => a !== b,
    gt: (a, b) => a > b,
    gte: (a, b) => a >= b,
    lt: (a, b) => a < b,
    lte: (a, b) => a <= b,
    not: (a) => !a,
    and: ofValues((values) => values.every(Boolean)),
    or: ofValues((values) => values.some(Boolean)),
    concat: ofValues((values) => values.join("")),
    checked: (is) => is ? "checked" : "",
    disabled: (is) => is ? "disabled" : "",
    ifThen: (is, then, otherwise) => is ? then : otherwise,
    numberFormat: (number) => number,
    // No test types into these.
    editor: () => "",
    selectOptions: () => "",
  });
}
