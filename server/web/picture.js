// Keeps the picture in step with the scene.

import { perform, readImage } from "./api.js";
import { latest } from "./latest.js";
import { state, update, watch } from "./state.js";

/** @param {AbortSignal} signal */
async function draw(signal) {
  const { source, view, opened } = state;
  // A stored suite's `scale` and `view` describe its answers, not this picture.
  const drawn = perform("render", source, { view, scale: 1 }, signal);
  const [reply, image, { settings, shapes }] = await Promise.all([
    drawn,
    drawn.then(readImage),
    // If both are refused, the reason to show is the picture's.
    perform("describe", source, {}, signal).then(
      (description) => description.json(),
      (error) => drawn.then(() => Promise.reject(error)),
    ),
  ]);
  const warning = reply.headers.get("Pgon-Warning") ?? "";
  return { opened, picture: { source, image, settings, shapes, warning } };
}

export function startPicture() {
  const redraw = latest(
    draw,
    ({ opened, picture }) => opened === state.opened && update({ picture, problem: null }),
    (problem) => update({ problem }),
  );
  watch(["source", "view"], redraw);
}
