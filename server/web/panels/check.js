// The verdict on the user's answer, and its diagnosis.

import { byId, fieldset, html } from "../dom.js";
import { bind, shownComparison, state, update } from "../state.js";
import { count, percent } from "../words.js";
import { withSwatches } from "./colors.js";
import { addField, parametersOf } from "./fields.js";
import { legend, makeSideChooser } from "./legend.js";

/** @import { Verdict } from "../api.js" */

const OPTIONS = ["match", "compare", "tolerance", "scale", "view", "sample", "ties"];

/** @param {Verdict} verdict */
function banner({ pass, score, summary, skipped_lines: skipped }) {
  const title = html("p", {}, html("b", {}, pass ? "Pass" : "Fail"), `score ${percent(score)}`);
  const note = skipped ? ` Skipped as not plots: ${count(skipped, "line")}.` : "";
  return html(
    "div",
    { class: `note outcome ${pass ? "good" : "bad"}` },
    title,
    html("p", {}, summary + note),
  );
}

/** @param {Verdict["diagnosis"][number]} finding */
function cause({ cause: name, explains, message }) {
  const share = html("span", { class: "quiet" }, `explains ${percent(explains)}`);
  const title = html("p", {}, html("code", {}, name), share);
  return html("div", { class: "cause" }, title, html("p", {}, ...withSwatches(message)));
}

/** @param {Verdict["first_wrong"][number]} wrong */
function wrongPixel({ x, y, expected, actual }) {
  const link = html("button", { class: "link", title: "Explain this pixel" }, `(${x}, ${y})`);
  link.addEventListener("click", () => update({ pixel: { x, y } }));
  const colors = [expected, actual].map((color) => html("td", {}, ...withSwatches(color)));
  return html("tr", {}, html("th", { scope: "row" }, link), ...colors);
}

/** @param {Verdict} verdict */
function details({ diagnosis, first_wrong: wrong }) {
  const head = html(
    "tr",
    {},
    ...["pixel", "expected", "yours"].map((title) => html("th", {}, title)),
  );
  const table = html(
    "table",
    {},
    html("thead", {}, head),
    html("tbody", {}, ...wrong.map(wrongPixel)),
  );
  return [
    ...(diagnosis.length ? [html("h3", {}, "Likely cause"), ...diagnosis.map(cause)] : []),
    ...(wrong.length ? [html("div", {}, html("h3", {}, "First wrong pixels"), table)] : []),
  ];
}

/** @param {HTMLElement} chooser */
function showVerdict(chooser) {
  const verdict = shownComparison()?.verdict;
  const problem = state.comparisonProblem;
  if (state.tab !== "check") return;
  if (verdict)
    byId("verdict").replaceChildren(banner(verdict), chooser, legend(verdict), ...details(verdict));
  else
    byId("verdict").replaceChildren(
      ...(problem ? [html("p", { class: "note bad" }, problem.message)] : []),
    );
}

/** An empty control leaves the choice to the scene, its suite or the server. @param {import("./fields.js").Parameter} parameter */
function addOption(parameter) {
  const control = addField(fieldset("judging"), parameter, (value) => {
    const entries = Object.entries({ ...state.judging, [parameter.name]: value });
    update({ judging: Object.fromEntries(entries.filter(([, chosen]) => chosen !== "")) });
  });
  if (control instanceof HTMLSelectElement) control.prepend(new Option("default", "", true, true));
  else control.placeholder = "default";
}

/** @param {any} description the OpenAPI document */
export function startCheck(description) {
  parametersOf(description, "diff")
    .filter(({ name }) => OPTIONS.includes(name))
    .forEach(addOption);
  const chooser = makeSideChooser("answer-side", { actual: "Yours", expected: "Expected" });
  bind(["comparison", "comparisonProblem", "tab"], () => showVerdict(chooser));
  bind(["answer"], () => {
    if (state.answer) byId("answer-name").textContent = state.answer.name;
    byId("choose-answer").classList.toggle("filled", state.answer !== null);
  });
}
