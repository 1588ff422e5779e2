// Numbers as the page writes them.

/**
 * "1 pixel", "1,200 pixels".
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** Rounded down, so that only the whole is 100%. @param {number} share */
export const percent = (share) => `${Math.floor(share * 1000 + 1e-9) / 10}%`;

/**
 * A, B, … Z, AA, as `trace` and `explain` name the edges 0, 1, …
 * @param {number} edge
 * @returns {string}
 */
export function edgeLetter(edge) {
  const last = String.fromCharCode(65 + (edge % 26));
  return edge < 26 ? last : edgeLetter(Math.floor(edge / 26) - 1) + last;
}

/** The nearest number to one of the API's exact fractions, such as "9/2". @param {string} exact */
export function approximate(exact) {
  const [numerator, denominator = 1] = exact.split("/").map(Number);
  return numerator / denominator;
}

/** A fraction as it is, or rounded if it is too long to take in. @param {string} exact */
export function brief(exact) {
  const text = exact.length > 7 ? `≈${Number(approximate(exact).toFixed(2))}` : exact;
  return text.replace("-", "−");
}
