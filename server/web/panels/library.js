// The menus of examples and of the visible cases in stored suites.

import { getJson, request } from "../api.js";
import { html, select } from "../dom.js";
import { latest } from "../latest.js";
import { openScene } from "../scene/history.js";
import { decodeText, sourceFrom } from "../scene/source.js";
import { state, watch } from "../state.js";
import { toast } from "../toast.js";

/** @typedef {{name: string, hidden: boolean, input: string}} Case */

/** @param {string} path */
const escaped = (path) => path.split("/").map(encodeURIComponent).join("/");

/** @param {string} path */
const fetchText = async (path) => decodeText(await (await request(escaped(path))).arrayBuffer());

/** @param {string} suite @returns {Promise<Case[]>} */
const casesOf = async (suite) => (await getJson(escaped(`v1/suites/${suite}`))).cases;

/** @param {string} storedCase `SUITE/NAME` */
export async function loadCase(storedCase) {
  const [suite, name] = storedCase.split("/");
  const found = (await casesOf(suite)).find((entry) => entry.name === name && !entry.hidden);
  if (!found) throw new Error(`there is no visible case ${storedCase}`);
  return sourceFrom(await fetchText(`v1/suites/${suite}/${found.input}`), { storedCase });
}

let wanted = { example: "", storedCase: "" };
// What the chosen example was when it was opened. The menu names it until it is edited.
let exampleText = "";

const openWanted = latest(
  async () => {
    const asked = wanted;
    const { example, storedCase } = asked;
    const source = example
      ? sourceFrom(await fetchText(`examples/${example}`))
      : await loadCase(storedCase);
    return { asked, source };
  },
  ({ asked, source }) => {
    if (asked !== wanted) return;
    exampleText = source.text;
    openScene(source);
  },
  (error) => toast(error.message),
);

/** @param {string} example */
export function openExample(example) {
  wanted = { example, storedCase: "" };
  openWanted();
}

/** @param {string} storedCase */
function openCase(storedCase) {
  wanted = { example: "", storedCase };
  openWanted();
}

function showChoice() {
  select("examples").value = state.source.text === exampleText ? wanted.example : "";
  select("cases").value = state.source.storedCase;
}

async function listExamples() {
  /** @type {{examples: {file: string, camera: boolean}[]}} */
  const { examples } = await getJson("examples");
  for (const solid of [false, true]) {
    const files = examples
      .filter(({ camera }) => camera === solid)
      .map(({ file }) => new Option(file));
    select("examples").append(html("optgroup", { label: solid ? "3D" : "2D" }, ...files));
  }
}

async function listCases() {
  /** @type {{suites: {name: string}[]}} */
  const { suites } = await getJson("v1/suites");
  // One suite that cannot be read does not hide the others.
  const lists = await Promise.all(suites.map(({ name }) => casesOf(name).catch(() => [])));
  suites.forEach(({ name: suite }, i) => {
    const paths = lists[i].filter(({ hidden }) => !hidden).map(({ name }) => `${suite}/${name}`);
    if (paths.length === 0) return;
    select("cases").append(
      html("optgroup", { label: suite }, ...paths.map((path) => new Option(path))),
    );
    select("cases").hidden = false;
  });
}

export async function startLibrary() {
  const [examples, cases] = [select("examples"), select("cases")];
  examples.addEventListener("change", () => examples.value && openExample(examples.value));
  cases.addEventListener("change", () => cases.value && openCase(cases.value));
  watch(["source"], showChoice);
  await Promise.all([listExamples().then(showChoice), listCases().then(showChoice)]);
}
