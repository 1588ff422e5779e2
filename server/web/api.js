// Requests to the server, and the shapes of its replies. Paths are relative to the page, so that a
// proxy may serve it under a prefix.

import { formatOf } from "./scene/source.js";

/** @import { Source } from "./scene/source.js" */
/** @typedef {Record<string, string | number | boolean>} Options */
/** @typedef {[y: number, begin: number, end: number]} Span */
/** @typedef {Record<string, string | number>} Settings */
/** @typedef {{index: number, name?: string, polygons: number}} Shape */
/**
 * @typedef {{edge: number, y_first: number, y_max: string, x: string, inverse_slope: string}} Edge
 * @typedef {{y: number, active: {edge: number, x: string}[], spans: Span[]}} Row
 * @typedef {{kind: string, contours: number[][][], edge_table: Edge[], rows: Row[]}} Trace
 */
/**
 * @typedef {"missing" | "extra" | "wrong_color" | "excused"} MarkKind
 * @typedef {object} Verdict
 * @property {boolean} pass
 * @property {number} score
 * @property {string} summary
 * @property {number} [skipped_lines]
 * @property {string} [sample]
 * @property {Record<MarkKind | "wrong", number>} pixels
 * @property {{x: number, y: number, expected: string, actual: string}[]} first_wrong
 * @property {{cause: string, explains: number, message: string}[]} diagnosis
 * @property {Record<MarkKind, Span[]> & {origin: string}} marks
 */
/** @typedef {{png: Blob, bitmap: ImageBitmap}} Image */

/** What the user is told: a refusal by the server, or a failure to reach it. */
export class Problem extends Error {
  /** @param {{detail: string, line?: number, pointer?: string}} reply */
  constructor({ detail, line, pointer }) {
    super(detail);
    this.line = line;
    this.pointer = pointer;
  }
}

/**
 * @param {string} url
 * @param {RequestInit} [init]
 */
export async function request(url, init) {
  const reply = await fetch(url, init).catch(() => {
    throw new Problem({ detail: "The server does not answer. Is pgon still running?" });
  });
  if (reply.ok) return reply;
  const explained = reply.headers.get("Content-Type") === "application/problem+json";
  throw new Problem(explained ? await reply.json() : { detail: `HTTP status ${reply.status}` });
}

/** @param {string} path */
export const getJson = async (path) => (await request(path)).json();

/**
 * @param {string} operation
 * @param {Source} source
 * @param {Options} options
 */
export function operationUrl(operation, { text, storedCase, overrides }, options) {
  const ofText = formatOf(text) === "obj" ? { input: "obj", ...overrides } : {};
  const all = Object.entries({ ...(storedCase ? { case: storedCase } : ofText), ...options });
  const url = new URL(`v1/${operation}`, document.baseURI);
  for (const [name, value] of all) url.searchParams.set(name, String(value));
  return url.href;
}

/** Without a line break, an error would come with advice about curl. @param {Source} source */
const bodyOf = ({ text }) =>
  text.includes("\n") || formatOf(text) === "json" ? text : `${text}\n`;

/**
 * Runs an operation that takes one scene.
 * @param {string} operation
 * @param {Source} source
 * @param {Options} options
 * @param {AbortSignal} [signal]
 */
export function perform(operation, source, options, signal) {
  const body = source.storedCase ? null : bodyOf(source);
  return request(operationUrl(operation, source, options), { method: "POST", body, signal });
}

/**
 * @param {Source} source
 * @param {Blob} actual
 * @param {Options} options
 * @param {AbortSignal} signal
 */
export function diff(source, actual, options, signal) {
  const body = new FormData();
  if (!source.storedCase) body.append("reference", new Blob([bodyOf(source)]), "scene");
  body.append("actual", actual, "answer");
  return request(operationUrl("diff", source, options), { method: "POST", body, signal });
}

/**
 * @param {Response} reply
 * @returns {Promise<Image>}
 */
export async function readImage(reply) {
  const png = await reply.blob();
  return { png, bitmap: await createImageBitmap(png, { colorSpaceConversion: "none" }) };
}
