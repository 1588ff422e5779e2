// Retakes the pictures of docs/playground.md.

import { fileURLToPath } from "node:url";

import { scenario, server, stop } from "./browser.js";

/**
 * @param {string} name
 * @param {"light" | "dark"} colorScheme
 * @param {(app: import("./page.js").Playground) => Promise<void>} arrange
 */
function take(name, colorScheme, arrange) {
  const path = fileURLToPath(new URL(`../../docs/images/${name}.png`, import.meta.url));
  const device = { viewport: { width: 1440, height: 900 }, deviceScaleFactor: 2, colorScheme };
  /** @param {import("./page.js").Playground} app */
  const run = async (app) => {
    await arrange(app);
    await app.page.mouse.move(0, 0);
    await app.page.screenshot({ path, animations: "disabled" });
  };
  return scenario(name, run, { device });
}

await take("playground", "light", async (app) => {
  await app.page.getByRole("slider", { name: "Row" }).fill("7");
  await app.click(10, 8);
  await app.shows("#explanation", /^Pixel/);
});

await take("playground-check", "dark", async (app) => {
  const url = `${server.url}/v1/render?variant=truncated-x`;
  const drawn = await fetch(url, { method: "POST", body: await app.text() });
  await app.drop("my-hexagon.png", Buffer.from(await drawn.arrayBuffer()));
  await app.shows(".outcome", /^Fail/);
});

await stop();
