import { expect, test } from 'vitest';
import { createScreens, pausable, SCREEN_ACTIONS, transitionTo } from '../../src/engine';
import { headless } from '../../src/engine/testing';
import { draw, editing } from '../support/editing.ts';

function logged(log, name) {
  return (ctx, params) => {
    log.push(name);
    const state = { ctx, params, ticks: 0 };
    return {
      state,
      update: () => state.ticks++,
      resume: (result) => log.push(`${name} got ${result}`),
      draw,
    };
  };
}

async function start() {
  const log = [];
  const names = ['play', 'next', 'over', 'cards'];
  const scenes = Object.fromEntries(names.map((name) => [name, logged(log, name)]));
  const game = await headless({ id: 'changes', scenes });
  log.length = 0;
  return { game, log, ctx: game.state.ctx };
}

test('of a transition and a go in one tick, the later wins', async () => {
  const { game, log, ctx } = await start();
  transitionTo(ctx, 'fade', 'next');
  ctx.go('over');
  game.step(60);
  expect([log, game.state.ticks]).toEqual([['over'], 59]);
  game.state.ctx.go('play');
  transitionTo(game.state.ctx, 'fade', 'next');
  game.step(60);
  expect(log).toEqual(['over', 'next']);
});

test('a transition to a wrong name throws at the call', async () => {
  const { ctx } = await start();
  expect(() => transitionTo(ctx, 'fade', 'nxet')).toThrow('Did you mean "next"');
});

test('each push is a screen, and each result reaches the scene that pushed', async () => {
  const { game, log, ctx } = await start();
  ctx.push('cards');
  ctx.push('cards');
  for (const card of ['sword', 'shield']) {
    game.step();
    game.state.ctx.pop(card);
  }
  game.step();
  expect(log).toEqual(['cards', 'cards', 'play got sword', 'play got shield']);
});

test('the scene below stands in for one that has ended since it pushed', async () => {
  const { game, log, ctx } = await start();
  ctx.push('cards');
  game.step();
  game.state.ctx.pop('a');
  game.state.ctx.push('over');
  game.step();
  game.state.ctx.pop('b');
  game.step();
  expect(log).toEqual(['cards', 'play got a', 'over', 'play got b']);
});

test('a pause is pushed once, however many ask for it', async () => {
  const play = (ctx) => pausable(ctx, { update: () => ctx.tick === 0 && ctx.push('pause'), draw });
  const game = await headless({
    id: 'pause',
    actions: SCREEN_ACTIONS,
    scenes: { play, ...createScreens() },
  });
  for (const scene of ['pause', 'play']) {
    game.press('pause');
    game.release('pause');
    game.step(2);
    expect(game.scene).toBe(scene);
  }
});

test('a reload keeps who pushed each screen, and a transition that is closing', async () => {
  const game = editing((version) => {
    function play(ctx) {
      const state = { x: 0, cards: [] };
      function update() {
        state.x += 1 + version;
        if (ctx.tick === 2) for (const card of ['a', 'b']) ctx.push('cards', card);
        if (ctx.tick === 12) transitionTo(ctx, 'iris', 'over', state.cards);
      }
      return { state, update, resume: (card) => state.cards.push(card), draw };
    }
    const cards = (ctx, card) => ({ update: () => ctx.tick > 6 && ctx.pop(card), draw });
    return { scenes: { play, cards, over: (_, cards) => ({ state: cards, draw }) } };
  }, 5);
  expect(await game.edit(1)).toContain('copied');
  game.step(15);
  expect(await game.edit(2)).toContain('copied');
  game.step(12);
  expect(game.scenes).toEqual(['play']);
  expect([game.step(), (await game.replayed()).state]).toEqual(Array(2).fill(['b', 'a']));
});
