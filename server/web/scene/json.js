// Edits of a JSON scene that keep its layout. The server decides what is valid.

import { parseTree } from "./json_tree.js";
import { place, withSteps } from "./placement.js";
import { at, decimal, halfway, replaced } from "./text.js";

/** @import { Point } from "../state.js" */
/** @import { Node } from "./json_tree.js" */
/** @import { Ring, Vertex } from "./source.js" */
/** @import { Range } from "./text.js" */

/**
 * @typedef {object} Context of a shape
 * @property {string} text
 * @property {number} shape the index of it, or of the top-level group that it is in
 * @property {DOMMatrix} matrix
 * @property {[Range, string]} deletion
 */

/**
 * Takes an item out of a list, with one of its commas.
 * @param {Node[]} items
 * @param {number} i
 * @returns {[Range, string]}
 */
function deletionOf(items, i) {
  if (i > 0) return [{ start: items[i - 1].end, end: items[i].end }, ""];
  return [{ start: items[0].start, end: items[1]?.start ?? items[0].end }, ""];
}

/**
 * @param {Context} context
 * @param {Node} point
 * @returns {Vertex | null}
 */
function movable({ text, matrix }, { start, items, value }) {
  const numeric = items.length >= 2 && items.every((item) => typeof item.value === "number");
  const placed = numeric && place(matrix, value);
  if (!placed) return null;
  /** @param {Point} to */
  const moved = (to) => {
    const { x, y } = placed.local(to);
    return replaced(text, [items[0], decimal(x)], [items[1], decimal(y)]);
  };
  return { at: placed.at, offset: start, moved, split: null, removed: null };
}

/**
 * Lets a vertex be split and removed, and keeps the shape's list of colours in step.
 * @param {Context} context
 * @param {Node[]} points
 * @param {number} i
 * @param {{closed: boolean, alone: boolean, colors: Node[], color: number}} ring
 */
function listEdits({ text, deletion }, points, i, { closed, alone, colors, color }) {
  const own = colors[color];
  const split = () => {
    const added = halfway(points[i].value, points[(i + 1) % points.length].value).map(decimal);
    const withPoint = /** @type {[Range, string]} */ ([
      at(points[i].end),
      `, [${added.join(", ")}]`,
    ]);
    if (!own) return replaced(text, withPoint);
    return replaced(text, withPoint, [at(own.end), `, ${text.slice(own.start, own.end)}`]);
  };
  const withoutVertex = () =>
    replaced(text, deletionOf(points, i), ...(own ? [deletionOf(colors, color)] : []));
  const withoutShape = alone ? () => replaced(text, deletion) : null;
  return {
    split: closed || i + 1 < points.length ? split : null,
    removed: points.length > (closed ? 3 : 2) ? withoutVertex : withoutShape,
  };
}

/**
 * @param {Context} context
 * @param {Node} shape a polygon or a polyline
 * @param {boolean} closed
 */
function outlineRings(context, { members }, closed) {
  const points = members.get("points");
  const contours = points ? [points] : (members.get("contours")?.items ?? []);
  const colors = members.get("colors")?.items ?? [];
  let color = 0;
  return contours.map(({ items }) =>
    items.map((point, i) => {
      const ring = { closed, alone: contours.length === 1, colors, color: color++ };
      const vertex = movable(context, point);
      return vertex && { ...vertex, ...listEdits(context, items, i, ring) };
    }),
  );
}

/**
 * @param {Context} context
 * @param {Node} shape
 * @returns {Ring[]}
 */
function ringsOfShape(context, shape) {
  const { members } = shape;
  const type = String(members.get("type")?.value ?? "polygon").toLowerCase();
  if (type === "group") return ringsOfList(context.text, shape, context.matrix, context.shape);
  /** @param {Ring["line"]} line @param {(Vertex | null)[]} all @returns {Ring[]} */
  const ring = (line, all) => {
    const vertices = all.filter((vertex) => vertex !== null);
    return vertices.length === all.length ? [{ shape: context.shape, line, vertices }] : [];
  };
  if (type === "polygon" || type === "polyline") {
    const closed = type === "polygon" || members.get("closed")?.value === true;
    return outlineRings(context, shape, closed).flatMap((all) =>
      ring(closed ? "closed" : "open", all),
    );
  }
  const center = members.get("center");
  const list = type === "spline" ? members.get("points") : members.get("vertices");
  return ring(
    "none",
    (center ? [center] : (list?.items ?? [])).map((point) => movable(context, point)),
  );
}

/**
 * @param {string} text
 * @param {Node} parent the scene or a group
 * @param {DOMMatrix} outer
 * @param {number} [group] its index in the scene
 * @returns {Ring[]}
 */
function ringsOfList(text, parent, outer, group) {
  const shapes = parent.members.get("shapes")?.items ?? [];
  return shapes.flatMap((node, i) => {
    const matrix = withSteps(outer, node.members.get("transform")?.value);
    if (!matrix) return [];
    return ringsOfShape({ text, shape: group ?? i, matrix, deletion: deletionOf(shapes, i) }, node);
  });
}

/** The tree of a scene whose coordinates are pixels. @param {string} text */
function flatScene(text) {
  const root = parseTree(text);
  return root?.members.has("camera") ? null : root;
}

/** @param {string} text */
export function readRings(text) {
  const root = flatScene(text);
  return root ? ringsOfList(text, root, new DOMMatrix()) : [];
}

/**
 * @param {string} text
 * @param {string} name
 * @param {string | number} value
 */
export function withSetting(text, name, value) {
  const root = parseTree(text);
  if (!root) return text;
  const written = JSON.stringify(value);
  const old = root.members.get(name);
  if (old) return replaced(text, [old, written]);
  const gap = /^\s*/.exec(text.slice(root.start + 1))?.[0] ?? "";
  const comma = root.members.size > 0 ? `,${gap || " "}` : "";
  return replaced(text, [at(root.start + 1 + gap.length), `"${name}": ${written}${comma}`]);
}

/**
 * @param {string} text
 * @param {Point[]} points
 * @param {number[]} color
 */
export function withPolygon(text, points, color) {
  const shapes = flatScene(text)?.members.get("shapes");
  if (!shapes || !Array.isArray(shapes.value)) return null;
  const list = points.map(({ x, y }) => `[${x}, ${y}]`).join(", ");
  const polygon = `\n  {"points": [${list}], "color": [${color.join(", ")}]}`;
  const last = shapes.items.at(-1);
  return replaced(text, last ? [at(last.end), `,${polygon}`] : [at(shapes.start + 1), polygon]);
}
