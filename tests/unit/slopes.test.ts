import { expect, test } from 'vitest';
import {
  climb,
  createRandom,
  dropThrough,
  move,
  moveSolid,
  overlaps,
  raycast,
} from '../../src/engine';
import { feetOf, isAtLedge, touchesTile } from '../../src/engine';
import { roundCorner, setTile, tileLayer, touchedTiles } from '../../src/engine';
import { drawn, mirror, randomWorld, shapedLayer } from '../support/worlds.ts';

const boxOf = ({ x, y, width, height }) => ({ x: x + 0, y: y + 0, width, height });

function freeBox(random, meets) {
  for (;;) {
    const box = {
      x: random.int(-48, 36),
      y: random.int(-48, 36),
      width: random.int(1, 11),
      height: random.int(1, 11),
    };
    if (!meets(box)) return box;
  }
}

/** Whether single free pixels lead from one place to another, with no step back against `way`. */
function isReachable(from, to, way, meets) {
  const seen = new Set([`${from.x} ${from.y}`]);
  const open = [from];
  for (const box of open) {
    if (box.x === to.x && box.y === to.y) return true;
    for (const [x, y] of [
      [way, 0],
      [0, 1],
      [0, -1],
    ]) {
      const next = { ...box, x: box.x + x, y: box.y + y };
      if (seen.has(`${next.x} ${next.y}`) || (to.x - next.x) * way < 0 || meets(next)) continue;
      seen.add(`${next.x} ${next.y}`);
      open.push(next);
    }
  }
  return false;
}

test('among shapes, a body never overlaps or tunnels, its contacts are true, and a mirror mirrors it', () => {
  for (let seed = 1; seed <= 150; seed++) {
    const { tiles, mirrored, meets } = randomWorld(seed);
    const random = createRandom(seed);
    const body = freeBox(random, meets);
    const twin = mirror(body);
    for (let tick = 0; tick < 40; tick++) {
      const top = random.pick([1, 4, 150]);
      const dx = random.range(-top, top);
      const dy = random.pick([0, 0.01, Math.abs(dx), random.range(-top, top)]);
      const from = boxOf(body);
      const contact = move(body, dx, dy, { tiles });
      expect(move(twin, -dx, dy, { tiles: mirrored })).toEqual({ x: 0 - contact.x, y: contact.y });
      expect(boxOf(twin)).toEqual(mirror(boxOf(body)));
      expect(meets(body)).toBe(false);
      expect(isReachable(from, body, Math.sign(dx), meets)).toBe(true);
      if (dy && meets({ ...body, y: body.y + Math.sign(dy) }))
        expect(contact.y).toBe(Math.sign(dy));
      if (!contact.x) expect(Math.abs(body.x - from.x)).toBeLessThan(Math.abs(dx) + 1);
    }
  }
});

test('a ray stops where the pixels of the shapes begin', () => {
  for (let seed = 1; seed <= 60; seed++) {
    const { tiles, meets } = randomWorld(seed);
    const { range } = createRandom(seed);
    for (let ray = 0; ray < 20; ray++) {
      const [from, to] = [0, 1].map(() => ({ x: range(-48, 48), y: range(-48, 48) }));
      const length = Math.hypot(to.x - from.x, to.y - from.y);
      const isSolidAt = (along) => {
        const [x, y] = ['x', 'y'].map((axis) =>
          Math.floor(from[axis] + ((to[axis] - from[axis]) * along) / length),
        );
        return meets({ x, y, width: 1, height: 1 });
      };
      const hit = raycast(from, to, { tiles });
      if (hit) expect(isSolidAt(hit.distance + 1e-7)).toBe(true);
      const clear = Array.from({ length: 10 * (hit?.distance ?? length) }, (_, at) => at / 10);
      expect(clear.filter(isSolidAt)).toEqual([]);
    }
  }
});

