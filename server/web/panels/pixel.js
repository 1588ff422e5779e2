// Why the chosen pixel has its colour, in the server's words.

import { perform } from "../api.js";
import { button, byId, html, layer } from "../dom.js";
import { latest } from "../latest.js";
import { state, update, watch } from "../state.js";
import { withSwatches } from "./colors.js";

const MOST_LINES = 400;

/** @param {AbortSignal} signal */
async function explain(signal) {
  const { picture, pixel } = state;
  if (!picture || !pixel) return "";
  const { width, height } = picture.settings;
  if (pixel.x >= Number(width) || pixel.y >= Number(height))
    return "That pixel is outside the scene's canvas.";
  return (await perform("explain", picture.source, { ...pixel, format: "text" }, signal)).text();
}

/**
 * The text is blocks of a heading and indented details. The last says what became of the colours,
 * so it is moved up beside the first, ahead of what may be many shapes.
 * @param {string} text
 */
function show(text) {
  const [summary, ...shapes] = text.trim().split("\n\n");
  const blocks =
    shapes.length > 2 ? [summary, ...shapes.splice(-1), ...shapes] : [summary, ...shapes];
  const lines = text ? blocks.join("\n").split("\n", MOST_LINES) : [];
  byId("explanation").replaceChildren(
    ...lines.map((line) =>
      html("p", { class: line.startsWith(" ") ? "detail" : "" }, ...withSwatches(line.trim())),
    ),
  );
  byId("explanation").hidden = button("close-pixel").hidden = text === "";
  byId("pixel-hint").hidden = text !== "";
}

export function startPixel() {
  watch(
    ["pixel", "picture"],
    latest(explain, show, (error) => show(error.message)),
  );
  button("close-pixel").addEventListener("click", () => {
    update({ pixel: null });
    layer("pixels").focus({ preventScroll: true });
  });
}
