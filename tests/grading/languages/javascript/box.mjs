// Draws "box X0 Y0 X1 Y1", from standard input, as a text PPM.
import { readFileSync, writeFileSync } from "node:fs";

const [x0, y0, x1, y1] = readFileSync(0, "utf8").split(" ").slice(1).map(Number);
const pixels = Array.from({ length: 48 }, (_, i) => {
  const [x, y] = [i % 8, Math.floor(i / 8)];
  return x0 <= x && x < x1 && y0 <= y && y < y1 ? "255 0 0" : "0 0 0";
});
writeFileSync(`drawn-${Date.now()}.ppm`, `P3 8 6 255\n${pixels.join("\n")}\n`);
