// Answers, stored cases and the catalogue of mistakes.

import assert from "node:assert/strict";

import { scenario, server, store } from "./browser.js";
import { eventually } from "./page.js";
import { GREEDY_ROWS, plots, ppm, TRIANGLE, TRIANGLE_ROWS } from "./scenes.js";

await scenario("a dropped picture gets a verdict, marks and a diagnosis", async (app) => {
  await app.load(TRIANGLE, "7 × 6");
  await app.drop("mine.ppm", ppm(GREEDY_ROWS));
  await app.shows(".outcome", /^Fail score 71\.4%/);
  await app.shows("#verdict .legend", "4 extra");
  await app.shows(".cause", /inclusive-right explains 100%/);
  await app.showsRows(GREEDY_ROWS);
  // From the middle of (2, 4) to the middle of (5, 1).
  assert.deepEqual(await app.boxes("#marks .badge"), [[2.5, 1.5, 5.5, 4.5]]);

  await app.page.getByLabel("Expected").check();
  await app.showsRows(TRIANGLE_ROWS);
  await app.press("(4, 2)");
  await app.shows("#explanation", /^Pixel \(4, 2\) is #000000.*It is a tie/);
  await app.page.locator("#check").getByLabel("Marks").uncheck();
  await eventually(() => app.boxes("#marks .badge"), []);

  await app.drop("mended.ppm", ppm(TRIANGLE_ROWS));
  await app.shows("#answer-name, .outcome", /^mended\.ppm Pass score 100%/);
});

await scenario("a pasted picture is judged, and pasted text stays text", async (app) => {
  await app.load(TRIANGLE, "7 × 6");
  await app.copyPicture(GREEDY_ROWS);
  await app.page.keyboard.press("Control+V");
  await app.shows("#verdict .legend", "4 extra");
  await app.showsRows(GREEDY_ROWS);

  await app.copyPicture(TRIANGLE_ROWS, "# from a document");
  await app.page.keyboard.press("Control+End");
  await app.page.keyboard.press("Control+V");
  await eventually(() => app.text(), `${TRIANGLE}# from a document`);
  await app.shows("#verdict .legend", "4 extra");
});

await scenario("a chosen plot list is marked by scene y", async (app) => {
  await app.load(`# pgon: origin=bottom-left\n${TRIANGLE}`, "7 × 6");
  await app.tab("Check");
  const chooser = app.page.waitForEvent("filechooser");
  await app.page.click("#choose-answer");
  const list = `debug\n${plots(TRIANGLE_ROWS).replace("2 2 1 0 0\n", "").replace("2 1 1 0 0", "2 1 0 1 0")}`;
  await (
    await chooser
  ).setFiles({ name: "out.txt", mimeType: "text/plain", buffer: Buffer.from(list) });
  await app.shows("#verdict .legend", "1 missing 1 wrong colour");
  await app.shows(".outcome", /Skipped as not plots: 1 line\./);
  await app.showsRows([".......", ".#.....", ".##....", ".#.#...", ".####..", "......."]);
  assert.deepEqual(await app.boxes("#marks .missing .badge"), [[2.5, 3.5, 2.5, 3.5]]);
  assert.deepEqual(await app.boxes("#marks .wrong_color .badge"), [[2.5, 4.5, 2.5, 4.5]]);
});

await scenario(
  "an enlarged picture passes once its scale is given, and an unreadable one is refused",
  async (app) => {
    await app.load(TRIANGLE, "7 × 6");
    const doubled = TRIANGLE_ROWS.map((row) => row.replace(/./g, "$&$&")).flatMap((row) => [
      row,
      row,
    ]);
    await app.drop("large.ppm", ppm(doubled));
    await app.shows(".cause", /wrong-size/);
    await app.showsRows(doubled);
    await app.page.getByText("What counts as right").click();
    await app.page.locator('#judging [name="scale"]').fill("2");
    await app.page.keyboard.press("Enter");
    await app.shows(".outcome", /^Pass/);
    await app.showsRows(TRIANGLE_ROWS);

    await app.drop("cut.ppm", "P6\n7 6\n255\nabc");
    await app.shows("#verdict", /^(?!Pass|Fail).*\b(ends|short|truncated)/);
  },
  { refusals: true },
);

const BARE_TRIANGLE = "3 1 0 0\n1 1\n1 5\n5 1\n";
const SUITE = {
  version: 1,
  options: { width: 7, height: 6, origin: "bottom-left", ties: "any", allow: "span-too-long" },
  cases: { secret: { hidden: true } },
};
await store("hw/suite.json", JSON.stringify(SUITE));
await store("hw/cases/corner.pgon", BARE_TRIANGLE);
await store("hw/cases/secret.pgon", BARE_TRIANGLE);

await scenario(
  "a stored suite's visible case is the reference, with the suite's options",
  async (app) => {
    const menu = app.page.getByLabel("Stored cases");
    await menu.selectOption("hw/corner");
    assert.deepEqual(await menu.locator("optgroup option").allTextContents(), ["hw/corner"]);
    await app.showsRows([...TRIANGLE_ROWS].reverse());
    await app.shows("#kind", "convex");
    assert.equal(await app.text(), BARE_TRIANGLE);
    assert.equal(await app.page.locator("#text").isEditable(), false);
    assert.equal(await app.page.locator(".vertex").count(), 0);

    // Right under ties=xmax-ymin, which only the suite allows.
    await app.drop(
      "mine.txt",
      plots([".......", "..####.", "..###..", "..##...", "..#....", "......."]),
    );
    await app.shows(".outcome", /^Pass/);
    const link = await app.copied("Copy link");
    await app.tab("Mistakes");
    await app.page.getByLabel("Mistake", { exact: true }).selectOption("span-too-long");
    await app.shows("#effect", /It gets 4 pixels/);
    await app.tab("Check");

    await app.press("Edit a copy");
    assert.equal(await app.text(), `# pgon: width=7 height=6 origin=bottom-left\n${BARE_TRIANGLE}`);
    await app.shows(".outcome", /^Fail/);

    await app.open(link);
    await app.shows("#case-name", "hw/corner");
    await app.page.goto(`${server.url}/#case=hw/secret`);
    await app.shows("#toast", /there is no visible case hw\/secret/);
  },
);

await scenario(
  "a case in a course's own format is judged by its expected picture",
  async (app) => {
    await store("own/expected/corner.ppm", ppm(TRIANGLE_ROWS));
    await store("own/cases/corner.txt", "tri a b c\n");
    await app.page.reload();
    await app.page.getByLabel("Stored cases").selectOption("own/corner");
    await app.shows("#case-name", "own/corner");
    await app.drop("mine.ppm", ppm(GREEDY_ROWS));
    await app.shows("#verdict .legend", "4 extra");
    await app.page.getByLabel("Expected").check();
    await app.showsRows(TRIANGLE_ROWS);
  },
  { refusals: true },
);

await scenario("a mistake is drawn on the scene, or on one that reveals it", async (app) => {
  await app.load(TRIANGLE, "7 × 6");
  await app.tab("Mistakes");
  const menu = app.page.getByLabel("Mistake", { exact: true });
  await menu.selectOption("inclusive-right");
  await app.showsRows(GREEDY_ROWS);
  await app.shows("#effect", /It gets 4 pixels of this scene wrong.*4 extra/);
  await app.page.getByLabel("Correct").check();
  await app.showsRows(TRIANGLE_ROWS);

  await menu.selectOption("shifted");
  await app.page.getByLabel("Form of the mistake").selectOption("x2y0");
  await app.showsRows(TRIANGLE_ROWS.map((row) => `..${row.slice(0, -2)}`));

  await menu.selectOption("fill-rule");
  await app.shows("#effect", "This scene does not reveal the mistake.");
  await app.press("Open a scene that reveals it");
  await app.shows("#effect", /^It gets \d+ pixels/);
});
