// The playground as a user meets it. Places on the grid are worked out from where the picture is
// on the screen, and not by the page's own code.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

/** @import { Page } from "playwright-core" */

/**
 * Waits until `observe` gives the expected value, or a text that matches it.
 * @param {() => unknown} observe
 * @param {unknown} expected
 */
export async function eventually(observe, expected) {
  for (const deadline = Date.now() + 30_000; ; await sleep(40)) {
    const seen = await observe();
    try {
      return expected instanceof RegExp
        ? assert.match(String(seen), expected)
        : assert.deepEqual(seen, expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export class Playground {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /** @param {string} url */
  async open(url) {
    // An address that differs only after its # does not load the page again.
    if (url.includes("#")) await this.page.goto("about:blank");
    await this.page.goto(url);
    await eventually(
      () =>
        this.page
          .locator('[name="width"]')
          .evaluateAll((all) => all.some((input) => "value" in input && input.value)),
      true,
    );
    await this.drawn();
  }

  /** Waits until what has been asked of the grid is on it. */
  drawn() {
    return this.page.evaluate(() => new Promise((resolve) => requestAnimationFrame(resolve)));
  }

  /** @param {string} name */
  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  /** @param {string} name */
  tab(name) {
    return this.page.getByRole("tab", { name }).click();
  }

  /** @param {string} name */
  setting(name) {
    return this.page.locator(`#settings [name="${name}"]`);
  }

  text() {
    return this.page.locator("#text").inputValue();
  }

  /** @param {string} text */
  type(text) {
    return this.page.locator("#text").fill(text);
  }

  /**
   * Types a scene and waits for its picture, which must differ in size from the one before.
   * @param {string} text
   * @param {string} size
   */
  async load(text, size) {
    await this.type(text);
    await this.shows("#size", size);
  }

  /**
   * Waits for the visible text of what a selector finds, with runs of white space as one space.
   * @param {string} selector
   * @param {string | RegExp} expected
   */
  shows(selector, expected) {
    const read = (/** @type {string} */ selector) =>
      [...document.querySelectorAll(selector)]
        .filter((element) => element.checkVisibility())
        .map((element) =>
          element instanceof HTMLElement ? element.innerText : element.textContent,
        )
        .join(" ")
        .replace(/\s+/g, " ")
        .trim();
    return eventually(() => this.page.evaluate(read, selector), expected);
  }

  /** The picture on the grid, top row first, with # for each pixel that is not black. */
  rows() {
    return this.page.locator("#picture").evaluate((/** @type {HTMLCanvasElement} */ picture) => {
      const { width, height } = picture;
      const copy = new OffscreenCanvas(width, height).getContext("2d");
      copy?.drawImage(picture, 0, 0);
      const bytes = copy?.getImageData(0, 0, width, height).data ?? [];
      const painted = (/** @type {number} */ i) =>
        bytes[4 * i] + bytes[4 * i + 1] + bytes[4 * i + 2] > 0;
      return Array.from({ length: height }, (_, y) =>
        Array.from({ length: width }, (_, x) => (painted(y * width + x) ? "#" : ".")).join(""),
      );
    });
  }

  /** @param {string[]} rows */
  showsRows(rows) {
    return eventually(() => this.rows(), rows);
  }

  /**
   * The middle of a cell on the screen. Rows count from the top, whatever the origin.
   * @param {number} column
   * @param {number} row
   * @returns {Promise<[number, number]>}
   */
  cell(column, row) {
    return this.page.locator("#picture").evaluate(
      (/** @type {HTMLCanvasElement} */ picture, [column, row]) => {
        const { x, y, width } = picture.getBoundingClientRect();
        const side = width / picture.width;
        return [x + (column + 0.5) * side, y + (row + 0.5) * side];
      },
      [column, row],
    );
  }

  /**
   * The boxes of elements over the grid: [left, top, right, bottom] in cells, to a tenth of one.
   * @param {string} selector
   */
  boxes(selector) {
    return this.page.evaluate((selector) => {
      const picture = /** @type {HTMLCanvasElement} */ (document.querySelector("#picture"));
      const whole = picture.getBoundingClientRect();
      const stage = /** @type {Element} */ (
        document.querySelector("#overlay")
      ).getBoundingClientRect();
      const cells = (/** @type {number} */ length) =>
        Math.round((10 * length * picture.width) / whole.width) / 10 + 0;
      return [...document.querySelectorAll(selector)].map((element) => {
        const { x, y, width, height } = /** @type {SVGGraphicsElement} */ (element).getBBox();
        const [left, top] = [x + stage.x - whole.x, y + stage.y - whole.y];
        return [left, top, left + width, top + height].map(cells);
      });
    }, selector);
  }

  /**
   * @param {[number, number]} from a cell
   * @param {[number, number]} to
   */
  async drag(from, to) {
    await this.drawn();
    const { mouse } = this.page;
    await mouse.move(...(await this.cell(...from)));
    await mouse.down();
    await mouse.move(...(await this.cell(...to)), { steps: 3 });
    await mouse.up();
  }

  /**
   * @param {number} column
   * @param {number} row
   * @param {"left" | "right"} [button]
   */
  async click(column, row, button = "left") {
    await this.drawn();
    await this.page.mouse.click(...(await this.cell(column, row)), { button });
  }

  /**
   * Drops a file on the page.
   * @param {string} name
   * @param {string | Buffer} content
   */
  async drop(name, content) {
    const dataTransfer = await this.page.evaluateHandle(
      ({ name, bytes }) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], name));
        return transfer;
      },
      { name, bytes: [...Buffer.from(content)] },
    );
    await this.page.dispatchEvent("#stage", "drop", { dataTransfer });
  }

  /**
   * Puts a picture on the clipboard, with red for each #.
   * @param {string[]} rows
   * @param {string} [text] that comes with it
   */
  copyPicture(rows, text) {
    return this.page.evaluate(
      async ({ rows, text }) => {
        const picture = new OffscreenCanvas(rows[0].length, rows.length);
        const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (picture.getContext("2d"));
        rows.forEach((row, y) =>
          [...row].forEach((cell, x) => {
            pen.fillStyle = cell === "#" ? "#f00" : "#000";
            pen.fillRect(x, y, 1, 1);
          }),
        );
        const item = {
          "image/png": await picture.convertToBlob(),
          ...(text ? { "text/plain": new Blob([text], { type: "text/plain" }) } : {}),
        };
        await navigator.clipboard.write([new ClipboardItem(item)]);
      },
      { rows, text },
    );
  }

  /** @param {string} button one that copies */
  async copied(button) {
    await this.page.evaluate(() => navigator.clipboard.writeText("nothing yet"));
    await this.press(button);
    const read = () => this.page.evaluate(() => navigator.clipboard.readText());
    await eventually(read, /^(?!nothing yet)/);
    return read();
  }
}
