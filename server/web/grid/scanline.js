// The trace on the grid: lettered edges, the current row, its crossings and its spans.

import { layer, patch, svg } from "../dom.js";
import { ringsOf } from "../scene/source.js";
import { state } from "../state.js";
import { currentRow, tracedPolygon } from "../tracing.js";
import { approximate, brief, edgeLetter } from "../words.js";

/** @import { Row, Trace } from "../api.js" */
/** @import { Point } from "../state.js" */
/** @import { Viewport } from "./viewport.js" */

const MOST_EDGES = 2000;
const MOST_LETTERS = 60;
const LETTER_SIZE = 22;

/** @param {string} text */
const labelWidth = (text) => 14 + 8.5 * text.length;

/**
 * @param {Point} point
 * @param {string} text
 * @param {string} kind
 */
function label({ x, y }, text, kind) {
  const width = labelWidth(text);
  return svg(
    "g",
    { class: `label ${kind}` },
    svg("rect", { x: x - width / 2, y: y - 11, width, height: 22, rx: 11 }),
    svg("text", { x, y }, text),
  );
}

/**
 * The edges on the stage, in the order of their numbers, with the direction away from the inside.
 * @param {Viewport} view
 * @param {Trace} trace
 */
function edgesOf(view, trace) {
  return trace.contours.flatMap((contour) => {
    const points = contour.map(([x, y]) => view.toStage({ x, y }));
    const edges = points.map((from, i) => ({ from, to: points[(i + 1) % points.length] }));
    const area = edges.reduce((sum, { from, to }) => sum + from.x * to.y - to.x * from.y, 0);
    return edges.map((edge) => ({ ...edge, side: area < 0 ? -1 : 1 }));
  });
}

/**
 * Beside each edge that is long enough, at the first of a few places that is free.
 * @param {ReturnType<typeof edgesOf>} edges
 */
function letterPlaces(edges) {
  /** @type {{edge: number, at: Point}[]} */
  const placed = [];
  edges.forEach(({ from, to, side }, edge) => {
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const length = Math.hypot(dx, dy);
    const away = (LETTER_SIZE * side) / length;
    const free = [0.5, 0.25, 0.75]
      .map((along) => ({ x: from.x + dx * along + dy * away, y: from.y + dy * along - dx * away }))
      .find(({ x, y }) => placed.every(({ at }) => Math.hypot(at.x - x, at.y - y) >= LETTER_SIZE));
    if (free && length > LETTER_SIZE) placed.push({ edge, at: free });
  });
  return placed;
}

/** If so, a second outline from the trace would trail behind it in a drag. */
function outlinedByText() {
  const traced = tracedPolygon()?.shape;
  const rings = ringsOf(state.source).filter(({ shape }) => shape === traced);
  return rings.length > 0 && rings.every(({ line }) => line === "closed");
}

/**
 * @param {Viewport} view
 * @param {Trace} trace
 * @param {Row | null} row
 */
function drawEdges(view, trace, row) {
  const edges = edgesOf(view, trace);
  if (edges.length > MOST_EDGES) return {};
  const active = new Set(row?.active.map(({ edge }) => edge));
  /** @param {typeof edges} some */
  const path = (some) =>
    some.map(({ from, to }) => `M${from.x} ${from.y}L${to.x} ${to.y}`).join("");
  const letters = (edges.length > MOST_LETTERS ? [] : letterPlaces(edges)).map(({ edge, at }) =>
    label(at, edgeLetter(edge), active.has(edge) ? "letter active" : "letter"),
  );
  const plain = outlinedByText() ? "" : path(edges);
  const lines = [
    svg("path", { class: "halo", d: plain }),
    svg("path", { class: "edge", d: plain }),
    svg("path", { class: "edge active", d: path(edges.filter((_, edge) => active.has(edge))) }),
  ];
  return { lines, letters };
}

/**
 * The x of each crossing in view, under the picture, where it hides no pixel, vertex or letter.
 * Values that would overlap move aside, and none is shown unless all fit.
 * @param {Viewport} view
 * @param {{at: Point, exact: string}[]} crossings from left to right
 */
function drawValues(view, crossings) {
  const foot = Math.min(view.top + view.zoom * view.frame.height, view.height - 32);
  let taken = 0;
  const values = crossings
    .filter(({ at }) => at.x >= 0 && at.x <= view.width)
    .map(({ at, exact }) => {
      const text = brief(exact);
      const half = labelWidth(text) / 2 + 1;
      taken = Math.max(at.x - half, taken) + 2 * half;
      return { at, text, half, x: taken - half };
    });
  let limit = view.width;
  for (const value of [...values].reverse()) {
    value.x = Math.min(value.x, limit - value.half);
    limit = value.x - value.half;
  }
  return (limit < 0 ? [] : values).flatMap(({ at, text, x }) => [
    svg("path", { class: "plumb", d: `M${at.x} ${at.y}V${foot - 12}L${x} ${foot + 7}` }),
    label({ x, y: foot + 18 }, text, "value"),
  ]);
}

/**
 * @param {Viewport} view
 * @param {Row} row
 */
function drawRow(view, { y, active, spans }) {
  const level = view.middleOf({ x: 0, y }).y;
  const crossings = active
    .slice(0, MOST_EDGES)
    .map(({ x }) => ({ exact: x, at: { x: view.toStage({ x: approximate(x), y }).x, y: level } }));
  const boxes = spans.slice(0, MOST_EDGES).map((span) => view.boxOf(span));
  return [
    svg("path", { class: "row-line", d: `M${view.left} ${level}h${view.zoom * view.frame.width}` }),
    ...boxes.map((box) => svg("rect", { class: "halo", ...box })),
    ...boxes.map((box) => svg("rect", { class: "span", ...box })),
    ...drawValues(view, crossings),
    ...crossings.map(({ at }) => svg("circle", { class: "crossing", cx: at.x, cy: at.y, r: 6 })),
  ];
}

/**
 * Fades the rows that the scanline has yet to reach into the background.
 * @param {Viewport} view
 * @param {number} y
 */
function drawVeil(view, y) {
  const { width, height, flipped } = view.frame;
  const first = view.boxOf([flipped ? height - 1 : y + 1, 0, width]);
  const fill = String(state.picture?.settings.background).slice(0, 7);
  return svg("rect", { ...first, height: Math.max(height - 1 - y, 0) * view.zoom, fill });
}

/** @param {Viewport} view */
export function drawScanline(view) {
  const trace = state.tab === "scanlines" ? state.trace : null;
  const row = trace && currentRow();
  patch(layer("veil"), ...(row ? [drawVeil(view, row.y)] : []));
  const { lines = [], letters = [] } = trace && state.outlines ? drawEdges(view, trace, row) : {};
  patch(layer("scanline"), ...lines, ...(row ? drawRow(view, row) : []), ...letters);
}
