import { expect, test } from 'vitest';
import { headless, playtest, replay, type HeadlessGame } from '../../engine/testing';
import { game } from '../game';
import type { Hero } from '../hero';
import { rules } from '../playtest';
import solution from './solution.replay?raw';

type Run = HeadlessGame<{ hero: Hero }>;

function hold(run: Run, action: 'jump' | 'right' | 'talk' | 'uiConfirm', ticks: number): void {
  run.press(action);
  run.step(ticks);
  run.release(action);
  run.step();
}

async function startGame(saves = new Map<string, string>()): Promise<Run> {
  const run = await headless<{ hero: Hero }>(game, saves);
  hold(run, 'uiConfirm', 1);
  run.type('Ada', { key: 'Enter' });
  run.step(60);
  return run;
}

test('a new game starts at the harbour, with music and surf', async () => {
  const run = await startGame();
  run.draw();
  expect(run.scene).toBe('level');
  expect(run.music).toBe('music/cliffs');
  expect(run.loops).toMatchObject([{ key: 'sounds/surf' }]);
});

test('a held jump goes higher than a tap', async () => {
  const [tapped, held] = [await startGame(), await startGame()];
  hold(tapped, 'jump', 1);
  tapped.step(14);
  hold(held, 'jump', 15);
  expect(held.state.hero.y).toBeLessThan(tapped.state.hero.y - 16);
});

test('the heron greets the player by name', async () => {
  const run = await startGame();
  hold(run, 'right', 50);
  hold(run, 'talk', 1);
  expect(run.announced).toContain('Ada!');
});

test('Continue starts at the last postbox', async () => {
  const saves = new Map<string, string>();
  const first = await startGame(saves);
  hold(first, 'right', 110);
  expect(first.sounds).toContain('sounds/save');

  const second = await headless<{ hero: Hero }>(game, saves);
  hold(second, 'uiConfirm', 1);
  second.step(60);
  expect(Math.abs(second.state.hero.x - first.state.hero.x)).toBeLessThan(24);
});

// Once you have changed the game, `npm run playtest 300` gives a new one, under playtests/.
test("the bot's replay delivers the letter", async () => {
  // A replay names its game, and each copy of this one has an id of its own.
  const run = await replay({ ...game, id: JSON.parse(solution).id }, solution);
  expect(run.scene).toBe('ending');
});

test('the bot finds no fault', async () => {
  const { faults, reached } = await playtest(game, { ticks: 30_000, rules });
  expect(faults.map(({ message }) => message)).toEqual([]);
  expect(reached).toContain('level');
});
