// The catalogue of mistakes, and what the chosen one does to the scene.

import { getJson } from "../api.js";
import { button, byId, html, select } from "../dom.js";
import { openScene } from "../scene/history.js";
import { sourceFrom } from "../scene/source.js";
import { bind, shownComparison, state, update } from "../state.js";
import { count } from "../words.js";
import { legend, makeSideChooser } from "./legend.js";

/** @typedef {{cause: string, group: string, message: string, forms: string[], scene: string}} Mistake */

const INTRODUCTION =
  "Each mistake is a small change to a textbook rasterizer. Pick one to see this scene drawn with it.";

/** @param {Mistake | undefined} mistake */
function showChoice(mistake) {
  const forms = mistake?.forms ?? [];
  select("mistake").value = mistake?.cause ?? "";
  select("form").replaceChildren(...forms.map((form) => new Option(form)));
  select("form").value = state.mistake.split(":")[1] ?? forms[0];
  select("form").hidden = forms.length === 0;
  byId("mistake-message").textContent = mistake?.message ?? INTRODUCTION;
  button("reveal").hidden = !mistake;
}

/** @param {HTMLElement} chooser */
function showEffect(chooser) {
  const verdict = shownComparison()?.verdict;
  const wrong = verdict?.pixels.wrong;
  if (state.tab !== "mistakes") return;
  const note =
    wrong === 0 ? "This scene does not reveal the mistake." : state.comparisonProblem?.message;
  if (verdict && wrong) {
    const title = html(
      "p",
      { class: "note bad" },
      `It gets ${count(wrong, "pixel")} of this scene wrong.`,
    );
    byId("effect").replaceChildren(title, chooser, legend(verdict));
  } else {
    byId("effect").replaceChildren(...(note ? [html("p", { class: "note warn" }, note)] : []));
  }
}

export async function startMistakes() {
  /** @type {{mistakes: Mistake[]}} */
  const { mistakes } = await getJson("v1/mistakes");
  const chosen = () => mistakes.find(({ cause }) => cause === state.mistake.split(":")[0]);
  const [menu, form] = [select("mistake"), select("form")];
  for (const label of new Set(mistakes.map(({ group }) => group))) {
    const options = mistakes
      .filter(({ group }) => group === label)
      .map(({ cause }) => new Option(cause));
    menu.append(html("optgroup", { label }, ...options));
  }
  menu.addEventListener("change", () => update({ mistake: menu.value, side: "actual" }));
  form.addEventListener("change", () => update({ mistake: `${menu.value}:${form.value}` }));
  button("reveal").addEventListener("click", () => openScene(sourceFrom(chosen()?.scene ?? "")));

  const chooser = makeSideChooser("mistake-side", { actual: "Mistaken", expected: "Correct" });
  bind(["mistake"], () => showChoice(chosen()));
  bind(["comparison", "comparisonProblem", "tab"], () => showEffect(chooser));
}
