import { expect, test } from 'vitest';
import { createRandom, move, moveSolid, overlaps } from '../../src/engine';
import { randomWorld } from '../support/worlds.ts';

const box = (x, y, width, height) => ({ x, y, width, height });
const bothOrders = (list) => [list, list.toReversed()];

test('a hero on a crate is crushed between a pusher and a wall, in either order', () => {
  for (const order of bothOrders([0, 1])) {
    const [pusher, wall] = [box(24, 0, 8, 24), box(0, 0, 12, 12)];
    const [crate, hero] = [box(12, 12, 12, 12), box(12, 0, 12, 12)];
    const bodies = order.map((at) => [crate, hero][at]);
    expect(moveSolid(pusher, -4, 0, bodies, { boxes: [pusher, wall, crate] })).toEqual([hero]);
    expect([crate.x, hero.x]).toEqual([8, 12]);
  }
});

const WORLDS = [1, 2, 3].map((seed) => randomWorld(seed, 40));

/** Bodies on a coarse grid, so that many touch, with some of them crates. */
function pile(seed, slopes) {
  const random = createRandom(seed);
  const { tiles, meets } = slopes ? WORLDS[seed % WORLDS.length] : { meets: () => false };
  const solid = box(-4, -8, 4 * random.int(1, 3), 4 * random.int(1, 4));
  const taken = [solid];
  for (let tries = 0; tries < 40; tries++) {
    const [x, y] = [4 * random.int(-5, 4), 4 * random.int(-5, 4)];
    const next = box(x, y, 4 * random.int(1, 3), 4 * random.int(1, 2));
    if (!meets(next) && !taken.some((other) => overlaps(other, next))) taken.push(next);
  }
  const walls = taken.slice(1, 6);
  const bodies = taken.slice(6);
  const crates = bodies.filter(() => random.int(0, 2) > 0);
  const solids = { tiles, boxes: [solid, ...walls, ...crates] };
  const isInWall = (body) => meets(body) || walls.some((wall) => overlaps(wall, body));
  const speed = () => random.pick([0, random.int(-9, 9)]);
  return { solid, bodies, crates, solids, isInWall, dx: speed(), dy: speed() };
}

test.each([false, true])(
  'in any order, no body is left in a wall, or uncrushed in the solid or a crate (slopes: %s)',
  (slopes) => {
    let crushes = 0;
    for (let seed = 1; seed <= 400; seed++) {
      const outcomes = [1, 2, 3].map((shuffle) => {
        const { solid, bodies, crates, solids, isInWall, dx, dy } = pile(seed, slopes);
        const random = createRandom(shuffle);
        const order = bodies.map((body) => [random.range(0, 1), body]).sort(([a], [b]) => a - b);
        const list = order.map(([, body]) => body);
        const crushed = moveSolid(solid, dx, dy, list, solids);
        const whole = bodies.filter((body) => !crushed.includes(body));
        const hard = [solid, ...crates.filter((crate) => whole.includes(crate))];
        const isInside = (body) => hard.some((other) => other !== body && overlaps(other, body));
        expect([seed, bodies.filter(isInWall), whole.filter(isInside)]).toEqual([seed, [], []]);
        crushes += crushed.length;
        return bodies.map((body) => (whole.includes(body) ? body : 'crushed'));
      });
      expect([seed, outcomes]).toEqual([seed, Array(3).fill(outcomes[0])]);
    }
    expect(crushes).toBeGreaterThan(100);
  },
);

test('a crate that is carried pushes a hero, and stays behind if the hero is against a wall', () => {
  const [lift, crate] = [box(0, 8, 40, 4), box(20, 0, 8, 8)];
  const [hero, wall] = [box(30, -4, 4, 8), box(37, -4, 4, 8)];
  expect(moveSolid(lift, 9, 0, [hero, crate], { boxes: [lift, crate, wall] })).toEqual([]);
  expect([crate.x, hero.x]).toEqual([25, 33]);
});

test.each([
  [1, 0],
  [-2.5, 0],
  [0.5, 1],
  [2, -1],
])('a body across two lifts that go (%d, %d) keeps pace with them', (dx, dy) => {
  for (const order of bothOrders([0, 1])) {
    for (const onCrates of [false, true]) {
      const lifts = [box(0, 0, 20, 4), box(20, 0, 20, 4)];
      const crates = onCrates ? [box(8, -6, 8, 6), box(24, -6, 8, 6)] : [];
      const hero = box(10, onCrates ? -14 : -8, 20, 8);
      const [bodies, solids] = [[hero, ...crates], { boxes: [...lifts, ...crates] }];
      for (let tick = 0; tick < 20; tick++) {
        for (const body of bodies) move(body, 0, 1, solids);
        for (const at of order) moveSolid(lifts[at], dx, dy, bodies, solids);
      }
      expect([lifts[0].x, hero.x]).toEqual([20 * dx, 10 + 20 * dx]);
    }
  }
});

test('a lift takes along a body that has one foot on a box that never moves', () => {
  const [ledge, lift, hero] = [box(0, 0, 20, 4), box(20, 0, 20, 4), box(16, -8, 8, 8)];
  for (let tick = 0; tick < 20; tick++) moveSolid(lift, 1, 0, [hero], { boxes: [ledge, lift] });
  expect(hero.x).toBe(36);
});
