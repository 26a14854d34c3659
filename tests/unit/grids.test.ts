import { expect, test } from 'vitest';
import {
  autotile,
  cellsInRange,
  cellToWorld,
  createRandom,
  distanceAt,
  distanceField,
  fieldOfView,
  findPath,
} from '../../src/engine';
import {
  lineOfSight,
  neighborsOf,
  setTile,
  stepToward,
  tileAt,
  worldToCell,
} from '../../src/engine';
import { drawn } from '../support/worlds.ts';

const STAGGERS = ['x', 'y'].flatMap((staggerAxis) =>
  ['odd', 'even'].map((staggerIndex) => ({ staggerAxis, staggerIndex })),
);
// Each is regular, or nearly, so that a cell's neighbours are simply the nearest cells.
const LAYOUTS = [
  {},
  { orientation: 'isometric' },
  ...STAGGERS.map((stagger) => ({ orientation: 'staggered', ...stagger })),
  ...STAGGERS.map((stagger) => ({
    ...{ orientation: 'hexagonal', hexSide: 8, ...stagger },
    ...(stagger.staggerAxis === 'x'
      ? { tileWidth: 16, tileHeight: 14 }
      : { tileWidth: 14, tileHeight: 16 }),
  })),
];

function randomGrid(seed, layout) {
  const random = createRandom(seed);
  const [width, height, walls] = [random.int(2, 11), random.int(2, 11), random.range(0, 0.4)];
  const sign = () => (random.chance(walls) ? '#' : random.pick([...'  ~=']));
  const rows = Array.from({ length: height }, () => Array.from({ length: width }, sign).join(''));
  const cells = rows.flatMap((row, y) => [...row].map((_, x) => ({ x, y })));
  const tiles = drawn(rows, '#~=', layout);
  const open = cells.filter(({ x, y }) => rows[y][x] !== '#');
  const gap = (a, b) =>
    Math.hypot(
      ...['x', 'y'].map((axis) => cellToWorld(tiles, a)[axis] - cellToWorld(tiles, b)[axis]),
    );
  return { random, tiles, open, gap, kindOf: (tile) => (tile === 1 ? 'solid' : 'open') };
}

test("paths and fields are as short as Dijkstra's, on 500 grids of every orientation", () => {
  let found = 0;
  for (let seed = 0; seed < 500; seed++) {
    const layout = seed % 2 ? {} : LAYOUTS[(seed / 2) % LAYOUTS.length];
    const { random, tiles, open, gap, kindOf } = randomGrid(seed + 1, layout);
    if (open.length === 0) continue;
    const cost = random.chance(0.5) ? (tile) => [1, 0, 3, 0.25][tile] : undefined;
    const grid = { tiles, kindOf, cost, diagonal: random.chance(0.5) };
    const unit = Math.min(gap({ x: 0, y: 0 }, { x: 1, y: 0 }), gap({ x: 0, y: 0 }, { x: 0, y: 1 }));
    const lengths = open.map((a) => open.map((b) => gap(a, b) / unit));
    const touch = (a, b) => a !== b && lengths[a][b] < 1.1;
    const price = (a, b) => {
      const isCorner = grid.diagonal && lengths[a][b] > 1.4 && lengths[a][b] < 1.42;
      const flanks = isCorner && open.filter((_, c) => touch(a, c) && touch(b, c)).length;
      const length = touch(a, b) ? 1 : flanks === 2 && Math.SQRT2;
      return length ? length * (cost?.(tileAt(tiles, open[b].x, open[b].y)) ?? 1) : Infinity;
    };
    const [from, to] = [0, 1].map(() => random.int(0, open.length - 1));
    const best = open.map((_, at) => (at === to ? 0 : Infinity));
    for (const left = new Set(open.keys()); left.size > 0;) {
      const nearest = [...left].reduce((a, b) => (best[b] < best[a] ? b : a));
      left.delete(nearest);
      for (const other of left)
        best[other] = Math.min(best[other], best[nearest] + price(other, nearest));
    }

    const indexOf = ({ x, y }) => open.findIndex((cell) => cell.x === x && cell.y === y);
    const priceOf = (path) =>
      path.slice(1).reduce((sum, cell, at) => sum + price(indexOf(path[at]), indexOf(cell)), 0);
    const path = findPath(open[from], open[to], grid);
    const field = distanceField([open[to]], grid);
    open.forEach((cell, at) => expect(distanceAt(field, cell)).toBeCloseTo(best[at], 9));
    expect(path === undefined).toBe(best[from] === Infinity);
    const inRange = cellsInRange(open[from], 3.1, grid).find((cell) => indexOf(cell) === to);
    expect(inRange?.cost).toEqual(best[from] <= 3.1 ? expect.closeTo(best[from], 9) : undefined);
    if (!path) continue;
    found++;
    const chase = [open[from]];
    for (const cell of chase) chase.push(...[stepToward(field, cell) ?? []].flat());
    for (const way of [path, chase]) {
      expect([way[0], way.at(-1), priceOf(way)]).toEqual([
        open[from],
        open[to],
        expect.closeTo(best[from], 9),
      ]);
    }
  }
  expect(found).toBeGreaterThan(300);
});

