// The text, the grid and the controls follow each other.

import assert from "node:assert/strict";
import { readdir } from "node:fs/promises";

import { scenario } from "./browser.js";
import { eventually } from "./page.js";
import { TRIANGLE, TRIANGLE_ROWS } from "./scenes.js";

await scenario("the picture follows the text, and the text follows a drag", async (app) => {
  await app.load(TRIANGLE, "7 × 6");
  await app.showsRows(TRIANGLE_ROWS);
  await app.drag([1, 5], [1, 3]);
  assert.equal(await app.text(), TRIANGLE.replace("1 5  #", "1 3  #"));
  await app.showsRows([".......", ".####..", ".##....", ".......", ".......", "......."]);
  await app.shows(".vertex-line", "1 3 # the low corner");

  await app.page.keyboard.down("Shift");
  await app.drag([5, 1], [4.25, 0.5]);
  await app.page.keyboard.up("Shift");
  assert.match(await app.text(), /\n4\.25 0\.5\n$/);

  await app.press("Undo");
  await app.press("Undo");
  assert.equal(await app.text(), TRIANGLE);
});

await scenario("vertices and polygons are added and removed", async (app) => {
  await app.load(TRIANGLE, "7 × 6");
  await app.drag([3, 3], [5, 5]);
  assert.equal(
    await app.text(),
    TRIANGLE.replace("3 1 0 0", "4 1 0 0").replace("corner\n", "corner\n5 5\n"),
  );
  await app.showsRows([".......", ".####..", ".####..", ".####..", ".####..", "......."]);
  await app.click(5, 5, "right");
  assert.equal(await app.text(), TRIANGLE);

  await app.press("Add polygon");
  await app.press("Add vertex");
  assert.match(await app.text(), /\n5 1\n\n4 [\d. ]+\n([\d. ]+\n){4}$/);
  await app.press("Remove vertex");
  await app.press("Remove vertex");
  assert.equal(await app.text(), `${TRIANGLE}\n`);
});

await scenario(
  "a drag keeps a vertex's other columns, under either origin and sample",
  async (app) => {
    const scene =
      "# pgon: width=8 height=8 origin=bottom-left sample=center\n3\n2 2 0 2 1 0 0\n7 1 0 1 0 1 0\n1 7 1 1 0 0 1";
    await app.load(scene, "8 × 8");
    // With samples at centres, whole coordinates are at the corners of cells.
    await app.drag([0.5, 6.5], [2.5, 5.5]);
    assert.equal(await app.text(), scene.replace("2 2 0 2", "6 4 0 2"));
    await app.click(0.5, 0.5);
    await app.press("Add vertex");
    assert.match(await app.text(), /\n1 7 1 1 0 0 1\n3\.5 5\.5 0\.5 1\.5 0\.5 0 0\.5$/);
  },
);

await scenario("a JSON scene is edited in place, through its transforms", async (app) => {
  /** @param {string} points @param {string} colors */
  const scene = (points, colors) => `{"width": 9, "height": 9,
    "shapes": [{"name": "a \\"]} b", "type": "group", "transform": [{"translate": [8, 0]}], "shapes": [
      {"points": [${points}], "colors": [${colors}], "transform": [{"scale": 2}, {"rotate": 90}]}]}]}`;
  await app.load(scene("[0,0], [4,0], [0,4]", '"#f00f00", [0,1,0], "#00f00f"'), "9 × 9");
  await app.drag([8, 8], [7, 6]);
  assert.equal(await app.text(), scene("[0,0], [3,0.5], [0,4]", '"#f00f00", [0,1,0], "#00f00f"'));
  await app.press("Add vertex");
  assert.equal(
    await app.text(),
    scene("[0,0], [3,0.5], [1.5, 2.25], [0,4]", '"#f00f00", [0,1,0], [0,1,0], "#00f00f"'),
  );
  await app.click(8, 0, "right");
  assert.equal(
    await app.text(),
    scene("[3,0.5], [1.5, 2.25], [0,4]", '[0,1,0], [0,1,0], "#00f00f"'),
  );
  await app.press("Remove vertex");
  await app.press("Add polygon");
  const { shapes } = JSON.parse(await app.text());
  assert.deepEqual([shapes[0].shapes, shapes[1].points.length], [[], 3]);
});

