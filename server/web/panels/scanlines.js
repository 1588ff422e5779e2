// The edge table and the active edges of the traced polygon.

import { byId, html, input, patch, select, showText } from "../dom.js";
import { state, watch } from "../state.js";
import { choosePolygon, currentRow, tracedPolygon } from "../tracing.js";
import { brief, count, edgeLetter } from "../words.js";
import { startTransport } from "./transport.js";

/** @import { Edge, Row, Trace } from "../api.js" */

const MOST_LINES = 100;
// The active table keeps room for this many edges, so that what is below it stays still.
const MOST_RESERVED = 6;

/** @param {string} exact */
const fraction = (exact) => html("td", { title: exact }, brief(exact));

/** @param {number} edge */
const letter = (edge) =>
  html("th", { scope: "row" }, html("span", { class: "letter" }, edgeLetter(edge)));

/**
 * @template T
 * @param {T[]} entries
 * @param {(entry: T) => HTMLElement} line
 */
function tableLines(entries, line) {
  const lines = entries.slice(0, MOST_LINES).map(line);
  const rest = entries.length - lines.length;
  if (rest > 0)
    lines.push(html("tr", {}, html("td", { colspan: 5 }, `and ${count(rest, "more edge")}`)));
  return lines;
}

/**
 * @param {Trace} trace
 * @param {Row | null} row
 */
function showEdgeTable(trace, row) {
  const active = new Set(row?.active.map(({ edge }) => edge));
  /** @param {Edge} edge */
  const line = ({ edge, y_first, y_max, x, inverse_slope }) => {
    const phase = active.has(edge) ? "active" : row && y_first <= row.y ? "done" : "";
    const values = [String(y_first), y_max, x, inverse_slope].map(fraction);
    return html("tr", { class: phase }, letter(edge), ...values);
  };
  patch(byId("edge-rows"), ...tableLines(trace.edge_table, line));
}

/**
 * @param {Trace} trace
 * @param {Row | null} row
 */
function showActiveEdges(trace, row) {
  const edges = new Map(trace.edge_table.map((edge) => [edge.edge, edge]));
  const lines = tableLines(row?.active ?? [], ({ edge, x }) => {
    const { inverse_slope = "", y_max = "" } = edges.get(edge) ?? {};
    return html(
      "tr",
      { class: "active" },
      letter(edge),
      ...[x, inverse_slope, y_max].map(fraction),
    );
  });
  const widest = trace.rows.reduce((most, { active }) => Math.max(most, active.length), 0);
  while (lines.length < Math.min(widest, MOST_RESERVED)) {
    lines.push(html("tr", { "aria-hidden": "true" }, html("td", { colspan: 4 })));
  }
  patch(byId("active-rows"), ...lines);
  byId("active-table").hidden = !row;
  byId("row-title").textContent = row ? `y = ${row.y}` : "";
}

/**
 * @param {Trace} trace
 * @param {Row | null} row
 */
function showSpans(trace, row) {
  const spans = (row?.spans ?? []).slice(0, MOST_LINES);
  const chips = spans.map(([, begin, end]) =>
    html("span", { class: "chip span" }, `[${begin}, ${end})`),
  );
  const idle = trace.rows.length
    ? `Play or step through the polygon's ${count(trace.rows.length, "row")}.`
    : "The polygon crosses no row of the canvas.";
  const lead = row ? (chips.length ? "Fill x in" : "No pixel lies between the crossings.") : idle;
  patch(byId("spans"), html("span", { class: "quiet" }, lead), ...chips);
}

function showTrace() {
  const { trace } = state;
  byId("trace").hidden = !trace;
  if (!trace) return;
  const row = currentRow();
  showText(byId("kind"), trace.kind);
  showEdgeTable(trace, row);
  showActiveEdges(trace, row);
  showSpans(trace, row);
}

function showSubject() {
  const traced = tracedPolygon();
  const none = "This scene fills no polygon, so it has no edge table.";
  showText(byId("no-trace"), state.picture && !traced ? none : "");
  if (!traced || !state.picture) return;
  const { shapes } = state.picture;
  const offered = shapes.filter(
    ({ index, polygons }) => polygons > 0 && Math.abs(index - traced.shape) < MOST_LINES,
  );
  patch(
    select("shape"),
    ...offered.map(
      ({ index, name }) => new Option(`Shape ${index}${name ? `: ${name}` : ""}`, String(index)),
    ),
  );
  select("shape").value = String(traced.shape);
  const { polygons } = shapes[traced.shape];
  byId("face-field").hidden = polygons === 1;
  Object.assign(input("face"), { max: polygons - 1, value: traced.face });
}

export function startScanlines() {
  const [shape, face] = [select("shape"), input("face")];
  shape.addEventListener("change", () => choosePolygon(Number(shape.value), 0));
  face.addEventListener(
    "change",
    () => face.reportValidity() && choosePolygon(Number(shape.value), Number(face.value)),
  );
  startTransport();
  watch(["picture", "subject"], showSubject);
  watch(["trace", "row"], showTrace);
}
