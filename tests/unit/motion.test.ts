import { expect, test } from 'vitest';
import { Motion } from '../../src/engine/render/record/motion';

/** The x steps that would be blended on each tick. `thingsAt` gives the objects drawn. */
function stepsOf(ticks, thingsAt, objectFor = (thing) => thing) {
  let before;
  return Array.from({ length: ticks }, (_, tick) => {
    const motion = new Motion({ setStep() {} });
    motion.reset(before);
    const things = thingsAt(tick);
    for (const thing of things) motion.add(objectFor(thing), 1, thing.x, thing.y, 0, 0);
    motion.finish();
    before = motion;
    return things.map((_, index) => motion.stepOf(index).x + 0);
  }).slice(2);
}

const scratch = {};

test.each([
  ['fresh literals', undefined],
  ['one reused object', () => scratch],
])('a stream of bullets drawn with %s keeps its speed as its ends change', (_, objectFor) => {
  const bullets = (tick) =>
    Array.from({ length: 20 }, (_, n) => ({ x: 2 * tick - 6 * (n + Math.floor(tick / 3)), y: 0 }));
  for (const steps of stepsOf(30, bullets, objectFor))
    expect(steps.slice(0, -1)).toEqual(Array(19).fill(2));
});

test('objects keep their own steps when their list is shuffled', () => {
  const things = Array.from({ length: 50 }, (_, n) => ({ x: 0, y: 20 * n, speed: (n % 7) - 3 }));
  const orders = [];
  const steps = stepsOf(10, (tick) => {
    for (const thing of things) thing.x += thing.speed;
    orders.push(things.toSorted((a, b) => ((a.y * (tick + 3)) % 97) - ((b.y * (tick + 3)) % 97)));
    return orders[tick];
  });
  expect(steps).toEqual(orders.slice(2).map((order) => order.map(({ speed }) => speed)));
});

test('still tiles stay still while culling changes which are drawn', () => {
  const tiles = (tick) =>
    Array.from({ length: 200 }, (_, n) => ({
      x: 8 * ((n % 20) + tick),
      y: 8 * (Math.floor(n / 20) + tick),
    }));
  expect(new Set(stepsOf(8, tiles).flat())).toEqual(new Set([0]));
});

test('a sudden move is a jump, and a steady fast one is not', () => {
  const hero = { x: 0, y: 0 };
  const path = [0, 0, 1, 17, 17, 300, 20, 40, 60, 80];
  const steps = stepsOf(path.length, (tick) => [Object.assign(hero, { x: path[tick] })]);
  expect(steps.flat()).toEqual([1, 0, 0, 0, 0, 0, 20, 20]);
});
