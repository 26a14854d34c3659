// Draws where the bot has been, in characters.

const MAX_COLUMNS = 90;
const MAX_ROWS = 48;

/**
 * Two rows of dots to a line, so that a dot is about square.
 * @type {(points: { x: number, y: number }[]) => string}
 */
export function plot(points) {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, right, top, bottom] = [xs, ys].flatMap((all) => [
    all.reduce((a, b) => Math.min(a, b)),
    all.reduce((a, b) => Math.max(a, b)),
  ]);
  const reach = Math.max((right - left) / MAX_COLUMNS, (bottom - top) / MAX_ROWS, 1);
  // No finer than the bot's own squares, or solid ground would look like dust.
  const spread = Math.min(16, Math.sqrt(((right - left) * (bottom - top)) / points.length) / 2);
  const side = 2 ** Math.ceil(Math.log2(Math.max(reach, spread)));
  /** @type {number[][]} */
  const lines = [];
  for (const { x, y } of points) {
    const [column, row] = [
      Math.floor(x / side) - Math.floor(left / side),
      Math.floor(y / side) - Math.floor(top / side),
    ];
    lines[row >> 1] ??= [];
    lines[row >> 1][column] |= 1 << (row & 1);
  }
  const picture = Array.from(lines, (line = []) =>
    Array.from(line, (dots = 0) => ' ▀▄█'[dots]).join(''),
  );
  const [x1, x2, y1, y2] = [left, right, top, bottom].map(Math.round);
  return [`x ${x1} to ${x2}, y ${y1} to ${y2}`, ...picture.map((line) => `  ${line}`)].join('\n');
}
