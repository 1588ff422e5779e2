// A message that passes.

import { byId } from "./dom.js";

let timer = 0;

/** @param {string} message */
export function toast(message) {
  const element = byId("toast");
  element.textContent = message;
  clearTimeout(timer);
  timer = window.setTimeout(() => element.replaceChildren(), 2000 + 50 * message.length);
}
