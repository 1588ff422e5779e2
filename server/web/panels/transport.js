// Stepping and playing through the rows. The position after the last row is the finished picture.

import { button, byId, input } from "../dom.js";
import { state, update, watch } from "../state.js";

// A whole run takes about this long, but a row never more or less than can be followed.
const RUN_MS = 9000;
const ROW_MS = { least: 16, most: 700 };

let timer = 0;

const rows = () => state.trace?.rows ?? [];

function position() {
  const found = rows().findIndex(({ y }) => y === state.row);
  return found < 0 ? rows().length : found;
}

/** @param {number} index */
const goTo = (index) => update({ row: rows()[index]?.y ?? null });

/** @param {number} by */
function step(by) {
  const positions = rows().length + 1;
  goTo((position() + by + positions) % positions);
}

/** @param {boolean} playing */
function setPlaying(playing) {
  clearInterval(timer);
  timer = 0;
  button("play").textContent = playing ? "Pause" : "Play";
  // A screen reader could not keep up.
  byId("active").setAttribute("aria-live", playing ? "off" : "polite");
  if (!playing) return;
  const pause = Math.min(Math.max(RUN_MS / rows().length, ROW_MS.least), ROW_MS.most);
  const advance = () => {
    step(1);
    if (state.row === null) setPlaying(false);
  };
  timer = window.setInterval(advance, pause);
  advance();
}

/** @param {() => void} move */
const byHand = (move) => () => {
  setPlaying(false);
  move();
};

export function startTransport() {
  const slider = input("row");
  button("play").addEventListener("click", () => setPlaying(timer === 0));
  button("next-row").addEventListener(
    "click",
    byHand(() => step(1)),
  );
  button("previous-row").addEventListener(
    "click",
    byHand(() => step(-1)),
  );
  slider.addEventListener(
    "input",
    byHand(() => goTo(slider.valueAsNumber)),
  );
  watch(["opened", "tab", "subject"], () => setPlaying(false));
  watch(["trace", "row"], () => {
    Object.assign(slider, { max: rows().length, value: position() });
    slider.setAttribute(
      "aria-valuetext",
      position() < rows().length ? `y = ${state.row}` : "finished",
    );
  });
}
