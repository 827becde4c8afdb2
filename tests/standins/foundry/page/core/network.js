// The link to the stand-in's server, which puts every user's changes in one order.

import { randomID } from "./utils.js";

const awaited = new Map();
let socket;
let holding = null;
const held = [];

/** Resolves with the world so far; `receive` then gets each later packet. */
export function join(userId, receive) {
  socket = new WebSocket(`ws://${location.host}/socket?user=${userId}`);
  return new Promise((resolve) => {
    socket.onmessage = ({ data }) => {
      const packet = JSON.parse(data);
      if (packet.kind === "world") return resolve(packet);
      const request = awaited.get(packet.id);
      awaited.delete(packet.id);
      try {
        const result = receive(packet);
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
  return new Promise((resolve, reject) => awaited.set(packet.id, { resolve, reject }));
}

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
};
