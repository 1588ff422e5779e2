// Edits of .pgon text. The server decides what is valid; this only finds where the numbers are.

import { at, decimal, halfway, replaced } from "./text.js";

/** @import { Point } from "../state.js" */
/** @import { Ring, Vertex } from "./source.js" */
/** @import { Range } from "./text.js" */
/** @typedef {Range & {words: Range[], numbers: number[]}} Line with its line break */

/** @param {string} text @returns {Line[]} */
function linesWithWords(text) {
  return [...text.matchAll(/([^#\n]*)[^\n]*\n?/g)].flatMap(
    ({ 0: line, 1: content, index: start }) => {
      const found = [...content.matchAll(/\S+/g)];
      const words = found.map(({ 0: word, index }) => ({
        start: start + index,
        end: start + index + word.length,
      }));
      const numbers = found.map(([word]) => Number(word));
      return words.length > 0 ? [{ start, end: start + line.length, words, numbers }] : [];
    },
  );
}

/**
 * A line's numbers and break. A settings comment after them outlives the line.
 * @param {string} text
 * @param {Line} line
 * @returns {[Range, string]}
 */
function deletion(text, line) {
  return [line, /#\s*pgon:.*\n?/i.exec(text.slice(line.start, line.end))?.[0] ?? ""];
}

/**
 * @param {string} text
 * @param {Line} header
 * @param {Line[]} lines
 * @param {boolean} only whether the scene has no other polygon, and so cannot do without it
 * @returns {Vertex[]}
 */
function verticesOf(text, header, lines, only) {
  /** @param {number} change @returns {[Range, string]} */
  const recount = (change) => [header.words[0], String(lines.length + change)];
  const withoutPolygon = () =>
    replaced(text, ...[header, ...lines].map((line) => deletion(text, line)));
  return lines.map((line, i) => {
    const { words, numbers } = line;
    const w = numbers.length === 4 || numbers.length === 7 ? numbers[3] : 1;
    const withoutVertex = () => replaced(text, recount(-1), deletion(text, line));
    return {
      at: { x: numbers[0] / w, y: numbers[1] / w },
      offset: line.start,
      moved: ({ x, y }) => replaced(text, [words[0], decimal(x * w)], [words[1], decimal(y * w)]),
      split: () => {
        const added = halfway(numbers, lines[(i + 1) % lines.length].numbers).map(decimal);
        const indent = text.slice(line.start, words[0].start);
        const end = text[line.end - 1] === "\n" ? line.end - 1 : line.end;
        return replaced(text, recount(1), [at(end), `\n${indent}${added.join(" ")}`]);
      },
      removed: lines.length > 3 ? withoutVertex : only ? null : withoutPolygon,
    };
  });
}

/** @param {string} text @returns {Ring[]} */
export function readRings(text) {
  const lines = linesWithWords(text);
  /** @type {Ring[]} */
  const rings = [];
  for (let next = 0; next < lines.length;) {
    const header = lines[next++];
    const [size] = header.numbers;
    const own = lines.slice(next, (next += size));
    if (own.length !== size || ![1, 4, 5].includes(header.numbers.length)) return [];
    if (own.some(({ numbers }) => numbers.length < 2)) return [];
    const vertices = verticesOf(text, header, own, size + 1 === lines.length);
    if (!vertices.every(({ at: { x, y } }) => Number.isFinite(x + y))) return [];
    rings.push({ shape: rings.length, line: "closed", vertices });
  }
  return rings;
}

/**
 * @param {string} text
 * @param {string} name
 * @param {string | number} value
 */
export function withSetting(text, name, value) {
  const setting = `${name}=${String(value).replace(/^#|\s/g, "")}`;
  const comments = [
    ...text.matchAll(/^[^#\n]*#[ \t]*pgon:(?:[ \t]*\w+[ \t]*=[ \t]*(?:\[.*?\]|\S+))*/gim),
  ];
  const old = new RegExp(
    String.raw`\b${name}[ \t]*=[ \t]*(?:\[.*?\]|\S+)(?!.*\b${name}[ \t]*=)`,
    "i",
  );
  // The last one is the one that counts.
  const holder = comments.filter(([comment]) => old.test(comment)).pop();
  const comment = holder ?? comments[0];
  if (!comment) return `# pgon: ${setting}\n${text}`;
  const range = { start: comment.index, end: comment.index + comment[0].length };
  return replaced(text, [
    range,
    holder ? holder[0].replace(old, () => setting) : `${comment[0]} ${setting}`,
  ]);
}

/**
 * @param {string} text
 * @param {Point[]} points
 * @param {number[]} color
 */
export function withPolygon(text, points, color) {
  const lines = [[points.length, ...color], ...points.map(({ x, y }) => [x, y])];
  return `${text.trimEnd()}\n\n${lines.map((line) => line.join(" ")).join("\n")}\n`.trimStart();
}
