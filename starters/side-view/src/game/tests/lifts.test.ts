import { expect, test } from 'vitest';
import { feetOf } from '../../engine';
import { startAt, touch, type Run } from './play';

/** Each lift's two ends: where Pip stands on land there, and the lift's middle. */
const LIFTS = [
  ['world#Cliffs', { x: 356, y: 336, lift: 392 }, { x: 572, y: 336, lift: 536 }],
  ['world#Cliffs', { x: 820, y: 288, lift: 856 }, { x: 892, y: 160, lift: 856 }],
  ['world#Lighthouse', { x: 324, y: 320, lift: 360 }, { x: 524, y: 320, lift: 488 }],
] as const;
const RIDES = LIFTS.flatMap(([room, a, b]) => [
  { room, from: a, to: b },
  { room, from: b, to: a },
]);

/** Waits for a lift to come to an end, and then as long as a player takes to react. */
function waitForLift(run: Run, { lift, y }: { lift: number; y: number }): void {
  const isThere = () =>
    run.state.things.some((thing) => thing.solid && feetOf(thing).x === lift && thing.y === y);
  for (let tick = 0; tick < 400 && isThere(); tick++) touch(run, {});
  for (let tick = 0; tick < 400 && !isThere(); tick++) touch(run, {});
  touch(run, {}, 20);
  expect(isThere()).toBe(true);
}

/** With a thumb 25 degrees below level. Pip must keep to the same height all the way. */
function walk(run: Run, x: number, y: number): void {
  const way = Math.sign(x - feetOf(run.state.hero).x);
  for (let tick = 0; way * (x - feetOf(run.state.hero).x) > 4; tick++) {
    touch(run, { x: 0.91 * way, y: 0.42 });
    expect([feetOf(run.state.hero).y, tick < 60]).toEqual([y, true]);
  }
}

test.each(RIDES)('Pip walks onto a lift at $from.x and off at $to.x, in $room', async (ride) => {
  const { room, from, to } = ride;
  const run = await startAt(room, { x: from.x, y: from.y });
  // With no crab to get in the way.
  run.state.things.splice(0, Infinity, ...run.state.things.filter((thing) => thing.solid));
  waitForLift(run, from);
  walk(run, from.lift, from.y);
  waitForLift(run, to);
  walk(run, to.x, to.y);
  touch(run, {}, 100);
  expect([feetOf(run.state.hero).y, run.state.hero.hearts]).toEqual([to.y, 3]);
});

test('Pip cannot drop through a lift', async () => {
  const run = await startAt('world#Cliffs', { x: 392, y: 336 });
  for (let push = 0; push < 12; push++) {
    touch(run, { y: push % 2 }, 30);
    expect(feetOf(run.state.hero).y).toBe(336);
  }
});
