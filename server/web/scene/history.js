// Changes to the scene, and taking them back. Inside the textarea, Ctrl+Z is the browser's own.

import { button } from "../dom.js";
import { state, update } from "../state.js";

/** @import { Source } from "./source.js" */

const DEPTH = 100;

/** @type {{source: Source, opened: boolean}[]} */
const earlier = [];

/** @param {boolean} opened */
function remember(opened) {
  if (state.source.text === "") return;
  if (earlier.push({ source: state.source, opened }) > DEPTH) earlier.shift();
  button("undo").disabled = false;
}

/** @param {Source} source */
function show(source) {
  const nothing = { picture: null, problem: null, trace: null, comparison: null };
  const unchosen = { vertex: null, pixel: null, row: null, subject: { shape: 0, face: 0 } };
  update({ source, opened: state.opened + 1, ...nothing, ...unchosen });
}

/** Replaces the scene with another. @param {Source} source */
export function openScene(source) {
  remember(true);
  show(source);
}

/**
 * @param {Partial<Source>} change
 * @param {boolean} [continued] whether it is one step with the change before, as in a drag
 */
export function editScene(change, continued = false) {
  if (!continued) remember(false);
  update({ source: { ...state.source, ...change } });
}

function undo() {
  const last = earlier.pop();
  button("undo").disabled = earlier.length === 0;
  if (last?.opened) show(last.source);
  else if (last) update({ source: last.source });
}

export function startHistory() {
  button("undo").addEventListener("click", undo);
  document.addEventListener("keydown", (event) => {
    const typing = event.target instanceof Element && event.target.matches("textarea, input");
    if (typing || event.key !== "z" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    undo();
  });
}
