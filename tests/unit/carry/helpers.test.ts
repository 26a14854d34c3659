// Each of the engine's helpers, made in play and kept in `state`, goes on through an edit.
import fontAssets from 'virtual:font';
import { expect, test } from 'vitest';
import * as engine from '../../../src/engine';
import { draw, editing } from '../../support/editing.ts';

const area = { x: 0, y: 0, width: 100, height: 100 };
const spot = { x: 5, y: 5, width: 2, height: 2 };

/** `make` runs on the first tick. Its helper is updated on each one after, if it `isUpdated`. */
function playing(make, isUpdated = false) {
  const moduleOf = (version) => {
    const own = { nothing() {}, one: () => 1, isOn: () => true, first: () => 'a' };
    function play(ctx) {
      const state = { clock: 0, ctx };
      function update() {
        state.clock += 1 + version;
        if (ctx.tick === 0) state.helper = make(ctx, own);
        else if (isUpdated) state.helper.update();
      }
      return { state, update, draw };
    }
    return { ...own, assets: fontAssets, actions: engine.UI_ACTIONS, scenes: { play } };
  };
  const game = editing(moduleOf, 2);
  const tap = (key) =>
    [1, 0].forEach((value) => (game.queue.control('keyboard', key, value), game.step()));
  return Object.assign(game, { tap });
}

const COPIED =
  /^The new code plays differently, so the state was copied\. F4 restarts the scene\.$/;

test.each([
  [
    'a press buffer',
    () => engine.pressBuffer(9),
    (one) => one.update(true),
    (one) => [one.take(), one.take()],
  ],
  ['a random stream', () => engine.createRandom(3), (one) => one.next(), (one) => one.int(0, 1e6)],
  [
    'a spatial hash',
    () => engine.createSpatialHash(8),
    (one) => one.fill([{ ...spot }]),
    (one) => one.query(area),
  ],
  [
    'particles',
    () => engine.createParticles({ gravity: 1 }),
    (one) => one.emit(spot, 3),
    (one) => (one.update(), one.emit(spot, 1), [...one.data.slice(0, 24)]),
  ],
  [
    'a view',
    (ctx) => ctx.view({ inside: ctx.view({ area }), camera: { x: 0, y: 0 } }),
    (one) => (one.camera.x = 7),
    ({ toWorld, rect }) => [toWorld(spot), rect],
  ],
  [
    'a viewport stack',
    engine.viewportStack,
    (one) => one.push(area),
    (one) => [one.top.rect, (one.pop(), one.top.rect)],
  ],
  [
    'a dialogue',
    (ctx) => engine.createDialogue(ctx),
    () => {},
    (one) => (one.say('Hi').next(), one.isOpen),
  ],
])('%s', async (_, make, use, read) => {
  const [edited, unedited] = [playing(make), playing(make)];
  for (const game of [edited, unedited]) use(game.state.helper);
  expect(await edited.edit(1)).toMatch(COPIED);
  expect(read(edited.state.helper)).toEqual(read(unedited.state.helper));
});

test.each([
  [
    'a menu',
    (ctx, { nothing, one, isOn, first }) =>
      engine.createMenu(ctx, [
        engine.note('Note'),
        engine.button('Button', nothing, first),
        engine.toggle('Toggle', isOn, nothing),
        engine.choice('Choice', ['a', 'b'], first, nothing),
        engine.slider(first, one, nothing),
      ]),
    { focus: 4 },
  ],
  [
    'a list',
    (ctx, { nothing }) =>
      engine.createList(ctx, {
        items: [...'abcde'],
        area,
        cell: { height: 50 },
        drawCell: nothing,
      }),
    { focus: 3, scroll: 100 },
  ],
  [
    'a text field',
    (ctx, { nothing }) =>
      engine.createTextField(ctx, { text: 'Z', allow: /[A-Z]/, onDone: nothing }),
    { text: 'ZN', caret: 2 },
  ],
])('%s keeps its focus, and its replay holds', async (_, make, state) => {
  const game = playing(make, true);
  for (const key of ['ArrowDown', 'ArrowDown']) game.tap(key);
  expect(await game.edit(1)).toMatch(COPIED);
  for (const key of [
    'ArrowDown',
    'ArrowUp',
    'ArrowDown',
    'ArrowUp',
    'ArrowUp',
    'ArrowDown',
    'ArrowDown',
  ])
    game.tap(key);
  if ('text' in state) for (const key of ['ArrowUp', 'ArrowUp', 'Enter']) game.tap(key);
  expect([game.state.helper.state, (await game.replayed()).state.helper.state]).toEqual([
    state,
    state,
  ]);
});

test.each([
  ['tabs', (ctx) => engine.createTabs(ctx, { titles: [...'abcd'], area }), 'KeyE', { index: 2 }],
  [
    'a scroll area',
    (ctx) => engine.createScrollArea(ctx, { area, content: [{ ...area, height: 9000 }] }),
    'PageDown',
    { scroll: 2 * area.height },
  ],
  [
    'a question',
    (ctx, { nothing }) => engine.createQuestion(ctx, { text: 'Sure?', onAnswer: nothing }),
    'ArrowDown',
    { focus: 1 },
  ],
])('%s can live in state', async (_, make, key, state) => {
  const game = playing(make, true);
  game.tap(key);
  expect(await game.edit(1)).toMatch(COPIED);
  game.tap(key);
  expect(game.state.helper.state).toEqual(state);
});

test("a callback that cannot be carried is named, as the game's and not the helper's", async () => {
  const game = playing((ctx) =>
    engine.createMenu(ctx, [engine.button('Buy', () => ctx.pop('sword'))]),
  );
  expect(await game.edit(1)).toMatch(
    /^state\.helper\.widgets\[0\]\.press is the function \(\) => ctx\.pop/,
  );
});

test.each([
  [(ctx) => engine.createMenu(ctx, [engine.note('Note')]), 'update', 'draw', 'state'],
  [(ctx) => engine.createDialogue(ctx), 'say', 'draw', 'isOpen'],
  [(ctx) => ctx.view({ area }), 'toWorld', 'camera', 'rect'],
  [engine.viewportStack, 'push', 'pop', 'top'],
])('a spread of a helper has its members (%#)', (make, ...keys) => {
  const { helper } = playing(make).state;
  for (const key of keys) expect({ ...helper }).toHaveProperty(key, helper[key]);
});
