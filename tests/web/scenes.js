// Small scenes whose pixels were worked out from the rules.

export const TRIANGLE = "# pgon: width=7 height=6\n3 1 0 0\n1 1\n1 5  # the low corner\n5 1\n";
export const TRIANGLE_ROWS = [".......", ".####..", ".###...", ".##....", ".#.....", "......."];
// With the samples on the slanted edge too.
export const GREEDY_ROWS = [".......", ".#####.", ".####..", ".###...", ".##....", "......."];

/** A text PPM with red for each #. @param {string[]} rows */
export function ppm(rows) {
  const pixels = [...rows.join("")].map((cell) => (cell === "#" ? "255 0 0" : "0 0 0"));
  return `P3\n${rows[0].length} ${rows.length}\n255\n${pixels.join("\n")}\n`;
}

/** A plot list with red for each #. @param {string[]} rows */
export function plots(rows) {
  return rows
    .flatMap((row, y) => [...row].map((cell, x) => (cell === "#" ? `${x} ${y} 1 0 0\n` : "")))
    .join("");
}
