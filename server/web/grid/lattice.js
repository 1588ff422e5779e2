// The lines between cells, the samples, the rulers and the box around the chosen pixel.

import { layer, patch, svg } from "../dom.js";
import { state } from "../state.js";
import { RULER } from "./viewport.js";

/** @import { Viewport } from "./viewport.js" */

const LINES_FROM_ZOOM = 6;
const SAMPLES_FROM_ZOOM = 16;

/**
 * The multiples of `step` from `first` to `last`.
 * @param {number} first
 * @param {number} last
 */
function multiples(first, last, step = 1) {
  const start = Math.ceil(first / step);
  const length = Math.max(Math.floor(last / step) - start + 1, 0);
  return Array.from({ length }, (_, i) => (start + i) * step);
}

/** @param {Viewport} view */
export function drawLattice(view) {
  const { x0, x1, y0, y1 } = view.visible;
  const { zoom } = view;
  if (zoom < LINES_FROM_ZOOM || x0 >= x1 || y0 >= y1) return patch(layer("lattice"));
  /** @param {number} x @param {number} y */
  const corner = (x, y) => view.middleOf({ x: x - 0.5, y: y - 0.5 });
  const [near, far] = [corner(x0, y0), corner(x1, y1)];
  const lines = [
    ...multiples(x0, x1).map((x) => `M${corner(x, 0).x} ${near.y}V${far.y}`),
    ...multiples(y0, y1).map((y) => `M${near.x} ${corner(0, y).y}H${far.x}`),
  ];
  // A row of samples is one line with round dashes of no length.
  const rows = zoom < SAMPLES_FROM_ZOOM ? [] : multiples(y0, y1 - 1);
  const samples = rows.map((y) => `M${near.x + zoom / 2} ${view.middleOf({ x: 0, y }).y}H${far.x}`);
  patch(
    layer("lattice"),
    svg("path", { class: "cell-lines", d: lines.join("") }),
    svg("path", { class: "samples", d: samples.join(""), "stroke-dasharray": `0 ${zoom}` }),
  );
}

/** The least of 1, 2, 5, 10, 20, … that is at least `least`. @param {number} least */
function roundStep(least) {
  const power = 10 ** Math.max(Math.floor(Math.log10(least)), 0);
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

/** @param {Viewport} view */
export function drawRulers(view) {
  const { x0, x1, y0, y1 } = view.visible;
  const step = roundStep((10 + 8 * String(x1).length) / view.zoom);
  const beyond = view.frame.sample ? 0 : 1;
  // The rulers hug the picture until it runs under them.
  const left = Math.max(view.left, RULER.left);
  const top = Math.max(view.top, RULER.top);
  const across = multiples(x0, x1 - beyond, step)
    .map((x) => ({ x, at: view.toStage({ x, y: 0 }).x }))
    .filter(({ at }) => at >= left)
    .map(({ x, at }) => svg("text", { x: at, y: top - 12 }, String(x)));
  const down = multiples(y0, y1 - beyond, step)
    .map((y) => ({ y, at: view.toStage({ x: 0, y }).y }))
    .filter(({ at }) => at >= top)
    .map(({ y, at }) => svg("text", { class: "row-number", x: left - 7, y: at }, String(y)));
  patch(
    layer("rulers"),
    svg("rect", { width: "100%", height: view.top < RULER.top ? RULER.top : 0 }),
    svg("rect", { width: view.left < RULER.left ? RULER.left : 0, height: "100%" }),
    ...across,
    ...down,
  );
}

/** @param {Viewport} view */
export function drawCursor(view) {
  const { pixel } = state;
  if (!pixel || !view.contains(pixel)) return patch(layer("cursor"));
  const side = Math.max(view.zoom, 8);
  const { x, y } = view.middleOf(pixel);
  const box = { x: x - side / 2, y: y - side / 2, width: side, height: side, rx: 2 };
  patch(layer("cursor"), svg("rect", { ...box, class: "halo" }), svg("rect", box));
}
