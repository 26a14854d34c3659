import { expect, test } from 'vitest';
import { headless } from '../../engine/testing';
import { game } from '../game';
import { startAt, tap, touch, type Run } from './play';
import { route, type Level } from './route';

/** Taps its way down the screen until the scene changes, wherever the buttons are. */
function tapThrough(run: Run): void {
  const { scene } = run;
  for (let y = 0; y < 320; y += 12) {
    for (let x = 0; x < 480 && run.scene === scene; x += 12) tap(run, x, y);
  }
  run.step(60);
}

test('the letter can be delivered by touch alone, with a hint at each new move', async () => {
  const run = await headless<Level>(game);
  tapThrough(run); // New game.
  tapThrough(run); // Letters, and then OK.
  expect(run.scene).toBe('level');

  for (const thumbs of route(run)) touch(run, thumbs);
  touch(run, { talk: true });
  for (let taps = 0; taps < 10 && run.scene === 'level'; taps++) {
    touch(run, {}, 20);
    tap(run, 240, 100);
  }
  expect(run.scene).toBe('ending');
});

test.each([
  ['25 degrees below level', { x: 0.91, y: 0.42 }, false],
  ['50 degrees below level', { x: 0.64, y: 0.77 }, false],
  ['nearly straight down', { x: 0.26, y: 0.97 }, true],
])('only a thumb that points down drops Pip through planks: %s', async (_, thumbs, drops) => {
  const run = await startAt('world#Cliffs', { x: 1304, y: 224 });
  touch(run, thumbs, 25);
  expect(run.state.hero.y + run.state.hero.height > 224).toBe(drops);
});

test('a thumb that turns Pip round by way of down does not drop Pip', async () => {
  const run = await startAt('world#Cliffs', { x: 1304, y: 224 });
  touch(run, { x: 1 }, 12);
  for (const x of [0.7, 0.3, 0, -0.3, -0.7]) touch(run, { x, y: Math.sqrt(1 - x * x) });
  touch(run, { x: -1 }, 10);
  expect(run.state.hero.y + run.state.hero.height).toBe(224);
});

test('a thumb below level runs over the top of a ladder', async () => {
  const run = await startAt('world#Harbour', { x: 884, y: 144 });
  touch(run, { x: 0.91, y: 0.42 }, 30);
  expect(run.state.hero.x).toBeGreaterThan(910);
});

test('no hint invites a drop onto spikes', async () => {
  const run = await startAt('world#Cliffs', { x: 1016, y: 160 });
  expect([run.state.hero.grounded, run.state.hud.line]).toEqual([true, '']);
});

test('Talk turns the pages', async () => {
  const run = await startAt('world#Lighthouse', { x: 800, y: 208 });
  for (const words of ['A letter for the keeper', 'From my daughter', 'Thank you, Ada']) {
    touch(run, { talk: true });
    touch(run, {}, 120);
    expect(run.announced).toContain(words);
  }
});
