// The link to the stand-in's server, which puts every user's changes in one order.

import { randomID } from "./utils.js";

const awaited = new Map();
let socket;
let holding = null;
const held = [];
/** While this is a list, it takes what the server sends. */
let late = null;

/** Resolves with the world so far; `receive` then gets each later packet. */
export function join(userId, receive) {
  socket = new WebSocket(`ws://${location.host}/socket?user=${userId}`);
  return new Promise((resolve) => {
    socket.onmessage = ({ data }) => {
      if (late) return void late.push({ data });
      const packet = JSON.parse(data);
      if (packet.kind === "world") return resolve(packet);
      const request = awaited.get(packet.id);
      awaited.delete(packet.id);
      try {
        const result = packet.kind === "echo" || receive(packet);
        request?.resolve(result);
      } catch (error) {
        request?.reject(error);
      }
    };
  });
}

export const send = (packet) => socket.send(JSON.stringify(packet));

/** Sends a change to the world, and resolves once it has come back and been applied. */
export function commit(change) {
  const packet = { kind: "change", id: randomID(), user: game.user.id, ...change };
  if (holding === change.type) held.push(packet);
  else send(packet);
  return answerTo(packet);
}

/** Resolves after every packet that the server had sent by then. */
export function roundTrip() {
  const packet = { kind: "echo", id: randomID() };
  send(packet);
  return answerTo(packet);
}

const answerTo = ({ id }) => new Promise((resolve, reject) => awaited.set(id, { resolve, reject }));

/** A slow network, for tests: this tab's changes to one type of document wait until released. */
export const lag = {
  hold: (type) => void (holding = type),
  get held() {
    return held.length;
  },
  get pending() {
    return awaited.size;
  },
  release() {
    holding = null;
    held.splice(0).forEach(send);
  },
  fallBehind: () => void (late = []),
  /** A task for each packet, as they would have had. */
  async catchUp() {
    for (let next; (next = late.shift());) {
      const rest = late;
      late = null;
      socket.onmessage(next);
      late = rest;
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
    late = null;
  },
};
