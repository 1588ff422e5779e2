// The server's sentences, with a swatch before each colour that they name.

import { html } from "../dom.js";

/** @param {string} sentence */
export function withSwatches(sentence) {
  return sentence.split(/(#[\da-f]{8})\b/).map((piece, i) => {
    if (i % 2 === 0) return piece;
    const swatch = html("span", { class: "swatch" });
    swatch.style.background = piece;
    return html("code", {}, swatch, piece.replace(/ff$/, ""));
  });
}
