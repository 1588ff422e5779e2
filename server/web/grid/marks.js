// The pixels that a comparison found wrong or excused.

import { layer, patch, svg } from "../dom.js";
import { shownComparison, state } from "../state.js";

/** @import { MarkKind, Span } from "../api.js" */
/** @import { Viewport } from "./viewport.js" */

const GLYPHS_FROM_ZOOM = 9;
const MOST_BOXES = 20_000;

/**
 * Each kind has its own sign as well as its own colour. A glyph is a path from the cell's middle.
 * @type {{kind: MarkKind, name: string, glyph: (radius: number) => string}[]}
 */
export const MARKS = [
  { kind: "missing", name: "missing", glyph: (r) => `m${-r} 0h${2 * r}` },
  { kind: "extra", name: "extra", glyph: (r) => `m${-r} 0h${2 * r}m${-r} ${-r}v${2 * r}` },
  {
    kind: "wrong_color",
    name: "wrong colour",
    glyph: (r) => `m${-r} ${-r}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}`,
  },
  {
    kind: "excused",
    name: "excused",
    glyph: (r) => `m${-r} 0l${r * 0.7} ${r * 0.7}l${r * 1.3} ${-r * 1.4}`,
  },
];

/**
 * @param {Viewport} view
 * @param {Span[]} spans
 * @returns {Span[]}
 */
function inView(view, spans) {
  const { x0, x1, y0, y1 } = view.visible;
  return spans
    .filter(([y, begin, end]) => y >= y0 && y < y1 && begin < x1 && end > x0)
    .map(([y, begin, end]) => [y, Math.max(begin, x0), Math.min(end, x1)]);
}

/**
 * Widens spans to whole squares of `size` pixels and joins those that then touch. A picture that
 * is wrong nearly everywhere would otherwise have a million boxes.
 * @param {Span[]} spans
 * @param {number} size
 * @param {number} width of the picture
 */
function coarsened(spans, size, width) {
  /** @type {Map<number, Uint8Array>} */
  const bands = new Map();
  for (const [y, begin, end] of spans) {
    const band = Math.floor(y / size);
    if (!bands.has(band)) bands.set(band, new Uint8Array(Math.ceil(width / size) + 1));
    bands.get(band)?.fill(1, Math.floor(begin / size), Math.ceil(end / size));
  }
  /** @type {Span[]} */
  const joined = [];
  for (const [band, marked] of bands) {
    for (let begin = marked.indexOf(1), end; begin >= 0; begin = marked.indexOf(1, end)) {
      end = marked.indexOf(0, begin);
      joined.push([band * size + (size - 1) / 2, begin * size, end * size]);
    }
  }
  return joined;
}

/**
 * A box for each span, never too small to be seen.
 * @param {Viewport} view
 * @param {Span[]} spans
 */
function drawBlocks(view, spans) {
  const size = Math.ceil((spans.length > MOST_BOXES ? 6 : 2) / view.zoom);
  const boxes = coarsened(spans, size, view.frame.width).map((span) => {
    const { x, y, width, height } = view.boxOf(span);
    return `M${x} ${y - (height * (size - 1)) / 2}h${width}v${height * size}h${-width}z`;
  });
  return [svg("path", { class: "block", d: boxes.join("") })];
}

/**
 * A badge in each cell, which leaves the pixel's own colour showing around it.
 * @param {Viewport} view
 * @param {Span[]} spans
 * @param {(radius: number) => string} glyph
 */
function drawBadges(view, spans, glyph) {
  const middles = spans.flatMap(([y, begin, end]) =>
    Array.from({ length: end - begin }, (_, i) => view.middleOf({ x: begin + i, y })),
  );
  /** @param {string} shape */
  const atEach = (shape) => middles.map(({ x, y }) => `M${x} ${y}${shape}`).join("");
  const size = Math.min(view.zoom - 1, 6 + view.zoom / 2);
  return [
    svg("path", { class: "badge", d: atEach("h0"), "stroke-width": size }),
    svg("path", { class: "glyph", d: atEach(glyph(size / 4.5)), "stroke-width": size / 8 }),
  ];
}

/** @param {Viewport} view */
export function drawMarks(view) {
  const marks = state.marks ? shownComparison()?.verdict.marks : null;
  const groups = MARKS.flatMap(({ kind, glyph }) => {
    const spans = inView(view, marks?.[kind] ?? []);
    if (spans.length === 0) return [];
    const paths =
      view.zoom < GLYPHS_FROM_ZOOM ? drawBlocks(view, spans) : drawBadges(view, spans, glyph);
    return [svg("g", { class: kind }, ...paths)];
  });
  // The excused come last in the legend, and must not cover the wrong.
  patch(layer("marks"), ...groups.reverse());
}