test('a moving solid leaves nothing in itself or in a wall unless crushed, and a mirror mirrors it', () => {
  let crushes = 0;
  for (let seed = 1; seed <= 300; seed++) {
    const { tiles, mirrored, meets } = randomWorld(seed, 10);
    const random = createRandom(seed);
    const solid = { x: -12, y: 0, width: random.int(1, 30), height: random.int(1, 12) };
    let bodies = Array.from({ length: 8 }, () =>
      freeBox(random, (box) => meets(box) || overlaps(box, solid)),
    );
    const twin = mirror(solid);
    let twins = bodies.map(mirror);
    for (let tick = 0; tick < 15; tick++) {
      for (const body of bodies) move(body, 0, 3, { tiles, boxes: [solid] });
      for (const body of twins) move(body, 0, 3, { tiles: mirrored, boxes: [twin] });
      const [dx, dy] = [0, 1].map(() =>
        random.pick([0, random.range(-3, 3), random.range(-25, 25)]),
      );
      const before = [solid, ...bodies].map(boxOf);
      const crushed = moveSolid(solid, dx, dy, bodies, { tiles, boxes: [solid] });
      const alsoCrushed = moveSolid(twin, -dx, dy, twins, { tiles: mirrored, boxes: [twin] });
      expect([twin, ...twins, ...alsoCrushed].map(boxOf)).toEqual(
        [solid, ...bodies, ...crushed].map(boxOf).map(mirror),
      );
      bodies.forEach((body, at) => {
        expect(meets(body)).toBe(false);
        if (crushed.includes(body)) return;
        expect(overlaps(body, solid)).toBe(false);
        const [was, from] = [before[0], before[at + 1]];
        const isInLine = from.x < was.x + was.width && was.x < from.x + from.width;
        if (dx === 0 && isInLine) expect(body.y < solid.y).toBe(from.y < was.y);
      });
      crushes += crushed.length;
      bodies = bodies.filter((body) => !crushed.includes(body));
      twins = twins.filter((body) => !alsoCrushed.includes(body));
    }
  }
  expect(crushes).toBeGreaterThan(100);
});

const SLOPES = {
  '/': [0, 8],
  '\\': [8, 0],
  a: [0, 4],
  b: [4, 8],
  c: [8, 5],
  d: [5, 3],
  e: [3, 0],
  '!': [0, 24],
};
const LEGEND = `#-H${Object.keys(SLOPES).join('')}`;
function solidsOf(rows, oneWay = false) {
  const kinds = [
    'solid',
    'oneWay',
    'ladder',
    ...Object.values(SLOPES).map(([left, right]) => ({ left, right, oneWay })),
  ];
  return { tiles: drawn(rows, LEGEND), kindOf: (tile) => kinds[tile - 1] };
}
const HILLS = [
  '      /\\                         ',
  '     /##\\   ab#cde    /#\\        ',
  '    /####\\ /######\\/\\/###\\       ',
  '#################################',
];

test.each([0.3, 1, 2.5, 7, 40])(
  'at speed %f, a walk over hills never leaves the ground or slows',
  (speed) => {
    const solids = solidsOf(HILLS);
    for (const width of [1, 6, 13]) {
      for (const gravity of [0.001, 0.4, speed, 9]) {
        const body = { x: 0, y: 14, width, height: 10 };
        for (const way of [1, -1]) {
          const free = { ...body, restX: 0 };
          body.restX = 0;
          for (let tick = 0; tick < Math.floor(240 / speed); tick++) {
            expect(move(body, way * speed, gravity, solids)).toEqual({ x: 0, y: 1 });
            move(free, way * speed, 0, {});
            expect(body.x).toBe(free.x);
          }
          expect(body.y).toBe(14);
        }
      }
    }
  },
);

test('a steep slope, a ceiling and a ledge of one pixel are walls, as is any slope from above or to a shot', () => {
  const stop = (solids, dy = 1) => {
    const body = { x: 0, y: 4, width: 4, height: 4 };
    return [move(body, 30, dy, solids).x, body.x];
  };
  expect(stop(solidsOf(['  !#', '####']))).toEqual([1, 12]);
  expect(stop(solidsOf(['  /#', '####']), 0)).toEqual([1, 12]);
  expect(stop({ ...solidsOf(['  /#', '####']), topDown: true })).toEqual([1, 12]);
  expect(
    stop({ ...solidsOf(['    ', '####']), boxes: [{ x: 16, y: 7, width: 9, height: 1 }] }),
  ).toEqual([1, 12]);
  const kindOf = (_, __, row) => (row ? 'solid' : { left: 0, right: 8, ceiling: true });
  expect(stop({ tiles: drawn(['  # ', '####']), kindOf })).toEqual([1, 16]);
});

