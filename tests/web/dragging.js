// Times the page's frames while a vertex is dragged, and fails if they are not smooth.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

import { scenario, stop } from "./browser.js";

const SIDE = 100;
const MOVES = 180;
const FRAME_MS = 1000 / 60;
// A frame is late when the one before it was shown twice.
const MOST_LATE = 0.05;

/**
 * Regular polygons side by side. The first vertex is at (10, 10), where no other is near.
 * @param {number} polygons
 * @param {number} corners
 */
function shapes(polygons, corners) {
  const across = Math.ceil(Math.sqrt(polygons));
  const radius = 35 / across;
  return Array.from({ length: polygons }, (_, polygon) =>
    Array.from({ length: corners }, (_, corner) => {
      if (polygon === 0 && corner === 0) return [10, 10];
      const angle = (2 * Math.PI * corner) / corners + 1.25 * Math.PI;
      const x = 25 + radius * (2 * (polygon % across) + 1 + 0.9 * Math.cos(angle));
      const y = 25 + radius * (2 * Math.floor(polygon / across) + 1 + 0.9 * Math.sin(angle));
      return [x, y].map((value) => Number(value.toFixed(2)));
    }),
  );
}

/** @type {Record<string, (rings: number[][][]) => string>} */
const WRITERS = {
  pgon: (rings) =>
    `# pgon: width=${SIDE} height=${SIDE}\n` +
    rings
      .map((ring) => `${ring.length} 0.2 0.5 1\n${ring.map((at) => `${at.join(" ")}\n`).join("")}`)
      .join(""),
  json: (rings) =>
    `{"width": ${SIDE}, "height": ${SIDE}, "shapes": [\n` +
    `${rings.map((points) => JSON.stringify({ points })).join(",\n")}\n]}\n`,
};

/** Runs in the page: notes the time of each frame. */
function recordFrames() {
  /** @type {number[]} */
  const times = [];
  const note = (/** @type {number} */ time) => times.push(time) && requestAnimationFrame(note);
  requestAnimationFrame(note);
  return times;
}

/**
 * Drags the first vertex round a circle, with a move in each frame that the screen would have.
 * @param {import("./page.js").Playground} app
 */
async function drag(app) {
  const { page } = app;
  const browser = await page.context().newCDPSession(page);
  await browser.send("Performance.enable");
  const busyMs = async () => {
    const { metrics } = await browser.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "ThreadTime")?.value ?? NaN);
  };
  let pictures = 0;
  page.on("response", (reply) => (pictures += Number(reply.url().includes("/v1/render"))));
  const [x, y] = await app.cell(10, 10);
  await page.keyboard.down("Shift");
  await page.mouse.move(x, y);
  await page.mouse.down();
  await sleep(500);

  const frames = await page.evaluateHandle(recordFrames);
  const [began, busyBefore] = [performance.now(), await busyMs()];
  const moves = [];
  for (let move = 1; move <= MOVES; ++move) {
    const angle = move / 10;
    moves.push(page.mouse.move(x + 40 * Math.sin(angle), y + 40 - 40 * Math.cos(angle)));
    await sleep(began + move * FRAME_MS - performance.now());
  }
  await Promise.all(moves);
  const seconds = (performance.now() - began) / 1000;
  const busy = (await busyMs()) - busyBefore;
  const times = await frames.jsonValue();
  await page.mouse.up();
  await page.keyboard.up("Shift");
  const late = times.filter((time, i) => i > 0 && time - times[i - 1] > 1.5 * FRAME_MS).length;
  return {
    frames: (1000 * (times.length - 1)) / (times[times.length - 1] - times[0]),
    late: late / times.length,
    busy: busy / MOVES,
    pictures: pictures / seconds,
  };
}

const rows = [
  "| scene | vertices | frames a second | late frames | main thread, ms a move | pictures a second |",
  "| --- | --- | --- | --- | --- | --- |",
];
try {
  for (const [polygons, corners] of [
    [1, 6],
    [12, 5],
    [100, 5],
    [1, 500],
  ]) {
    for (const [format, write] of Object.entries(WRITERS)) {
      const name = `${format}, ${polygons} × ${corners}`;
      /** @param {import("./page.js").Playground} app */
      const run = async (app) => {
        const text = write(shapes(polygons, corners));
        await app.load(text, `${SIDE} × ${SIDE}`);
        const { frames, late, busy, pictures } = await drag(app);
        const figures = [frames, 100 * late, busy, pictures].map((value) => value.toFixed(1));
        figures[1] += "%";
        rows.push(`| ${[name, polygons * corners, ...figures].join(" | ")} |`);
        assert.notEqual(await app.text(), text, "the vertex did not move");
        assert.ok(late <= MOST_LATE, `${figures[1]} of the frames were late`);
      };
      await scenario(name, run, { device: { viewport: { width: 1440, height: 900 } } });
    }
  }
} finally {
  await stop();
}
console.log(rows.join("\n"));
