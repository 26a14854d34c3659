/** How evenly one-pixel lines shine when each engine fills the window, on nine common screens. */
import { outcomeOf } from '../harness/browser.js';
import { labelOf } from '../harness/engines.js';
import { inPairs } from '../harness/in-pairs.js';
import { table } from '../harness/markdown.js';
import { spread } from '../harness/stats.js';
import { COLORS, HEIGHT, LINES, LINES_MARGIN, WIDTH } from '../scenes/common/world.js';

/** CSS width, CSS height and device pixel ratio. */
const SCREENS = [
  [1920, 1080, 1],
  [1366, 768, 1],
  [1536, 864, 1.25],
  [1280, 720, 1.5],
  [1440, 900, 2],
  [844, 390, 3],
  [915, 412, 2.625],
  [390, 844, 3],
  [1745, 982, 1.1],
];
const nameOf = ([width, height, ratio]) => `${width}x${height}@${ratio}`;

/** The light that an sRGB byte stands for, from 0 to 1. */
const linear = (byte) => (byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4);

/** Where the picture starts along one axis, and its scale, found from its coloured field. */
function locate(length, native, colorAt) {
  const isField = Array.from({ length }, (_, at) => colorAt(at) === COLORS.fill);
  const [first, end] = [isField.indexOf(true), isField.lastIndexOf(true) + 1];
  const scale = (end - first) / (native - LINES_MARGIN);
  return { start: first - LINES_MARGIN * scale, scale };
}

/** In percent: the brightest line less the dimmest, over their mean. */
function lineSpread({ width, height, at }) {
  const fit = Math.min(width / WIDTH, height / HEIGHT);
  // Within the picture, whether it is centred or in the top-left corner.
  const places = [
    [width / 2, height / 2],
    [(fit * WIDTH) / 2, (fit * HEIGHT) / 2],
  ].map((place) => place.map(Math.floor));
  const [midX, midY] = places.find((place) => at(...place) === COLORS.fill) ?? [0, 0];
  const across = locate(width, WIDTH, (x) => at(x, midY));
  const down = locate(height, HEIGHT, (y) => at(midX, y));
  if (Math.abs(across.scale / fit - 1) > 0.02 || Math.abs(down.scale / fit - 1) > 0.02)
    throw new Error('the picture does not fill the window');

  const place = ({ start, scale }, native) => Math.round(start + native * scale);
  const lightOf = (axis, colorAt) => (line) => {
    let sum = 0;
    for (let pixel = place(axis, line - 2); pixel < place(axis, line + 3); pixel++)
      sum += linear(colorAt(pixel) & 255);
    return sum;
  };
  const columns = LINES.columns.map(lightOf(across, (x) => at(x, place(down, 4))));
  const rows = LINES.rows.map(lightOf(down, (y) => at(place(across, 4), y)));
  if (Math.min(...columns, ...rows) === 0) throw new Error('a line is missing');
  return 100 * Math.max(spread(columns), spread(rows));
}

async function measure(tools, engine, screen) {
  const page = await tools.open(await tools.sceneUrl(engine, 'lines'), { screen });
  try {
    await tools.ready(page);
    await tools.measure(page, { least: 2, most: 2 });
    return lineSpread(await tools.screenshot(page));
  } finally {
    await page.context().close();
  }
}

export default {
  name: 'exactness',
  about:
    'Spread of the light emitted by one-pixel lines, with the picture as large as the window allows. 0% is even.',
  async run(tools) {
    const rows = tools.options.engines.map((engine) => ({ engine, spreads: {} }));
    for (const screen of SCREENS) {
      await inPairs(rows, (row) =>
        measure(tools, row.engine, screen).then(
          (percent) => (row.spreads[nameOf(screen)] = percent),
          (error) => Object.assign(row, outcomeOf(error)),
        ),
      );
      // Each ratio has a browser of its own, and seven at once are too many.
      if (screen[2] !== 1) await tools.closeBrowsers();
    }
    for (const row of rows)
      if (!row.failure && !row.hopeless) row.worst = Math.max(...Object.values(row.spreads));
    return rows;
  },
  table: (rows) =>
    table(
      ['Screen', ...rows.map(labelOf)],
      SCREENS.map(nameOf).map((name) => [
        name,
        ...rows.map(({ spreads, failure, hopeless }) =>
          name in spreads ? `${spreads[name].toFixed(1)}%` : (failure ?? hopeless),
        ),
      ]),
    ),
};
