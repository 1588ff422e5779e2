// The trace on the grid: lettered edges, the current row, its crossings and its spans.

import { layer, svg } from "../dom.js";
import { state } from "../state.js";
import { currentRow } from "../tracing.js";
import { approximate, edgeLetter } from "../words.js";

/** @import { Row, Trace } from "../api.js" */
/** @import { Point } from "../state.js" */
/** @import { Viewport } from "./viewport.js" */

const MOST_EDGES = 2000;
const MOST_LABELS = 60;
const SHORTEST_LETTERED = 28;

/**
 * @param {Point} point
 * @param {string} text
 * @param {string} kind
 */
function label({ x, y }, text, kind) {
  const width = 12 + 8.5 * text.length;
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
  const letters = edges.flatMap(({ from, to, side }, edge) => {
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    if (length < SHORTEST_LETTERED || edges.length > MOST_LABELS) return [];
    const away = (22 * side) / length;
    const x = (from.x + to.x) / 2 + (to.y - from.y) * away;
    const y = (from.y + to.y) / 2 - (to.x - from.x) * away;
    return [label({ x, y }, edgeLetter(edge), active.has(edge) ? "letter active" : "letter")];
  });
  const lines = [
    svg("path", { class: "halo", d: path(edges) }),
    svg("path", { class: "edge", d: path(edges) }),
    svg("path", { class: "edge active", d: path(edges.filter((_, edge) => active.has(edge))) }),
  ];
  return { lines, letters };
}

/**
 * @param {Viewport} view
 * @param {Row} row
 */
function drawRow(view, { y, active, spans }) {
  const level = view.middleOf({ x: 0, y }).y;
  const line = `M${view.left} ${level}h${view.zoom * view.frame.width}`;
  // The values stand under the picture, where they hide no pixel, vertex or letter.
  const lane = Math.min(view.top + view.zoom * view.frame.height + 17, view.height - 14);
  let taken = -Infinity;
  const crossings = active.slice(0, MOST_EDGES).flatMap(({ x: exact }) => {
    const { x } = view.toStage({ x: approximate(exact), y });
    const dot = svg("circle", { class: "crossing", cx: x, cy: level, r: 6 });
    const text = exact.length > 9 ? `≈${approximate(exact).toFixed(2)}` : exact;
    const half = 7 + 4.25 * text.length;
    if (x - half < taken) return [dot];
    taken = x + half;
    const plumb = svg("path", { class: "plumb", d: `M${x} ${level}V${lane}` });
    return [plumb, dot, label({ x, y: lane }, text, "value")];
  });
  return [
    svg("path", { class: "row-line", d: line }),
    ...spans
      .slice(0, MOST_EDGES)
      .map((span) => svg("rect", { class: "span", ...view.boxOf(span) })),
    ...crossings,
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
  layer("veil").replaceChildren(...(row ? [drawVeil(view, row.y)] : []));
  const { lines = [], letters = [] } = trace && state.outlines ? drawEdges(view, trace, row) : {};
  layer("scanline").replaceChildren(...lines, ...(row ? drawRow(view, row) : []), ...letters);
}
