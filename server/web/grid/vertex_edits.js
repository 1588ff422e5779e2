// What can be done to the selected vertex. Each edit changes the text, and the rest follows that.

import { editScene } from "../scene/history.js";
import { ringsOf, takesPolygons, withPolygon } from "../scene/source.js";
import { state, update } from "../state.js";
import { choosePolygon } from "../tracing.js";

/** @import { Point } from "../state.js" */
/** @import { Viewport } from "./viewport.js" */

const COLORS = [
  [0.2, 0.5, 1],
  [0.9, 0.3, 0.25],
  [0.2, 0.7, 0.4],
  [0.6, 0.4, 0.9],
  [0.1, 0.7, 0.75],
];

/** The scene stays as it is while it is the reference for an answer. */
function editable() {
  return !state.source.storedCase && state.tab !== "check";
}

export const editableRings = () => (editable() && state.outlines ? ringsOf(state.source) : []);

export function selectedVertex() {
  return (state.vertex && editableRings()[state.vertex.ring]?.vertices[state.vertex.index]) ?? null;
}

/**
 * @param {number} ring
 * @param {number} index
 */
export function selectVertex(ring, index) {
  if (ring === state.vertex?.ring && index === state.vertex.index) return;
  update({ vertex: { ring, index } });
  const shape = editableRings()[ring]?.shape ?? state.subject.shape;
  if (shape !== state.subject.shape) choosePolygon(shape, 0);
}

/**
 * @param {Point} to
 * @param {boolean} continued
 * @returns {boolean} whether it moved
 */
export function moveVertex(to, continued) {
  const vertex = selectedVertex();
  if (!vertex || Math.hypot(vertex.at.x - to.x, vertex.at.y - to.y) < 1e-5) return false;
  editScene({ text: vertex.moved(to) }, continued);
  return true;
}

export function addVertex() {
  const split = selectedVertex()?.split;
  if (!split || !state.vertex) return;
  editScene({ text: split() });
  selectVertex(state.vertex.ring, state.vertex.index + 1);
}

export function removeVertex() {
  const removed = selectedVertex()?.removed;
  if (!removed || !state.vertex) return;
  const { ring, index } = state.vertex;
  const before = editableRings().length;
  editScene({ text: removed() });
  if (editableRings().length < before) update({ vertex: null });
  else selectVertex(ring, Math.max(index - 1, 0));
}

export const canAddPolygon = () => editable() && takesPolygons(state.source);

/** Adds a triangle in the middle of what is in view. @param {Viewport} view */
export function addPolygon(view) {
  const { x0, x1, y0, y1 } = view.visible;
  const points = [
    [0.3, 0.3],
    [0.7, 0.4],
    [0.45, 0.7],
  ].map(([across, down]) => ({
    x: Math.round(x0 + (x1 - x0) * across),
    y: Math.round(y0 + (y1 - y0) * down),
  }));
  const color = COLORS[ringsOf(state.source).length % COLORS.length];
  const text = withPolygon(state.source.text, points, color);
  if (text === null) return;
  editScene({ text });
  selectVertex(editableRings().length - 1, 0);
}
