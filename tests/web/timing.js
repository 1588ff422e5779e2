// Replies that are slow, late or lost.

import assert from "node:assert/strict";

import { scenario } from "./browser.js";
import { eventually } from "./page.js";
import { GREEDY_ROWS, ppm, TRIANGLE, TRIANGLE_ROWS } from "./scenes.js";

/**
 * Holds back the next request to an operation. `release` lets it go, and waits until its reply
 * would have been shown.
 * @param {import("./page.js").Playground} app
 * @param {string} operation
 */
async function holdNext({ page }, operation) {
  /** @type {import("playwright-core").Route[]} */
  const held = [];
  await page.route(`**/v1/${operation}?*`, (route) =>
    held.length ? route.continue() : held.push(route),
  );
  return {
    arrival: () => eventually(() => held.length, 1),
    release: async () => {
      await held[0].continue();
      // There is none if the page has given the request up.
      await (await held[0].request().response())?.finished();
      await page.waitForTimeout(500);
    },
  };
}

await scenario("a late picture, explanation or verdict never replaces a newer one", async (app) => {
  const picture = await holdNext(app, "render");
  await app.type(TRIANGLE.replace("width=7", "width=30"));
  await picture.arrival();
  await app.load(TRIANGLE, "7 × 6");
  await picture.release();
  assert.deepEqual(await app.rows(), TRIANGLE_ROWS);

  await app.tab("Check");
  const explanation = await holdNext(app, "explain");
  await app.click(0, 0);
  await explanation.arrival();
  await app.click(2, 2);
  await app.shows("#explanation", /^Pixel \(2, 2\)/);
  await explanation.release();
  await app.shows("#explanation", /^Pixel \(2, 2\)/);

  const verdict = await holdNext(app, "diff");
  await app.drop("old.ppm", ppm(GREEDY_ROWS));
  await verdict.arrival();
  await app.drop("new.ppm", ppm(TRIANGLE_ROWS));
  await app.shows(".outcome", /^Pass/);
  await verdict.release();
  await app.shows(".outcome", /^Pass/);
});

await scenario("a drag does not wait for the server, nor flood it", async (app) => {
  await app.load(TRIANGLE, "7 × 6");
  /** @type {import("playwright-core").Route[]} */
  const held = [];
  await app.page.route("**/v1/render?*", (route) => held.push(route));
  const { mouse, keyboard } = app.page;
  const [from, to] = [await app.cell(5, 1), await app.cell(6, 5)];
  const began = performance.now();
  await keyboard.down("Shift");
  await mouse.move(...from);
  await mouse.down();
  await mouse.move(...to, { steps: 16 });
  await mouse.up();
  await keyboard.up("Shift");
  await eventually(() => app.boxes("#outlines .edge"), [[1.5, 1.5, 6.5, 5.5]]);
  assert.deepEqual(await app.rows(), TRIANGLE_ROWS);

  await eventually(() => held.at(-1)?.request().postData(), TRIANGLE.replace("5 1\n", "6 5\n"));
  assert.ok(held.length <= 2 + (performance.now() - began) / 250, `${held.length} requests`);
  await held.at(-1)?.continue();
  await app.showsRows([".......", ".......", ".##....", ".###...", ".####..", "......."]);
});

await scenario(
  "a server that has gone is reported, and the page recovers",
  async (app) => {
    await app.page.route("**/v1/render?*", (route) => route.abort());
    await app.type(`${TRIANGLE}\n`);
    await app.shows("#problem", "The server does not answer. Is pgon still running?");
    await app.page.unrouteAll();
    await app.load(TRIANGLE, "7 × 6");
    await app.shows("#problem", "");
  },
  { refusals: true },
);
