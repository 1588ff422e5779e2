// The pixels that a comparison found wrong or excused.

import { layer, svg } from "../dom.js";
import { shownComparison, state } from "../state.js";

/** @import { MarkKind, Span } from "../api.js" */
/** @import { Viewport } from "./viewport.js" */

const GLYPHS_FROM_ZOOM = 9;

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
 * A box for each span, never too small to be seen.
 * @param {Viewport} view
 * @param {Span[]} spans
 */
function drawBlocks(view, spans) {
  const grow = Math.max(2 - view.zoom, 0);
  const boxes = spans.map((span) => {
    const { x, y, width, height } = view.boxOf(span);
    return `M${x - grow / 2} ${y - grow / 2}h${width + grow}v${height + grow}h${-width - grow}z`;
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
  layer("marks").replaceChildren(...groups);
}
