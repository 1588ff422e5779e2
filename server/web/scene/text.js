// Small changes to a text that leave the rest as it was written.

/** @typedef {{start: number, end: number}} Range */

/**
 * @param {string} text
 * @param {[Range, string][]} changes whose ranges do not overlap
 */
export function replaced(text, ...changes) {
  return changes
    .sort(([a], [b]) => b.start - a.start)
    .reduce((all, [{ start, end }, piece]) => all.slice(0, start) + piece + all.slice(end), text);
}

/** The empty range at an offset. @param {number} offset */
export const at = (offset) => ({ start: offset, end: offset });

/** At most six places, all of which the engine keeps exactly. @param {number} number */
export const decimal = (number) => String(Number(number.toFixed(6)));

/**
 * Counts from 1.
 * @param {string} text
 * @param {number} offset
 */
export const lineAt = (text, offset) => text.slice(0, offset).split("\n").length;

/**
 * The mean of two rows of numbers, or the first if they differ in length.
 * @param {number[]} own
 * @param {number[]} other
 */
export function halfway(own, other) {
  return own.length === other.length ? own.map((value, i) => (value + other[i]) / 2) : own;
}
