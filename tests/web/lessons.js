// Scanlines and explanations, mostly on the textbook's hexagon: (2,3) (7,1) (13,5) (13,11) (7,7)
// (2,9), whose y runs up from the bottom of 13 rows.

import assert from "node:assert/strict";

import { scenario } from "./browser.js";
import { eventually } from "./page.js";

await scenario("stepping shows the row, its crossings, its spans and both tables", async (app) => {
  await app.shows("#kind", "concave");
  await app.shows(
    "#edge-rows",
    "A 1 3 7 −5/2 B 1 5 7 3/2 F 3 9 2 0 C 5 11 13 0 E 7 9 7 −5/2 D 7 11 7 3/2",
  );
  await app.press("Next row");
  await app.shows("#row-title, #spans", "y = 1 No pixel lies between the crossings.");
  await app.page.getByRole("slider", { name: "Row" }).fill("8");
  await app.press("Previous row");
  await app.shows("#row-title, #spans", "y = 8 Fill x in [2, 5) [9, 13)");
  await app.shows("#active-rows", "F 2 0 9 E 9/2 −5/2 9 D 17/2 3/2 11 C 13 0 11");
  await app.shows("#edge-rows .done th", "A B");

  await app.shows("#scanline .value", "2 9/2 17/2 13");
  await app.shows("#scanline .letter.active", "C D E F");
  assert.deepEqual(await app.boxes("rect.span"), [
    [2, 4, 5, 5],
    [9, 4, 13, 5],
  ]);
  const crossings = await app.boxes(".crossing");
  assert.deepEqual(
    crossings.map(([left, , right]) => Math.round(left + right) / 2),
    [2.5, 5, 9, 13.5],
  );
  assert.deepEqual(await app.boxes("#veil rect"), [[0, 0, 16, 4]]);
});

await scenario("playing goes through every row, and can be paused", async (app) => {
  await app.load("# pgon: width=4 height=4\n3\n0 0\n3 0\n0 3\n", "4 × 4");
  await app.shows("#spans", /3 rows/);
  const seen = await app.page.evaluateHandle(() => {
    const title = /** @type {Element} */ (document.querySelector("#row-title"));
    /** @type {Set<string | null>} */
    const titles = new Set();
    new MutationObserver(() => titles.add(title.textContent)).observe(title, { childList: true });
    return titles;
  });
  await app.press("Play");
  await eventually(() => seen.evaluate((titles) => [...titles]), ["y = 0", "y = 1", "y = 2", ""]);
  await app.shows("#play", "Play");

  await app.page.locator("#play").evaluate((/** @type {HTMLElement} */ play) => {
    play.click();
    play.click();
  });
  await app.page.waitForTimeout(900);
  await app.shows("#play, #row-title", "Play y = 0");
});

await scenario("a click explains the pixel, and the explanation follows the scene", async (app) => {
  await app.click(4, 4);
  await app.shows(
    "#explanation",
    /^Pixel \(4, 8\) is #3380ff\..*E at x = 9\/2.*which is odd, so it is inside/,
  );
  assert.deepEqual(await app.boxes("#cursor .halo"), [[4, 4, 5, 5]]);
  await app.drag([2, 3], [2, 5]);
  await app.shows("#explanation", /^Pixel \(4, 8\) is #000000\./);
  await app.press("Close the explanation");
  await app.shows("#explanation", "");
});

await scenario("the polygon to trace is chosen from the menu or by a pixel", async (app) => {
  const shapes = [
    {
      type: "polyline",
      points: [
        [0, 0],
        [11, 0],
      ],
    },
    {
      name: "bow tie",
      points: [
        [0, 1],
        [4, 5],
        [4, 1],
        [0, 5],
      ],
    },
    {
      type: "mesh",
      vertices: [
        [5, 1],
        [11, 1],
        [11, 7],
        [5, 7],
      ],
      faces: [
        [0, 1, 3],
        [1, 2, 3],
      ],
    },
  ];
  await app.load(JSON.stringify({ width: 12, height: 8, shapes }), "12 × 8");
  await app.shows("#shape, #kind", "Shape 1: bow tie Shape 2 self-intersecting");
  await app.click(10, 5);
  await app.shows("#edge-rows", "C 1 7 11 −1 A 1 7 11 0");
  assert.equal(await app.page.locator("#face").inputValue(), "1");
  await app.page.getByLabel("Shape", { exact: true }).selectOption("1");
  await app.shows("#kind", "self-intersecting");

  await app.type(JSON.stringify({ shapes: [shapes[0]] }));
  await app.shows("#scanlines", "This scene fills no polygon, so it has no edge table.");
});
