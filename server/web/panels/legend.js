// What both kinds of comparison show: the choice of picture, and the marks with their counts.

import { html, svg } from "../dom.js";
import { MARKS } from "../grid/marks.js";
import { bind, state, update } from "../state.js";

/** @import { Verdict } from "../api.js" */

/**
 * @param {string} name unique to the panel
 * @param {Record<"expected" | "actual", string>} captions
 */
export function makeSideChooser(name, captions) {
  const sides = /** @type {const} */ (["actual", "expected"]).map((side) => {
    const radio = html("input", { type: "radio", name });
    radio.addEventListener("change", () => update({ side }));
    bind(["side"], () => (radio.checked = state.side === side));
    return html("label", {}, radio, captions[side]);
  });
  const marks = html("input", { type: "checkbox" });
  marks.addEventListener("change", () => update({ marks: marks.checked }));
  bind(["marks"], () => (marks.checked = state.marks));
  return html(
    "div",
    { class: "bar" },
    html(
      "div",
      { class: "segments", role: "radiogroup", "aria-label": "Picture on the grid" },
      ...sides,
    ),
    html("label", { class: "check" }, marks, "Marks"),
  );
}

/** @param {Verdict} verdict */
export function legend({ pixels, marks }) {
  const entries = MARKS.filter(({ kind }) => marks[kind].length > 0).map(
    ({ kind, name, glyph }) => {
      const key = svg(
        "svg",
        { class: kind, viewBox: "-9 -9 18 18", "aria-hidden": "true" },
        svg("path", { class: "badge", d: "M0 0h0", "stroke-width": 18 }),
        svg("path", { class: "glyph", d: `M0 0${glyph(4)}`, "stroke-width": 2.2 }),
      );
      return html("li", {}, key, `${pixels[kind].toLocaleString("en")} ${name}`);
    },
  );
  return html("ul", { class: "legend" }, ...entries);
}
