// The scene as text, and what can be asked of it in any format.

import * as json from "./json.js";
import * as pgon from "./pgon.js";

/** @import { Point } from "../state.js" */

/**
 * @typedef {object} Source
 * @property {string} text with \n for line breaks, as a textarea has them
 * @property {string} storedCase `SUITE/NAME` if the server has the scene, and the text is a copy
 * @property {Record<string, string | number>} overrides settings of an OBJ file, which holds none
 */

/**
 * A vertex that can be edited. Each function returns the whole text as it would be afterwards.
 * @typedef {object} Vertex
 * @property {Point} at on the canvas
 * @property {number} offset in the text
 * @property {(to: Point) => string} moved
 * @property {(() => string) | null} split adds a vertex halfway to the next
 * @property {(() => string) | null} removed takes the shape with it if too few would be left
 */

/** @typedef {{shape: number, line: "closed" | "open" | "none", vertices: Vertex[]}} Ring */

export const LARGEST_SCENE = 4 << 20;
// More handles than this could be neither told apart nor moved smoothly.
const MOST_VERTICES = 500;
const LONGEST_EDITED = 100_000;

/** No line of a .pgon file starts with a letter. @param {string} text */
export function formatOf(text) {
  if (/^\s*\{/.test(text)) return "json";
  return /^[ \t]*v[ \t]/m.test(text) ? "obj" : "pgon";
}

/** @param {ArrayBuffer} bytes */
export function decodeText(bytes) {
  const [first, second] = new Uint8Array(bytes);
  const marked = { 0xfffe: "utf-16le", 0xfeff: "utf-16be" }[(first << 8) | second];
  return new TextDecoder(marked ?? "utf-8").decode(bytes);
}

/**
 * @param {string} text
 * @param {Partial<Source>} [rest]
 * @returns {Source}
 */
export function sourceFrom(text, rest = {}) {
  const overrides = { width: 480, height: 360 };
  return { text: text.replace(/\r\n?/g, "\n"), storedCase: "", overrides, ...rest };
}

/** @type {WeakMap<Source, Ring[]>} */
const ringsOfSource = new WeakMap();

/** The vertices that can be dragged: none if the text is broken or has too many. @param {Source} source */
export function ringsOf(source) {
  let rings = ringsOfSource.get(source);
  if (!rings) {
    const { text } = source;
    rings = text.length > LONGEST_EDITED ? [] : (editorFor(text)?.readRings(text) ?? []);
    if (rings.reduce((sum, { vertices }) => sum + vertices.length, 0) > MOST_VERTICES) rings = [];
    ringsOfSource.set(source, rings);
  }
  return rings;
}

/** @param {string} text */
const editorFor = (text) => ({ json, pgon, obj: null })[formatOf(text)];

/**
 * @param {Source} source
 * @param {string} name
 * @param {string | number} value
 * @returns {Source}
 */
export function withSetting(source, name, value) {
  const editor = editorFor(source.text);
  if (editor) return { ...source, text: editor.withSetting(source.text, name, value) };
  return { ...source, overrides: { ...source.overrides, [name]: value } };
}

/** @param {Source} source */
export function takesPolygons({ text }) {
  return text.length <= LONGEST_EDITED && withPolygon(text, [], []) !== null;
}

/**
 * The text with one more polygon, or null if it is not a flat scene.
 * @param {string} text
 * @param {Point[]} points
 * @param {number[]} color r, g and b in 0..1
 */
export function withPolygon(text, points, color) {
  return editorFor(text)?.withPolygon(text, points, color) ?? null;
}