test('a path keeps to its bounds, and a field to its reach', () => {
  const { bounds, ...tiles } = drawn([' # ', ' # ', '   ']);
  const [from, to] = [
    { x: 0, y: 0 },
    { x: 2, y: 0 },
  ];
  const lengthIn = (bounds) => findPath(from, to, { tiles, bounds })?.length;
  const wider = { left: 0, top: -1, right: 3, bottom: 3 };
  expect([undefined, bounds, wider, { ...bounds, height: 2 }].map(lengthIn)).toEqual([
    undefined,
    7,
    5,
    undefined,
  ]);
  const field = distanceField([from, to], { tiles, bounds }, 2);
  expect([0, 1, 2].map((x) => distanceAt(field, { x, y: 2 }))).toEqual([2, Infinity, 2]);
});

test.each(LAYOUTS)('a point is in the cell whose middle is nearest: %j', (layout) => {
  const tiles = { ...drawn([''], '#', layout), x: 5, y: -3 };
  const { range } = createRandom(1);
  for (let count = 0; count < 500; count++) {
    const point = { x: range(-99, 99), y: range(-99, 99) };
    const cell = worldToCell(tiles, point);
    const gap = (one) =>
      Math.hypot(cellToWorld(tiles, one).x - point.x, cellToWorld(tiles, one).y - point.y);
    const others = neighborsOf(tiles, cell);
    expect(others).toHaveLength(layout.hexSide ? 6 : 4);
    expect(Math.min(...others.map(gap))).toBeGreaterThan(gap(cell) - 0.1);
    expect(worldToCell(tiles, cellToWorld(tiles, cell))).toEqual(cell);
  }
});

test('sight is mutual, the field of view agrees with it, and no wall is seen through', () => {
  for (let seed = 0; seed < 100; seed++) {
    const { random, tiles, open, kindOf } = randomGrid(seed + 1, LAYOUTS[seed % LAYOUTS.length]);
    const grid = { tiles, kindOf };
    const from = random.pick(open);
    const seen = fieldOfView(from, 20, grid).map(({ x, y }) => `${x} ${y}`);
    for (const to of open) {
      const isSeen = lineOfSight(from, to, grid);
      expect([lineOfSight(to, from, grid), seen.includes(`${to.x} ${to.y}`)]).toEqual([
        isSeen,
        isSeen,
      ]);
      const bounds = { x: -9, y: -9, width: 30, height: 30 };
      if (isSeen) expect(findPath(from, to, { ...grid, bounds })).toBeDefined();
    }
  }
});

test('the walls beside a lit floor are seen, a pillar casts a shadow, and the radius is round', () => {
  const rows = ['#########  ', '#       #  ', '#   #   #  ', '#       #  ', '#########  '];
  const picture = (radius) => {
    const seen = fieldOfView({ x: 2, y: 2 }, radius, { tiles: drawn(rows) });
    return rows.map((row, y) =>
      [...row]
        .map((sign, x) => (seen.some((cell) => cell.x === x && cell.y === y) ? sign : '?'))
        .join(''),
    );
  };
  expect(picture(20)).toEqual([
    '########???',
    '#      ????',
    '#   #??????',
    '#      ????',
    '########???',
  ]);
  expect(picture(2)).toEqual([
    '??#????????',
    '?   ???????',
    '#   #??????',
    '?   ???????',
    '??#????????',
  ]);
});

test('autotiling uses each tile of a set for just one kind of place', () => {
  const { chance } = createRandom(1);
  const rows = Array.from({ length: 60 }, () =>
    Array.from({ length: 60 }, () => (chance(0.7) ? '#' : ' ')).join(''),
  );
  for (const count of [16, 47]) {
    const [tiles, set] = [drawn(rows), Array.from({ length: count }, (_, at) => at + 1)];
    autotile(tiles, set);
    const masks = new Map();
    rows.forEach((row, y) =>
      [...row].forEach((sign, x) => {
        const has = (across, down) => rows[y + down]?.[x + across] === '#';
        const corner = (across, down) =>
          count === 47 && has(across, 0) && has(0, down) && has(across, down);
        const bits = [
          has(0, -1),
          corner(1, -1),
          has(1, 0),
          corner(1, 1),
          has(0, 1),
          corner(-1, 1),
          has(-1, 0),
          corner(-1, -1),
        ];
        if (sign === '#')
          masks.set(
            bits.reduce((sum, bit, at) => sum + (bit << at), 0),
            tileAt(tiles, x, y),
          );
        else expect(tileAt(tiles, x, y)).toBe(0);
      }),
    );
    expect([...masks].sort(([a], [b]) => a - b).map(([, tile]) => tile)).toEqual(set);

    setTile(tiles, 9, 9, tileAt(tiles, 9, 9) ? 0 : 1);
    const whole = structuredClone(tiles);
    autotile(whole, set);
    autotile(tiles, set, { area: { x: 9, y: 9, width: 1, height: 1 } });
    expect(tiles.chunks).toEqual(whole.chunks);
    const block = drawn(['##', '##']);
    autotile(block, set, { endless: true });
    expect(tileAt(block, 0, 0)).toBe(count);
  }
});

test('a unit can leave a cell that is closed to others', () => {
  const grid = { tiles: drawn(['    ']), cost: (_, x) => (x % 3 === 0 ? Infinity : 1) };
  const lengthTo = (x) => findPath({ x: 0, y: 0 }, { x, y: 0 }, grid)?.length;
  expect([2, 3].map(lengthTo)).toEqual([3, undefined]);
});
