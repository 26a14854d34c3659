// The game's real scenes and assets, under Node. Copy this pattern for your own.
import { expect, test } from 'vitest';
import { headless, playtest, replay } from '../../engine/testing';
import { game as definition } from '../game';
import { steer } from './bot';

/** The game, starting in one of its scenes. */
function startingIn(scene, params) {
  const start = (ctx) => (ctx.go(scene, params), { draw() {} });
  return { ...definition, scenes: { start, ...definition.scenes } };
}

function tap(game, action) {
  game.press(action);
  game.release(action);
  game.step(2);
}

test('the hero walks, and the game pauses when it loses the focus', async () => {
  const game = await headless(startingIn('play', { level: 0, players: 1 }));
  const [hero] = game.state.heroes;
  const { x } = hero;
  game.press('right');
  game.step(10);
  expect(hero.x).toBeGreaterThan(x);
  game.set({ focused: false });
  game.step();
  expect(game.scene).toBe('pause');
});

test('with two players, each has their own keys and gamepad', async () => {
  const game = await headless(startingIn('play', { level: 0, players: 2 }));
  const before = game.state.heroes.map(({ x }) => x);
  game.press('KeyA');
  game.press('PadRight', 'pad1');
  game.step(5);
  expect(game.state.heroes.map(({ x }, at) => Math.sign(x - before[at]))).toEqual([-1, 1]);
});

test('a win is saved at the gate, before the iris has closed', async () => {
  const storage = new Map();
  const { state: assets } = await headless({
    ...definition,
    scenes: { a: (ctx) => ({ state: ctx.assets, draw() {} }) },
  });
  const game = await headless(startingIn('play', { level: 1, players: 1 }), storage);
  const title = await headless(definition, storage);
  for (const brazier of game.state.braziers) brazier.burning = 9;
  const exit = assets
    .map('levels/crypt')
    .objects()
    .find(({ type }) => type === 'Exit');
  Object.assign(game.state.heroes[0], { x: exit.x, y: exit.y - 8 });
  game.step();
  expect([game.scene, game.state.outcome]).toEqual(['play', 'won']);
  // The title, open in another tab, has the new level at once.
  tap(title, 'uiDown');
  tap(title, 'uiDown');
  expect(title.announced).toBe('Level 3: New');
});

test('a recorded play-through finishes the game, and its best times are kept', async () => {
  const { state: assets } = await headless({
    ...definition,
    scenes: { a: (ctx) => ({ state: ctx.assets, draw() {} }) },
  });
  const storage = new Map();
  const game = await headless(definition, storage);
  let level = 0;
  while (!(level === 2 && game.scene === 'cleared') && game.tick < 60_000) {
    const { scene } = game;
    if (scene === 'play') {
      steer(game, assets, level);
      game.step();
    } else {
      game.point(0, 0);
      tap(game, 'uiConfirm');
      if (scene === 'cleared' && game.scene === 'play') level++;
    }
  }
  const again = await replay(definition, game.recording());
  expect([level, again.scene, again.tick]).toEqual([2, 'cleared', game.tick]);

  const later = await headless(definition, storage);
  tap(later, 'uiDown');
  tap(later, 'uiDown');
  expect(later.announced).toMatch(/^Level 1: Best \d+:\d\d$/);
});

test('the bot finds no fault', async () => {
  const { faults, reached } = await playtest(definition, { ticks: 30_000 });
  expect(faults.map(({ message }) => message)).toEqual([]);
  expect(reached).toContain('play');
});

test("a player's earlier choices of shake and flashes are kept", async () => {
  const storage = new Map();
  const settings = { name: 'settings', version: 1, defaults: {} };
  const peek = (ctx) => ({ state: ctx, draw() {} });
  const visit = async () => (await headless({ ...definition, scenes: { peek } }, storage)).state;
  (await visit()).saves.write(settings, { crt: true, shake: false, flash: true });
  await headless(definition, storage);
  const { screen, saves } = await visit();
  expect([screen.comfort, saves.read(settings)]).toEqual([
    { shake: false, flashes: true },
    { crt: true },
  ]);
});
