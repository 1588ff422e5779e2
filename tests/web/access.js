// The keyboard, a phone, both colour schemes, and text that looks like markup.

import assert from "node:assert/strict";

import { scenario, server } from "./browser.js";
import { eventually } from "./page.js";
import { GREEDY_ROWS, ppm, TRIANGLE } from "./scenes.js";

/** @import { Playground } from "./page.js" */

await scenario("the keyboard alone edits, explains, steps and changes tabs", async (app) => {
  /** @param {string[]} keys */
  const press = async (...keys) => {
    for (const key of keys) await app.page.keyboard.press(key).then(() => app.drawn());
  };
  /** @param {string} selector */
  const tabTo = async (selector) => {
    for (let i = 0; i < 40; ++i) {
      await app.page.keyboard.press("Tab");
      if (await app.page.evaluate((wanted) => document.activeElement?.matches(wanted), selector))
        return;
    }
    assert.fail(`Tab never reaches ${selector}`);
  };
  await tabTo("#text");
  await press("Control+a");
  await app.page.keyboard.insertText(TRIANGLE);
  await app.shows("#size", "7 × 6");

  await tabTo("#pixels");
  await press("ArrowUp", "ArrowUp", "ArrowLeft");
  await app.shows("#explanation", /^Pixel \(2, 2\) is #ff0000/);
  const [before] = await app.cell(0, 0);
  await press("+");
  assert.ok((await app.cell(0, 0))[0] < before);
  await press("0", "Tab", "p", "ArrowRight", "Shift+ArrowDown");
  assert.match(await app.text(), /\n6 1\.25\n$/);
  await press("Enter", "ArrowUp");
  assert.match(await app.text(), /\n4 1 0 0\n.*\n6 1\.25\n3\.5 0\.125\n$/s);
  await press("Delete");
  assert.equal(
    await app.page.locator(":focus").getAttribute("aria-label"),
    "Shape 0, vertex 2 at 6, 1.25",
  );
  await press(...Array(5).fill("Control+z"));
  assert.equal(await app.text(), TRIANGLE);

  await tabTo("#scanlines-tab");
  await press("ArrowLeft");
  await app.shows("#mistakes", /Pick one to see/);
  await press("Home");
  await app.shows("#spans", /4 rows/);
  await tabTo("#next-row");
  await press("Enter", "Tab", "ArrowRight");
  await app.shows("#row-title", "y = 2");
});

/** The controls and panels that stick out of the window's sides. @param {Playground} app */
function overflowing(app) {
  const width = app.page.viewportSize()?.width ?? 0;
  return app.page
    .locator("button, select, input, table, section")
    .evaluateAll(
      (all, width) =>
        all
          .filter((element) => element.getBoundingClientRect().right > width + 0.5)
          .map((element) => element.id || element.tagName),
      width,
    );
}

await scenario(
  "on a phone everything fits, and fingers drag, pinch and tap",
  async (app) => {
    const session = await app.page.context().newCDPSession(app.page);
    /** @param {[number, number][][]} moments the cells under the fingers at each */
    const touch = async (...moments) => {
      const points = await Promise.all(
        moments.map((cells) => Promise.all(cells.map((cell) => app.cell(...cell)))),
      );
      for (const [i, fingers] of points.entries()) {
        const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
        await session.send("Input.dispatchTouchEvent", {
          type: i ? "touchMove" : "touchStart",
          touchPoints,
        });
      }
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };
    await touch([[7, 11]], [[8, 11]], [[9, 12]]);
    await eventually(() => app.text(), /\n2 3\n9 0\n/);
    await touch([[5, 8]]);
    await app.shows("#explanation", /^Pixel \(5, 4\)/);
    const side = async () => (await app.cell(1, 0))[0] - (await app.cell(0, 0))[0];
    const fitted = await side();
    await touch(
      [
        [6, 8],
        [9, 8],
      ],
      [
        [4.5, 8],
        [10.5, 8],
      ],
    );
    await eventually(async () => Math.round((await side()) / fitted), 2);

    await app.press("Next row");
    assert.deepEqual(await overflowing(app), []);
    await app.drop(`${"long".repeat(30)}.ppm`, ppm(GREEDY_ROWS));
    await app.shows(".outcome", /^Fail/);
    assert.deepEqual(await overflowing(app), []);
    await app.tab("Mistakes");
    await app.page.getByLabel("Mistake", { exact: true }).selectOption("flipped-y");
    await app.shows("#effect", /It gets/);
    assert.deepEqual(await overflowing(app), []);
  },
  { device: { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true } },
);

/** Runs in the page: its brightness, and the texts whose contrast is under WCAG's 4.5. */
function measureContrast() {
  /** @param {string} color */
  const luminance = (color) =>
    (color.match(/[\d.]+/g) ?? []).slice(0, 3).reduce((sum, text, i) => {
      const value = Number(text) / 255;
      const linear = value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
      return sum + linear * [0.2126, 0.7152, 0.0722][i];
    }, 0);
  /** @param {Element} element @returns {string} */
  const behind = (element) => {
    const color = getComputedStyle(element).backgroundColor;
    return color.startsWith("rgba") && element.parentElement
      ? behind(element.parentElement)
      : color;
  };
  const faint = [...document.querySelectorAll("body *:not(svg *, :disabled, textarea)")].filter(
    (element) => {
      const worded = [...element.childNodes].some(
        (node) => node instanceof Text && node.data.trim(),
      );
      const [a, b] = [getComputedStyle(element).color, behind(element)].map(
        (color) => luminance(color) + 0.05,
      );
      return worded && element.checkVisibility() && Math.max(a / b, b / a) < 4.5;
    },
  );
  return {
    dark: luminance(behind(document.body)) < 0.2,
    faint: faint.map(({ textContent }) => textContent),
  };
}

await scenario(
  "light and dark follow the system or the button, and both can be read",
  async (app) => {
    /** @param {boolean} dark */
    const check = async (dark) =>
      assert.deepEqual(await app.page.evaluate(measureContrast), { dark, faint: [] });
    await app.page.getByRole("slider", { name: "Row" }).fill("7");
    await app.shows("#row-title", "y = 8");
    await check(false);
    await app.page.emulateMedia({ colorScheme: "dark" });
    await check(true);
    await app.drop("mine.txt", "4 4 1 0 0\n");
    await app.shows(".outcome", /^Fail/);
    await check(true);
    await app.press("Switch between light and dark");
    await check(false);
    await app.page.emulateMedia({ colorScheme: "light" });
  },
);

await scenario(
  "scene text, shape names and file names stay text",
  async (app) => {
    const markup = "<img/src=x>";
    const shapes = [
      {
        name: markup,
        points: [
          [0, 0],
          [6, 0],
          [0, 6],
        ],
      },
    ];
    await app.load(JSON.stringify({ width: 7, height: 6, shapes }), "7 × 6");
    await app.shows("#shape", `Shape 0: ${markup}`);
    await app.click(1, 1);
    await app.shows("#explanation", /Shape 0 '<img\/src=x>'/);
    await app.drop(markup, ppm(GREEDY_ROWS));
    await app.shows("#answer-name", markup);
    await app.type(`${markup}\n`);
    await app.shows("#problem, .error-line", /^<img\/src=x> line 1: '<img\/src=x>'/);
    assert.equal(await app.page.locator("main img").count(), 0);

    const policy = (await fetch(server.url)).headers.get("Content-Security-Policy") ?? "";
    assert.match(
      policy,
      /default-src 'none'; script-src 'self';.*require-trusted-types-for 'script'/,
    );
    assert.doesNotMatch(policy, /unsafe|\*|data:|blob:|https?:/);
  },
  { refusals: true },
);
