// The link, the curl command and the download.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { deflateSync } from "node:zlib";

import { scenario, server } from "./browser.js";
import { eventually } from "./page.js";
import { GREEDY_ROWS, ppm, TRIANGLE, TRIANGLE_ROWS } from "./scenes.js";

const AWKWARD = `${TRIANGLE}# it's "größer" 三角 $(touch made) \`touch made\` \\ \x03\n# SCENE\n`;

await scenario("the link holds the scene, the row and the pixel", async (app) => {
  await app.load(AWKWARD, "7 × 6");
  await app.shows("#spans", /4 rows/);
  await app.press("Next row");
  await app.click(2, 2);
  const link = await app.copied("Copy link");
  await eventually(() => app.page.url(), link);

  await app.open(link);
  assert.equal(await app.text(), AWKWARD);
  await app.showsRows(TRIANGLE_ROWS);
  await app.shows("#row-title, #spans", "y = 1 Fill x in [1, 5)");
  await app.shows("#explanation", /^Pixel \(2, 2\)/);

  const huge = deflateSync(" ".repeat(5 << 20)).toString("base64url");
  for (const broken of [link.slice(0, -9), `${server.url}/#scene=${huge}`]) {
    await app.open(broken);
    await app.shows("#toast", /^The link cannot be opened/);
    await app.shows("#size", "16 × 13");
  }
});

await scenario("the download and the curl command give what is on the grid", async (app) => {
  const folder = await mkdtemp(join(tmpdir(), "pgon-test-"));
  const runCopied = async () =>
    execFileSync("sh", { input: await app.copied("Copy as curl"), cwd: folder, encoding: "utf8" });
  try {
    await app.load(AWKWARD, "7 × 6");
    for (const query of ["", "?variant=inclusive-right"]) {
      if (query) {
        await app.tab("Mistakes");
        await app.page.getByLabel("Mistake", { exact: true }).selectOption("inclusive-right");
        await app.showsRows(GREEDY_ROWS);
      }
      const reply = await fetch(`${server.url}/v1/render${query}`, {
        method: "POST",
        body: TRIANGLE,
      });
      await runCopied();
      assert.deepEqual(
        await readFile(join(folder, "scene.png")),
        Buffer.from(await reply.arrayBuffer()),
      );

      const download = app.page.waitForEvent("download");
      await app.press("Download PNG");
      assert.equal((await download).suggestedFilename(), "scene.png");
      const body = new FormData();
      body.append("reference", new Blob([ppm(query ? GREEDY_ROWS : TRIANGLE_ROWS)]));
      body.append(
        "actual",
        new Blob([new Uint8Array(await readFile(await (await download).path()))]),
      );
      assert.equal(
        (await (await fetch(`${server.url}/v1/diff`, { method: "POST", body })).json()).exact,
        true,
      );
    }

    const name = `it's; "my" $(touch made),1.ppm`;
    await writeFile(join(folder, name), ppm(GREEDY_ROWS));
    await app.drop(name, ppm(GREEDY_ROWS));
    await app.shows(".outcome", /^Fail/);
    assert.match(await runCopied(), /^FAIL, score 0\.714/);
    assert.deepEqual((await readdir(folder)).sort(), [name, "scene.png"]);
  } finally {
    await rm(folder, { recursive: true });
  }
});

await scenario("without a clipboard, as on plain http, the text is shown selected", async (app) => {
  await app.page.evaluate(() => Object.defineProperty(navigator, "clipboard", {}));
  await app.press("Copy as curl");
  assert.match(await app.page.evaluate(() => String(getSelection())), /^curl /);
  await app.press("Close");
  await app.shows("dialog", "");
});
