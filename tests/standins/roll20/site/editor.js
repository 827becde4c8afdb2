// One person's tab. Tests put tokens in `picks` and replies in `answers` before they press a button.

const player = new URLSearchParams(location.search).get("player");
const tab = Math.random();
const servers = new BroadcastChannel("roll20");
let sidebar = document.querySelector("#rightsidebar");
let log, box, speaker;
let lastHeader = "";

Object.assign(window, { campaign_id: 4242, is_gm: player === "gm" });
Object.assign(window, { picks: [], answers: [], selected: [], submit, popOut, rebuildChat });

function submit(text) {
  const said = text
    .replace(/@\{target\|(?:[^|}]*\|)?token_id\}/g, () => window.picks.shift())
    .replace(/\?\{[^|}]*(?:\|([^}]*))?\}/g, (_, given) => window.answers.shift() ?? given ?? "");
  const options = { speaker: speaker.value || undefined, selected: window.selected };
  servers.postMessage({ player, said, options });
}

/** The speaker is named only on the first of their messages in a row. */
function show({ id, type, who, playerid, html }) {
  const whispered = type === "whisper";
  const header = whispered ? (playerid === player ? "(To GM)" : `(From ${who})`) : who;
  const message = document.createElement("div");
  message.className = `message ${whispered ? "private" : type}${playerid === player ? " you" : ""}`;
  message.dataset.messageid = id;
  message.innerHTML = html;
  if (header !== lastHeader) {
    message.insertAdjacentHTML(
      "afterbegin",
      '<span class="tstamp">7:42PM</span><span class="by"></span>',
    );
    message.querySelector(".by").textContent = `${header}:`;
  }
  lastHeader = header;
  log.append(message);
  message.scrollIntoView();
}

/** While this is a list, it takes what this tab would have shown. */
let late = null;

servers.onmessage = ({ data }) => {
  if (!data.messages || (data.tab && data.tab !== tab)) return;
  const ours = data.messages.filter((message) => message.readers.includes(player));
  if (late) late.push(...ours);
  else ours.forEach(show);
};

window.fallBehind = () => void (late = []);
window.catchUp = () => {
  late.forEach(show);
  late = null;
};

function wireChat() {
  log = sidebar.querySelector(".content");
  box = sidebar.querySelector("textarea");
  speaker = sidebar.querySelector("select");
  sidebar.querySelector("button").onclick = () => {
    submit(box.value);
    box.value = "";
  };
  log.onclick = (event) => {
    const command = event.target.closest("a")?.getAttribute("href");
    event.preventDefault();
    if (command?.startsWith("!")) submit(command);
  };
}

/** The chat's own nodes move to the new window, and back when it closes. */
function popOut() {
  const popout = window.open("", "chat");
  popout.document.body.append(sidebar);
  popout.onbeforeunload = () => void document.body.append(sidebar);
}

/** The newer engine replaces the nodes. */
function rebuildChat() {
  const fresh = sidebar.cloneNode(true);
  sidebar.replaceWith(fresh);
  sidebar = fresh;
  wireChat();
}

wireChat();

// The chat's history comes some time after the page, or when a test that has set `isSlow` says so.
window.loadHistory = () => servers.postMessage({ joined: tab });
if (!window.isSlow) setTimeout(window.loadHistory, 400);
