// A message over the page. It stays until the user does something else.

import { byId } from "./dom.js";

const BRIEF_MS = 2500;

let timer = 0;

const dismiss = () => byId("toast").replaceChildren();

/** @param {string} message */
export function toast(message) {
  clearTimeout(timer);
  byId("toast").textContent = message;
  for (const type of ["pointerdown", "keydown"])
    document.addEventListener(type, dismiss, { once: true });
}

/** The same for good news, which need not be read. @param {string} message */
export function briefToast(message) {
  toast(message);
  timer = window.setTimeout(dismiss, BRIEF_MS);
}