await scenario(
  "an error shows at its line until it is mended",
  async (app) => {
    await app.type(TRIANGLE.replace("5 1\n", "5 one\n"));
    await app.shows("#problem", "line 5: 'one' is not a finite number");
    await app.shows(".error-line", "5 one");
    await app.page.click("#problem");
    await app.page.keyboard.type("#");
    assert.match(await app.text(), /\n#5 one\n$/);

    await app.type('{"shapes": [\n{"points": []},\n{"points": [],\n"color": [255, 0, 0]}\n]}');
    await app.shows("#problem", /^line 4: \/shapes\/1\/color/);
    await app.shows(".error-line", '"color": [255, 0, 0]}');

    await app.type("");
    await app.shows(
      "#problem",
      /the scene has no polygon; one is a line 'n r g b', then n lines 'x y'$/,
    );

    await app.drop("long.pgon", `${"\n".repeat(5049)}oops\n\n`);
    await app.shows('.error-line[data-line="5050"]', "oops");

    await app.load(TRIANGLE, "7 × 6");
    await app.shows("#problem, .error-line", "");
  },
  { refusals: true },
);

await scenario("the settings show what is in force and write into the text", async (app) => {
  assert.equal(await app.setting("origin").inputValue(), "bottom-left");
  await app.load(TRIANGLE, "7 × 6");
  assert.equal(await app.setting("origin").inputValue(), "top-left");
  await app.setting("origin").selectOption("bottom-left");
  await app.showsRows([...TRIANGLE_ROWS].reverse());
  await app.setting("width").fill("9");
  await app.page.keyboard.press("Enter");
  await app.shows("#size", "9 × 6");
  assert.equal(
    await app.text(),
    TRIANGLE.replace("width=7 height=6", "width=9 height=6 origin=bottom-left"),
  );

  await app.load("3\n0 0\n60 0\n0 9\n", "50 × 50");
  await app.shows("#warning", /shapes leave the default 50 x 50 canvas/);
  await app.setting("background").fill("#ff0000");
  await app.page.keyboard.press("Enter");
  assert.match(await app.text(), /^# pgon: background=ff0000\n3\n/);

  await app.load('{"width": 2, "height": 1, "shapes": []}', "2 × 1");
  await app.setting("ties").selectOption("xmax-ymax");
  assert.equal(await app.text(), '{"ties": "xmax-ymax", "width": 2, "height": 1, "shapes": []}');
});

await scenario("every example is in the menu and is drawn", async (app) => {
  const menu = app.page.getByLabel("Examples");
  const files = await readdir(new URL("../../examples/", import.meta.url));
  const scenes = files.filter((file) => /\.(pgon|json|obj)$/.test(file)).sort();
  await eventually(
    async () => (await menu.locator("optgroup option").allTextContents()).sort(),
    scenes,
  );
  assert.ok((await menu.locator('[label="3D"] option').allTextContents()).includes("knot.obj"));
  for (const file of [...scenes.filter((name) => name !== "knot.obj"), "knot.obj"]) {
    const described = app.page.waitForResponse(/v1\/describe/);
    await menu.selectOption(file);
    const { width, height } = (await (await described).json()).settings;
    await app.shows("#stage:not(.empty) + * #size", `${width} × ${height}`);
  }
  // An OBJ file cannot hold settings, so they go with the request.
  const text = await app.text();
  await app.setting("width").fill("100");
  await app.page.keyboard.press("Enter");
  await app.shows("#size", "100 × 360");
  assert.equal(await app.text(), text);
});

await scenario("a scene file opens as Windows saves it", async (app) => {
  await app.drop("MINE.PGON", Buffer.from(`\ufeff${TRIANGLE.replaceAll("\n", "\r\n")}`, "utf16le"));
  await app.showsRows(TRIANGLE_ROWS);
  await app.drag([5, 1], [6, 1]);
  assert.equal(await app.text(), TRIANGLE.replace("5 1\n", "6 1\n"));
});

await scenario("the grid zooms about the pointer, pans, and fits again", async (app) => {
  const side = async () => (await app.cell(1, 0))[0] - (await app.cell(0, 0))[0];
  /** @param {number[]} point */
  const rounded = (point) => point.map(Math.round);
  const [fitted, anchor] = [await side(), rounded(await app.cell(9, 7))];
  await app.page.mouse.move(anchor[0], anchor[1]);
  await app.page.mouse.wheel(0, -200);
  await eventually(async () => Math.round((10 * (await side())) / fitted), 15);
  const [x, y] = await app.cell(9, 7);
  assert.ok(Math.hypot(x - anchor[0], y - anchor[1]) < 1);

  const target = rounded(await app.cell(7, 8));
  await app.drag([9, 7], [7, 8]);
  await eventually(async () => rounded(await app.cell(9, 7)), target);
  await app.press("Fit");
  await eventually(async () => rounded(await app.cell(9, 7)), anchor);

  await app.press("Scene text and settings");
  await app.shows("#scene", "");
  await eventually(async () => (await side()) > fitted, true);
});
