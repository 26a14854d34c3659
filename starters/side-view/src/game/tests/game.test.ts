import { expect, test, vi } from 'vitest';
import { feetOf } from '../../engine';
import { headless, playtest, replay } from '../../engine/testing';
import { Hermit } from '../enemies';
import { game } from '../game';
import { rules } from '../playtest';
import { slot } from '../progress';
import { continueGame, hold, newGame, savesOf, startAt } from './play';
import solution from './solution.replay?raw';

/** What the title screen tells a screen reader. */
async function firstWords(saves: Map<string, string>): Promise<string> {
  const run = await headless(game, saves);
  run.step();
  return run.announced;
}

test('a new game starts at the harbour, with music and surf', async () => {
  const run = await newGame();
  run.draw();
  expect(run.scene).toBe('level');
  expect(run.music).toBe('music/cliffs');
  expect(run.loops).toMatchObject([{ key: 'sounds/surf' }]);
});

test('a held jump goes higher than a tap', async () => {
  const [tapped, held] = [await newGame(), await newGame()];
  hold(tapped, 'jump', 1);
  tapped.step(14);
  hold(held, 'jump', 15);
  expect(held.state.hero.y).toBeLessThan(tapped.state.hero.y - 16);
});

test('the heron greets the player by name', async () => {
  const run = await newGame();
  hold(run, 'right', 50);
  hold(run, 'talk');
  expect(run.announced).toContain('Ada!');
});

test('Continue starts at the last postbox', async () => {
  const saves = new Map<string, string>();
  const first = await newGame(saves);
  hold(first, 'right', 110);
  expect(first.sounds).toContain('sounds/save');

  const second = await continueGame(saves);
  expect(Math.abs(second.state.hero.x - first.state.hero.x)).toBeLessThan(24);
});

test('New game asks before it erases a save, with No first', async () => {
  const saves = await savesOf({ ...slot.defaults, name: 'Ada', room: 'world#Cliffs' });
  const run = await headless(game, saves);
  hold(run, 'uiDown');
  hold(run, 'uiConfirm');
  run.step(30);
  expect(run.announced).toMatch(/Erase[^]*Ada, 0 shells[^]*No/);
  run.type({ key: 'Enter' });
  hold(run, 'uiConfirm');
  run.step(60);
  expect(run.scene).toBe('title');
  expect(await firstWords(saves)).toBe('Continue: Ada');

  for (const action of ['uiConfirm', 'uiDown', 'uiConfirm'] as const) {
    hold(run, action);
    run.step(30);
  }
  run.type('Bo', { key: 'Enter' });
  run.step(60);
  expect([run.state.room, await firstWords(saves)]).toEqual(['world#Harbour', 'Continue: Bo']);
});

test('Continue remembers the delivery, in a save that began without that field', async () => {
  const bag = { shell: 12, feather: 1, key: 0 };
  const postbox = { x: 800, y: 208 };
  const saves = await savesOf({ name: 'Ada', room: 'world#Lighthouse', postbox, gone: [], bag });
  const first = await continueGame(saves);
  hold(first, 'talk');
  expect(first.announced).toContain('A letter for the keeper');
  for (let presses = 0; presses < 4; presses++) hold(first, 'uiConfirm', 5);
  first.step(100);
  expect(first.announced).toMatch(/Thank you, Ada.*Shells 12 of/);

  expect(await firstWords(saves)).toBe('Continue: Delivered!');
  const second = await continueGame(saves);
  hold(second, 'talk');
  expect(second.announced).toContain('Thank you again');
});

test.each([
  ['world#Harbour', { x: 60, y: 256 }, 'left', 12],
  ['world#Lighthouse', { x: 900, y: 208 }, 'right', 948],
] as const)('all of Pip stays in view at the end of %s', async (room, start, way, end) => {
  const run = await startAt(room, start);
  hold(run, way, 90);
  expect(feetOf(run.state.hero).x).toBe(end);
});

test('there is no way past the hermit, but there is a way back to it', async () => {
  const run = await startAt('world#Lighthouse', { x: 104, y: 320 });
  hold(run, 'down', 300);
  expect([run.state.room, run.state.hero.y > 160]).toEqual(['world#Den', true]);
  const below = await startAt('world#Den', { x: 424, y: 192 });
  hold(below, 'up', 300);
  expect([below.state.room, below.state.hero.y]).toEqual(['world#Den', 80]);
});

test('the hermit shows its health', async () => {
  const run = await startAt('world#Den', { x: 60, y: 272 });
  const hermit = run.state.things.find((thing) => thing instanceof Hermit)!;
  function hearts(): number[] {
    const sprite = vi.fn();
    hermit.draw({ sprite } as never);
    return sprite.mock.calls.filter(([key]) => key === 'heart').map(([, , { frame }]) => frame);
  }
  expect(hearts()).toEqual([0, 0, 0]);
  Object.assign(run.state.hero, { x: hermit.x + 13, y: hermit.y - 30 });
  run.step(20);
  expect(hearts()).toEqual([0, 0, 1]);
});

// Once you have changed the game, `npm run playtest 300` gives a new one, under playtests/.
test('the recorded solution delivers the letter', async () => {
  // A replay names its game, and each copy of this one has an id of its own.
  const run = await replay({ ...game, id: JSON.parse(solution).id }, solution);
  expect(run.scene).toBe('ending');
});

test('the bot finds no fault', async () => {
  const { faults, reached } = await playtest(game, { ticks: 30_000, rules });
  expect(faults.map(({ message }) => message)).toEqual([]);
  expect(reached).toContain('level');
});
