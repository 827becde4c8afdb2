// The parts of Foundry's page that the module draws in, or that a test looks at.
// As in Foundry, chat content, notifications, tooltips and dialog content are HTML.

import { Hooks } from "./utils.js";

const $ = (selector) => document.querySelector(selector);

/** For tests: the class names that a later Foundry may change. */
export const markup = { content: "message-content" };

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function notify(level) {
  return (message) => {
    const note = element("li", { className: `notification ${level}`, innerHTML: message });
    $("#notifications").append(note);
  };
}

/** A roll whose message has no HTML of its own is drawn by its class. */
function contentOf(message) {
  if (!message.isContentVisible) return "Somebody privately rolled some dice.";
  return message.rolls[0]?.render?.({ isPrivate: false }) ?? message.content;
}

// It is looked up once, as version 14 can move it to a window of its own.
const chat = $("#chat");
const chatLog = $(".chat-log");
let drawing = Promise.resolve();

function renderMessage(message) {
  return drawing = drawing.then(() => drawMessage(message)).catch(console.error);
}

async function drawMessage(message) {
  const content = await contentOf(message);
  const old = chatLog.querySelector(`[data-message-id="${message.id}"]`);
  if (!message.visible || !game.messages.has(message.id)) return old?.remove();
  const html = element(
    "li",
    { className: `chat-message message ${message.whisper.length ? "whisper" : ""}` },
    element(
      "header",
      { className: "message-header" },
      message.speaker.alias ?? message.author.name,
    ),
    element("div", { className: "flavor-text", innerHTML: message.flavor }),
    element("div", { className: markup.content, innerHTML: content }),
  );
  html.dataset.messageId = message.id;
  const context = {
    message: message.toObject(),
    author: message.author,
    whisperTo: message.whisper.join(),
  };
  Hooks.callAll("renderChatMessageHTML", message, html, context);
  // The legacy hook comes second, and a system may use it to rewrite the content.
  Hooks.callAll("renderChatMessage", message, globalThis.jQuery?.(html) ?? [html], context);
  if (old) old.replaceWith(html);
  else chatLog.append(html);
  ui.chat.scrollBottom();
}

export function detachChat() {
  open("", "chat").document.body.append(chat);
}

async function processMessage(text) {
  // Version 14's chat box is a rich text editor, and hands on HTML.
  const message = game.release.generation >= 14 ? element("p", {}, text).outerHTML : text;
  if (!Hooks.call("chatMessage", ui.chat, message, { user: game.user.id, speaker: {} })) return;
  if (text.startsWith("/")) throw new Error(`${text} is not a valid chat message command`);
  await ChatMessage.create({ content: message });
}

/** A right click selects the token and opens its HUD, which is a form. */
function openHud(event, token) {
  event.preventDefault();
  if (!token.isOwner) return;
  if (!token.object.controlled) token.object.control();
  tokenHud.bind(token.object);
}

export const tokenHud = {
  element: $("#token-hud"),
  object: null,
  bind(token) {
    this.object = token;
    const box = $(`#token-${token.id}`)?.getBoundingClientRect() ?? new DOMRect(400, 50, 99, 99);
    const { x, y, width, height } = box;
    this.element.style.cssText =
      `left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`;
    this.element.replaceChildren();
    Hooks.callAll("renderTokenHUD", this, this.element, {});
  },
  close() {
    this.object = null;
    this.element.replaceChildren();
  },
};

const players = $("#players");

function renderPlayers() {
  const names = game.users.filter((user) => user.active).map((u) => element("li", {}, u.name));
  players.replaceChildren(element("ol", { id: "players-active" }, ...names));
  Hooks.callAll("renderPlayers", ui.players, players);
}

function bar({ stats, wounds, damage }) {
  const track = stats?.hullTrauma ?? stats?.wounds;
  return track ? `${track.value} / ${track.max}` : String((wounds ?? damage)?.value ?? "");
}

function renderToken(token) {
  const icons = [...token.actor?.allApplicableEffects() ?? []].filter((effect) => effect.drawn);
  return element(
    "div",
    { className: "token", id: `token-${token.id}`, oncontextmenu: (e) => openHud(e, token) },
    element("div", {}, token.name),
    element("div", {}, token.actor ? bar(token.actor.system) : ""),
    ...icons.map(({ img, name }) => element("img", { src: img, title: name })),
  );
}

let boardIsDue = false;

/** Draws the viewed scene and the hotbar, once for a run of changes. */
export function renderBoard() {
  if (boardIsDue) return;
  boardIsDue = true;
  setTimeout(() => {
    boardIsDue = false;
    const tokens = canvas.scene?.tokens.filter((token) => game.user.isGM || !token.hidden) ?? [];
    $("#board").replaceChildren(...tokens.map(renderToken));
    const macros = Object.values(game.user.hotbar).map((id) => game.macros.get(id));
    $("#hotbar").replaceChildren(
      ...macros.map((macro) => element("button", { onclick: () => macro.execute() }, macro.name)),
    );
  }, 20);
}

export const DialogV2 = {
  /** Resolves with the pressed button's callback's result or its action, or null when closed. */
  wait({ window: { title }, content, buttons, classes = [], render }) {
    if (!buttons?.length) throw new Error("You must define at least one entry in options.buttons");
    if (content.attributes?.length) {
      throw new Error("config.content element must have no attributes");
    }
    return new Promise((resolve) => {
      const form = element(
        "form",
        {},
        // An element is copied as HTML, so its listeners and live properties are lost.
        element("div", { className: "dialog-content", innerHTML: content.innerHTML ?? content }),
        element(
          "footer",
          { className: "form-footer" },
          ...buttons.map((b) =>
            element("button", { value: b.action }, game.i18n.localize(b.label))
          ),
        ),
      );
      const dialog = element(
        "dialog",
        { className: classes.join(" ") },
        element("h1", {}, title),
        form,
      );
      form.onsubmit = async (event) => {
        event.preventDefault();
        const { action, callback } = buttons.find((b) => b.action === event.submitter.value);
        resolve(await callback?.(event, event.submitter, { element: dialog }) ?? action);
        dialog.remove();
      };
      dialog.onkeydown = ({ key }) => key === "Escape" && (resolve(null), dialog.remove());
      document.body.append(dialog);
      dialog.show();
      render?.(new Event("render"), { element: dialog });
    });
  },
};

export const ui = {
  notifications: { info: notify("info"), warn: notify("warning"), error: notify("error") },
  chat: {
    updateMessage: renderMessage,
    processMessage,
    activate() {},
    scrollBottom: () => void (chatLog.scrollTop = chatLog.scrollHeight),
  },
  sidebar: {},
  windows: {},
  players: { render: renderPlayers },
};

/** Resolves to what puts the chat on the page. */
export async function renderPage() {
  $("#token-hud").onsubmit = () => {
    throw new Error("A button has submitted the token HUD");
  };
  $("#chat-message").onkeydown = ({ key, target }) => {
    if (key !== "Enter") return;
    processMessage(target.value);
    target.value = "";
  };
  game.messages.forEach((message) => renderMessage(message));
  renderPlayers();
  renderBoard();
  // Foundry does not wait for the chat, so messages that are drawn already may not be on the page.
  chatLog.remove();
  await drawing;
  return () => chat.prepend(chatLog);
}
