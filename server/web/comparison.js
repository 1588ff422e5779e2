// Has the server compare the scene with the user's answer, or with its own drawing of a mistake.

import { diff, perform, readImage } from "./api.js";
import { latest } from "./latest.js";
import { state, update, watch } from "./state.js";

/** @import { Source } from "./scene/source.js" */

/**
 * @param {Source} source
 * @param {AbortSignal} signal
 * @returns {Promise<{actual: Blob, options: import("./api.js").Options} | null>}
 */
async function candidate(source, signal) {
  const { tab, answer, judging, mistake } = state;
  if (tab === "check" && answer) return { actual: answer, options: judging };
  if (tab !== "mistakes" || !mistake) return null;
  const plain = { view: "pixels", scale: 1 };
  const drawn = await perform("render", source, { ...plain, variant: mistake }, signal);
  // What a stored suite forgives is still a mistake here.
  const { sample = "corner", ties = "xmin-ymin" } = state.picture?.settings ?? {};
  const strict = { match: "pixel", compare: "color", allow: "", sample, ties };
  return { actual: await drawn.blob(), options: { ...plain, ...strict } };
}

/** @param {AbortSignal} signal */
async function compare(signal) {
  const { tab, opened, answer, mistake } = state;
  // A stored case may be no scene at all, and still have a picture to judge against.
  const source = state.source.storedCase ? state.source : state.picture?.source;
  const found = source && (await candidate(source, signal));
  if (!found) return null;
  /** @param {import("./api.js").Options} options */
  const ask = (options) => diff(source, found.actual, { ...found.options, ...options }, signal);
  const verdict = await (await ask({ marks: true })).json();
  const [expected, actual] = await Promise.all(
    ["expected", "actual"].map(async (panel) => readImage(await ask({ format: "png", panel }))),
  );
  const current = opened === state.opened && answer === state.answer && mistake === state.mistake;
  return current ? { tab, verdict, expected, actual } : null;
}

export function startComparison() {
  const refresh = latest(
    compare,
    (comparison) => update({ comparison, comparisonProblem: null }),
    (comparisonProblem) => update({ comparison: null, comparisonProblem }),
  );
  watch(["picture", "problem", "tab", "answer", "judging", "mistake"], refresh);
}
