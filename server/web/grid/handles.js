// The outlines of the shapes as the text has them, and the handles that edit them.

import { assign, button, layer, patch, plainKey, resize, svg } from "../dom.js";
import { ringsOf } from "../scene/source.js";
import { decimal } from "../scene/text.js";
import { state } from "../state.js";
import * as edits from "./vertex_edits.js";
import { arrowStep } from "./viewport.js";

/** @import { Point } from "../state.js" */
/** @import { Viewport } from "./viewport.js" */

const SHORTEST_SPLIT = 48;

/** A step of the arrow keys, and what a drag snaps to. @param {{shiftKey: boolean}} event */
export const grainOf = ({ shiftKey }) => (shiftKey ? 0.25 : 1);

/** The vertex that a handle stands for. @param {EventTarget | null} target */
export function handleAt(target) {
  const handle = target instanceof Element ? target.closest("[data-ring]") : null;
  if (!(handle instanceof SVGElement)) return null;
  const { ring, index } = handle.dataset;
  return { ring: Number(ring), index: Number(index), midpoint: handle.matches(".midpoint") };
}

/** @param {Point} point */
const translation = ({ x, y }) => `translate(${x} ${y})`;

/** @param {Viewport} view */
function drawOutlines(view) {
  const rings = state.outlines ? ringsOf(state.source) : [];
  // A path for each ring, so that the browser repaints only around the one that changes.
  const paths = rings
    .filter(({ line, vertices }) => line !== "none" && vertices.length > 0)
    .map(({ line, vertices }) => {
      const points = vertices.map(({ at }) => view.toStage(at)).map(({ x, y }) => `${x} ${y}`);
      return `M${points.join("L")}${line === "closed" ? "z" : ""}`;
    });
  const elements = resize(layer("outlines"), 2 * paths.length, () => svg("path"));
  [...paths, ...paths].forEach((d, i) => {
    assign(elements[i], { class: i < paths.length ? "halo" : "edge", d });
  });
}

/** @param {Viewport} view */
function drawMidpoints(view) {
  const handles = edits.editableRings().flatMap(({ vertices }, ring) =>
    vertices.flatMap(({ at, split }, index) => {
      const from = view.toStage(at);
      const to = view.toStage(vertices[(index + 1) % vertices.length].at);
      if (!split || Math.hypot(to.x - from.x, to.y - from.y) < SHORTEST_SPLIT) return [];
      const transform = translation({ x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 });
      const attributes = { class: "midpoint", transform, "data-ring": ring, "data-index": index };
      return [
        svg("g", attributes, svg("circle", { r: 7 }), svg("path", { d: "M-3.5 0h7M0-3.5v7" })),
      ];
    }),
  );
  patch(layer("midpoints"), ...handles);
}

/**
 * Elements are reused, so that the one with the focus keeps it. Only one is a stop for Tab.
 * @param {Viewport} view
 */
function drawVertices(view) {
  const group = layer("vertices");
  const focused = group.contains(document.activeElement);
  const selected = edits.selectedVertex();
  const all = edits
    .editableRings()
    .flatMap(({ shape, vertices }, ring) =>
      vertices.map((vertex, index) => ({ vertex, shape, ring, index })),
    );
  const handles = resize(group, all.length, () =>
    svg("g", { role: "button" }, svg("circle", { class: "reach" }), svg("circle")),
  );
  all.forEach(({ vertex, shape, ring, index }, i) => {
    assign(handles[i], {
      class: vertex === selected ? "vertex selected" : "vertex",
      transform: translation(view.toStage(vertex.at)),
      tabindex: vertex === (selected ?? all[0].vertex) ? 0 : -1,
      "aria-label": `Shape ${shape}, vertex ${index} at ${decimal(vertex.at.x)}, ${decimal(vertex.at.y)}`,
      "data-ring": ring,
      "data-index": index,
    });
  });
  if (focused && selected) focusSelected();
  else if (focused) layer("pixels").focus({ preventScroll: true });
}

function selectedHandle() {
  const { ring, index } = state.vertex ?? {};
  const handle = layer("vertices").querySelector(`[data-ring="${ring}"][data-index="${index}"]`);
  return handle instanceof SVGElement ? handle : null;
}

export function focusSelected() {
  selectedHandle()?.focus({ preventScroll: true });
}

/** The other handles are hidden meanwhile. @param {Viewport} view */
function drawDragged(view) {
  const [handle, vertex] = [selectedHandle(), edits.selectedVertex()];
  if (!handle?.matches(".selected") || !vertex) drawVertices(view);
  else assign(handle, { transform: translation(view.toStage(vertex.at)) });
}

/** @param {Viewport} view */
export function drawHandles(view) {
  drawOutlines(view);
  layer("overlay").classList.toggle("dragging", state.dragging);
  if (state.dragging) return drawDragged(view);
  drawMidpoints(view);
  drawVertices(view);
  button("add-polygon").disabled = !edits.canAddPolygon();
  button("add-vertex").disabled = !edits.selectedVertex()?.split;
  button("remove-vertex").disabled = !edits.selectedVertex()?.removed;
}

/** Selects the next or the previous vertex of the scene. @param {number} step */
function selectNeighbor(step) {
  const all = edits
    .editableRings()
    .flatMap(({ vertices }, ring) => vertices.map((_, index) => ({ ring, index })));
  const now = all.findIndex(
    ({ ring, index }) => ring === state.vertex?.ring && index === state.vertex.index,
  );
  const next = all.at((now + step) % all.length);
  if (next) edits.selectVertex(next.ring, next.index);
}

/**
 * @param {KeyboardEvent} event
 * @param {Viewport} view
 */
function pressOnVertex(event, view) {
  const key = plainKey(event);
  const step = arrowStep(key, view.frame);
  const at = edits.selectedVertex()?.at;
  const grain = grainOf(event);
  if (step && at)
    edits.moveVertex({ x: at.x + step.x * grain, y: at.y + step.y * grain }, event.repeat);
  else if (key === "Enter" || key === "Insert") edits.addVertex();
  else if (key === "Delete" || key === "Backspace") edits.removeVertex();
  else if (/^[np]$/i.test(key)) selectNeighbor(key.toLowerCase() === "n" ? 1 : -1);
  else return;
  event.preventDefault();
  const vertex = edits.selectedVertex();
  if (vertex) view.reveal(view.toStage(vertex.at));
}

/** @param {Viewport} view */
export function startHandles(view) {
  // Chromium makes an SVG element with a focus listener a stop for Tab, so these are on the page.
  document.addEventListener("focusin", ({ target }) => {
    const handle = handleAt(target);
    if (handle) edits.selectVertex(handle.ring, handle.index);
  });
  layer("vertices").addEventListener("keydown", (event) => pressOnVertex(event, view));
  button("add-polygon").addEventListener("click", () => edits.addPolygon(view));
  button("add-vertex").addEventListener("click", edits.addVertex);
  button("remove-vertex").addEventListener("click", edits.removeVertex);
}
