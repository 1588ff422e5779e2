// Chooses the polygon to trace and keeps its trace in step with the picture.

import { perform } from "./api.js";
import { latest } from "./latest.js";
import { state, update, watch } from "./state.js";
import { toast } from "./toast.js";

/** The subject, or the nearest thing to it that the picture has; null if it has no polygon. */
export function tracedPolygon() {
  const filled = state.picture?.shapes.filter(({ polygons }) => polygons > 0) ?? [];
  const shape = filled.find(({ index }) => index === state.subject.shape) ?? filled[0];
  return shape
    ? { shape: shape.index, face: Math.min(state.subject.face, shape.polygons - 1) }
    : null;
}

/** The row of the trace that the scanline is on. */
export const currentRow = () => state.trace?.rows.find(({ y }) => y === state.row) ?? null;

/** @param {AbortSignal} signal */
async function loadTrace(signal) {
  const { picture, tab, opened } = state;
  const polygon = tracedPolygon();
  if (!picture || !polygon || tab !== "scanlines") return null;
  const trace = await (await perform("trace", picture.source, polygon, signal)).json();
  return opened === state.opened ? trace : null;
}

/**
 * The polygon in front at the chosen pixel.
 * @param {AbortSignal} signal
 * @returns {Promise<{index: number, face: number} | undefined>}
 */
async function loadPolygonAtPixel(signal) {
  const { picture, pixel, tab } = state;
  if (!picture || !pixel || tab !== "scanlines") return undefined;
  const { width, height } = picture.settings;
  if (pixel.x >= Number(width) || pixel.y >= Number(height)) return undefined;
  /** @type {{fragments: {index: number, face: number}[]}} */
  const { fragments } = await (await perform("explain", picture.source, pixel, signal)).json();
  return pixel === state.pixel ? fragments.find((fragment) => "face" in fragment) : undefined;
}

/**
 * @param {number} shape
 * @param {number} face
 */
export function choosePolygon(shape, face) {
  if (shape !== state.subject.shape || face !== state.subject.face)
    update({ subject: { shape, face } });
}

export function startTracing() {
  /** @param {Error} error */
  const fail = (error) => {
    update({ trace: null });
    toast(error.message);
  };
  watch(
    ["picture", "subject", "tab"],
    latest(loadTrace, (trace) => update({ trace }), fail),
  );
  watch(
    ["pixel"],
    latest(loadPolygonAtPixel, (found) => found && choosePolygon(found.index, found.face), fail),
  );
}
