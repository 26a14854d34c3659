/** What every engine's scenes share, so that they do the same work. */
export const WIDTH = 480;
export const HEIGHT = 320;
export const TILE = 16;
export const BOX = 4;
export const COLORS = {
  fill: 0xffab40,
  edge: 0x803010,
  layers: [0x206040, 0x3070c0, 0xd04080],
  button: 0x304878,
  spark: 0x00ffff,
};
export const MENU = ['Continue', 'New game', 'Options', 'Credits', 'Quit'];

const everySeventh = (end) => Array.from({ length: (end - 20) / 7 }, (_, at) => 12 + 7 * at);
/** Where lines.png has white lines, along its top and left. Seven apart, they fall at every phase. */
export const LINES = { columns: everySeventh(WIDTH), rows: everySeventh(HEIGHT) };

/** Past this much black, lines.png is one colour. */
export const LINES_MARGIN = 20;

export function seededRandom(seed = 1) {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}

/** Top-left corners within a field, and speeds in pixels a tick. */
export function movers(count, width = WIDTH - 8, height = HEIGHT - 8) {
  const random = seededRandom();
  return Array.from({ length: count }, () => ({
    x: random() * width,
    y: random() * height,
    vx: 2 * random() - 1,
    vy: 2 * random() - 1,
  }));
}

/** Moves anything with `x`, `y`, `vx` and `vy` by one tick. Each setter is called once. */
export function bounce(thing, width = WIDTH - 8, height = HEIGHT - 8) {
  const x = thing.x + thing.vx;
  const y = thing.y + thing.vy;
  if (x < 0) thing.vx = Math.abs(thing.vx);
  else if (x > width) thing.vx = -Math.abs(thing.vx);
  if (y < 0) thing.vy = Math.abs(thing.vy);
  else if (y > height) thing.vy = -Math.abs(thing.vy);
  thing.x = x;
  thing.y = y;
}

/** 2,000 boxes have the whole screen, and fewer have as much room each. */
export function boxField(count) {
  const scale = Math.sqrt(count / 2000);
  const [width, height] = [Math.round(WIDTH * scale), Math.round(HEIGHT * scale)];
  return { width, height, boxes: movers(count, width - BOX, height - BOX) };
}

/** The frame in a cell, or -1. The three layers are full, a third full and a sixth full. */
export function tileOf(layer, column, row) {
  let hash = Math.imul(column + 1031 * row + 7919 * layer, 0x9e3779b1);
  hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) >>> 8;
  return (hash >> 1) % (3 * layer || 1) ? -1 : 2 * layer + (hash & 1);
}

/** The top-left of the view: two pixels across and one down each tick, turning at the edges. */
export function scrollAt(tick, size) {
  const fold = (at, most) => most - Math.abs(((at + most / 2) % (2 * most)) - most);
  return { x: fold(2 * tick, size * TILE - WIDTH), y: fold(tick, size * TILE - HEIGHT) };
}

export const buttonAt = (index) => ({ x: 140, y: 90 + 28 * index, width: 200, height: 24 });

/** For engines with no tile layer this large: `(x, y, draw)` calls `draw` for each tile in view. */
export function visibleTiles(size) {
  const layers = [0, 1, 2].map((layer) =>
    new Int8Array(size * size).map((_, at) => tileOf(layer, at % size, Math.floor(at / size))),
  );
  return (x, y, draw) => {
    for (const cells of layers)
      for (let row = Math.floor(y / TILE); row * TILE < y + HEIGHT; row++)
        for (let column = Math.floor(x / TILE); column * TILE < x + WIDTH; column++) {
          const frame = cells[row * size + column];
          if (frame >= 0) draw(frame, column * TILE - x, row * TILE - y);
        }
  };
}

/** Turns a speed around at the ends of a range, for engines that do the moving themselves. */
export const turned = (speed, at, end) =>
  at < 0 ? Math.abs(speed) : at > end ? -Math.abs(speed) : speed;
