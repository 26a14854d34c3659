/** Draws the scenes' images, in colours that the screenshot check can count. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { COLORS, HEIGHT, LINES, LINES_MARGIN, TILE, WIDTH } from '../scenes/common/world.js';

function png(width, height, colorAt) {
  const image = new PNG({ width, height });
  for (let at = 0; at < width * height; at++) {
    const color = colorAt(at % width, Math.floor(at / width));
    if (color !== undefined) image.data.writeUInt32BE(color * 256 + 255, at * 4);
  }
  return PNG.sync.write(image);
}

const square = (size) =>
  png(size, size, (x, y) => (x % (size - 1) && y % (size - 1) ? COLORS.fill : COLORS.edge));

/** Two tiles for each layer: solid for the lowest, and ever smaller for those above. */
function tileColor(x, y) {
  const layer = Math.floor(x / TILE / 2);
  const inset = Math.min(x % TILE, y, TILE - 1 - (x % TILE), TILE - 1 - y);
  if (inset < 2 * layer) return undefined;
  return inset === 6 + (Math.floor(x / TILE) % 2) ? COLORS.edge : COLORS.layers[layer];
}

const lineColor = (x, y) =>
  (LINES.columns.includes(x) && y < 8) || (LINES.rows.includes(y) && x < 8);

export function writeAssets(publicDir, { onlySprite } = {}) {
  const files = { 'assets/dot.png': square(8), 'icon.png': square(8) };
  if (!onlySprite) {
    files['assets/spark.png'] = png(2, 2, () => COLORS.spark);
    // A stripe that moves down from frame to frame.
    files['assets/actor.12x12.png'] = png(48, 12, (x, y) =>
      y === 3 * Math.floor(x / 12) ? COLORS.edge : COLORS.fill,
    );
    files['assets/box.png'] = square(4);
    files['assets/disc.png'] = png(4, 4, (x, y) => (x % 3 || y % 3 ? COLORS.fill : undefined));
    files['assets/tiles.16x16.png'] = png(6 * TILE, TILE, tileColor);
    files['assets/lines.png'] = png(WIDTH, HEIGHT, (x, y) =>
      lineColor(x, y) ? 0xffffff : Math.min(x, y) < LINES_MARGIN ? 0 : COLORS.fill,
    );
  }
  mkdirSync(join(publicDir, 'assets'), { recursive: true });
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(publicDir, name), bytes);
  return publicDir;
}