test('a one-way slope is walked up, jumped through and dropped through', () => {
  const solids = solidsOf(['   /--', '  /   ', '######'], true);
  const body = { x: 0, y: 10, width: 4, height: 6 };
  for (let tick = 0; tick < 24; tick++) expect(move(body, 1, 0.2, solids)).toEqual({ x: 0, y: 1 });
  expect([body.y, dropThrough(body, solids), move(body, 0, 99, solids).y, body.y]).toEqual([
    -2,
    true,
    1,
    10,
  ]);
  expect([
    dropThrough(body, solids),
    move(body, 0, -30, solids).y,
    move(body, 0, 99, solids).y,
    body.y,
  ]).toEqual([false, 0, 1, -2]);
});

test('several layers collide at once, and "solid" makes a shaped tile a square', () => {
  const tiles = [shapedLayer(), drawn(['', '', '#'])];
  setTile(tiles[0], 1, 1, 3);
  const landing = (x, kindOf) => {
    const body = { x, y: -9, width: 1, height: 1 };
    move(body, 0, 99, { tiles, kindOf });
    return body.y + 1;
  };
  expect([
    landing(0),
    landing(15),
    landing(15, () => undefined),
    landing(15, () => 'solid'),
  ]).toEqual([16, 12, 12, 8]);
  expect(touchedTiles({ x: 8, y: 8, width: 8, height: 4 }, tiles[0])).toEqual([]);
  expect(touchedTiles({ x: 8, y: 8, width: 8, height: 5 }, tiles[0])).toEqual([
    { x: 1, y: 1, tile: 3 },
  ]);
});

test.each([false, true])(
  'a hero stays on a lift that rises, sinks and slides (one-way: %s)',
  (oneWay) => {
    for (const [dx, dy] of [
      [0, -0.7],
      [0, 0.3],
      [0, 5],
      [1.5, -3],
      [-0.4, 0.4],
    ]) {
      const lift = { x: 0, y: 0, width: 20, height: 4, oneWay };
      const hero = { x: 5, y: -8, width: 6, height: 8 };
      for (let tick = 0; tick < 60; tick++) {
        expect(moveSolid(lift, dx, dy, [hero], { boxes: [lift] })).toEqual([]);
        expect([
          move(hero, 0, 0.25, { boxes: [lift] }).y,
          hero.x - lift.x,
          hero.y - lift.y,
        ]).toEqual([1, 5, -8]);
      }
      expect(lift).toMatchObject({ x: Math.trunc(60.0001 * dx), y: Math.trunc(60.0001 * dy) });
    }
  },
);

test('a one-way lift passes sideways and downwards, and a crate on a lift bears a hero to the ceiling', () => {
  const hero = { x: 30, y: 0, width: 4, height: 8 };
  const plank = { x: 0, y: 2, width: 20, height: 2, oneWay: true };
  for (const [dx, dy] of [
    [20, 0],
    [0, -9],
    [0, 20],
  ])
    moveSolid(plank, dx, dy, [hero], {});
  expect(hero).toMatchObject({ x: 30, y: 0 });
  const crate = { x: 28, y: 8, width: 8, height: 5 };
  const solids = { boxes: [plank, crate, { x: 0, y: -20, width: 99, height: 9 }] };
  expect(moveSolid(plank, 3, -10, [hero, crate], solids)).toEqual([]);
  expect([hero, crate]).toMatchObject([
    { x: 33, y: -10 },
    { x: 31, y: -2 },
  ]);
  expect(moveSolid(plank, 0, -3, [hero, crate], solids)).toEqual([hero, crate]);
  expect(hero.y).toBe(-11);
});

