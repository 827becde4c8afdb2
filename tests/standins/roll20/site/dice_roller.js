// An imitation of the FFG dice roller Mod, as far as the tests go. Its dice all come up blank, so a
// test gives its symbols in the command, as `2s 1a`. The same tests run on the real script.

on("ready", () => {
  const DICE = {
    b: "Boost",
    g: "Ability",
    y: "Proficiency",
    blk: "Setback",
    p: "Difficulty",
    r: "Challenge",
  };
  const CRITICALS = [
    ["being", 1, 5, 1, "Minor Nick"],
    ["being", 31, 35, 1, "Stunned"],
    ["being", 41, 45, 2, "Bowled Over"],
    ["being", 76, 80, 2, "Staggered"],
    ["craft", 37, 45, 1, "Tailspin"],
  ];
  const named = (name) => findObjs({ _type: "character", name })[0];
  const destiny = (named("-DicePool") ?? createObj("character", { name: "-DicePool" })).id;
  const synced = new Set([destiny]);
  const image = (title) => `<img src="https://example.org/die.png" title="${title}"/>`;
  let hasGraphics = true;
  let rows = 0;

  function put(_characterid, name, current) {
    const [found] = findObjs({ _type: "attribute", _characterid, name });
    if (found) found.set({ current });
    else createObj("attribute", { _characterid, name, current });
  }

  function poolOf(command) {
    const pool = { b: 0, g: 0, y: 0, blk: 0, p: 0, r: 0, s: 0, f: 0, a: 0, t: 0 };
    for (const [, given] of command.matchAll(/skill\((.*?)\)/g)) {
      const [rank, characteristic, members, isGroups] = given.split("|").map(Number);
      const ranks = rank + (isGroups === 1 ? members - 1 : 0);
      pool.g += Math.abs(ranks - characteristic);
      pool.y += Math.min(ranks, characteristic);
    }
    for (const [, count, die] of command.matchAll(/(-?\d{1,2})(blk|[bgyprsfat])\b/g)) {
      pool[die] += Number(count);
    }
    for (const die in pool) pool[die] = Math.max(0, pool[die]);
    for (const [, kind, times] of command.matchAll(/upgrade\((\w+)\|(\d+)\)/g)) {
      const [low, high] = kind === "ability" ? "gy" : "pr";
      for (let step = 0; step < times; step++) {
        if (pool[low] > 0) pool[high]++;
        pool[low] += pool[low] > 0 ? -1 : 1;
      }
    }
    for (const [, kind, times] of command.matchAll(/downgrade\((\w+)\|(\d+)\)/g)) {
      const [low, high] = kind === "proficiency" ? "gy" : "pr";
      const lost = Math.min(pool[high], times);
      pool[high] -= lost;
      pool[low] += lost;
    }
    return pool;
  }

  function check(command, who) {
    const pool = poolOf(command);
    const net = [
      ["Success", "Success", pool.s - pool.f],
      ["Failure", "Fail", pool.f - pool.s],
      ["Advantage", "Advant", pool.a - pool.t],
      ["Threat", "Threat", pool.t - pool.a],
    ].filter(([, , count]) => count > 0);
    if (/\bn?pcinit/.test(command)) {
      const order = JSON.parse(Campaign().get("turnorder") || "[]");
      const custom = command.includes("npcinit") ? "NPC" : "PC";
      order.push({ id: "-1", pr: `${pool.s}:${pool.a}`, custom });
      Campaign().set("turnorder", JSON.stringify(order));
    }
    if (!hasGraphics) {
      sendChat("", "Ability:(Blank)");
      return sendChat("Roll", `[${net.map(([, word, count]) => ` ${word}:${count}`).join("")}]`);
    }
    const label = /label\((.*?)\)/.exec(command)[1].split("|").map((part) => part.split(":"));
    const fields = [
      ...label.map(([key, text]) => [key.replace(/^(weapon|skill|dice)$/i, "title"), text]),
      ["subtitle", who],
      ["roll", Object.keys(DICE).map((die) => image(`${DICE[die]} Blank`).repeat(pool[die]))],
      ["results", net.map(([title, , count]) => image(title).repeat(count))],
    ].map(([key, text]) => `{{${key}=${[text].flat().join("")}}}`);
    sendChat(who, `/direct &{template:base} ${fields.join("")}`);
  }

  function critical([how, kind, given], id, who) {
    const held = Number(getAttrByName(id, `${kind}-critTotal`) ?? 0);
    if (how === "heal") {
      const sheet = findObjs({ _type: "attribute", _characterid: id });
      for (const each of sheet) if (each.get("name").includes(`_${given}_`)) each.remove();
      return put(id, `${kind}-critTotal`, held - 1);
    }
    const total = how === "add" ? Number(given) : randomInteger(100) + 10 * held;
    const table = ["starship", "vehicle"].includes(kind) ? "craft" : "being";
    const [, low, high, Severity, Name] = CRITICALS.find(([of, low, high]) =>
      of === table && low <= total && total <= high
    );
    const title = `${kind[0].toUpperCase()}${kind.slice(1)} Critical`;
    const fields = `{{title=${title}}} {{subtitle=${who}}}{{Total=${total}}}`;
    sendChat(who, `/direct &{template:base} ${fields}{{wide=<b>${Name}</b><br>Text<br>}}`);
    put(id, `${kind}-critTotal`, held + 1);
    const row = { Name, Severity, Range: `${low} to ${high}`, Summary: "Text", Id: `-r${++rows}` };
    for (const key in row) put(id, `repeating_crit${kind}_${row.Id}_${kind}-crit${key}`, row[key]);
  }

  /** Only the sheets that have asked for it since the sandbox started are kept up to date. */
  function flip(how, id) {
    const held = ["light", "dark"].map((side) => getAttrByName(destiny, `${side}SidePoints`));
    if (held.includes(undefined)) return sendChat("Dice System", "The pool is not set up.");
    if (how === "registerPlayer") synced.add(id);
    const toDark = { useLight: 1, useDark: -1 }[how] ?? 0;
    for (const sheet of synced) {
      put(sheet, "lightSidePoints", Number(held[0]) - toDark);
      put(sheet, "darkSidePoints", Number(held[1]) + toDark);
    }
  }

  on("chat:message", ({ type, content, who }) => {
    if (type !== "api" || !content.includes("!eed")) return;
    const find = (pattern) => pattern.exec(content)?.[1];
    const id = find(/characterID\((.*?)\)/) ?? named(find(/character:(.*?)\|/))?.id;
    const name = getObj("character", id)?.get("name") ?? who;
    const crit = find(/crit(?:ship)?\((.*?)\)/);
    if (find(/graphics (on|off)/)) hasGraphics = find(/graphics (on|off)/) === "on";
    else if (content.includes("test")) sendChat("TEST", `/direct {{results=${image("Success")}}}`);
    else if (content.includes("resetdice")) put(id, "blk", 0);
    else if (find(/destiny (\w+)/)) flip(find(/destiny (\w+)/), id);
    else if (crit) critical(crit.split("|"), id, name);
    else check(content.replace(/characterID\(.*?\)/, ""), name);
  });
});