test('a ladder is held, climbed to its top, stood on, and climbed down to the floor', () => {
  const solids = solidsOf(['   ', '#H#', ' H ', ' H ', '###']);
  const hero = { x: 9, y: 22, width: 6, height: 10 };
  const hold = (dy, ticks) => {
    for (let tick = 0; tick < ticks; tick++) if (!climb(hero, dy, solids)) move(hero, 0, 2, solids);
    return [hero.y, hero.climbing];
  };
  expect([
    hold(0, 2),
    hold(-1.5, 4),
    hold(0, 9),
    hold(-1.5, 30),
    hold(0, 9),
    hold(1, 3),
    hold(1, 40),
  ]).toEqual([
    [22, false],
    [16, true],
    [16, true],
    [-2, false],
    [-2, false],
    [2, true],
    [22, false],
  ]);
});

test('a jump that clips a corner goes round it, but not against the run', () => {
  const solids = solidsOf(['# ', '  ']);
  const jump = (x, dx) => {
    const hero = { x, y: 9, width: 6, height: 6 };
    roundCorner(hero, dx, -3, solids);
    return [move(hero, 0, -3, solids).y, hero.x];
  };
  expect([jump(4, 0), jump(3, 0), jump(5, -1), jump(8, 0)]).toEqual([
    [0, 8],
    [-1, 3],
    [-1, 5],
    [0, 8],
  ]);
});

test('move says that it is orthogonal', () => {
  const tiles = tileLayer({ tileset: 'a', tileWidth: 8, tileHeight: 4, orientation: 'isometric' });
  expect(() => move({ x: 0, y: 0, width: 1, height: 1 }, 1, 1, { tiles })).toThrow(
    /isometric.*only with orthogonal/,
  );
});

test.each([1, 3])('a row of crates and a hero is pushed over hills, at speed %i', (speed) => {
  for (const order of ['ch', 'hc', 'chc']) {
    const bodies = [...order].map((_, at) => ({ x: 4 + 6 * at, y: 18, width: 6, height: 6 }));
    const pusher = { x: 0, y: -20, width: 4, height: 44 };
    const crates = bodies.filter((_, at) => order[at] === 'c');
    const solids = { ...solidsOf(HILLS), boxes: [pusher, ...crates] };
    while (pusher.x < 230) {
      expect(moveSolid(pusher, speed, 0, bodies, solids)).toEqual([]);
      for (const body of bodies) move(body, 0, 1, solids);
      const all = [pusher, ...bodies];
      expect(all.filter((a, at) => all.slice(at + 1).some((b) => overlaps(a, b)))).toEqual([]);
    }
  }
});

test('a body that arrives with its feet in a slope walks on up it', () => {
  const body = { x: 13, y: -4, width: 6, height: 14 };
  expect(move(body, 1, 0.1, solidsOf(['  /#', ' /##', '####']))).toEqual({ x: 0, y: 1 });
  expect(body).toMatchObject({ x: 14, y: -10 });
});

test('under a one-way slope there is no bump, and a drop through one starts with one pixel', () => {
  const solids = solidsOf(['   /--', '  /   ', '######'], true);
  const body = { x: 30, y: 10, width: 5, height: 6 };
  for (let tick = 0; tick < 25; tick++)
    expect([move(body, -1, 1, solids).y, body.y]).toEqual([1, 10]);
  move(body, 20, 1, solids);
  const { y } = body;
  expect([dropThrough(body, solids), body.y - y, move(body, 0, 99, solids).y, body.y]).toEqual([
    true,
    1,
    1,
    10,
  ]);
});

test('a patrol follows a slope down, and turns with its front at a drop or a wall', () => {
  const tiles = drawn(['#     ', '##\\   ', '##### '], '#\\');
  const solids = { tiles, kindOf: (tile) => (tile === 2 ? { left: 8, right: 0 } : undefined) };
  const crab = { x: 9, y: 4, width: 4, height: 4 };
  const turns = [];
  for (let [tick, way] = [0, 1]; tick < 70; tick++) {
    if (!move(crab, way, 1, solids).x && !isAtLedge(crab, way, solids)) continue;
    turns.push(feetOf(crab));
    way = -way;
  }
  expect(turns).toEqual([
    { x: 38, y: 16 },
    { x: 10, y: 8 },
  ]);
  const onSlope = { x: 17, y: 9, width: 2, height: 2 };
  expect([1, 2].map((tile) => touchesTile(onSlope, tiles, tile))).toEqual([false, true]);
});
